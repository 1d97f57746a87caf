"""Numbering like creatures as they are revealed, so that no number counts the reserves."""

from collections.abc import Iterable
from typing import Protocol

from vtt.engine.cards import Card
from vtt.engine.names import name_keys
from vtt.platform.i18n import Text, localise


class Arriving(Protocol):
    # Zero until the first reveal.
    arrival: int
    number: int
    alias: str

    @property
    def card(self) -> Card: ...


def known_as(creature: Arriving) -> Text:
    return creature.alias or creature.card.name


def back_title(creature: Arriving) -> str:
    """The back always has the creature's own name."""
    name = localise(creature.card.name)
    return f"{name} {creature.number}" if creature.number and not creature.alias else name


def number_newcomer(newcomer: Arriving, creatures: Iterable[Arriving]) -> None:
    """A creature has no number until a second of its name has been seen."""
    names = name_keys(known_as(newcomer))
    seen = [c for c in creatures if c.arrival and c is not newcomer and names & name_keys(known_as(c))]
    for creature in (*seen, newcomer) if seen else ():
        creature.number = creature.number or max(other.number for other in seen) + 1


def public_key(creature: Arriving) -> str:
    """A creature's id counts the reserves that were added before it; its arrival does not."""
    return f"shown{creature.arrival}"
