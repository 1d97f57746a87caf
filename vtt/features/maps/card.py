"""A map as a pack writes it. See docs/formats.md."""

import math
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from vtt.display import Back, Line, Point
from vtt.engine.card_fields import Part
from vtt.engine.cards import BadField, Card, Faults
from vtt.platform.i18n import Text, _, joined, localise

# Of Universal VTT files.
SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")
# The kinds of card that a pin's fields may name.
PINNED = {"clues": ("clue", "handout"), "encounter": ("encounter",)}
MOST_WALL_POINTS, MOST_PARTS = 20_000, 2000
# In a map's own units, for its sides and for how far outside them anything may lie.
LONGEST = 2000
# Of a blank sheet, and the width of a picture whose scale is not known.
USUAL_SIZE = (32.0, 18.0)

Length = Annotated[float, Meta(ge=0.01, le=LONGEST)]


class Door(Part, frozen=True, omit_defaults=True):
    ends: tuple[Point, Point]
    # At first.
    open: bool = False
    secret: bool = False
    id: str = ""


class Room(Part, frozen=True, omit_defaults=True):
    name: Text
    # Two points are the opposite corners of a rectangle.
    outline: Line
    id: str = ""

    @property
    def corners(self) -> Line:
        return corners_of(self.outline)

    def _crossings(self, y: float) -> list[float]:
        sides = pairwise((*self.corners, self.outline[0]))
        return sorted(a + (c - a) * (y - b) / (d - b) for (a, b), (c, d) in sides if (b > y) != (d > y))

    def holds(self, at: Point) -> bool:
        return bool(bisect(self._crossings(at[1]), at[0]) % 2)

    def samples(self) -> list[Point]:
        """Places all over it. The first is near its middle."""
        top, bottom = min(y for _x, y in self.outline), max(y for _x, y in self.outline)
        shares, found = (0.5, 0.3, 0.7, 0.1, 0.9), list[Point]()
        for y in (top + (bottom - top) * share for share in shares):
            edges = self._crossings(y)
            spans = sorted(zip(edges[::2], edges[1::2], strict=True), key=lambda span: span[0] - span[1])
            found += [(left + (right - left) * share, y) for left, right in spans for share in shares]
        return found or [self.outline[0]]


class Pin(Part, frozen=True, omit_defaults=True):
    at: Point
    name: Text = ""
    note: Text = ""
    # The ids of cards.
    clues: tuple[str, ...] = ()
    encounter: str = ""
    id: str = ""


class MapCard(Card, frozen=True, kw_only=True, tag="map"):
    """Its `picture` is only its face in a list."""

    # The file within the pack's folder, and its key on the shelf of pictures. A blank sheet has neither.
    image: str = ""
    image_key: str = ""
    size: tuple[Length, Length] = USUAL_SIZE
    # Setting the scale changes only these, so that nothing on the map has to move.
    square: Length = 1.0
    origin: Point = (0.0, 0.0)
    metres: Annotated[float, Meta(ge=0.01, le=1_000_000)] = 1.5
    grid: bool = False
    # Whether the heroes' sight starts on, if it has walls.
    sight: bool = True
    walls: tuple[Line, ...] = ()
    doors: tuple[Door, ...] = ()
    rooms: tuple[Room, ...] = ()
    pins: tuple[Pin, ...] = ()

    @property
    def squares(self) -> tuple[int, int]:
        """Its columns and rows. A part of a square counts, unless it is a sliver."""
        columns, rows = (max(1, math.ceil(side / self.square - 0.05)) for side in self.size)
        return columns, rows

    def holds(self, at: Point) -> bool:
        return 0 <= at[0] <= self.size[0] and 0 <= at[1] <= self.size[1]

    def check(self) -> None:
        Faults(self._faults()).raise_any()

    def _faults(self) -> Iterator[BadField]:
        if (points := sum(map(len, self.walls))) > MOST_WALL_POINTS:
            yield BadField("walls", too_many_points(points))
        for field in ("doors", "rooms", "pins"):
            if len(getattr(self, field)) > MOST_PARTS:
                yield BadField(field, _("there may be at most {limit}").format(limit=MOST_PARTS))
        yield from _line_faults("origin", (self.origin,), 1)
        for number, wall in enumerate(self.walls, start=1):
            yield from _line_faults(f"walls[{number}]", wall, 2)
        for number, door in enumerate(self.doors, start=1):
            yield from _line_faults(f"doors[{number}].ends", door.ends, 2)
        for number, room in enumerate(self.rooms, start=1):
            yield from _line_faults(f"rooms[{number}].outline", room.corners, 3)
        for number, pin in enumerate(self.pins, start=1):
            if not self.holds(pin.at):
                yield BadField(f"pins[{number}].at", _("it lies outside the map"))


def too_many_points(points: int) -> str:
    return _("its walls have {points} points, and the limit is {limit}").format(
        points=points, limit=MOST_WALL_POINTS
    )


def is_near(line: Line) -> bool:
    """Also false for what is not a number."""
    return all(-LONGEST <= x <= 2 * LONGEST and -LONGEST <= y <= 2 * LONGEST for x, y in line)


def _line_faults(field: str, line: Line, least: int) -> Iterator[BadField]:
    if not is_near(line):
        yield BadField(field, _("it lies outside the map"))
    elif len(set(line)) < least:
        yield BadField(field, _("it needs at least {count} different points").format(count=least))


def corners_of(outline: Line) -> Line:
    if len(outline) != 2:
        return outline
    (left, top), (right, bottom) = outline
    return (left, top), (right, top), (right, bottom), (left, bottom)


def map_back(card: MapCard) -> Back:
    size = _("{columns} × {rows} squares").format(columns=card.squares[0], rows=card.squares[1])
    rooms = ", ".join(localise(room.name) for room in card.rooms)
    return Back(localise(card.name), localise(card.description), joined(size, rooms, by="\n"))


def map_fields(card: MapCard) -> dict[str, object]:
    """For a listing."""
    return {
        "name": localise(card.name),
        "image": card.image,
        "description": localise(card.description),
        "columns": card.squares[0],
        "rows": card.squares[1],
        "metres": card.metres,
        **{field: len(getattr(card, field)) for field in ("walls", "doors", "rooms", "pins")},
    }
