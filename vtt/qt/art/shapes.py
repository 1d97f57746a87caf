"""Shapes with a fill and an edge, and where they stand.

A fill or an edge of None is not painted. The painter keeps both, for further shapes of the same look.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QPainter, QPen, QPolygonF

Fill = str | QColor | QGradient | QBrush | None
Edge = str | QColor | None


def use_colours(painter: QPainter, fill: Fill = None, edge: Edge = None, width: float = 1) -> None:
    painter.setPen(Qt.PenStyle.NoPen if edge is None else QPen(QColor(edge), width))
    if fill is None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
    else:
        painter.setBrush(QColor(fill) if isinstance(fill, str) else fill)


def paint_rounded(
    painter: QPainter, box: QRectF, radius: float, fill: Fill = None, edge: Edge = None, width: float = 1
) -> None:
    use_colours(painter, fill, edge, width)
    painter.drawRoundedRect(box, radius, radius)


def paint_oval(
    painter: QPainter, box: QRectF, fill: Fill = None, edge: Edge = None, width: float = 1
) -> None:
    use_colours(painter, fill, edge, width)
    painter.drawEllipse(box)


def paint_circle(
    painter: QPainter, centre: QPointF, radius: float, fill: Fill = None, edge: Edge = None, width: float = 1
) -> None:
    use_colours(painter, fill, edge, width)
    painter.drawEllipse(centre, radius, radius)


def paint_polygon(
    painter: QPainter, corners: QPolygonF | Sequence[QPointF], fill: Fill, edge: Edge = None, width: float = 1
) -> None:
    use_colours(painter, fill, edge, width)
    painter.drawPolygon(corners)


@contextmanager
def moved(
    painter: QPainter, origin: QPointF, *, turn: float = 0, scale: tuple[float, float] = (1, 1)
) -> Iterator[None]:
    """Afterwards the painter is as it was, with its pen and brush."""
    painter.save()
    painter.translate(origin)
    painter.rotate(turn)
    painter.scale(*scale)
    try:
        yield
    finally:
        painter.restore()
