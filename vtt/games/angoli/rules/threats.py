"""Who can hurt whom, and how much, asked by scoring hands with the rules."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from vtt.features.abilities import passives
from vtt.features.abilities.bearers import by_form, holds
from vtt.features.abilities.passives import Guard
from vtt.features.abilities.tags import has_tag
from vtt.games.angoli.model.skills import weapons_of
from vtt.games.angoli.model.state import Actor, Hero, HouseRules
from vtt.games.angoli.rules import checks, combat, deck, draws, odds
from vtt.games.angoli.rules.scoring import Terms


@lru_cache(maxsize=1024)
def _hits(terms: Terms, rules: HouseRules) -> odds.Spread:
    cards = tuple(deck.full_deck(rules))
    return odds.hit_spread((), cards, draws.size_for(terms), terms.bonus, terms.needs, rules.specials)


@lru_cache(maxsize=1024)
def _chance(terms: Terms, rules: HouseRules) -> float:
    return float(odds.any_hit(_hits(terms, rules)))


@by_form
def chance_of_check(actor: Actor, skill: str, difficulty: int, rules: HouseRules) -> float:
    asked = checks.request(actor, skill, difficulty)
    return _chance(checks.terms_for(actor, asked.suit, asked.skill, difficulty), rules)


@lru_cache(maxsize=4096)
def _mean_damage(terms: Terms, base: int, armour: int, rules: HouseRules, guard: Guard) -> float:
    spread = _hits(terms, rules)
    return float(
        sum(share * combat.damage_from(n, base, armour, rules, guard) for n, share in spread.items())
    )


@combat.by_forms
def mean_damage(attacker: Actor, target: Actor, rules: HouseRules) -> float:
    """Of one attack, from a whole deck."""
    terms, guard = combat.terms_against(attacker, target), combat.guard_against(attacker, target)
    return _mean_damage(terms, combat.weapon_of(attacker)[1], combat.armour(target), rules, guard)


@combat.by_forms
def by_weapon(attacker: Actor, target: Actor, rules: HouseRules) -> tuple[float, ...]:
    """`mean_damage` with each of their `arms`."""
    return tuple([mean_damage(armed, target, rules) for armed in arms(attacker)])


def arms(actor: Actor) -> Iterator[Actor]:
    """The actor with each of their weapons in hand."""
    if not isinstance(actor, Hero):
        yield actor
        return
    for index in range(len(weapons_of(actor.card))):
        yield actor if index == actor.weapon else replace(actor, weapon=index)


def best_weapon(hero: Hero, target: Actor, rules: HouseRules) -> int:
    """Its place on the sheet, or that of the one in hand in a tie.

    A blow that stops the target from healing is worth that healing too.
    """
    harms = list(by_weapon(hero, target, rules))
    for one in passives.held(target):
        if (ability := one.ability).unless and holds(target, ability):
            for index, armed in enumerate(arms(hero)):
                if harms[index] and has_tag(combat.attack_tags(armed), ability.unless):
                    harms[index] += sum(effect.amount for effect in ability.effects if effect.kind == "heal")
    most = max(harms)
    return hero.weapon if most in harms[hero.weapon : hero.weapon + 1] else harms.index(most)


def useful_weapon(hero: Hero, enemies: list[Actor], rules: HouseRules) -> int | None:
    """The first on the sheet that can hurt any of them."""
    for index, armed in enumerate(arms(hero)):
        if any(mean_damage(armed, enemy, rules) for enemy in enemies):
            return index
    return None


def can_hurt(actor: Actor, enemies: list[Actor], rules: HouseRules) -> bool:
    return any(any(by_weapon(actor, enemy, rules)) for enemy in enemies)
