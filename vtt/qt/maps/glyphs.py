"""The small signs of the map's tools, doors and pins, in any colour."""

from PySide6.QtCore import QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QPainter, QPixmap

from vtt.qt.art.cache import pixels, rendered, stamp
from vtt.qt.art.drawings import drawing
from vtt.qt.art.shapes import paint_oval
from vtt.qt.art.theme import faded, theme

_BOX = QRectF(0, 0, 24, 24)


def glyph(name: str, colour: str, size: QSize) -> QPixmap:
    def paint(painter: QPainter) -> None:
        drawing(f"marks/map/{name}").render(painter, _BOX)
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(_BOX, QColor(colour))

    return rendered(("glyph", name, colour), size, _BOX.size(), paint)


def paint_medal(painter: QPainter, box: QRectF, name: str, colour: str) -> None:
    """A glyph on a dark disc."""

    def paint(canvas: QPainter) -> None:
        paint_oval(canvas, QRectF(1, 1, 34, 34), faded(theme().frame, 0.92), colour, 1.8)
        inside = _BOX.translated(6, 6)
        stamp(canvas, inside, glyph(name, colour, pixels(canvas, inside.size())))

    stamp(painter, box, rendered(("medal", name, colour), pixels(painter, box.size()), QSizeF(36, 36), paint))
