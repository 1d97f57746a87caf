"""What someone's abilities and named conditions add up to. Trial fights ask on every blow."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct

from vtt.features.abilities.memory import Bearer, Carrier, NamedCondition, remember
from vtt.features.abilities.model import BaseAbility, BaseEffect, When
from vtt.features.abilities.tags import MELEE, has_tag, tag_key
from vtt.platform.i18n import Text, localise

MOST_ATTACKS = 6


class Held(Struct, frozen=True):
    """An ability, with the card that it is on."""

    card: Carrier
    ability: Any

    @property
    def key(self) -> str:
        return f"{self.card.id or localise(self.card.name, 'en')}:{self.ability.key}"

    @property
    def private(self) -> bool:
        return getattr(self.card, "private", False)

    def name_for(self, actor: Bearer) -> Text:
        """Empty for an unnamed one on the actor's own card."""
        return self.ability.name or ("" if self.card is actor.card else self.card.name)


def held(actor: Bearer, when: When | None = None) -> list[Held]:
    if when and when not in actor.marks:
        return []
    return [
        Held(card, ability)
        for card in actor.carriers
        for ability in card.abilities
        if when is None or ability.when == when
    ]


def is_halved(actor: Bearer) -> bool:
    return 2 * actor.hit_points <= actor.card.hit_points


def holds(actor: Bearer, ability: BaseAbility) -> bool:
    """Whether the conditions that are about the bearer are met."""
    if ability.half and not is_halved(actor):
        return False
    if ability.unless:
        memory = actor.memory
        struck = memory.struck_since_turn if ability.when == "turn_start" else memory.struck_in_round
        if tag_key(ability.unless) in struck:
            return False
    return not (ability.unless_condition and actor.bears(ability.unless_condition))


def is_spent(actor: Bearer, one: Held) -> bool:
    return bool(one.ability.once) and one.key in actor.memory.spent_in_round + actor.memory.spent_in_fight


class Steady(Struct, frozen=True):
    """An effect in force. It comes from a named condition if it has no `source`."""

    effect: BaseEffect | NamedCondition
    name: Text
    source: Held | None = None

    @property
    def secret(self) -> bool:
        return self.source.private if self.source else getattr(self.effect, "secret", False)


def in_force(actor: Bearer, *kinds: str) -> list[Steady]:
    found = []
    for card in () if actor.marks.isdisjoint(kinds) else actor.carriers:
        for ability in card.abilities:
            if ability.when == "always":
                for effect in ability.effects:
                    if effect.kind in kinds and holds(actor, ability):
                        source = Held(card, ability)
                        found.append(Steady(effect, source.name_for(actor), source))
    for condition in actor.memory.conditions:
        if condition.kind in kinds:
            found.append(Steady(condition, condition.name))
    return found


def total(actor: Bearer, kind: str) -> int:
    if kind not in actor.marks and not actor.memory.conditions:
        return 0
    return sum([one.effect.amount for one in in_force(actor, kind)])


def attacks_of(actor: Bearer) -> int:
    return max(1, min(MOST_ATTACKS, 1 + total(actor, "attacks")))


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


def may_guard(actor: Bearer) -> bool:
    return bool(actor.memory.conditions) or not actor.marks.isdisjoint(Guard.__struct_fields__)


def guarding(actor: Bearer, tags: Iterable[str]) -> list[Steady]:
    """A silver bullet hurts what bullets cannot, but nothing hurts what it cannot reach."""
    found = [one for one in in_force(actor, *Guard.__struct_fields__) if has_tag(tags, one.effect.tag)]
    if len(found) < 2:
        return found
    immune = [one for one in found if one.effect.kind == "immune"]
    if beyond := [one for one in immune if tag_key(one.effect.tag) == MELEE]:
        return beyond
    if any(one.effect.kind == "vulnerable" for one in found):
        return [one for one in found if one.effect.kind != "immune"]
    return immune or found


def guard(actor: Bearer, tags: Sequence[str]) -> Guard:
    if not (tags and may_guard(actor)):
        return UNGUARDED
    return Guard(**{one.effect.kind: tag_key(one.effect.tag) for one in guarding(actor, tags)})


def shown_abilities(actor: Bearer) -> tuple[Any, ...]:
    """Those of its own card that players have seen."""
    return tuple(one for one in actor.card.abilities if Held(actor.card, one).key in actor.memory.shown)
