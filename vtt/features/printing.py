"""What goes on paper, as finished text. The games fill these in."""

from msgspec import Struct

from vtt.display import Back, Front, Stat


class TwoSided(Struct, frozen=True):
    front: Front
    back: Back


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
