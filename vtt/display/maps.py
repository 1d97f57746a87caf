"""A map, with its fog and all that lies on it."""

import math
from typing import Literal

from msgspec import Struct

from vtt.display.cards import Front
from vtt.display.table import Badge, Highlight, Meter, Spot, Tone

# On a map, in its own units, from its top left corner.
Point = tuple[float, float]
Line = tuple[Point, ...]
Colour = Literal["ink", "red", "blue", "green", "white"]


def centred(at: Point, origin: Point, square: float, squares: int = 1) -> Point:
    """The nearest place on a grid for something that many squares wide."""
    half = max(1, squares) % 2 / 2
    x, y = (
        start + (round((one - start) / square - half) + half) * square
        for one, start in zip(at, origin, strict=True)
    )
    return x, y


class Fog(Struct, frozen=True):
    """A bit for each cell, row by row and the highest bit first, which is set where the map is clear."""

    # A multiple of 32.
    columns: int
    rows: int
    cell: float
    bits: bytes

    def is_clear(self, at: Point) -> bool:
        x, y = int(at[0] // self.cell), int(at[1] // self.cell)
        inside = 0 <= x < self.columns and 0 <= y < self.rows
        return inside and bool(self.bits[(y * self.columns + x) // 8] & 128 >> x % 8)


class Camera(Struct, frozen=True):
    """The part of a map that the TV shows, around `centre`."""

    centre: Point
    size: Point
    # In inches, of a screen that lies flat. A square is then an inch wide, whatever the `size`.
    diagonal: float = 0.0
    locked: bool = False

    def seen(self, width: float, height: float, square: float) -> tuple[float, float, float, float]:
        """Left, top, width and height, on a screen of these proportions."""
        unit = max(self.size[0] / width, self.size[1] / height)
        if self.diagonal:
            unit = square * self.diagonal / math.hypot(width, height)
        return (
            self.centre[0] - width * unit / 2,
            self.centre[1] - height * unit / 2,
            width * unit,
            height * unit,
        )


class Chip(Struct, frozen=True):
    key: str
    at: Point
    front: Front
    side: Literal["hero", "ally", "foe", "person"]
    size: float = 1
    health: Meter | None = None
    badges: tuple[Badge, ...] = ()
    highlight: Highlight = ""
    down: bool = False
    # Hidden or under the fog, and so only on the master's map.
    unseen: bool = False

    @property
    def spot(self) -> Spot | None:
        return None if self.side == "person" else Spot("seat" if self.side == "hero" else "piece", self.key)


class Stroke(Struct, frozen=True, array_like=True):
    points: Line
    colour: Colour = "ink"
    width: float = 0.1


class DoorMark(Struct, frozen=True):
    key: str
    ends: tuple[Point, Point]
    open: bool = False
    # To the players it is a wall, until it opens.
    secret: bool = False


class RoomMark(Struct, frozen=True):
    key: str
    name: str
    outline: Line
    # A place inside it, for its name.
    at: Point
    revealed: bool = False


class PinMark(Struct, frozen=True):
    key: str
    at: Point
    name: str
    kind: Literal["note", "clue", "encounter"] = "note"
    # Its note, and the names of what it holds.
    text: str = ""
    # Its encounter has been sprung, or its clues given.
    spent: bool = False


class Grip(Struct, frozen=True):
    does: Literal["move", "turn"]
    at: Point


class Shape(Struct, frozen=True):
    """What a game lays on a map, such as an area's reach."""

    key: str
    outline: Line
    label: str = ""
    tone: Tone = "plain"
    # If not, it only measures a distance.
    filled: bool = True
    # The master's. A `loose` one can be taken anywhere inside, as by the first of them.
    grips: tuple[Grip, ...] = ()
    loose: bool = False


class MapView(Struct, frozen=True, kw_only=True):
    """The players' holds nothing that lies under the fog, but for the picture."""

    key: str
    # Empty for a blank sheet.
    picture: str
    size: Point
    # A square of the grid: its side, a corner of one, and its length in the story.
    square: float = 1
    origin: Point = (0, 0)
    metres: float = 1.5
    grid: bool = False
    fog: Fog
    camera: Camera
    chips: tuple[Chip, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    walls: tuple[Line, ...] = ()
    doors: tuple[DoorMark, ...] = ()
    shapes: tuple[Shape, ...] = ()
    # Those at the table who are not on the map. The players' has only the creatures that they see.
    waiting: tuple[Chip, ...] = ()
    # The rest is the master's.
    name: str = ""
    rooms: tuple[RoomMark, ...] = ()
    pins: tuple[PinMark, ...] = ()
    on_air: bool = False
    # Heroes clear the fog as they move.
    sight: bool = False
    # How far. Zero is as far as the walls.
    reach: float = 0

    def snapped(self, at: Point, size: float = 0) -> Point:
        """Where a chip of that size fills whole squares, if there is a grid."""
        return centred(at, self.origin, self.square, round(size / self.square)) if self.grid else at


class MapSpot(Struct, frozen=True):
    """What lies under the pointer on a map."""

    kind: Literal["ground", "chip", "door", "room", "pin", "shape"]
    key: str = ""
    at: Point = (0, 0)
