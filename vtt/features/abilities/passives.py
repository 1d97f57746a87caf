"""What someone's abilities and named conditions add up to."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from vtt.features.abilities.bearers import Bearer, Held, Steady, by_form, remember
from vtt.features.abilities.model import When
from vtt.features.abilities.tags import MELEE, has_tag, tag_key

MOST_ATTACKS = 6


def held(actor: Bearer, when: When | None = None) -> Sequence[Held]:
    return actor.repertoire.by_moment.get(when, ()) if when else actor.repertoire.held


def is_spent(actor: Bearer, one: Held) -> bool:
    return bool(one.ability.once) and one.key in actor.memory.spent_in_round + actor.memory.spent_in_fight


def in_force(actor: Bearer, kind: str) -> list[Steady]:
    return [one for one in actor.steady if one.effect.kind == kind] if actor.steady else []


def total(actor: Bearer, kind: str) -> int:
    amount = 0
    for one in actor.steady:
        if one.effect.kind == kind:
            amount += one.effect.amount
    return amount


def attacks_of(actor: Bearer) -> int:
    return max(1, min(MOST_ATTACKS, 1 + total(actor, "attacks"))) if actor.steady else 1


def attacks_again(actor: Bearer) -> bool:
    """Counts an attack that was just made, and says whether the turn has another."""
    made = actor.memory.attacks_made + 1
    again = made < attacks_of(actor)
    if again or made > 1:
        remember(actor, attacks_made=made if again else 0)
    return again


class Guard(Struct, frozen=True, omit_defaults=True):
    """How someone takes a blow. Each field is the tag that decides it, or empty."""

    immune: str = ""
    vulnerable: str = ""
    ignore_armour: str = ""

    @property
    def out_of_reach(self) -> bool:
        return self.immune == MELEE

    def damage(self, raw: int, armour: int = 0, least: int = 0) -> int:
        if self.immune:
            return 0
        return max(least, raw * (2 if self.vulnerable else 1) - (0 if self.ignore_armour else armour))


UNGUARDED = Guard()


def guarding(actor: Bearer, tags: Iterable[str]) -> list[Steady]:
    """A silver bullet hurts what bullets cannot, but nothing hurts what it cannot reach."""
    found = [one for one in actor.guards if has_tag(tags, one.effect.tag)]
    if len(found) < 2:
        return found
    immune = [one for one in found if one.effect.kind == "immune"]
    if beyond := [one for one in immune if tag_key(one.effect.tag) == MELEE]:
        return beyond
    if any(one.effect.kind == "vulnerable" for one in found):
        return [one for one in found if one.effect.kind != "immune"]
    return immune or found


def guard(actor: Bearer, tags: Sequence[str]) -> Guard:
    return _guard(actor, tuple(tags)) if actor.guards else UNGUARDED


@by_form
def _guard(actor: Bearer, tags: tuple[str, ...]) -> Guard:
    return Guard(**{one.effect.kind: tag_key(one.effect.tag) for one in guarding(actor, tags)})


def shown_abilities(actor: Bearer) -> tuple[Any, ...]:
    """Those of its own card that players have seen."""
    return tuple(one for one in actor.card.abilities if Held(actor.card, one).key in actor.memory.shown)
