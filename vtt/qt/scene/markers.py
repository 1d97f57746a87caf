"""Small signs that cards and seats share: meters, ribbons, and who acts or is aimed at."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from vtt.display import Highlight, Meter
from vtt.qt.art.lettering import body_font, title_font, write
from vtt.qt.art.shapes import paint_rounded
from vtt.qt.art.theme import faded, theme


def paint_meter(painter: QPainter, box: QRectF, meter: Meter, colour: str) -> None:
    radius = box.height() / 5
    paint_rounded(painter, box, radius, faded("black", 0.6))
    if meter.value > 0 and meter.maximum:
        painter.setBrush(QColor(colour).darker(150))
        share = min(1, meter.value / meter.maximum)
        painter.drawRoundedRect(QRectF(box.x(), box.y(), box.width() * share, box.height()), radius, radius)
    text = f"{meter.label} {meter.value}/{meter.maximum}"
    write(painter, box.adjusted(2, -1, -2, -1), text, body_font(box.height() * 0.88, bold=True), "#fff6e0")


def paint_ribbon(painter: QPainter, box: QRectF, text: str, colour: str) -> None:
    painter.fillRect(box, QColor(colour))
    write(painter, box.adjusted(4, 0, -4, 0), text, title_font(box.height() * 0.7), theme().text)


def highlight_areas(box: QRectF, width: float) -> list[QRectF]:
    """The four strips within which `paint_highlight` stays."""
    outer, thick = box.adjusted(-2 * width, -2 * width, 2 * width, 2 * width), 3 * width
    return [
        *(QRectF(outer.left(), top, outer.width(), thick) for top in (outer.top(), outer.bottom() - thick)),
        *(QRectF(left, outer.top(), thick, outer.height()) for left in (outer.left(), outer.right() - thick)),
    ]


def paint_highlight(painter: QPainter, box: QRectF, highlight: Highlight, width: float) -> None:
    """A full outline for whoever acts, and corner sights for the target."""
    frame = box.adjusted(-width, -width, width, width)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if highlight == "acting":
        painter.setPen(QPen(QColor(theme().bright), width))
        painter.drawRoundedRect(frame, width * 3, width * 3)
    elif highlight == "targeted":
        painter.setPen(QPen(QColor(theme().bad), width * 1.3, j=Qt.PenJoinStyle.MiterJoin))
        arm = min(frame.width(), frame.height()) * 0.22
        for x, across in ((frame.left(), arm), (frame.right(), -arm)):
            for y, down in ((frame.top(), arm), (frame.bottom(), -arm)):
                painter.drawPolyline([QPointF(x + across, y), QPointF(x, y), QPointF(x, y + down)])
