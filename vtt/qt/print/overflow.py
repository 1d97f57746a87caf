"""Texts that are too long for their card or sheet, printed whole on pages of their own."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from PySide6.QtCore import QBuffer, QRectF, QSizeF
from PySide6.QtGui import QFont, QPainter, QPdfWriter

from vtt.display import DeckCard
from vtt.features.printing import HeroSheet, TwoSided
from vtt.platform.i18n import _, joined
from vtt.qt.art.band import paint_band
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import paint_face
from vtt.qt.art.fit import Proofreader, texts_of
from vtt.qt.art.lettering import LEFT, body_font, title_font, write
from vtt.qt.art.theme import theme
from vtt.qt.art.typesetting import wrapped
from vtt.qt.print.hero_sheet import paint_hero_sheet

# In the units of a hero's sheet.
_ROW, _HEADING, _MARGIN = 42, 70, 40


class Overflow(NamedTuple):
    name: str
    texts: list[str]


class Row(NamedTuple):
    text: str
    kind: Literal["name", "text"] = "text"


def overflow_of(thing: TwoSided | DeckCard | HeroSheet, sheet: QSizeF) -> Overflow:
    """Found on a PDF, where letters are not joined and so take other widths than on a screen."""
    scrap = QBuffer()
    scrap.open(QBuffer.OpenModeFlag.WriteOnly)
    paper = QPdfWriter(scrap)
    painter = Proofreader(paper)
    with painter:
        if isinstance(thing, HeroSheet):
            paint_hero_sheet(painter, thing, sheet, Pictures())
        else:
            paint_face(painter, thing.back if isinstance(thing, TwoSided) else thing, Pictures())
        # The front has more room for the name, and one side is enough.
        if isinstance(thing, TwoSided) and all(one.text != thing.back.name for one in painter.written):
            paint_face(painter, thing.front, Pictures())
    whole = {"", *(one.text for one in painter.written)}
    if isinstance(thing, HeroSheet):
        lines = (line for column in thing.columns for section in column for line in section.lines)
        cut = [text for text in (thing.front.name, thing.description) if text not in whole] + [
            joined(line.name, line.value, line.note) for line in lines if not {line.name, line.note} <= whole
        ]
        return Overflow(thing.front.name, cut)
    face, name = (thing.back, thing.back.name) if isinstance(thing, TwoSided) else (thing, str(thing.card))
    cut = [text for text in texts_of(face) if text not in whole]
    if isinstance(thing, DeckCard):
        names = (one.name for one in thing.passages if {one.name, one.text, one.effect} - whole)
        name = " ".join((name, ", ".join(names)))
    return Overflow(name, cut)


def _font() -> QFont:
    return body_font(30)


def overflow_pages(overflows: Sequence[Overflow], sheet: QSizeF) -> list[list[Row]]:
    face, width = _font(), sheet.width() - 2 * _MARGIN
    pages: list[list[Row]] = []
    room = int((sheet.height() - _HEADING - _MARGIN) // _ROW)
    for name, texts in overflows:
        lines = [
            line
            for text in texts
            for paragraph in text.split("\n")
            for line in wrapped(paragraph, face, width)
        ]
        for row in (Row(name, "name"), *map(Row, lines), Row("")):
            # A name is not left alone at the foot of a page.
            if not pages or len(pages[-1]) >= room - (row.kind == "name"):
                if not row.text:
                    continue
                pages.append([])
            pages[-1].append(row)
    return pages


def paint_overflow_page(painter: QPainter, rows: Sequence[Row], sheet: QSizeF) -> None:
    colours = theme()
    paint_band(painter, QRectF(0, 0, sheet.width(), _HEADING), _("The longer texts, in full"), 40)
    box = QRectF(_MARGIN, _HEADING + _MARGIN, sheet.width() - 2 * _MARGIN, _ROW)
    for text, kind in rows:
        face, colour = (title_font(32), colours.band) if kind == "name" else (_font(), colours.ink)
        write(painter, box, text, face, colour, LEFT)
        box.translate(0, _ROW)
