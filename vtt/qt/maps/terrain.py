"""All that lies under a map's fog: the picture or the blank sheet, the grid, walls and the pen's strokes."""

import math
from collections.abc import Iterable
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from vtt.display import Line, MapView, Point, Stroke
from vtt.qt.art.shapes import radial
from vtt.qt.art.theme import faded
from vtt.qt.maps.colours import PENS, SHEET
from vtt.qt.maps.geometry import bounds_of, polygon_of
from vtt.qt.maps.levels import Levels

# In pixels. A finer grid would only grey the map.
_FINEST_GRID = 7


def round_pen(colour: QColor | str, width: float) -> QPen:
    return QPen(QColor(colour), width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)


def paint_stroke(painter: QPainter, stroke: Stroke) -> None:
    painter.setPen(round_pen(PENS[stroke.colour], stroke.width))
    if len(set(stroke.points)) == 1:
        painter.drawPoint(QPointF(*stroke.points[0]))
    else:
        painter.drawPolyline(polygon_of(stroke.points))


def paint_walls(painter: QPainter, walls: Iterable[Line], *pens: QPen) -> None:
    """Only the stretches in sight, and one by one: Qt would outline a long wall whole."""
    sight = painter.transform().inverted()[0].mapRect(QRectF(painter.viewport()).adjusted(-40, -40, 40, 40))
    left, top, right, bottom = sight.left(), sight.top(), sight.right(), sight.bottom()
    stretches = [
        QLineF(x, y, to_x, to_y)
        for wall in walls
        for (x, y), (to_x, to_y) in pairwise(wall)
        if not (max(x, to_x) < left or min(x, to_x) > right or max(y, to_y) < top or min(y, to_y) > bottom)
    ]
    for pen in pens:
        painter.setPen(pen)
        for first in range(0, len(stretches), 500):
            painter.drawLines(stretches[first : first + 500])


def paint_sheet(painter: QPainter, whole: QRectF) -> None:
    reach = math.hypot(whole.width(), whole.height()) / 2
    painter.fillRect(whole, radial(whole.center(), reach, {0.3: SHEET, 1: QColor(SHEET).darker(122)}))


def paint_plan_lines(
    painter: QPainter, walls: Iterable[Line], doors: Iterable[tuple[tuple[Point, Point], bool]], square: float
) -> None:
    """In ink, as on a floor plan. A door comes with whether it is open."""
    ink = PENS["ink"]
    paint_walls(painter, walls, round_pen(ink, square * 0.14))
    for (hinge, latch), is_open in doors:
        leaf = QLineF(QPointF(*hinge), QPointF(*latch))
        leaf.setAngle(leaf.angle() + 65 * is_open)
        for colour, width in ((ink, 0.2), ("#b9803f", 0.12)):
            painter.setPen(QPen(QColor(colour), square * width))
            painter.drawLine(leaf)


def _paint_grid(painter: QPainter, view: MapView, to_pixels: QTransform) -> None:
    step, corner = view.square * to_pixels.m11(), to_pixels.map(QPointF(*view.origin))
    if step < _FINEST_GRID:
        return
    part = to_pixels.mapRect(bounds_of(view)) & QRectF(painter.viewport())
    colour, thick = faded(PENS["ink"], 0.45 if view.picture else 0.2), max(1, round(step / 70))

    def lines(start: float, low: float, high: float) -> list[int]:
        counts = range(math.ceil((low - start) / step), math.floor((high - start) / step) + 1)
        return [round(start + count * step) for count in counts]

    for x in lines(corner.x(), part.left(), part.right()):
        painter.fillRect(QRectF(x, part.top(), thick, part.height()), colour)
    for y in lines(corner.y(), part.top(), part.bottom()):
        painter.fillRect(QRectF(part.left(), y, part.width(), thick), colour)


def paint_terrain(painter: QPainter, view: MapView, levels: Levels | None, to_pixels: QTransform) -> float:
    """Without `levels` it is a sheet of paper. Returns over how many pixels a colour may have spread."""
    whole, spread = to_pixels.mapRect(bounds_of(view)), 1.0
    if levels:
        spread = levels.draw(painter, whole)
    else:
        paint_sheet(painter, whole)
    if view.grid:
        _paint_grid(painter, view, to_pixels)
    painter.save()
    painter.setTransform(to_pixels)
    if not levels:
        paint_plan_lines(painter, view.walls, ((door.ends, door.open) for door in view.doors), view.square)
    for stroke in view.strokes:
        paint_stroke(painter, stroke)
    painter.restore()
    return spread
