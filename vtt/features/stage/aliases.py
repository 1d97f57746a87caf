"""Which name a newcomer goes by. An alias belongs to a kind of creature, and outlasts those who bore it."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from vtt.engine.cards import Card
from vtt.engine.names import name_keys
from vtt.features.stage.arrivals import Arriving
from vtt.platform.i18n import Text


class Alias(Struct, frozen=True):
    """`id` and `name` are those of the card."""

    id: str
    name: Text
    alias: str


def same_kind(one: Card | Alias, other: Card | Alias) -> bool:
    """A card keeps its id when it is renamed, and an improvised creature has only its name."""
    return bool((one.id and one.id == other.id) or name_keys(one.name) & name_keys(other.name))


def alias_for(card: Card, creatures: Iterable[Arriving], kept: Sequence[Alias]) -> str:
    """Its own name only if none of its kind has an alias, or one is already known by that name."""
    alike = [creature for creature in creatures if same_kind(creature.card, card)]
    seen = [creature.alias for creature in alike if creature.arrival]
    if "" in seen:
        return ""
    waiting = [creature.alias for creature in alike if creature.alias]
    return next(reversed(seen or waiting or [one.alias for one in kept if same_kind(one, card)]), "")


def forgetting(kept: Iterable[Alias], kind: Card | Alias) -> tuple[Alias, ...]:
    return tuple(one for one in kept if not same_kind(one, kind))


def keeping(kept: Iterable[Alias], creature: Arriving) -> tuple[Alias, ...]:
    card = creature.card
    return (*forgetting(kept, card), Alias(card.id, card.name, creature.alias))
