"""Who can hurt whom, and how much, asked by scoring hands with the rules."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from vtt.engine.cards import Card, kept_for
from vtt.features.abilities import passives
from vtt.features.abilities.memory import WAVERS
from vtt.features.abilities.passives import Guard
from vtt.features.abilities.tags import has_tag
from vtt.games.angoli.model.skills import weapons_of
from vtt.games.angoli.model.state import Actor, Hero, HouseRules
from vtt.games.angoli.rules import combat, deck, draws, odds
from vtt.games.angoli.rules.scoring import Terms

_MOST_BLOWS = 200


@lru_cache(maxsize=1024)
def _hits(terms: Terms, rules: HouseRules) -> odds.Spread:
    cards = tuple(deck.full_deck(rules))
    return odds.hit_spread((), cards, draws.size_for(terms), terms.bonus, terms.needs, rules.specials)


@lru_cache(maxsize=1024)
def chance_of(terms: Terms, rules: HouseRules) -> float:
    return float(odds.any_hit(_hits(terms, rules)))


@lru_cache(maxsize=4096)
def _mean_damage(terms: Terms, base: int, armour: int, rules: HouseRules, guard: Guard) -> float:
    spread = _hits(terms, rules)
    return float(
        sum(share * combat.damage_from(n, base, armour, rules, guard) for n, share in spread.items())
    )


def mean_damage(attacker: Actor, target: Actor, rules: HouseRules) -> float:
    """Of one attack, from a whole deck. Between two who are as their cards say, it is worked out once."""
    if not (_as_printed(attacker) and _as_printed(target)):
        return _blow(attacker, target, rules)
    known = kept_for(attacker.card, _blows)
    key = id(target.card), attacker.weapon if isinstance(attacker, Hero) else 0, rules
    if key not in known:
        if len(known) > _MOST_BLOWS:
            known.clear()
        known[key] = _blow(attacker, target, rules), target.card
    return known[key][0]


def _as_printed(actor: Actor) -> bool:
    return not (actor.modifiers or actor.memory.conditions or actor.omens or WAVERS in actor.card.marks)


def _blows(_card: Card) -> dict[tuple[int, int, HouseRules], tuple[float, Card]]:
    """Each holds its target's card, so that no other can come to have that id."""
    return {}


def _blow(attacker: Actor, target: Actor, rules: HouseRules) -> float:
    terms, guard = combat.terms_against(attacker, target), combat.guard_against(attacker, target)
    return _mean_damage(terms, combat.weapon_of(attacker)[1], combat.armour(target), rules, guard)


def arms(actor: Actor) -> Iterator[Actor]:
    """The actor with each of their weapons in hand."""
    if not isinstance(actor, Hero):
        yield actor
        return
    for index in range(len(weapons_of(actor.card))):
        yield actor if index == actor.weapon else replace(actor, weapon=index)


def _harm(attacker: Actor, target: Actor, rules: HouseRules) -> float:
    """A blow that stops the target from healing is worth that healing too."""
    damage = mean_damage(attacker, target, rules)
    stoppable = [one for card in target.carriers for one in card.abilities if one.unless] if damage else ()
    for ability in stoppable:
        if has_tag(combat.attack_tags(attacker), ability.unless) and passives.holds(target, ability):
            damage += sum(effect.amount for effect in ability.effects if effect.kind == "heal")
    return damage


def best_weapon(hero: Hero, target: Actor, rules: HouseRules) -> int:
    """Its place on the sheet. The one in hand wins a tie."""
    harms = [_harm(armed, target, rules) for armed in arms(hero)]
    return max(range(len(harms)), key=lambda index: (harms[index], index == hero.weapon))


def useful_weapon(hero: Hero, enemies: list[Actor], rules: HouseRules) -> int | None:
    """The first on the sheet that can hurt any of them."""
    for index, armed in enumerate(arms(hero)):
        if any(mean_damage(armed, enemy, rules) for enemy in enemies):
            return index
    return None


def can_hurt(actor: Actor, enemies: list[Actor], rules: HouseRules) -> bool:
    return any(mean_damage(armed, enemy, rules) for armed in arms(actor) for enemy in enemies)
