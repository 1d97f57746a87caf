"""Prose on the TV, which is never cut and never too small to read from the sofa."""

import re

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont

from vtt.qt.art.lettering import body_font, largest, text_height

LEGIBLE, LARGEST, UNDER_A_HANDOUT = 40, 96, 56
_LONG_WORD = re.compile(r"[^\s\N{ZERO WIDTH SPACE}]{21,}")
_MAY_BREAK_HERE = "\N{ZERO WIDTH SPACE}"


def breakable(text: str) -> str:
    """A scream or a cipher can be wider than the screen."""
    return _LONG_WORD.sub(lambda word: re.sub(r"(?=\w)", _MAY_BREAK_HERE, word[0]), text)


def height_of(text: str, size: int, width: float) -> float:
    return text_height(breakable(text), body_font(size, italic=True), width)


def fits(text: str, box: QRectF, size: int = LEGIBLE) -> bool:
    return height_of(text, size, box.width()) <= box.height()


def font_for(text: str, box: QRectF, most: int) -> QFont:
    return body_font(largest(range(LEGIBLE // 2, most + 1), lambda size: fits(text, box, size)), italic=True)


def under_a_handout(text: str, room: QRectF) -> QRectF:
    """The picture gives way."""
    height = min(room.height() * 0.9, max(130, height_of(text, LEGIBLE + 4, room.width())))
    return room.adjusted(0, room.height() - height, 0, 0)
