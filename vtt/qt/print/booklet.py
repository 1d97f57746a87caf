"""The pages of a master's booklet: a cover, a chapter for each scene, and the handouts to hand over."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, QSizeF
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from vtt.display import Handout, Theme
from vtt.features.booklet import Chapter, Entry, Telling
from vtt.features.maps.card import MapCard
from vtt.platform.i18n import _, localise
from vtt.qt.art.cache import SMOOTH, Pictures
from vtt.qt.art.cards import paint_face
from vtt.qt.art.handouts import paint_handout
from vtt.qt.art.lettering import CENTRE, LEFT, RIGHT, body_font, title_font, write
from vtt.qt.art.playing_cards import BOX
from vtt.qt.art.theme import borrowed, ink_saving, theme
from vtt.qt.art.typesetting import wrapped
from vtt.qt.maps.plan import paint_plan, plan_size
from vtt.qt.print.decoding import decoding
from vtt.qt.print.layout import Options, page_box

# Tenths of a millimetre.
_UNIT, _MARGIN, _LINE, _TYPE = 0.1, 180, 50, 40
_CARD = QRectF(0, 0, 170, 238)


class _Row(NamedTuple):
    height: float
    paint: Callable[[QPainter, QRectF], object] | None = None
    # What must fit on the page from its top, so that a heading or a face is not left behind.
    needs: float = 0
    picture: str = ""


class Booklet:
    def __init__(
        self, telling: Telling, colours: Theme, options: Options, read: Callable[[str], bytes | None]
    ) -> None:
        self.options, self._telling, self._pictures = options, telling, Pictures(read)
        self._theme = ink_saving(colours) if options.save_ink else colours
        size = page_box(options.paper).size() / _UNIT
        self._box = QRectF(_MARGIN, _MARGIN, size.width() - 2 * _MARGIN, size.height() - 2 * _MARGIN)
        self._pages: list[list[_Row]] = []
        self._numbered = 0

    @property
    def page_count(self) -> int:
        return len(self._pages)

    def proofread(self) -> Iterator[None]:
        """Lays out the pages, pausing after each scene."""
        self._pages, chapters = [], list(self._telling.chapters())
        yield from decoding(self._pictures, self._telling.story.cover, whole=False)
        self._flow(self._cover(chapters))
        for chapter in chapters:
            yield from decoding(self._pictures, chapter.picture, whole=False)
            self._flow(self._chapter(chapter))
            yield
        self._numbered = len(self._pages)
        for number, card in enumerate(self._telling.handouts(), start=1):
            handout = Handout(localise(card.name), card.picture, localise(card.text), card.style)
            caption = self._text(f"{_('Handout')} {number}", body_font(30, italic=True), self._theme.ink)
            sheet = _Row(
                self._box.height() - _LINE - 1, partial(self._paint_handout, handout), picture=card.picture
            )
            self._flow(iter([*caption, sheet]))

    def _paint_handout(self, handout: Handout, painter: QPainter, box: QRectF) -> None:
        paint_handout(painter, box.adjusted(0, 20, 0, 0), self._pictures, handout)

    def _flow(self, rows: Iterator[_Row]) -> None:
        """From the top of a new page."""
        free = 0.0
        for row in rows:
            if max(row.height, row.needs) > free:
                if row.paint is None:
                    free = 0
                    continue
                self._pages.append([])
                free = self._box.height()
            self._pages[-1].append(row)
            free -= row.height

    def _text(
        self, text: str, face: QFont, colour: str, *, inset: float = 0, centred: bool = False
    ) -> Iterator[_Row]:
        def paint(line: str, painter: QPainter, box: QRectF) -> None:
            write(painter, box.adjusted(inset, 0, 0, 0), line, face, colour, CENTRE if centred else LEFT)

        for paragraph in text.splitlines():
            for line in wrapped(paragraph, face, self._box.width() - inset - 30):
                height = max(_LINE, face.pixelSize() * 1.25)
                yield _Row(height if line else height / 2, partial(paint, line))

    def _picture(self, key: str, height: float) -> Iterator[_Row]:
        if not self._pictures.size_of(key).isEmpty():
            yield _Row(height, lambda painter, box: self._pictures.paint(painter, key, box), picture=key)
            yield _Row(40)

    def _cover(self, chapters: list[Chapter]) -> Iterator[_Row]:
        story, colours = self._telling.story, self._theme
        yield from self._text(localise(story.name), title_font(120), colours.band, centred=True)
        yield _Row(40)
        yield from self._picture(story.cover, self._box.width() * 9 / 16)
        yield from self._text(
            localise(story.description), body_font(48, italic=True), colours.ink, centred=True
        )
        yield from self._heading(_("Scenes"))
        for chapter in chapters:
            yield from self._text(chapter.title, body_font(48), colours.ink)

    def _heading(self, text: str) -> Iterator[_Row]:
        def paint(painter: QPainter, box: QRectF) -> None:
            write(painter, box.adjusted(0, 0, 0, -18), text, title_font(44), theme().band, LEFT)
            painter.setPen(QPen(QColor(theme().accent), 3))
            painter.drawLine(QLineF(box.left(), box.bottom() - 18, box.right(), box.bottom() - 18))

        yield _Row(26)
        yield _Row(80, paint, 80 + _CARD.height())

    def _chapter(self, chapter: Chapter) -> Iterator[_Row]:
        def on_parchment(row: _Row, painter: QPainter, box: QRectF) -> None:
            painter.fillRect(box.adjusted(0, -1, 0, 0), QColor(theme().paper).lighter(108))
            painter.fillRect(box.adjusted(0, -1, 10 - box.width(), 0), QColor(theme().band))
            if row.paint:
                row.paint(painter, box)

        yield from self._text(chapter.title, title_font(76), self._theme.band)
        yield _Row(14)
        yield from self._picture(chapter.picture, 520)
        if aloud := list(
            self._text(chapter.aloud, body_font(_TYPE + 2, italic=True), self._theme.ink, inset=44)
        ):
            yield from (_Row(row.height, partial(on_parchment, row)) for row in (_Row(20), *aloud, _Row(20)))
        for title, entries in chapter.parts.items():
            yield from self._heading(title)
            for entry in entries:
                yield from self._entry(entry)
        if chapter.map:
            yield from self._map(chapter.map)
            for pin in chapter.pins:
                yield from self._entry(pin)

    def _map(self, card: MapCard) -> Iterator[_Row]:
        height = plan_size(card, QSizeF(self._box.width(), self._box.height() * 0.6)).height()
        space, title = self._heading(localise(card.name))
        yield from (space, title._replace(needs=title.height + height))
        yield _Row(
            height,
            lambda painter, box: paint_plan(painter, box, card, self._pictures, 30),
            picture=card.picture,
        )
        yield _Row(30)

    def _entry(self, entry: Entry) -> Iterator[_Row]:
        def paint_card(painter: QPainter, box: QRectF) -> None:
            assert entry.face
            painter.translate(box.topLeft())
            painter.scale(_CARD.width() / BOX.width(), _CARD.height() / BOX.height())
            paint_face(painter, entry.face, self._pictures)

        inset, colours = _CARD.width() + 30 if entry.face else 0, self._theme
        secret = f"{_('Secret')}: {entry.secret}" if entry.secret else ""
        rows = [
            *self._text(entry.title, body_font(_TYPE + 2, bold=True), colours.ink, inset=inset),
            *self._text(entry.text, body_font(_TYPE), colours.ink, inset=inset),
            *self._text(secret, body_font(_TYPE, italic=True), colours.band, inset=inset),
        ]
        least = _CARD.height() if entry.face else 0
        yield _Row(
            0,
            paint_card if entry.face else lambda _painter, _box: None,
            max(least, 2 * _LINE),
            entry.face.picture if entry.face else "",
        )
        yield from rows
        yield _Row(max(0, least - sum(row.height for row in rows)) + 20)

    def paint_page(self, painter: QPainter, number: int) -> Iterator[None]:
        """`painter` counts in millimetres. Pauses after each row."""
        top, rows = self._box.top(), self._pages[number]
        for row in rows:
            yield from decoding(self._pictures, row.picture)
            self._paint(painter, row, top)
            top += row.height
            yield
        if 0 < number < self._numbered:
            foot = f"{localise(self._telling.story.name)} · {number + 1}"
            footer = _Row(
                _LINE, lambda canvas, box: write(canvas, box, foot, body_font(30), theme().ink, RIGHT)
            )
            self._paint(painter, footer, self._box.bottom() + 30)

    def _paint(self, painter: QPainter, row: _Row, top: float) -> None:
        if row.paint:
            painter.save()
            painter.setRenderHints(SMOOTH)
            painter.scale(_UNIT, _UNIT)
            with borrowed(self._theme):
                row.paint(painter, QRectF(self._box.left(), top, self._box.width(), row.height))
            painter.restore()
