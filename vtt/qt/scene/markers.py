"""Small signs that cards and seats share: meters, badges, ribbons, and who acts or is aimed at."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from vtt.display import Badge, Highlight, Meter
from vtt.qt.art.lettering import body_font, title_font, write
from vtt.qt.art.theme import faded, theme


def paint_meter(painter: QPainter, box: QRectF, meter: Meter, colour: str) -> None:
    radius = box.height() / 5
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(faded("black", 0.6))
    painter.drawRoundedRect(box, radius, radius)
    if meter.value > 0 and meter.maximum:
        painter.setBrush(QColor(colour).darker(150))
        share = min(1, meter.value / meter.maximum)
        painter.drawRoundedRect(QRectF(box.x(), box.y(), box.width() * share, box.height()), radius, radius)
    text = f"{meter.label} {meter.value}/{meter.maximum}"
    write(painter, box.adjusted(2, -1, -2, -1), text, body_font(box.height() * 0.88, bold=True), "#fff6e0")


def paint_ribbon(painter: QPainter, box: QRectF, text: str, colour: str) -> None:
    painter.fillRect(box, QColor(colour))
    write(painter, box.adjusted(4, 0, -4, 0), text, title_font(box.height() * 0.7), theme().text)


def paint_badges(
    painter: QPainter, first: QRectF, badges: Sequence[Badge | str], direction: int, most: int = 4
) -> None:
    """One under the other, or one above the other; those beyond `most` share the last line."""
    texts = list(map(str, badges))
    lines = [*texts[: most - 1], " · ".join(texts[most - 1 :])] if len(texts) > most else texts
    for index, badge in enumerate(lines):
        box = first.translated(0, direction * index * first.height() * 1.08)
        painter.setPen(QPen(QColor(theme().accent), box.height() / 18))
        painter.setBrush(faded(theme().frame, 0.92))
        painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
        write(
            painter,
            box.adjusted(5, -1, -5, -1),
            badge,
            body_font(box.height() * 0.88),
            theme().bright,
            smallest=0.7,
        )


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
