"""What walls and closed doors stop: sight, a chip, and a click that clears the fog. Slow to import."""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from vtt.display import DoorMark, Line, MapView, Point
from vtt.engine.bulky import by_identity
from vtt.features.maps import brushwork
from vtt.features.maps.card import MapCard, corners_of
from vtt.features.maps.cutting import stretches_of

Floats = NDArray[np.float64]
Ends = tuple[tuple[Point, Point], ...]

# In squares. Walls drawn by hand, and exported ones too, stop this short of what they are meant to meet.
_GAP = 0.2
_RAYS = 2048
_STEP = 2 * math.pi / _RAYS
_DIRECTIONS = np.stack([np.cos(np.arange(_RAYS) * _STEP), np.sin(np.arange(_RAYS) * _STEP)], axis=1)
# An eye exactly on a wall would see both of its sides.
_NUDGE = np.array([1.3e-4, 0.7e-4])


def _cross(one: Floats, other: Floats) -> Floats:
    return one[:, 0] * other[:, 1] - one[:, 1] * other[:, 0]


def _unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.maximum(np.hypot(*vectors.T), 1e-12)[:, None]
    return unit


def _lines(stretches: Floats) -> NDArray[np.object_]:
    return np.asarray(shapely.linestrings(stretches))


def _seals(stretches: Floats, gap: float) -> Floats:
    """From each loose end to whatever is near it, and a hair beyond, so that the two surely cross."""
    ends, others = stretches.reshape(-1, 2), stretches[:, ::-1].reshape(-1, 2)
    _places, first, counts = np.unique(ends[:, 0] + 1j * ends[:, 1], return_index=True, return_counts=True)
    loose, hair = first[counts == 1], gap / 100
    points, lines = np.asarray(shapely.points(ends[loose])), _lines(stretches)
    end, near = shapely.STRtree(lines).query(points, "dwithin", gap)
    foreign = loose[end] // 2 != near
    end, near = end[foreign], near[foreign]
    seals = shapely.get_coordinates(shapely.shortest_line(points[end], lines[near])).reshape(-1, 2, 2)
    across, along = seals[:, 1] - seals[:, 0], (ends - others)[loose[end]]
    touching = np.hypot(*across.T) < 1e-9
    seals[:, 1] += hair * _unit(np.where(touching[:, None], along, across))
    return np.asarray(seals)


class Barriers:
    """A map's doors, walls and edges as straight stretches, the doors first."""

    def __init__(self, walls: tuple[Line, ...], doors: Ends, size: Point, square: float) -> None:
        edges = corners_of(((0, 0), size))
        drawn = stretches_of((*doors, *walls, (*edges, edges[0])))[0]
        self._stretches = np.concatenate([drawn, _seals(drawn, _GAP * square)])
        self._doors, self._square, self._size = len(doors), square, size

    def _standing(self, doors: Sequence[DoorMark]) -> NDArray[np.bool_]:
        standing = np.ones(len(self._stretches), bool)
        standing[: self._doors] = [not door.open for door in doors]
        return standing

    def seen(self, doors: Sequence[DoorMark], at: Point, reach: float) -> Line:
        """The outline of what can be seen from there. A `reach` of zero has no limit."""
        eye = np.clip(at + _NUDGE, _NUDGE, self._size - _NUDGE)
        around = self._stretches - eye
        starts, spans = around[:, 0], around[:, 1] - around[:, 0]
        share = -np.einsum("ij,ij->i", starts, spans) / np.maximum(np.einsum("ij,ij->i", spans, spans), 1e-18)
        nearest = starts + spans * np.clip(share, 0, 1)[:, None]
        distances = np.sqrt(np.einsum("ij,ij->i", nearest, nearest))
        depths = np.full(_RAYS, reach or math.hypot(*self._size))
        # The nearest first: in a room, they leave nothing for the rest to hide.
        waiting, batch = np.flatnonzero(self._standing(doors)), 256
        while len(waiting := waiting[distances[waiting] < depths.max()]):
            waiting = waiting[np.argpartition(distances[waiting], min(batch, len(waiting) - 1))]
            _shorten(depths, around[waiting[:batch]])
            waiting, batch = waiting[batch:], batch * 4
        outline = shapely.linestrings(eye + _DIRECTIONS * depths[:, None])
        corners = shapely.get_coordinates(
            shapely.simplify(outline, self._square / 50, preserve_topology=False)
        )
        return tuple((x, y) for x, y in corners.tolist())

    @cached_property
    def _tree(self) -> Any:
        return shapely.STRtree(_lines(self._stretches))

    def stopped(self, doors: Sequence[DoorMark], moves: Sequence[tuple[Point, Point]]) -> set[int]:
        """The places in the list of those that cross a wall or a closed door."""
        lines = shapely.linestrings(np.array(moves, float).reshape(-1, 2, 2) + _NUDGE)
        move, barrier = self._tree.query(lines, "intersects")
        return set(move[self._standing(doors)[barrier]].tolist())

    @cached_property
    def _spaces(self) -> Any:
        """What the walls enclose, with every door closed."""
        noded = shapely.union_all(shapely.multilinestrings(self._tree.geometries))
        return shapely.STRtree(shapely.get_parts(shapely.polygonize([noded])))

    @cached_property
    def _joined_by_door(self) -> list[set[int]]:
        doors = self._stretches[: self._doors]
        aside = _unit(doors[:, 1] - doors[:, 0])[:, ::-1] * (1, -1) * self._square / 100
        joined: list[set[int]] = [set() for _door in doors]
        # A door that sits on top of its wall's ends has slivers of space there, but not in its middle.
        for side in (aside, -aside):
            found = self._spaces.query(shapely.points(doors.mean(axis=1) + side), "intersects")
            for door, space in found.T.tolist():
                joined[door].add(space)
        return joined

    def enclosure(self, doors: Sequence[DoorMark], at: Point) -> list[Any]:
        """The polygons that can be walked to from there."""
        reached = set(self._spaces.query(shapely.points(at + _NUDGE), "intersects").tolist())
        ways = [spaces for door, spaces in zip(doors, self._joined_by_door, strict=True) if door.open]
        while more := set(chain.from_iterable(way for way in ways if way & reached)) - reached:
            reached |= more
        return list(self._spaces.geometries[sorted(reached)])


def _shorten(depths: Floats, stretches: Floats) -> None:
    """Each ray from the origin, to where it first meets one of these."""
    turn = _cross(stretches[:, 0], stretches[:, 1])
    stretches = np.where((turn < 0)[:, None, None], stretches[:, ::-1], stretches)[turn != 0]
    starts, ends = stretches[:, 0], stretches[:, 1]
    first, last = (np.ceil(np.arctan2(one[:, 1], one[:, 0]) / _STEP).astype(int) for one in (starts, ends))
    counts = (last - first) % _RAYS
    rays = (np.arange(counts.sum()) + np.repeat(first - counts.cumsum() + counts, counts)) % _RAYS
    slant = _cross(_DIRECTIONS[rays], np.repeat(ends - starts, counts, axis=0))
    np.minimum.at(depths, rays, np.repeat(_cross(starts, ends), counts) / np.maximum(slant, 1e-12))


@by_identity(2)
def _with_walls(walls: tuple[Line, ...]) -> Any:
    return lru_cache(2)(lambda doors, size, square: Barriers(walls, doors, size, square))


def barriers_of(plan: MapCard | MapView) -> Barriers:
    """The same for a card and for the master's view of it, so that warming one serves the other."""
    found: Barriers = _with_walls(plan.walls)(tuple(door.ends for door in plan.doors), plan.size, plan.square)
    return found


def seen_from(view: MapView, at: Point) -> Line:
    """For the master's view, while a hero is being dragged."""
    return barriers_of(view).seen(view.doors, at, view.reach)


def warm(view: MapView) -> None:
    """For a worker, so that no gesture has to wait for the libraries or for the walls to be joined."""
    brushwork.painted(view.fog, barriers_of(view).enclosure(view.doors, view.origin))
