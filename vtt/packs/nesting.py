"""The cards in a card's lists, such as an encounter's foes. They are copies, which follow their originals."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.engine.names import name_key, name_keys
from vtt.features.abilities.summons import each_summons
from vtt.packs.references import key_of
from vtt.platform.i18n import fold, localise, spellings

C = TypeVar("C", bound=Card)

# The card that a copy was made from, if it still exists.
Original = Callable[[Card], Card | None]


def nested(card: Card) -> Iterator[tuple[str, int, Card]]:
    """Each with the name of its list and its position there."""
    for name in card.__struct_fields__:
        parts = getattr(card, name)
        for position, part in enumerate(parts if isinstance(parts, tuple) else ()):
            inner = part if isinstance(part, Card) else getattr(part, "card", None)
            if isinstance(inner, Card):
                yield name, position, inner


def with_nested(card: C, substitute: Callable[[Card], Card | None]) -> C:
    """A nested card stays as it is where there is no substitute."""
    for name, position, inner in list(nested(card)):
        if other := substitute(inner):
            parts = list(getattr(card, name))
            parts[position] = other if parts[position] is inner else replace(parts[position], card=other)
            card = replace(card, **{name: tuple(parts)})
    return card


def naming_summons(card: C, own: Mapping[str, Card]) -> C:
    """As a file says it: with an id in place of each summoned creature that is one of the pack's `own`."""

    def named(copy: object) -> object:
        twin = own.get(copy.id) if isinstance(copy, Card) else None
        return key_of(twin) if twin and type(twin) is type(copy) else copy

    return each_summons(card, named)


def reunited(cards: Sequence[Card]) -> list[Card]:
    """A cell cannot hold a picture, so a nested card gets its own back from the row of the same id."""
    pictured = {key_of(card): card for card in cards if card.id and card.picture}

    def twin_of(inner: Card) -> Card | None:
        twin = pictured.get(key_of(inner))
        return twin if twin and twin.name == inner.name and type(twin) is type(inner) else None

    return [with_nested(card, twin_of) for card in cards]


def refreshed(card: C, original: Original) -> C:
    """An encounter with its cards as they are now. What a sheet holds is its own."""
    if card.kind != "encounter":
        return card
    fresh = with_nested(card, partial(_newer, original))
    # Its label was true of another fight.
    return fresh if fresh is card or _terms(fresh) == _terms(card) else replace(fresh, difficulty="")


def edited(copies: Mapping[str, Card], original: Original) -> dict[str, Card]:
    """The new version of each that has one."""
    return {key: newer for key, copy in copies.items() if (newer := _newer(original, copy))}


def _newer(original: Original, copy: Card) -> Card | None:
    found = original(copy)
    return found if type(found) is type(copy) and found != copy else None


def _terms(encounter: Card) -> list[Card]:
    return [
        replace(inner, id="", name="", description="", picture="")
        for name, _position, inner in nested(encounter)
        if name != "loot"
    ]


def detached(encounter: C, original: Original) -> C:
    """A card that was changed for this encounter alone gets an id of its own, and so follows no other."""

    def variant(copy: Card) -> Card | None:
        found = _newer(original, copy)
        return replace(copy, id=f"{found.id}+") if found else None

    return with_nested(encounter, variant)


def within_pack(cards: Iterable[Card]) -> Original:
    """A copy may have no id, as from a spreadsheet, or the one it had before its pack was shared."""
    by_id = {card.id: card for card in cards}
    by_key = {key_of(card): card for card in by_id.values()}
    by_name = {(type(card), name): card for card in by_id.values() for name in name_keys(card.name)}

    def original(copy: Card) -> Card | None:
        if copy.id in by_id:
            return by_id[copy.id]
        name = fold(localise(copy.name, "en"))
        if not copy.id:
            # A card that is renamed keeps its first name as its id.
            exact, renamed = name_key(localise(copy.name, "en")), by_key.get(name)
            sibling = renamed and name in spellings(renamed.name)
            return by_name.get((type(copy), exact)) or (None if sibling else renamed)
        twin = by_key.get(key_of(copy))
        return twin if twin and name in {*spellings(twin.name), key_of(twin)} else None

    return original
