"""Setting a text as a letter, a telegram or a cutting. Type has one size, and the paper grows to hold it."""

import math
import random
import textwrap
from collections.abc import Callable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPen,
    QPolygonF,
    QTextLayout,
)

from vtt.platform.i18n import _
from vtt.qt.art.lettering import CENTRE, LEFT, RIGHT, body_font, title_font, write
from vtt.qt.art.paper import paint_paper
from vtt.qt.art.shapes import paint_circle, paint_polygon, radial
from vtt.qt.art.theme import faded, theme

_LINE, _MARGIN = 42, 62
_LONGEST_SIGNATURE, _LONGEST_HEADLINE = 40, 90


class Sheet(NamedTuple):
    size: QSizeF
    paint: Callable[[QPainter], None]


def wrapped(paragraph: str, face: QFont, width: float) -> Iterator[str]:
    """Its lines. A word longer than one is broken."""
    layout, units = QTextLayout(paragraph, face), paragraph.encode("utf-16-le", "replace")
    options = layout.textOption()
    options.setWrapMode(options.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(options)
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        yield units[2 * line.textStart() :][: 2 * line.textLength()].decode("utf-16-le", "replace").strip()
    layout.endLayout()


def letter(_title: str, text: str, width: int) -> Sheet:
    """A short last line is the signature."""
    hand, ink, typed = body_font(34, italic=True), "#23203a", text.splitlines()
    signature = typed.pop() if len(typed) > 1 and len(typed[-1]) <= _LONGEST_SIGNATURE else ""
    lines = [line for one in typed for line in wrapped(one, hand, width - 2 * _MARGIN)]
    tall = sum(_LINE if line else _LINE / 2 for line in lines)
    size = QSizeF(width, max(tall + _MARGIN + 170, width * 0.6))

    def paint(painter: QPainter) -> None:
        chance = random.Random(text)
        paint_paper(painter, QRectF(QPointF(), size), "#f3e7c8", chance, tear=4, folds=2)
        y = (size.height() - tall - 170 + _MARGIN) / 2
        for line in lines:
            write(painter, QRectF(_MARGIN + chance.uniform(-2, 2), y, width, _LINE), line, hand, ink, LEFT)
            y += _LINE if line else _LINE / 2
        place = QRectF(190, y + 8, width - 190 - _MARGIN, 64)
        write(painter, place, signature, body_font(46, italic=True), ink, RIGHT, smallest=0.4)
        initial = next((one for word in signature.split()[-1:] for one in word if one.isalpha()), "")
        _paint_seal(painter, QPointF(_MARGIN + 52, size.height() - 88), initial.upper(), chance)

    return Sheet(size, paint)


def _paint_seal(painter: QPainter, centre: QPointF, initial: str, chance: random.Random) -> None:
    turn, angles = chance.random() * 6, [math.tau * step / 72 for step in range(72)]
    reaches = (50 + 2.6 * math.sin(5 * angle + turn) + 2 * math.sin(8 * angle) for angle in angles)
    blob = QPolygonF(
        [centre + QPointF(math.cos(a), math.sin(a)) * r for a, r in zip(angles, reaches, strict=True)]
    )
    wax = radial(centre - QPointF(16, 18), 76, {0: "#b8392c", 1: "#5e120f"})
    paint_polygon(painter, blob.translated(2, 3), faded("black", 0.25))
    paint_polygon(painter, blob, wax)
    for shift, colour in ((QPointF(1.2, 1.4), "#d9705c"), (QPointF(), "#4d0e0c")):
        paint_circle(painter, centre + shift, 35, edge=colour, width=2.4)
        write(
            painter,
            QRectF(-30, -29, 60, 62).translated(centre + shift),
            initial or "♠",
            title_font(44),
            colour,
        )


def telegram(_title: str, text: str, width: int) -> Sheet:
    """In capitals, on strips pasted to a printed form."""
    pitch, strip, head, print_ink = 23, 54, 176, "#7c2a20"
    across = (width - 2 * _MARGIN) // pitch
    lines = [line for one in text.upper().splitlines() for line in textwrap.wrap(one, across)]
    size = QSizeF(width, max(head + len(lines) * strip + 70, width * 0.52))

    def paint(painter: QPainter) -> None:
        chance, box = random.Random(text), QRectF(QPointF(), size)
        paint_paper(painter, box, "#ecd391", chance, tear=2, folds=1)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for inset, weight in ((20, 3), (27, 1)):
            painter.setPen(QPen(QColor(print_ink), weight))
            painter.drawRect(box.adjusted(inset, inset, -inset, -inset))
        painter.drawLines([QLineF(27, y, width - 27, y) for y in (128, 133)])
        write(painter, QRectF(150, 36, width - 300, 88), _("Telegram").upper(), title_font(60), print_ink)
        for x, way in ((92, 1), (width - 92, -1)):
            bolt = ((-40, -22), (6, -12), (-4, -3), (42, 22), (-16, 6), (-5, -3))
            painter.setBrush(QColor(print_ink))
            painter.drawPolygon(QPolygonF([QPointF(x + way * dx, 80 + dy) for dx, dy in bolt]))
        _paint_postmark(painter, QPointF(width - 118, size.height() - 92))
        top = head + (size.height() - head - 60 - len(lines) * strip) / 2
        for number, line in enumerate(lines):
            painter.save()
            painter.translate(_MARGIN + chance.uniform(-5, 5), top + number * strip)
            painter.rotate(chance.uniform(-0.35, 0.35))
            tape = QRectF(-12, 0, len(line) * pitch + 24, strip - 10)
            painter.fillRect(tape.translated(1.5, 2), faded("#4a3210", 0.3))
            painter.fillRect(tape, QColor("white" if theme().outlined else "#faf4e2"))
            for place, sign in enumerate(line):
                cell = QRectF(place * pitch - 2, chance.uniform(-0.9, 0.9), pitch + 4, strip - 10)
                struck = faded("#1c1a26", chance.uniform(0.8, 1))
                write(painter, cell, sign, body_font(31, bold=True), struck, smallest=0.75)
            painter.restore()

    return Sheet(size, paint)


def _paint_postmark(painter: QPainter, centre: QPointF) -> None:
    ink = faded("#3b3566", 0.4)
    for radius, weight in ((56, 3), (39, 1.5)):
        paint_circle(painter, centre, radius, edge=ink, width=weight)
    for row in range(-2, 3):
        wave = (QPointF(-62 - x, row * 15 + 5 * math.sin(x / 13) + x * 0.08) for x in range(0, 150, 4))
        painter.drawPolyline(QPolygonF([centre + point for point in wave]))
    rays = ((math.tau * point / 10 + 0.2, 12 if point % 2 else 29) for point in range(10))
    painter.setBrush(ink)
    painter.drawPolygon(QPolygonF([centre + QPointF(math.sin(a), -math.cos(a)) * r for a, r in rays]))


def cutting(title: str, text: str, width: int) -> Sheet:
    """A short first line is the headline; otherwise the title is."""
    face, large, ink, gap, leading = body_font(31), title_font(50), "#1d1a17", 36, 37
    typed = [one for one in text.splitlines() if one.strip()]
    headline = typed.pop(0) if len(typed) > 1 and len(typed[0]) <= _LONGEST_HEADLINE else title
    inner, columns = width - 2 * 52, max(1, width // 520)
    measure = (inner - gap * (columns - 1)) / columns
    heads = list(wrapped(headline, large, inner))
    paragraphs = [list(wrapped(f"\N{EM SPACE}{one}", face, measure)) for one in typed]
    lines = [(line, n == 0, n == len(one) - 1) for one in paragraphs for n, line in enumerate(one)]
    down, top = math.ceil(len(lines) / columns), 72 + len(heads) * 58 + 44
    size = QSizeF(width, top + down * leading + 66)

    def paint(painter: QPainter) -> None:
        paint_paper(painter, QRectF(QPointF(), size), "#e6dfca", random.Random(text), tear=15)
        for y, weight in ((50, 4), (58, 1), (size.height() - 46, 1)):
            painter.setPen(QPen(QColor(ink), weight, c=Qt.PenCapStyle.FlatCap))
            painter.drawLine(QLineF(52, y, width - 52, y))
        painter.drawLine(QLineF(width / 2 - 90, top - 24, width / 2 + 90, top - 24))
        for x in (52 + column * (measure + gap) - gap / 2 for column in range(1, columns)):
            painter.drawLine(QLineF(x, top + 4, x, top + down * leading))
        for number, line in enumerate(heads):
            write(painter, QRectF(52, 74 + number * 58, inner, 58), line, large, ink, CENTRE)
        for number, (line, first, last) in enumerate(lines):
            place = QRectF(
                52 + number // down * (measure + gap), top + number % down * leading, measure, leading
            )
            place.setLeft(place.left() + 26 * first)
            spread = QFont(face)
            if not last and (gaps := line.count(" ")):
                spare = place.width() - QFontMetricsF(face).horizontalAdvance(line)
                spread.setWordSpacing(min(22, spare / gaps))
            write(painter, place.adjusted(0, 0, gap, 0), line, spread, ink, LEFT)

    return Sheet(size, paint)
