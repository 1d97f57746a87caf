"""What a footprint covers once walls have had their say, and how far a chip can be pushed. Slow to import."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress
from typing import Any

import numpy as np
import shapely

from vtt.display import DoorMark, Fog, Line, Point
from vtt.engine.bulky import by_identity
from vtt.features.maps import brushwork, sight
from vtt.features.maps.footprint import Footprint, ahead, arc
from vtt.features.maps.model import Place, Site

CONE_DEGREES, LINE_METRES = 60, 2
# In squares: a chip that stands on the very edge is inside.
_EDGE = 0.05
# In squares, along the fog's edge.
_FRINGE = 0.3
# How many of the fog's cells go to a side of the blocks that an area is cut along.
_BLOCK = 3
# A push is tried in this many steps.
_STEPS = 120


def _corners(one: Footprint, square: float, metre: float) -> Line:
    """A large user's own bulk is not counted in its length."""
    length = one.metres * metre + max(0, one.squares - 1) / 2 * square
    if one.is_round:
        return arc(one.at, length)
    if one.form == "cone":
        return (one.at, *arc(one.at, length, one.heading - CONE_DEGREES / 2, CONE_DEGREES))
    if one.form == "square":
        return tuple(ahead(one.at, one.heading + turn, length / math.sqrt(2)) for turn in (45, 135, 225, 315))
    end, half = ahead(one.at, one.heading, length), LINE_METRES * metre / 2
    sides = ((one.at, -90), (end, -90), (end, 90), (one.at, 90))
    return tuple(ahead(point, one.heading + turn, half) for point, turn in sides)


@lru_cache(128)
def _within_walls(
    barriers: sight.Barriers, doors: tuple[DoorMark, ...], one: Footprint, square: float, metre: float
) -> Any:
    """A cone or a line leaves out its user."""
    corners, hole = _corners(one, square, metre), 0 if one.is_round else one.squares * square / 2
    reach = 1.1 * max(math.dist(one.at, corner) for corner in corners)
    seen = shapely.union_all(brushwork.outlined(barriers.seen(doors, one.at, reach)))
    return (
        shapely.Polygon(corners).buffer(0).intersection(seen).difference(shapely.Point(one.at).buffer(hole))
    )


def _region(site: Site, one: Footprint) -> Any:
    return _within_walls(sight.barriers_of(site.card), site.doors, one, site.card.square, site.units(1))


def _outlines(region: Any) -> list[Line]:
    parts = (part for part in shapely.get_parts(shapely.normalize(region)) if part.area)
    rings = (part.exterior.coords for part in sorted(parts, key=lambda part: -part.area))
    return [tuple((round(x, 3), round(y, 3)) for x, y in ring) for ring in rings]


def outline(site: Site, one: Footprint) -> Line:
    """Empty if walls leave nothing of it."""
    return next(iter(_outlines(_region(site, one))), ())


def _margin(site: Site, place: Place) -> float:
    """A small chip counts by its middle, and a large one by that of any of its squares."""
    return (_EDGE + max(0, place.squares - 1) / 2) * site.card.square


def held(site: Site, one: Footprint, places: Sequence[Place]) -> set[str]:
    """The keys of those that are inside."""
    points = shapely.points(np.reshape([place.at for place in places], (-1, 2)))
    within = shapely.distance(_region(site, one), np.asarray(points)) <= [
        _margin(site, place) for place in places
    ]
    return {place.key for place in compress(places, within)}


def crossed(site: Site, one: Footprint, place: Place, path: Line) -> bool:
    """Whether that chip is inside anywhere along the path."""
    return bool(_region(site, one).dwithin(shapely.LineString((place.at, *path)), _margin(site, place)))


def pushed(site: Site, place: Place, heading: float, length: float, others: Iterable[Place]) -> Point:
    """As far as it gets before a wall, a closed door or the map's edge, and not on top of the `others`."""
    square, crowd = site.card.square, list(others)
    lengths = np.linspace(min(length, math.hypot(*site.card.size)), 0, _STEPS, endpoint=False).tolist()
    fronts = [(place.at, ahead(place.at, heading, one + place.squares * square * 0.49)) for one in lengths]
    stopped = sight.barriers_of(site.card).stopped(site.doors, fronts)
    ends = (ahead(place.at, heading, one) for step, one in enumerate(lengths) if step not in stopped)

    def is_free(end: Point) -> bool:
        return all(math.dist(end, one.at) >= (one.squares + place.squares) * square * 0.45 for one in crowd)

    return next(filter(is_free, ends), place.at)


@by_identity(2)
def _clear_ground(fog: Fog) -> Any:
    """With smooth edges, which keep inside the clear cells."""
    cells = np.unpackbits(np.frombuffer(fog.bits, np.uint8)).reshape(fog.rows, fog.columns)
    rows, columns, side = fog.rows // _BLOCK, fog.columns // _BLOCK, fog.cell * _BLOCK
    clear = np.ones((rows, columns), np.int8)
    for down, across in np.ndindex(_BLOCK, _BLOCK):
        clear &= cells[down::_BLOCK, across::_BLOCK][:rows, :columns].view(np.int8)
    row, edges = np.nonzero(np.diff(clear, axis=1, prepend=0, append=0))
    runs = shapely.box(edges[::2] * side, row[::2] * side, edges[1::2] * side, (row[::2] + 1) * side)
    return shapely.union_all(runs).simplify(side * 0.8).buffer(-side * 0.8, join_style="mitre")


@by_identity(2)
def _open_ground(fog: Fog, square: float) -> Any:
    return _clear_ground(fog).buffer(-_FRINGE * square, join_style="mitre")


def clear_parts(corners: Line, fog: Fog, square: float) -> list[Line]:
    """Of an outline, the largest first. The fog is cleared a little past walls, and that does not count."""
    parts = shapely.get_parts(shapely.union_all(brushwork.outlined(corners)).intersection(_clear_ground(fog)))
    return _outlines(shapely.union_all(parts[shapely.intersects(parts, _open_ground(fog, square))]))
