"""A handout, whole, on the TV, on the table and on paper."""

import random
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from vtt.display import Handout
from vtt.platform.i18n import _, language
from vtt.qt.art.cache import Pictures
from vtt.qt.art.lettering import body_font, title_font, write
from vtt.qt.art.paper import paint_paper
from vtt.qt.art.shapes import centred, moved
from vtt.qt.art.typesetting import Sheet, cutting, letter, telegram

_STYLES = {"letter": letter, "telegram": telegram, "cutting": cutting}
_WIDTHS = (700, 860, 1060, 1300, 1600, 2200)


@lru_cache(maxsize=32)
def _typeset(title: str, text: str, style: str, shape: float, _language: str) -> Sheet:
    """On the paper whose type comes out largest in a box `shape` times as wide as it is tall."""
    sheets = (_STYLES.get(style, letter)(title, text, width) for width in _WIDTHS)
    return max(sheets, key=lambda sheet: min(shape / sheet.size.width(), 1 / sheet.size.height()))


def _placeholder(title: str) -> Sheet:
    box = QRectF(0, 0, 700, 460)

    def paint(painter: QPainter) -> None:
        paint_paper(painter, box, "#e6dfca", random.Random(title), tear=9)
        write(painter, box.adjusted(60, 60, -60, -150), title, title_font(60), "#1d1a17", wrap=True)
        lacking = _("Its picture is missing or damaged.")
        write(painter, box.adjusted(60, 320, -60, -60), lacking, body_font(32, italic=True), "#5a1d1a")

    return Sheet(box.size(), paint)


def _sheet(room: QSizeF, pictures: Pictures, handout: Handout) -> Sheet:
    if text := handout.text.strip():
        shape = round(room.width() / max(room.height(), 1), 2)
        return _typeset(handout.name, text, handout.style, shape, language())
    if (size := pictures.size_of(handout.picture)).isEmpty():
        return _placeholder(handout.name)

    def paint(painter: QPainter) -> None:
        pictures.paint(painter, handout.picture, QRectF(QPointF(), size))

    return Sheet(size, paint)


def handout_size(room: QSizeF, pictures: Pictures, handout: Handout) -> QSizeF:
    return _sheet(room, pictures, handout).size.scaled(room, Qt.AspectRatioMode.KeepAspectRatio)


def paint_handout(painter: QPainter, box: QRectF, pictures: Pictures, handout: Handout) -> QRectF:
    """Its text in its style, or else its picture, in the middle of `box`. Returns where the paper lies."""
    sheet = _sheet(box.size(), pictures, handout)
    place = centred(sheet.size.scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio), box.center())
    scale = place.width() / sheet.size.width(), place.height() / sheet.size.height()
    with moved(painter, place.topLeft(), scale=scale):
        sheet.paint(painter)
    return place
