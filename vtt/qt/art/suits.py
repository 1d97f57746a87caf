"""The four suit signs, which neither typeface has."""

from functools import cache

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from vtt.display import HOME_THEME, Suit
from vtt.qt.art.shapes import moved
from vtt.qt.art.theme import RED_SUIT


def suit_colour(suit: Suit | None) -> QColor:
    return QColor(RED_SUIT if suit in ("hearts", "diamonds") else HOME_THEME.ink)


def _heart() -> QPainterPath:
    path = QPainterPath(QPointF(0, 50))
    path.cubicTo(-10, 28, -47, 6, -47, -21)
    path.cubicTo(-47, -52, -8, -56, 0, -23)
    path.cubicTo(8, -56, 47, -52, 47, -21)
    path.cubicTo(47, 6, 10, 28, 0, 50)
    return path


def _stem() -> QPainterPath:
    path = QPainterPath(QPointF(-3, 0))
    path.quadTo(-3, 40, -19, 50)
    path.lineTo(19, 50)
    path.quadTo(3, 40, 3, 0)
    return path


def _diamond() -> QPainterPath:
    path = QPainterPath(QPointF(0, -52))
    path.quadTo(16, -22, 40, 0)
    path.quadTo(16, 22, 0, 52)
    path.quadTo(-16, 22, -40, 0)
    path.quadTo(-16, -22, 0, -52)
    return path


def _leaf(x: float, y: float, radius: float) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), radius, radius)
    return path


@cache
def suit_outline(suit: Suit) -> list[QPainterPath]:
    """The parts of a sign, in a box of 100 by 100 around the origin."""
    return {
        "hearts": [_heart()],
        "diamonds": [_diamond()],
        "clubs": [_leaf(0, -27, 23), _leaf(-25, 10, 23), _leaf(25, 10, 23), _leaf(0, 0, 12), _stem()],
        "spades": [QTransform(0.94, 0, 0, -0.84, 0, -9).map(_heart()), _stem()],
    }[suit]


def paint_suit(
    painter: QPainter, suit: Suit, centre: QPointF, size: float, *, inverted: bool = False
) -> None:
    with moved(painter, centre, scale=(size / 100, size / (-100 if inverted else 100))):
        for part in suit_outline(suit):
            painter.fillPath(part, suit_colour(suit))
