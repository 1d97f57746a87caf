"""The cards in a card's lists, such as an encounter's foes."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from vtt.core.cards import Card


def nested(card: Card) -> Iterator[tuple[str, int, Card]]:
    """Each with the name of its list and its position there."""
    for name in card.__struct_fields__:
        parts = getattr(card, name)
        for position, part in enumerate(parts if isinstance(parts, tuple) else ()):
            inner = part if isinstance(part, Card) else getattr(part, "card", None)
            if isinstance(inner, Card):
                yield name, position, inner


def reunited(cards: Sequence[Card]) -> list[Card]:
    """A cell cannot hold a picture, so a nested card gets its own back from the row of the same id."""
    pictured = {card.id.partition("/")[2]: card for card in cards if card.id and card.picture}
    return [_reunite(card, pictured) for card in cards]


def _reunite(card: Card, pictured: dict[str, Card]) -> Card:
    for name, position, inner in list(nested(card)):
        twin = pictured.get(inner.id.partition("/")[2])
        if twin and twin.name == inner.name and type(twin) is type(inner):
            parts = list(getattr(card, name))
            parts[position] = twin if parts[position] is inner else replace(parts[position], card=twin)
            card = replace(card, **{name: tuple(parts)})
    return card
