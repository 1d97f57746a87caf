"""Universal VTT, which Dungeondraft and others export: a picture with its scale, walls and doors."""

import base64
import json
from collections.abc import Iterator
from typing import Any

import shapely
from msgspec import Struct

from vtt.display import Line, Point
from vtt.engine.cards import BadField, build_card, convert_fields
from vtt.engine.errors import UserError
from vtt.features.maps.card import LONGEST, MOST_WALL_POINTS, MapCard, too_many_points
from vtt.features.maps.masonry import without_repeats
from vtt.packs.maps.images import MapImage, Shrink, fits, read_image
from vtt.platform.i18n import _

# In squares. A cropped export keeps the walls of the whole map, and those further out than this are dropped.
_MARGIN = 0.5
_FARTHEST = 1e6


class _Place(Struct):
    x: float
    y: float


class _Resolution(Struct):
    map_size: _Place
    map_origin: _Place | None = None
    pixels_per_grid: float = 0


class _Portal(Struct):
    bounds: tuple[_Place, _Place]
    closed: bool = True


class _File(Struct):
    resolution: _Resolution
    image: str
    line_of_sight: list[list[_Place]] | None = None
    objects_line_of_sight: list[list[_Place]] | None = None
    portals: list[_Portal] | None = None


def _parsed(data: bytes) -> _File:
    try:
        found = json.loads(data)
    except json.JSONDecodeError as error:
        problem = _("it is cut short, or is not Universal VTT (line {line}, column {column})")
        raise UserError(problem.format(line=error.lineno, column=error.colno)) from None
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise UserError(_("it is not a Universal VTT file"))
    return convert_fields(found, _File)


def _image(text: str, shrink: Shrink | None) -> MapImage:
    try:
        data = base64.b64decode(text.rpartition("base64,")[2] + "==")
    except ValueError:
        raise UserError(_("its picture is damaged")) from None
    if not data:
        raise UserError(_("it has no picture"))
    return read_image(data, _("its picture"), shrink)


def _line(places: Any, origin: _Place, field: str) -> Line:
    line = tuple((round(one.x - origin.x, 4), round(one.y - origin.y, 4)) for one in places)
    if not all(abs(x) < _FARTHEST and abs(y) < _FARTHEST for x, y in line):
        raise BadField(field, _("this value is not allowed"))
    return without_repeats(line)


def _is_within(at: Point, size: Point) -> bool:
    return -_MARGIN <= at[0] <= size[0] + _MARGIN and -_MARGIN <= at[1] <= size[1] + _MARGIN


def _cropped(wall: Line, size: Point) -> Iterator[Line]:
    if all(_is_within(at, size) for at in wall):
        yield wall
        return
    inside = shapely.clip_by_rect(
        shapely.LineString(wall), -_MARGIN, -_MARGIN, *(one + _MARGIN for one in size)
    )
    for part in shapely.get_parts(inside):
        yield without_repeats(tuple((round(x, 4), round(y, 4)) for x, y in part.coords))


def _size(resolution: _Resolution, pixels: tuple[int, int]) -> Point:
    """A picture that was resized still covers `map_size`. One of another shape goes by its pixels."""
    size, scale = (resolution.map_size.x, resolution.map_size.y), resolution.pixels_per_grid
    return size if fits(size, pixels) or not scale > 0 else (pixels[0] / scale, pixels[1] / scale)


def _plan(file: _File, name: str, size: Point) -> MapCard:
    if not all(0.01 <= side <= LONGEST for side in size):
        raise BadField("resolution.map_size", _("this value is not allowed"))
    origin, walls = file.resolution.map_origin or _Place(0, 0), list[Line]()
    for field in ("line_of_sight", "objects_line_of_sight"):
        lines = (_line(places, origin, field) for places in getattr(file, field) or ())
        walls += (part for line in lines if len(line) > 1 for part in _cropped(line, size) if len(part) > 1)
    if (points := sum(map(len, walls))) > MOST_WALL_POINTS:
        raise UserError(too_many_points(points))
    portals = ((_line(one.bounds, origin, "portals"), one.closed) for one in file.portals or ())
    doors = [
        {"ends": ends, "open": not closed}
        for ends, closed in portals
        if len(ends) > 1 and any(_is_within(end, size) for end in ends)
    ]
    return build_card(MapCard, {"name": name, "size": size, "walls": walls, "doors": doors})


def read(data: bytes, name: str, shrink: Shrink | None) -> tuple[MapCard, MapImage]:
    """Raises `BadField`, or `UserError` with half a sentence."""
    file = _parsed(data)
    stated = file.resolution.map_size.x, file.resolution.map_size.y
    # Before the picture, which is what takes the time.
    card = _plan(file, name, stated)
    image = _image(file.image, shrink)
    size = _size(file.resolution, image.pixels)
    return card if size == stated else _plan(file, name, size), image
