"""Shapes, and painting them on the fog. Slow to import."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from vtt.display import Fog, Line, Point, Stroke


def _line(points: Line) -> Any:
    return shapely.LineString(points) if len(set(points)) > 1 else shapely.Point(points[0])


def swept(points: Line, radius: float) -> list[Any]:
    """In short pieces, since one outline around a scribble takes far longer to work out."""
    kept = simplified(points, radius / 10)
    return [_line(kept[start : start + 9]).buffer(radius) for start in range(0, max(1, len(kept) - 1), 8)]


def outlined(corners: Line) -> list[Any]:
    """It may cross itself."""
    if len(set(corners)) < 3:
        return []
    whole = shapely.make_valid(shapely.Polygon(corners), method="structure", keep_collapsed=False)
    return [part for part in shapely.get_parts(whole) if not part.is_empty]


def as_drawn(corners: Line) -> Any:
    """For one that is known not to cross itself."""
    return shapely.Polygon(corners if len(corners) > 2 else None)


def simplified(points: Line, tolerance: float) -> Line:
    kept = shapely.get_coordinates(shapely.simplify(_line(points), tolerance, preserve_topology=False))
    return tuple((round(x, 3), round(y, 3)) for x, y in kept.tolist())


def along(path: Line, spacing: float, most: int) -> list[Point]:
    """Evenly, with both its ends."""
    line = _line(path)
    if not line.length:
        return [path[0]]
    shares = np.linspace(0, 1, min(most, math.ceil(line.length / spacing) + 1))
    places = shapely.get_coordinates(shapely.line_interpolate_point(line, shares, normalized=True))
    return [(x, y) for x, y in places.tolist()]


def touched(strokes: Sequence[Stroke], points: Line, radius: float) -> list[bool]:
    brush = _line(points)
    shapely.prepare(brush)
    return [brush.dwithin(_line(one.points), radius + one.width / 2) for one in strokes]


def painted(fog: Fog, polygons: Sequence[Any], *, cover: bool = False, beyond: float = 0) -> Fog:
    """Clear, or covered, in those polygons and that far beyond them."""
    marked = np.zeros((fog.rows, fog.columns), bool)
    for polygon in polygons:
        if not polygon.is_empty:
            _mark(marked, polygon, fog.cell)
    bits, stroke = np.frombuffer(fog.bits, np.uint8), np.packbits(_grown(marked, round(beyond / fog.cell)))
    return replace(fog, bits=(bits & ~stroke if cover else bits | stroke).tobytes())


def _mark(marked: NDArray[np.bool_], polygon: Any, cell: float) -> None:
    bounds = np.add(np.array(polygon.bounds) / cell, (0, 0, 1, 1))
    left, top, right, bottom = np.clip(bounds, 0, marked.shape[::-1] * 2).astype(int).tolist()
    if right <= left or bottom <= top:
        return
    draw = ImageDraw.Draw(sheet := Image.new("L", (right - left, bottom - top)))
    for place, ring in enumerate(shapely.get_rings(polygon)):
        corners = np.floor(shapely.get_coordinates(ring) / cell) - (left, top)
        draw.polygon(corners.ravel().tolist(), fill=int(place == 0))
    marked[top:bottom, left:right] |= np.asarray(sheet).view(bool)


def _grown(marked: NDArray[np.bool_], cells: int) -> NDArray[np.bool_]:
    for _cell in range(cells):
        marked[1:] |= marked[:-1]
        marked[:-1] |= marked[1:]
        marked[:, 1:] |= marked[:, :-1]
        marked[:, :-1] |= marked[:, 1:]
    return marked
