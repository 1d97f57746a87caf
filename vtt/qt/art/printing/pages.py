"""The pages of a print job. Each is painted in small steps, so that a window can stay alive."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QLineF, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from vtt.core.printables import HeroSheet, TwoSided
from vtt.display import DeckCard
from vtt.qt.art.cache import SMOOTH, Pictures
from vtt.qt.art.cards import paint_face
from vtt.qt.art.playing_cards import BOX, stock_colour
from vtt.qt.art.printing import layout
from vtt.qt.art.printing.deck import paint_deck_card, paint_printed_back
from vtt.qt.art.printing.hero_sheet import UNIT, paint_hero_sheet
from vtt.qt.art.printing.layout import BLEED, PER_PAGE, Options
from vtt.qt.art.theme import THEMES, borrowed, ink_saving, theme

Cutout = TwoSided | DeckCard
Printables = Sequence[TwoSided] | Sequence[DeckCard] | Sequence[HeroSheet]

_SHEET_MARGIN = 10


class Printout:
    """Cards make a page of fronts, then one of their backs; a hero's sheet is a page by itself."""

    def __init__(
        self, things: Printables, system: str, options: Options, read: Callable[[str], bytes | None]
    ) -> None:
        self.options = options
        self.page = layout.page_box(options.paper)
        self._cards: list[Cutout] = [thing for thing in things if not isinstance(thing, HeroSheet)]
        self._sheets = [thing for thing in things if isinstance(thing, HeroSheet)]
        self._pictures = Pictures(read)
        self._theme = ink_saving(THEMES[system]) if options.save_ink else THEMES[system]
        self.two_sided = bool(self._cards)
        self.page_count = 2 * math.ceil(len(self._cards) / PER_PAGE) + len(self._sheets)

    def paint_page(self, painter: QPainter, number: int) -> Iterator[None]:
        """`painter` counts in millimetres, and pages from zero. Pauses after each card."""
        if not self.two_sided:
            with self._using(painter):
                self._paint_sheet(painter, self._sheets[number])
            yield
            return
        first, back = number // 2 * PER_PAGE, number % 2 == 1
        cards = self._cards[first : first + PER_PAGE]
        slots = [layout.slot(self.options.paper, index, back=back) for index in range(len(cards))]
        with self._using(painter, back=back):
            ground = QColor(theme().frame) if isinstance(cards[0], TwoSided) else stock_colour()
            for box in slots:
                painter.fillRect(box.adjusted(-BLEED, -BLEED, BLEED, BLEED), ground)
        for card, box in zip(cards, slots, strict=True):
            with self._using(painter, back=back):
                self._paint_card(painter, card, box, back=back)
            yield
        with self._using(painter, back=back):
            _paint_marks(painter, slots, crosses=not back)

    @contextmanager
    def _using(self, painter: QPainter, *, back: bool = False) -> Iterator[None]:
        painter.save()
        painter.setRenderHints(SMOOTH)
        if back:
            painter.setTransform(layout.back_transform(self.options), True)
        with borrowed(self._theme):
            yield
        painter.restore()

    def _paint_card(self, painter: QPainter, card: Cutout, box: QRectF, *, back: bool) -> None:
        painter.translate(box.topLeft())
        painter.scale(box.width() / BOX.width(), box.height() / BOX.height())
        if isinstance(card, TwoSided):
            paint_face(painter, card.back if back else card.front, self._pictures)
        elif back:
            paint_printed_back(painter)
        else:
            paint_deck_card(painter, card)

    def _paint_sheet(self, painter: QPainter, sheet: HeroSheet) -> None:
        box = self.page.marginsRemoved(QMarginsF(1, 1, 1, 1) * _SHEET_MARGIN)
        painter.translate(box.topLeft())
        painter.scale(UNIT, UNIT)
        paint_hero_sheet(painter, sheet, box.size() / UNIT, self._pictures)


def _paint_marks(painter: QPainter, slots: list[QRectF], *, crosses: bool) -> None:
    painter.setPen(QPen(QColor("black"), 0.15, c=Qt.PenCapStyle.FlatCap))
    painter.drawLines(layout.crop_marks(slots))
    # The first cuts take the margins away, and their marks. On a back, a cross could mark the card.
    painter.setPen(QPen(QColor(theme().accent), 0.12, c=Qt.PenCapStyle.FlatCap))
    for x, y in sorted(layout.corners(slots)) if crosses else ():
        painter.drawLines([QLineF(x - BLEED, y, x + BLEED, y), QLineF(x, y - BLEED, x, y + BLEED)])
