"""A few words on a dark lozenge, which can be read on any map, and a game's areas."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPolygonF, QTransform

from vtt.display import Shape
from vtt.qt.art.cache import pixels, rendered, stamp
from vtt.qt.art.lettering import body_font, write
from vtt.qt.art.shapes import use_colours
from vtt.qt.art.theme import faded, theme, tone_colour
from vtt.qt.maps.geometry import polygon_of
from vtt.qt.maps.terrain import round_pen
from vtt.qt.scene.sprite import Sprite

# In heights of its letters.
_LONGEST = 14
# Each is half a letter's height.
_MOST_STEPS = 9


@lru_cache(maxsize=4000)
def _width(text: str, size: int, longest: int) -> int:
    return round(min(QFontMetricsF(body_font(size, bold=True)).horizontalAdvance(text), longest * size))


def tag_box(centre: QPointF, text: str, size: int, longest: int = _LONGEST) -> QRectF:
    width, height = _width(text, size, longest) + round(size * 1.3), round(size * 1.35)
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


def _draw(painter: QPainter, size: QSizeF, text: str, colour: str) -> None:
    box, height = QRectF(QPointF(), size).adjusted(1, 1, -1, -1), size.height()
    use_colours(painter, faded(theme().frame, 0.9), faded(colour, 0.6), max(1, height / 26))
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
    words = box.adjusted(height / 5, -height / 20, -height / 5, 0)
    write(painter, words, text, body_font(height / 1.35, bold=True), colour, smallest=0.85)


def paint_tag(painter: QPainter, box: QRectF, text: str, colour: str) -> None:
    size = box.size()
    pixmap = rendered(
        ("tag", text, colour), pixels(painter, size), size, lambda canvas: _draw(canvas, size, text, colour)
    )
    stamp(painter, box, pixmap)


class TagItem(Sprite):
    OVERHANG = 0

    text = colour = ""

    def say(self, text: str, box: QRectF, colour: str) -> None:
        self.text, self.colour = text, colour
        self.put(box)
        self.refresh()

    def looks(self) -> object:
        return self.text, self.colour

    def draw(self, painter: QPainter) -> None:
        _draw(painter, self.box.size(), self.text, self.colour)


def label_box(
    outline: QPolygonF, text: str, size: int, room: QRectF, taken: Sequence[QRectF] = ()
) -> QRectF | None:
    """Over its top, or else at the highest part of its edge that is in sight, and above what is `taken`."""
    whole = outline.boundingRect()
    places = (QPointF(whole.center().x(), whole.top()), *sorted(outline.toList(), key=QPointF.y))
    boxes = (tag_box(place - QPointF(0, size * 0.4), text, size) for place in places)
    if (box := next(filter(room.contains, boxes), None)) is None:
        return None
    raised = filter(room.contains, (box.translated(0, -step * size / 2) for step in range(_MOST_STEPS)))
    return next((one for one in raised if not any(map(one.intersects, taken))), box)


def paint_shapes(
    painter: QPainter,
    shapes: Iterable[Shape],
    to_view: QTransform,
    size: int,
    room: QRectF,
    taken: Sequence[QRectF] = (),
) -> None:
    """`size` is that of their labels' letters, which keep within `room`."""
    for shape in shapes:
        outline, colour = to_view.map(polygon_of(shape.outline)), tone_colour(shape.tone)
        pen = round_pen(colour, size / (8 if shape.filled else 10))
        painter.setBrush(faded(colour, 0.24) if shape.filled else Qt.BrushStyle.NoBrush)
        painter.setPen(round_pen(faded("black", 0.45 if shape.filled else 0.25), pen.widthF() * 2.2))
        painter.drawPolygon(outline)
        pen.setStyle(Qt.PenStyle.SolidLine if shape.filled else Qt.PenStyle.DashLine)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(pen)
        painter.drawPolygon(outline)
        if shape.label and (box := label_box(outline, shape.label, size, room, taken)):
            paint_tag(painter, box, shape.label, colour)
    painter.setBrush(Qt.BrushStyle.NoBrush)
