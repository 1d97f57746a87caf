"""The pages of a print job. Each is painted in small steps, so that a window can stay alive."""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QLineF, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from vtt.display import DeckCard
from vtt.features.printing import HeroSheet, TwoSided
from vtt.games import GAMES
from vtt.platform.i18n import _, quoted
from vtt.qt.art.cache import SMOOTH, Pictures
from vtt.qt.art.cards import paint_face
from vtt.qt.art.deck import paint_deck_card, paint_printed_back
from vtt.qt.art.playing_cards import BOX, stock_colour
from vtt.qt.art.theme import borrowed, ink_saving, theme
from vtt.qt.print import layout
from vtt.qt.print.decoding import decoding
from vtt.qt.print.hero_sheet import UNIT, paint_hero_sheet
from vtt.qt.print.layout import BLEED, PER_PAGE, Options
from vtt.qt.print.overflow import Overflow, Row, overflow_of, overflow_pages, paint_overflow_page

Cutout = TwoSided | DeckCard
Printables = Sequence[TwoSided] | Sequence[DeckCard] | Sequence[HeroSheet]

_SHEET_MARGIN = 10


class Printout:
    """Cards make a page of fronts, then one of their backs; a hero's sheet is a page by itself.

    Once it has been proofread, last pages hold whatever had to be cut.
    """

    def __init__(
        self, things: Printables, system: str, options: Options, read: Callable[[str], bytes | None]
    ) -> None:
        self.options = options
        self.page = layout.page_box(options.paper)
        self._cards: list[Cutout] = [thing for thing in things if not isinstance(thing, HeroSheet)]
        self._sheets = [thing for thing in things if isinstance(thing, HeroSheet)]
        self._pictures = Pictures(read)
        self._theme = ink_saving(GAMES[system].theme) if options.save_ink else GAMES[system].theme
        self.two_sided = bool(self._cards)
        self.page_count = 2 * math.ceil(len(self._cards) / PER_PAGE) + len(self._sheets)
        self._sheet_box = self.page.marginsRemoved(QMarginsF(1, 1, 1, 1) * _SHEET_MARGIN)
        self._unread = deque[Cutout | HeroSheet](things)
        self._overflows: list[Overflow] = []
        self._overflow_pages: list[list[Row]] = []

    def proofread(self) -> Iterator[None]:
        """Pauses after each card, and goes on from where it was stopped."""
        size = self._sheet_box.size() / UNIT
        while self._unread:
            with borrowed(self._theme):
                overflow = overflow_of(self._unread.popleft(), size)
            self._overflows += [overflow] if overflow.texts else []
            if not self._unread:
                self._overflow_pages = overflow_pages(self._overflows, size)
                self.page_count += len(self._overflow_pages)
            yield

    def holds_overflow(self, number: int) -> bool:
        return number >= self.page_count - len(self._overflow_pages)

    def what_is_cut(self, most: int | None = None) -> str:
        """A sentence that names the cards and sheets, or the `most` first; empty if all is whole."""
        names = [quoted(overflow.name[:60]) for overflow in self._overflows]
        listed = ", ".join(names[:most]) + (f"… ({len(names)})" if names[:most] != names else "")
        message = _("Too long to fit, and so also printed in full after the rest: {names}.")
        return message.format(names=listed) if names else ""

    def paint_page(self, painter: QPainter, number: int) -> Iterator[None]:
        """`painter` counts in millimetres, and pages from zero. Pauses after each card."""
        if self.holds_overflow(number) or not self.two_sided:
            if not self.holds_overflow(number):
                yield from decoding(self._pictures, self._sheets[number].front.picture)
            with self._using(painter):
                self._paint_sheet(painter, number)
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
            if isinstance(card, TwoSided) and not back:
                yield from decoding(self._pictures, card.front.picture)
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

    def _paint_sheet(self, painter: QPainter, number: int) -> None:
        painter.translate(self._sheet_box.topLeft())
        painter.scale(UNIT, UNIT)
        size = self._sheet_box.size() / UNIT
        if self.holds_overflow(number):
            paint_overflow_page(painter, self._overflow_pages[number - self.page_count], size)
        else:
            paint_hero_sheet(painter, self._sheets[number], size, self._pictures)


def _paint_marks(painter: QPainter, slots: list[QRectF], *, crosses: bool) -> None:
    painter.setPen(QPen(QColor("black"), 0.15, c=Qt.PenCapStyle.FlatCap))
    painter.drawLines(layout.crop_marks(slots))
    # The first cuts take the margins away, and their marks. On a back, a cross could mark the card.
    painter.setPen(QPen(QColor(theme().accent), 0.12, c=Qt.PenCapStyle.FlatCap))
    for x, y in sorted(layout.corners(slots)) if crosses else ():
        painter.drawLines([QLineF(x - BLEED, y, x + BLEED, y), QLineF(x, y - BLEED, x, y + BLEED)])
