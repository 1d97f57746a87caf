"""What goes on paper, as finished text. The games fill these in."""

from msgspec import Struct

from vtt.display import Back, Front, PlayingCard, Stat


class TwoSided(Struct, frozen=True):
    front: Front
    back: Back


class Passage(Struct, frozen=True):
    """An Event or a Malus Verbis. With no `name`, its place is left for the table to write in."""

    kind: str
    name: str = ""
    text: str = ""
    effect: str = ""


class DeckCard(Struct, frozen=True):
    card: PlayingCard
    passages: tuple[Passage, ...] = ()


class Track(Struct, frozen=True):
    """A number that changes in play. Without a maximum it is only a box to write in."""

    label: str
    maximum: int | None = None


class Line(Struct, frozen=True):
    name: str
    value: str = ""
    note: str = ""


class Section(Struct, frozen=True):
    title: str
    lines: tuple[Line, ...] = ()
    # What the lines' values are.
    unit: str = ""


class HeroSheet(Struct, frozen=True):
    front: Front
    game: str
    description: str
    scores: tuple[Stat, ...]
    numbers: tuple[Stat, ...]
    tracks: tuple[Track, ...]
    columns: tuple[tuple[Section, ...], ...]


# How far the backs can be moved to meet their fronts, in millimetres, and still be on the paper.
LARGEST_OFFSET = 5
