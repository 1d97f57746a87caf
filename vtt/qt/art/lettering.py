"""The two typefaces, and text that shrinks to fit its box."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path

import fontpkg_cinzel
import fontpkg_eb_garamond
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPaintEngine, QPainter

from vtt.platform import resources

TITLE, BODY = "Cinzel", "EB Garamond"
# Neither has the suit signs, and a machine may have no font that does.
_SUITS = "Gettone Suits"

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop
_WRAP, _ONE_LINE = int(Qt.TextFlag.TextWordWrap), int(Qt.TextFlag.TextSingleLine)
_UNCLIPPED = int(Qt.TextFlag.TextDontClip)
_SMALLEST = 0.6


@cache
def load_fonts() -> None:
    for package in (fontpkg_cinzel, fontpkg_eb_garamond):
        for file in Path(package.ROOT).glob("files/*.ttf"):
            QFontDatabase.addApplicationFont(str(file))
    QFontDatabase.addApplicationFont(str(resources.ASSETS / "fonts" / "suits.ttf"))


def font(family: str, size: float, *, bold: bool = False, italic: bool = False) -> QFont:
    return QFont(_font(family, max(1, round(size)), bold, italic))


@cache
def _font(family: str, pixel_size: int, bold: bool, italic: bool) -> QFont:
    """Kept, so that Qt finds its glyphs once and not for every copy."""
    load_fonts()
    made = QFont([family, _SUITS])
    made.setPixelSize(pixel_size)
    made.setItalic(italic)
    # The font's own axis: asking for a bold weight would only smear the regular one.
    made.setVariableAxis(QFont.Tag("wght"), 660 if bold else 480)
    made.setFeature(QFont.Tag("lnum"), 1)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made


def title_font(size: float) -> QFont:
    return font(TITLE, size, bold=True)


def body_font(size: float, *, bold: bool = False, italic: bool = False) -> QFont:
    return font(BODY, size, bold=bold, italic=italic)


def text_height(text: str, face: QFont, width: float) -> float:
    box = QRectF(0, 0, width, 1e6)
    return QFontMetricsF(face).boundingRect(box, Qt.TextFlag.TextWordWrap, text).height() if text else 0


def largest(sizes: range, fits: Callable[[int], bool]) -> int:
    """The first if none fits. Qt loads a font again for every size, so few are tried."""
    if fits(sizes[-1]):
        return sizes[-1]
    return sizes[max(0, bisect_left(sizes[:-1], True, key=lambda size: not fits(size)) - 1)]


def _at(face: QFont, size: int) -> QFont:
    resized = QFont(face)
    resized.setPixelSize(size)
    return resized


def _flags(align: Qt.AlignmentFlag, wrap: bool) -> int:
    return int(align) | (_WRAP if wrap else _ONE_LINE)


@lru_cache(maxsize=500)
def _fitted(
    text: str, face: QFont, width: float, height: float, flags: int, smallest: float
) -> tuple[str, QFont]:
    def extent_at(size: int) -> QRectF:
        return QFontMetricsF(_at(face, size)).boundingRect(QRectF(0, 0, width, height), flags, text)

    def fits(size: int) -> bool:
        needed = extent_at(size)
        return needed.width() <= width + 0.5 and (not flags & _WRAP or needed.height() <= height)

    most = face.pixelSize()
    floor = max(1, round(most * smallest))
    if not flags & _WRAP:
        # Unhinted, a line is as wide as its size, so the sizes between need not be loaded.
        if (wide := extent_at(most).width()) <= max(0, width + 0.5):
            return text, _at(face, most)
        most = max(floor, int(most * (width + 0.5) / wide))
    size = largest(range(floor, most + 1), fits)
    while size == floor and len(text) > 1 and not fits(size):
        text = text[: min(len(text) - 2, int(len(text) * 0.95))].rstrip() + "…"
    return text, _at(face, size)


def extent(box: QRectF, text: str, face: QFont, align: Qt.AlignmentFlag, *, wrap: bool) -> QRectF:
    """The lines that `write` would put in a box. Letters may lean a little outside them."""
    flags = _flags(align, wrap)
    text, face = _fitted(text, QFont(face), box.width(), box.height(), flags, _SMALLEST)
    return QFontMetricsF(face).boundingRect(box, flags, text)


def as_written(painter: QPainter, face: QFont) -> QFont:
    """Qt cannot say in a PDF which letters a ligature stands for, so searching would miss the word."""
    face = QFont(face)
    if painter.paintEngine().type() == QPaintEngine.Type.Pdf:
        for feature in ("liga", "calt"):
            face.setFeature(QFont.Tag(feature), 0)
    return face


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    face: QFont,
    colour: QColor | str,
    align: Qt.AlignmentFlag = CENTRE,
    *,
    wrap: bool = False,
    smallest: float = _SMALLEST,
) -> None:
    """Shrinks down to `smallest` times the font's size, and only then cuts the text, with an ellipsis."""
    flags = _flags(align, wrap)
    text, face = _fitted(text, as_written(painter, face), box.width(), box.height(), flags, smallest)
    painter.setFont(face)
    painter.setPen(QColor(colour))
    painter.drawText(box, flags | _UNCLIPPED, text)
