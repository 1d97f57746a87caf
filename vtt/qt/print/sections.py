"""A column of a hero's sheet: headed lists on ruled lines, the spare lines shared among them."""

import math
from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from vtt.features.printing import Line, Section
from vtt.platform.i18n import _
from vtt.qt.art.band import paint_band
from vtt.qt.art.lettering import LEFT, RIGHT, TOP_LEFT, body_font, text_height, write
from vtt.qt.art.theme import theme

# Room for handwriting, and the least that print can be read in.
_ROOMY_ROW, _TIGHT_ROW = 52, 34
_MARGIN, _VALUE_WIDTH, _NOTE_SIZE = 15, 90, 0.5


def _rows(line: Line, width: float, row: float) -> int:
    """Its name takes a row, and its note up to two more."""
    note = text_height(line.note, body_font(row * _NOTE_SIZE, italic=True), width - 2 * _MARGIN)
    return 1 + min(2, math.ceil(note / row - 0.4))


def _needs(sections: Sequence[Section], width: float, row: float) -> list[int]:
    """A heading, the lines, and one row to write on."""
    return [2 + sum(_rows(line, width, row) for line in section.lines) for section in sections]


def _without_notes(section: Section) -> Section:
    return replace(section, lines=tuple(replace(line, note="") for line in section.lines))


def _shares(sections: Sequence[Section], box: QRectF) -> list[int]:
    """The rows of each section, its heading among them. A crowded column gets narrower rows."""
    for row in range(_ROOMY_ROW, _TIGHT_ROW - 1, -1):
        count = int(box.height() // row)
        shares = _needs(sections, box.width(), box.height() / count)
        if sum(shares) <= count:
            break
    while sum(shares) > count:
        shares[shares.index(max(shares))] -= 1
    for spare in range(count - sum(shares)):
        shares[-1 - spare % len(shares)] += 1
    return shares


def paint_column(painter: QPainter, sections: Sequence[Section], box: QRectF) -> None:
    if sum(_needs(sections, box.width(), _TIGHT_ROW)) > box.height() // _TIGHT_ROW:
        # The notes are on the cards too, so they go before any name does.
        sections = [_without_notes(section) for section in sections]
    shares = _shares(sections, box)
    row = QRectF(box.left(), box.top(), box.width(), box.height() / sum(shares))
    for section, share in zip(sections, shares, strict=True):
        band = row.adjusted(0, max(0, row.height() - 44), 0, 0)
        paint_band(painter, band, section.title, band.height() * 0.6, section.unit)
        _paint_lines(painter, section.lines, row.translated(0, row.height()), share - 1)
        row.translate(0, row.height() * share)


def _paint_lines(painter: QPainter, lines: Sequence[Line], row: QRectF, free: int) -> None:
    for index, line in enumerate(lines):
        rows, left = _rows(line, row.width(), row.height()), len(lines) - index
        # The last row is kept for saying what had to be left out.
        cut = rows + (left > 1) > free
        if cut:
            line, rows = Line(_("… and {count} more").format(count=left)), 1
        _paint_line(painter, line, row, rows)
        row, free = row.translated(0, rows * row.height()), free - rows
        if cut:
            break
    for blank in range(free):
        _rule(painter, row, blank + 1)


def _paint_line(painter: QPainter, line: Line, row: QRectF, rows: int) -> None:
    colours, inside, size = theme(), row.adjusted(_MARGIN, 2, -_MARGIN, 0), row.height() * 0.6
    name = inside.adjusted(0, 0, -_VALUE_WIDTH if line.value else 0, 0)
    write(painter, name, line.name, body_font(size, bold=bool(line.note)), colours.ink, LEFT)
    write(painter, inside, line.value, body_font(size, bold=True), colours.ink, RIGHT)
    if line.note:
        note = QRectF(
            inside.left(), row.top() + row.height() * 0.8, inside.width(), row.height() * (rows - 0.8)
        )
        face = body_font(row.height() * _NOTE_SIZE, italic=True)
        write(painter, note, line.note, face, colours.ink, TOP_LEFT, wrap=True, smallest=0.8)
    _rule(painter, row, rows)


def _rule(painter: QPainter, row: QRectF, rows: int) -> None:
    y = row.top() + rows * row.height()
    painter.setPen(QPen(QColor(theme().accent), 1.2))
    painter.drawLine(QLineF(row.left(), y, row.right(), y))
