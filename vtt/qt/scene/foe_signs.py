"""What a solo player reads on a foe's card: its wounds, and whom it is after."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from vtt.qt.art.lettering import body_font, write
from vtt.qt.art.shapes import use_colours
from vtt.qt.art.theme import BLOOD, faded, theme

# Each gash, from one end to the other, in widths and heights of the card.
_GASHES = ((0.84, 0.2, 0.52, 0.46), (0.88, 0.3, 0.42, 0.64), (0.12, 0.26, 0.44, 0.56), (0.1, 0.4, 0.36, 0.66))


def paint_wounds(painter: QPainter, box: QRectF, hurt: int, look: str) -> None:
    """A gash for each degree, and its name."""
    use_colours(painter, QColor(BLOOD).darker(135), faded("#ffe2c8", 0.9), box.width() / 130)
    for left, top, right, bottom in _GASHES[:hurt]:
        start = QPointF(left * box.width(), top * box.height())
        end = QPointF(right * box.width(), bottom * box.height())
        middle, across = (start + end) / 2, QPointF(start.y() - end.y(), end.x() - start.x())
        gash = QPainterPath(start)
        gash.quadTo(middle + across * 0.17, end)
        gash.quadTo(middle - across * 0.01, start)
        painter.drawPath(gash)
    ribbon = QRectF(box.width() * 0.052, box.height() * 0.71, box.width() * 0.896, box.height() * 0.127)
    painter.fillRect(ribbon, faded(QColor(BLOOD).darker(420 - 70 * hurt).name(), 0.92))
    write(
        painter, ribbon.adjusted(2, -1, -2, -1), look, body_font(ribbon.height() * 0.8, bold=True), "#fff6e0"
    )


def paint_plan(painter: QPainter, box: QRectF, plan: str) -> None:
    """Astride the card's upper edge."""
    height = min(26, box.height() * 0.135)
    plate = QRectF(box.width() * 0.05, -height * 0.45, box.width() * 0.9, height)
    painter.setPen(QPen(QColor(theme().bad), height / 16, j=Qt.PenJoinStyle.RoundJoin))
    painter.setBrush(QColor(theme().frame))
    painter.drawRoundedRect(plate, height / 2, height / 2)
    write(painter, plate.adjusted(5, -1, -5, -1), plan, body_font(height * 0.76, bold=True), theme().bad)
