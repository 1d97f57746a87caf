"""Old paper: its edge, its stains and its folds."""

import random

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QLinearGradient,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
)

from vtt.qt.art.shapes import radial, square_at
from vtt.qt.art.theme import faded, theme

_STAIN = "#7a5220"


def _edge(box: QRectF, tear: float, chance: random.Random) -> QPainterPath:
    corners = (box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft())
    points, depth = [], 0.5
    for start, end in zip(corners, (*corners[1:], corners[0]), strict=True):
        side = QLineF(start, end)
        outward, steps = side.normalVector().unitVector(), max(2, round(side.length() / 9))
        for step in range(1, steps):
            depth = min(1, max(0, depth + chance.uniform(-0.3, 0.3)))
            points.append(side.pointAt(step / steps) - QPointF(outward.dx(), outward.dy()) * depth * tear)
    path = QPainterPath()
    path.addPolygon(QPolygonF(points))
    path.closeSubpath()
    return path


def paint_paper(
    painter: QPainter, box: QRectF, colour: str, chance: random.Random, *, tear: float, folds: int = 0
) -> None:
    """`tear` is how deep its edge is worn."""
    edge = _edge(box, tear, chance)
    if theme().outlined:
        painter.fillPath(edge, QColor("white"))
        painter.strokePath(edge, QPen(QColor("#777777"), 1))
        return
    painter.save()
    painter.setClipPath(edge, Qt.ClipOperation.IntersectClip)
    if painter.paintEngine().type() == QPaintEngine.Type.Pdf:
        # In a PDF, gradients that fade out come out opaque.
        image = QImage(box.size().toSize(), QImage.Format.Format_RGB32)
        with QPainter(image) as canvas:
            canvas.translate(-box.topLeft())
            _paint_age(canvas, box, colour, chance, folds)
        painter.drawImage(box, image)
    else:
        _paint_age(painter, box, colour, chance, folds)
    for width in (26, 12, 4):
        painter.strokePath(edge, QPen(faded(_STAIN, 0.07), width, j=Qt.PenJoinStyle.RoundJoin))
    painter.restore()
    painter.strokePath(edge, QPen(faded(_STAIN, 0.55), 1))


def _paint_age(painter: QPainter, box: QRectF, colour: str, chance: random.Random, folds: int) -> None:
    painter.fillRect(box, QColor(colour))
    reach = max(box.width(), box.height())
    age = radial(box.center(), reach * 0.72, {0.45: faded(_STAIN, 0), 1: faded(_STAIN, 0.3)})
    painter.fillRect(box, age)
    for radius in (reach * 0.2, reach * 0.12, reach * 0.07, *(chance.uniform(3, 11) for _spot in range(16))):
        centre = box.topLeft() + QPointF(chance.random() * box.width(), chance.random() * box.height())
        stain = radial(centre, radius, {0: faded(_STAIN, 0.2 if radius < 12 else 0.1), 1: faded(_STAIN, 0)})
        painter.fillRect(square_at(centre, 2 * radius), stain)
    for fold in range(1, folds + 1):
        y = box.top() + box.height() * fold / (folds + 1)
        crease = QLinearGradient(0, y - 46, 0, y + 46)
        for at, tint in ((0, faded(_STAIN, 0)), (0.49, faded(_STAIN, 0.15)), (0.51, faded("white", 0.26))):
            crease.setColorAt(at, tint)
        crease.setColorAt(1, faded("white", 0))
        painter.fillRect(QRectF(box.left(), y - 46, box.width(), 92), crease)
