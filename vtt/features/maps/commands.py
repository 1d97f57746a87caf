"""What can be done on a map. `map` is always the id of one that the campaign has saved."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from vtt.display import Line, Point, Stroke
from vtt.engine.commands import Command, Intent
from vtt.engine.prepared import Preparation
from vtt.features.maps.card import Length, MapCard, Pin, Room
from vtt.features.stage.props import Prop

PartKind = Literal["doors", "rooms", "pins"]


# What is prepared


class SaveMap(Preparation, frozen=True):
    """The campaign's own copy, in place of the one with its id."""

    card: MapCard


class DeleteMap(Preparation, frozen=True):
    map: str


class RenameMap(Preparation, frozen=True):
    map: str
    name: str


class SetScale(Preparation, frozen=True):
    map: str
    square: float
    origin: Point
    metres: float
    grid: bool


class SetGrid(Preparation, frozen=True):
    map: str
    on: bool


class AddWall(Preparation, frozen=True):
    map: str
    points: Line


class AddDoor(Preparation, frozen=True):
    """It takes the place of any wall along it."""

    map: str
    ends: tuple[Point, Point]


class SetSecretDoor(Preparation, frozen=True):
    map: str
    id: str
    secret: bool


class MoveCorner(Preparation, frozen=True):
    """The nearest point of a wall or a door within `reach`, with all that meet there."""

    map: str
    start: Point
    end: Point
    reach: Length = 0.3


class EraseWall(Preparation, frozen=True):
    """The nearest door or straight stretch of wall within `reach`."""

    map: str
    at: Point
    reach: Length = 0.3


class SaveRoom(Preparation, frozen=True):
    """Without an id it is a new one, and so is a pin."""

    map: str
    room: Room


class SavePin(Preparation, frozen=True):
    map: str
    pin: Pin


class RemovePart(Preparation, frozen=True):
    map: str
    kind: PartKind
    id: str


# Which map, and what the TV shows of it


class OpenMap(Intent, frozen=True):
    """For the master's eyes."""

    map: str


class CloseMap(Command, frozen=True):
    """Off both screens. It remembers how it stood."""

    map: str


class ShowMap(Command, frozen=True):
    map: str


class HideMap(Command, frozen=True):
    pass


class SetCamera(Command, frozen=True):
    map: str
    centre: Point
    size: tuple[Length, Length]


class LockCamera(Command, frozen=True):
    map: str
    locked: bool


class SetDiagonal(Command, frozen=True):
    """Of a screen that lies flat, for every map. Zero for one that stands."""

    inches: Annotated[float, Meta(ge=0, le=200)]


# The fog


class _Area(Struct, frozen=True, tag=True):
    pass


class Brush(_Area, frozen=True):
    points: Line
    radius: Length


class Outline(_Area, frozen=True):
    """Two points are the opposite corners of a rectangle."""

    points: Line


class InRoom(_Area, frozen=True):
    id: str


class UpToWalls(_Area, frozen=True):
    at: Point


class Everywhere(_Area, frozen=True):
    pass


Area = Brush | Outline | InRoom | UpToWalls | Everywhere


class SetFog(Command, frozen=True):
    map: str
    area: Area
    cover: bool = False


class SetSight(Command, frozen=True):
    """With no `metres`, as far as the walls."""

    map: str
    on: bool
    metres: Annotated[float, Meta(ge=0, le=10_000)] = 0.0


class SwingDoor(Command, frozen=True):
    map: str
    id: str
    open: bool


# The pen


class DrawStroke(Command, frozen=True):
    map: str
    stroke: Stroke


class EraseStrokes(Command, frozen=True):
    """Those that the brush touches. Without one, all."""

    map: str
    brush: Brush | None = None


# Chips


class MoveChip(Command, frozen=True):
    """To the end of the path. Someone at the table who is not on the map is put there."""

    map: str
    key: str
    path: Line


class RemoveChip(Command, frozen=True):
    map: str
    key: str


class ResizeChip(Command, frozen=True):
    map: str
    key: str
    squares: Annotated[float, Meta(ge=0.5, le=8)]


class PlaceParty(Command, frozen=True):
    map: str
    at: Point


class PlaceFoes(Command, frozen=True):
    """Those who wait for a place."""

    map: str
    at: Point


class PlaceCard(Command, frozen=True):
    """A new hero, or new creatures. Under the fog they lie in wait, and come into play when it lifts."""

    map: str
    at: Point
    card: Any
    count: int = 1


class PlacePerson(Command, frozen=True):
    map: str
    at: Point
    person: Prop


class HidePerson(Command, frozen=True):
    map: str
    key: str
    hidden: bool


class Spring(Command, frozen=True):
    """An encounter, with its foes around that place. `pin` is the id of the one that held it."""

    map: str
    at: Point
    encounter: Any
    pin: str = ""
