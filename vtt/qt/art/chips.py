"""Edge-striped chips, flat and in stacks."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from vtt.qt.art.cache import pixels, rendered, stamp
from vtt.qt.art.lettering import body_font, write
from vtt.qt.art.shapes import moved, paint_circle, paint_oval, use_colours
from vtt.qt.art.theme import faded

COLOURS = {1: "#962420", 5: "#1f5f66", 25: "#2a2420"}
IVORY = "#f1e6c8"
TALLEST_STACK = 9


def stacks(total: int) -> dict[int, int]:
    """How many chips of each value, always with change, so that any amount can be dragged off."""
    counts = {}
    for value, keep in ((25, 10), (5, 4), (1, 0)):
        counts[value] = max(0, total - keep) // value
        total -= counts[value] * value
    return {value: count for value, count in counts.items() if count}


def paint_chip(painter: QPainter, box: QRectF, value: int = 1, label: str = "") -> None:
    with moved(painter, box.center(), scale=(box.width() / 100, box.height() / 100)):
        paint_circle(painter, QPointF(), 50, COLOURS[value])
        painter.setPen(QPen(QColor(IVORY), 11, c=Qt.PenCapStyle.FlatCap))
        for stripe in range(8):
            painter.drawArc(QRectF(-44, -44, 88, 88), (stripe * 45 - 9) * 16, 18 * 16)
        paint_circle(painter, QPointF(), 33, QColor(COLOURS[value]).darker(118), faded(IVORY, 0.7), 1.6)
        if label:
            _write_label(painter, QRectF(-50, -50, 100, 100), label)


def paint_purse(painter: QPainter, box: QRectF, total: int) -> None:
    """Every hero's changes at once when the pot is shared, so only the number is painted anew."""
    side = box.width()
    blank = QRectF(0, 0, side, side)
    chip = rendered(
        "purse", pixels(painter, box.size()), box.size(), lambda canvas: paint_chip(canvas, blank)
    )
    stamp(painter, box, chip)
    _write_label(painter, box, str(total))


def _write_label(painter: QPainter, chip: QRectF, label: str) -> None:
    side = chip.width()
    place = chip.adjusted(side * 0.21, side * 0.18, -side * 0.21, -side * 0.22)
    write(painter, place, label, body_font(side * 0.56, bold=True), IVORY, smallest=0.4)


def paint_stack(painter: QPainter, foot: QPointF, width: float, value: int, count: int) -> None:
    """Seen from above at a slant; `foot` is the centre of the lowest chip."""
    depth, thickness = width * 0.62, width * 0.115
    face = QRectF(foot.x() - width / 2, foot.y() - depth / 2, width, depth)
    paint_oval(painter, face.adjusted(-2, thickness, 4, thickness * 1.8), faded("black", 0.35))
    top = face
    for level in range(min(count, TALLEST_STACK)):
        # Nobody stacks chips perfectly.
        top = face.translated((level * 7 % 5 - 2) * width * 0.012, -level * thickness)
        use_colours(painter, QColor(COLOURS[value]).darker(150), faded("black", 0.55), width * 0.015)
        painter.drawEllipse(top.translated(0, thickness))
        painter.fillRect(QRectF(top.left(), top.center().y(), width, thickness), painter.brush())
        painter.setPen(QPen(QColor(IVORY).darker(125), thickness * 0.8, c=Qt.PenCapStyle.FlatCap))
        for angle in (215, 261, 307):
            painter.drawArc(top.translated(0, thickness / 2), (angle + level % 2 * 12) * 16, 15 * 16)
        # Of a chip under another, only a sliver shows.
        paint_oval(painter, top, COLOURS[value])
    paint_chip(painter, top, value, str(value))
