"""Who can hurt whom, asked by scoring the best hand in the deck."""

from functools import lru_cache

from msgspec.structs import replace

from vtt.games.angoli.model.skills import weapons_of
from vtt.games.angoli.model.state import Actor, Hero, HouseRules
from vtt.games.angoli.rules import combat, deck, draws
from vtt.games.angoli.rules.scoring import Terms, score


@lru_cache(maxsize=1024)
def _most_damage(terms: Terms, base: int, armour: int, rules: HouseRules) -> int:
    best_first = sorted(deck.full_deck(rules), key=lambda card: -card.rank)
    hand = tuple(best_first[: draws.size_for(terms)])
    return combat.damage_from(score(hand, terms.bonus, terms.needs, rules.specials).hits, base, armour, rules)


def most_damage(attacker: Actor, target: Actor, rules: HouseRules) -> int:
    terms = combat.terms_against(attacker, target)
    return _most_damage(terms, combat.weapon_of(attacker)[1], combat.armour(target), rules)


def useful_weapon(hero: Hero, enemies: list[Actor], rules: HouseRules) -> int | None:
    """The first on the sheet that can hurt any of them."""
    for index in range(len(weapons_of(hero.card))):
        if any(most_damage(replace(hero, weapon=index), enemy, rules) for enemy in enemies):
            return index
    return None


def can_hurt(actor: Actor, enemies: list[Actor], rules: HouseRules) -> bool:
    if isinstance(actor, Hero):
        return useful_weapon(actor, enemies, rules) is not None
    return any(most_damage(actor, enemy, rules) for enemy in enemies)
