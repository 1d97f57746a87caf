"""Makes assets/fonts/suits.ttf from the cards' own drawings, so that a text may hold a suit sign anywhere."""

from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PySide6.QtGui import QPainterPath, QTransform

from vtt.display import SUIT_SIGNS, Suit
from vtt.platform import resources
from vtt.qt.art.suits import suit_outline

FAMILY = "Gettone Suits"
# In thousandths of the size. Lower than either typeface, so that a sign never makes its line taller.
_ADVANCE, _ASCENT, _DESCENT = 700, 700, 100
_PLACING = QTransform(6.4, 0, 0, -6.4, _ADVANCE / 2, 305)


def _glyph(suit: Suit) -> Any:
    whole, pen = QPainterPath(), TTGlyphPen(None)
    for part in suit_outline(suit):
        whole |= _PLACING.map(part)
    for polygon in whole.toSubpathPolygons():
        first, *others = dict.fromkeys((round(point.x()), round(point.y())) for point in polygon.toList())
        pen.moveTo(first)
        for point in others:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def main() -> None:
    glyphs = {".notdef": TTGlyphPen(None).glyph()} | {suit: _glyph(suit) for suit in SUIT_SIGNS}
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(sign): suit for suit, sign in SUIT_SIGNS.items()})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (_ADVANCE, glyph.xMin) for name, glyph in glyphs.items()})
    font.setupHorizontalHeader(ascent=_ASCENT, descent=-_DESCENT)
    # Windows refuses a font that lacks any of these names.
    names = dict.fromkeys(("familyName", "fullName", "uniqueFontIdentifier"), FAMILY)
    font.setupNameTable(
        names | {"styleName": "Regular", "psName": FAMILY.replace(" ", ""), "version": "Version 1.0"}
    )
    font.setupOS2(
        sTypoAscender=_ASCENT,
        sTypoDescender=-_DESCENT,
        usWinAscent=_ASCENT,
        usWinDescent=_DESCENT,
        # Free to embed in a PDF, regular, and offered for Latin text.
        fsType=0,
        fsSelection=0x40,
        ulCodePageRange1=1,
    )
    font.setupPost()
    font.save(resources.ASSETS / "fonts" / "suits.ttf")


if __name__ == "__main__":
    main()
