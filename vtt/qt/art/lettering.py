"""The two typefaces, and text that shrinks to fit its box."""

from functools import cache
from pathlib import Path

import fontpkg_cinzel
import fontpkg_eb_garamond
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF, QPaintEngine, QPainter

TITLE, BODY = "Cinzel", "EB Garamond"

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
TOP_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop


@cache
def load_fonts() -> None:
    for package in (fontpkg_cinzel, fontpkg_eb_garamond):
        for file in Path(package.ROOT).glob("files/*.ttf"):
            QFontDatabase.addApplicationFont(str(file))


def font(family: str, size: float, *, bold: bool = False, italic: bool = False) -> QFont:
    return QFont(_font(family, max(1, round(size)), bold, italic))


@cache
def _font(family: str, pixel_size: int, bold: bool, italic: bool) -> QFont:
    """Kept, so that Qt finds its glyphs once and not for every copy."""
    load_fonts()
    made = QFont(family)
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


def _fits(text: str, face: QFont, box: QRectF, flags: int) -> bool:
    needed = QFontMetricsF(face).boundingRect(box, flags, text)
    wraps = flags & Qt.TextFlag.TextWordWrap
    return needed.width() <= box.width() + 0.5 and (not wraps or needed.height() <= box.height())


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    face: QFont,
    colour: QColor | str,
    align: Qt.AlignmentFlag = CENTRE,
    *,
    wrap: bool = False,
    smallest: float = 0.6,
) -> None:
    """Shrinks down to `smallest` times the font's size, and only then cuts the text, with an ellipsis."""
    flags = int(align) | int(Qt.TextFlag.TextWordWrap if wrap else Qt.TextFlag.TextSingleLine)
    face = QFont(face)
    if painter.paintEngine().type() == QPaintEngine.Type.Pdf:
        # Qt cannot say in a PDF which letters a ligature stands for, so searching would miss the word.
        for feature in ("liga", "calt"):
            face.setFeature(QFont.Tag(feature), 0)
    floor = max(1, round(face.pixelSize() * smallest))
    while face.pixelSize() > floor and not _fits(text, face, box, flags):
        face.setPixelSize(face.pixelSize() - 1)
    while len(text) > 1 and not _fits(text, face, box, flags):
        text = text[: min(len(text) - 2, int(len(text) * 0.95))].rstrip() + "…"
    painter.setFont(face)
    painter.setPen(QColor(colour))
    painter.drawText(box, flags | int(Qt.TextFlag.TextDontClip), text)
