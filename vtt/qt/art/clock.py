"""A clock of the story: a dial of segments."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from vtt.qt.art.shapes import paint_oval
from vtt.qt.art.theme import theme

# Qt's angles are sixteenths of a degree.
_TURN = 360 * 16


def paint_clock(painter: QPainter, box: QRectF, filled: int, segments: int) -> None:
    colours, span, line = theme(), _TURN / segments, box.width() / 24
    painter.setPen(QPen(QColor(colours.panel), line))
    for segment in range(segments):
        lit = colours.bad if filled == segments else colours.bright
        painter.setBrush(QColor(lit if segment < filled else colours.line))
        painter.drawPie(
            box.adjusted(line, line, -line, -line), round(_TURN / 4 - segment * span), -round(span)
        )
    paint_oval(painter, box, edge=colours.accent, width=line * 0.7)
