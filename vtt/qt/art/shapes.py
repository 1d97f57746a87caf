"""Shapes with a fill and an edge, gradients to fill them, and where they stand.

A fill or an edge of None is not painted. The painter keeps both, for further shapes of the same look.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QGradient,
    QLinearGradient,
    QPainter,
    QPen,
    QPolygonF,
    QRadialGradient,
)

Fill = str | QColor | QGradient | QBrush | None
Edge = str | QColor | None
# A gradient's colours, by their places from 0 to 1.
Stops = Mapping[float, str | QColor]


def linear(start: QPointF, end: QPointF, stops: Stops) -> QGradient:
    return _with_stops(QLinearGradient(start, end), stops)


def radial(centre: QPointF, radius: float, stops: Stops) -> QGradient:
    return _with_stops(QRadialGradient(centre, radius), stops)


def _with_stops(gradient: QGradient, stops: Stops) -> QGradient:
    for place, colour in stops.items():
        gradient.setColorAt(place, QColor(colour))
    return gradient


def square_at(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)


def centred(size: QSizeF, centre: QPointF) -> QRectF:
    box = QRectF(QPointF(), size)
    box.moveCenter(centre)
    return box


def split(row: QRectF, shares: Sequence[float], gap: float) -> list[QRectF]:
    """Side by side, each as wide as its share."""
    room, left, parts = row.width() - gap * (len(shares) - 1), row.left(), []
    for share in shares:
        parts.append(QRectF(left, row.top(), room * share / sum(shares), row.height()))
        left = parts[-1].right() + gap
    return parts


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


def paint_polygon(painter: QPainter, corners: QPolygonF | Sequence[QPointF], fill: Fill) -> None:
    use_colours(painter, fill)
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
