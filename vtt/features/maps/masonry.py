"""Correcting walls, one at a time."""

import math
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from vtt.display import Line, Point


def without_repeats(line: Line) -> Line:
    return tuple(point for point, _run in groupby(line))


def _beside(at: Point, start: Point, end: Point) -> Point:
    """How far it is along the way from `start` to `end`, and how far to one side of it."""
    x, y, length = end[0] - start[0], end[1] - start[1], math.dist(start, end) or 1
    across, down = at[0] - start[0], at[1] - start[1]
    return (across * x + down * y) / length, (across * y - down * x) / length


def _between(start: Point, end: Point, share: float) -> Point:
    if share in (0, 1):
        return end if share else start
    return round(start[0] + (end[0] - start[0]) * share, 3), round(start[1] + (end[1] - start[1]) * share, 3)


def nearest_stretch(lines: Iterable[Line], at: Point, reach: float) -> tuple[Line, int] | None:
    """Its line, and the place in it of the point where it begins."""
    found = None
    for line in lines:
        for place, (start, end) in enumerate(pairwise(line)):
            if math.dist(start, at) - (length := math.dist(start, end)) < reach:
                along, aside = _beside(at, start, end)
                if length and (distance := math.hypot(max(0, -along, along - length), aside)) < reach:
                    found, reach = (line, place), distance
    return found


def _doorway(start: Point, end: Point, door: tuple[Point, Point], slack: float) -> Point | None:
    """The shares of a stretch between which it runs along the door."""
    width = math.dist(*door)
    if math.dist(start, door[0]) > math.dist(start, end) + width + slack:
        return None
    (first, aside), (last, other_side) = _beside(start, *door), _beside(end, *door)
    if abs(last - first) <= abs(other_side - aside):
        return None
    low, high = sorted(min(1, max(0, (edge - first) / (last - first))) for edge in (0, width))
    near = all(abs(aside + (other_side - aside) * share) <= slack for share in (low, high))
    return (low, high) if near and low < high else None


def around_door(wall: Line, door: tuple[Point, Point], slack: float) -> Iterator[Line]:
    part = [wall[0]]
    for start, end in pairwise(wall):
        if gap := _doorway(start, end, door, slack):
            yield without_repeats((*part, _between(start, end, gap[0])))
            part = [_between(start, end, gap[1])]
        part += [end] * (end != part[-1])
    yield tuple(part)
