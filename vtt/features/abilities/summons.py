"""A summons holds a copy of its creature, so that the rules need no library."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.cards import BadField, Card
from vtt.features.abilities.model import BaseAbility, BaseEffect
from vtt.platform.i18n import _, fold, spellings

C = TypeVar("C", bound=Card)
# The card that an id or a name means, or the present version of a copy.
Find = Callable[[str | Card], Card | None]

# A summoned creature may summon others, who summon nobody.
GENERATIONS = 2


def among(cards: Iterable[Card]) -> Callable[[str], Card | None]:
    """By id, or else by a name in any language."""
    listed = list(cards)
    known = {name: card for card in listed for name in spellings(card.name)}
    known |= {fold(card.id.rpartition("/")[2]): card for card in listed if card.id}
    return lambda wanted: known.get(fold(wanted))


def summoned(value: object) -> Iterator[Card]:
    """Every creature that a card may bring to the table, however indirectly."""
    if isinstance(value, BaseEffect) and isinstance(value.card, Card):
        yield value.card
    if isinstance(value, Struct | tuple):
        for part in _parts(value).values():
            yield from summoned(part)


def _parts(value: Struct | tuple[Any, ...]) -> dict[Any, Any]:
    if isinstance(value, tuple):
        return {place: part for place, part in enumerate(value) if isinstance(part, Struct)}
    parts = ((name, getattr(value, name)) for name in value.__struct_fields__)
    return {name: part for name, part in parts if part and isinstance(part, Struct | tuple)}


def with_summons(card: C, find: Find) -> C:
    """A card with the creatures that it summons, and theirs. Raises `BadField` for an unknown one.

    One that would come round again is left out, so a slime that splits makes slimes that do not.
    """
    linked: C = _linked(card, find, (), "")
    return linked


def _linked(value: Any, find: Find, trail: tuple[Card, ...], path: str) -> Any:
    if isinstance(value, BaseEffect):
        return _summons(value, find, trail, path) if value.kind == "summon" else value
    changed = {}
    for key, part in _parts(value).items():
        place = f"{path}[{key + 1}]" if isinstance(key, int) else f"{path}.{key}".lstrip(".")
        if (new := _linked(part, find, trail, place)) is not part:
            changed[key] = new
    if not changed:
        return value
    if isinstance(value, tuple):
        return tuple(new for place, part in enumerate(value) if (new := changed.get(place, part)) is not None)
    new = replace(value, **changed)
    return None if isinstance(new, BaseAbility) and not new.effects else new


def _summons(effect: BaseEffect, find: Find, trail: tuple[Card, ...], path: str) -> BaseEffect | None:
    card = find(effect.card) or effect.card
    if not isinstance(card, Card):
        raise BadField(f"{path}.card", _("the pack has no creature called “{name}”").format(name=card))
    if len(trail) >= GENERATIONS or any((one.id, one.name) == (card.id, card.name) for one in trail):
        return None
    return replace(effect, card=_linked(card, find, (*trail, card), f"{path}.card"))
