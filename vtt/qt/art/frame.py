"""The dark frame with a brass line that both sides of a card have."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from vtt.qt.art.playing_cards import CORNER
from vtt.qt.art.theme import theme


def paint_outline(painter: QPainter, box: QRectF, radius: float = 0) -> None:
    painter.setPen(QPen(QColor(theme().accent), 2.5))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box, radius, radius)


def paint_frame(painter: QPainter, box: QRectF) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme().frame))
    painter.drawRoundedRect(box, CORNER, CORNER)
    paint_outline(painter, box.adjusted(10, 10, -10, -10), 19)
