"""A summons holds a copy of its creature, so that the rules need no library."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.cards import BadField, Card, kept_for
from vtt.engine.field_types import fields_holding
from vtt.features.abilities.model import BaseAbility, BaseEffect

T = TypeVar("T")
# The card that an id or a name means, or the present version of a copy. It may raise `BadField`.
Find = Callable[[Any], Card | None]

# A summoned creature may summon others, who summon nobody.
GENERATIONS = 2


def each_summons(value: T, swap: Callable[[Any], object]) -> T:
    """With what `swap` gives for each creature that it summons. For None, the summons is left out."""
    changed: T = _swapped(value, swap, "")
    return changed


def _swapped(value: Any, swap: Callable[[Any], object], path: str) -> Any:
    if isinstance(value, BaseEffect):
        try:
            card = swap(value.card) if value.kind == "summon" else value.card
        except BadField as bad:
            raise BadField(f"{path}.card".lstrip("."), bad.problem) from None
        return value if card is value.card else None if card is None else replace(value, card=card)
    if isinstance(value, tuple):
        parts = [_swapped(part, swap, f"{path}[{place}]") for place, part in enumerate(value, start=1)]
        if all(new is old for new, old in zip(parts, value, strict=True)):
            return value
        return tuple(part for part in parts if part is not None)
    if isinstance(value, dict):
        # An adventure holds its cards by name.
        held = {key: _swapped(part, swap, f"{path}.{key}") for key, part in value.items()}
        return value if all(held[key] is part for key, part in value.items()) else held
    changed = {}
    for name in fields_holding(type(value), BaseEffect) if isinstance(value, Struct) else ():
        if (part := getattr(value, name)) and (new := _swapped(part, swap, f"{path}.{name}")) is not part:
            changed[name] = new
    if isinstance(value, BaseAbility) and changed.get("effects") == ():
        return None
    return replace(value, **changed) if changed else value


def summoned(value: object) -> list[Card]:
    """Every creature that a card may bring to the table, however indirectly."""
    found: list[Card] = []

    def note(card: object) -> object:
        if isinstance(card, Card):
            found.extend((card, *summoned(card)))
        return card

    each_summons(value, note)
    return found


def summoned_by(cards: Iterable[Card]) -> list[Card]:
    """Asked at every step, of every card in the campaign."""
    return [one for card in cards for one in kept_for(card, summoned)]


def with_summons(value: T, find: Find = lambda _card: None, trail: tuple[Card, ...] = ()) -> T:
    """With the creatures that it summons, and theirs.

    One that would come round again is left out, so a slime that splits makes slimes that do not.
    """
    return each_summons(value, partial(_linked, find, trail))


def _linked(find: Find, trail: tuple[Card, ...], wanted: object) -> object:
    card = find(wanted) or wanted
    if not isinstance(card, Card):
        return card
    if len(trail) >= GENERATIONS or any((one.id, one.name) == (card.id, card.name) for one in trail):
        return None
    linked = with_summons(card, find, (*trail, card))
    return wanted if linked == wanted else linked
