"""The chronicle as an illustrated book: a title page with the heroes, then each session on new pages."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QLineF, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import (
    QColor,
    QFont,
    QPainter,
    QPen,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
)

from vtt.campaign.chronicle import Chronicle, Item
from vtt.campaign.episodes import Episode
from vtt.i18n import _
from vtt.qt.art.cache import SMOOTH, Pictures, pixels, stamp
from vtt.qt.art.lettering import LEFT, RIGHT, body_font, title_font, write
from vtt.qt.art.printing.layout import Options, Paper
from vtt.qt.art.printing.pages import Printout
from vtt.qt.art.printing.pdf import writing_pdf
from vtt.qt.art.surfaces import paint_scenery, portrait_pixmap
from vtt.qt.art.theme import THEMES, borrowed, theme
from vtt.qt.master.journal.typesetting import CENTRE, Typesetter

# The text is set in fifths of a millimetre, since a font's size is a whole number.
_UNIT, _SIZE, _DENSITY = 0.2, 21, 2.0
_MARGINS = QMarginsF(135, 120, 135, 140)
_BREAK = QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore
_PORTRAITS_ACROSS = 4


class _PaperSetter(Typesetter):
    card_width, picture_width = 4.6, 32.0

    def __init__(self, pictures: Pictures, page: QSizeF) -> None:
        super().__init__(pictures, _SIZE, _DENSITY, "#ffffff")
        self.document.setUseDesignMetrics(True)
        self.document.setPageSize(page)
        self._height = page.height()

    def _style(self, font: QFont, colour: QColor | str) -> QTextCharFormat:
        # Qt cannot say in a PDF which letters a ligature stands for, so searching would miss the word.
        for feature in ("liga", "calt"):
            font.setFeature(QFont.Tag(feature), 0)
        return super()._style(font, colour)

    def _is_split(self, box: QRectF) -> bool:
        return box.top() // self._height != box.bottom() // self._height

    def set(self, episode: Episode) -> None:
        start = self.cursor.position()
        super().set(episode)
        if episode.kind in ("chapter", "scene", "date", "return"):
            self._keep_with_next(
                start, 2 * _SIZE + (self.picture_width * _SIZE * 0.6 if episode.picture else 2 * _SIZE)
            )

    def _keep_with_next(self, after: int, room: float) -> None:
        """A heading is not left alone at the foot of a page."""
        heading = self.document.findBlock(after + 1)
        box = self.document.documentLayout().blockBoundingRect(heading)
        if after and self._is_split(box.adjusted(0, 0, 0, room)):
            shape = heading.blockFormat()
            shape.setPageBreakPolicy(_BREAK)
            QTextCursor(heading).setBlockFormat(shape)

    def fight(self, fight: Episode) -> QTextTable:
        table = super().fight(fight)
        if self._is_split(self.document.documentLayout().frameBoundingRect(table)):
            shape = table.format()
            shape.setPageBreakPolicy(_BREAK)
            table.setFormat(shape)
        return table

    def set_list(self, title: str, items: Sequence[Item]) -> None:
        start = self.cursor.position()
        self.line(title, self.titles[0], CENTRE, 1.6)
        self._keep_with_next(start, 4 * _SIZE)
        for item in items:
            self.line(item.name, self.strong)
            self.then(item.standing, self.aside)
            self.then(_("Private") if item.private else "", self.aside)
            self.prose(item.text, 0)


class ChronicleBook(Printout):
    def __init__(
        self, chronicle: Chronicle, system: str, paper: Paper, read: Callable[[str], bytes | None]
    ) -> None:
        super().__init__([], system, Options(paper), read)
        self._chronicle, self._colours = chronicle, THEMES[system]
        self._sheet = QRectF(0, 0, self.page.width() / _UNIT, self.page.height() / _UNIT)
        self._text = self._sheet.marginsRemoved(_MARGINS)
        # After the title page: a document, which of its pages, and the running head.
        self._leaves: list[tuple[QTextDocument, int, str]] = []

    def laying_out(self) -> Iterator[None]:
        sessions: list[list[Episode]] = []
        for episode in self._chronicle.episodes:
            if episode.kind == "session" or not sessions:
                sessions.append([])
            sessions[-1].append(episode)
        for episodes in sessions:
            setter = _PaperSetter(self._pictures, self._text.size())
            for episode in episodes:
                setter.set(episode)
                yield
            self._bind(setter, episodes[0].title)
        if self._chronicle.lists:
            setter = _PaperSetter(self._pictures, self._text.size())
            for title, items in self._chronicle.lists.items():
                setter.set_list(title, items)
            self._bind(setter, "")
        self.page_count = 1 + len(self._leaves)

    def _bind(self, setter: Typesetter, head: str) -> None:
        self._leaves += ((setter.document, page, head) for page in range(setter.document.pageCount()))

    def paint_page(self, painter: QPainter, number: int) -> Iterator[None]:
        painter.save()
        painter.setRenderHints(SMOOTH)
        painter.scale(_UNIT, _UNIT)
        with borrowed(self._colours):
            if number:
                self._paint_leaf(painter, number)
            else:
                self._paint_title_page(painter)
        painter.restore()
        yield

    def _paint_leaf(self, painter: QPainter, number: int) -> None:
        (document, page, head), text, colours = self._leaves[number - 1], self._text, theme()
        foot, small = QRectF(text.left(), text.bottom() + 50, text.width(), 30), body_font(16, italic=True)
        painter.setPen(QPen(QColor(colours.accent), 1))
        painter.drawLine(QLineF(foot.topLeft(), foot.topRight()))
        write(
            painter,
            foot.adjusted(0, 0, -text.width() * 0.55, 0),
            self._chronicle.title,
            small,
            colours.band,
            LEFT,
        )
        write(painter, foot, str(number + 1), body_font(17), colours.ink)
        write(painter, foot, head, small, colours.band, RIGHT)
        part = QRectF(0, page * text.height(), text.width(), text.height())
        painter.translate(text.topLeft() - part.topLeft())
        document.drawContents(painter, part)

    def _paint_title_page(self, painter: QPainter) -> None:
        chronicle, colours, frame = self._chronicle, theme(), self._sheet.adjusted(70, 70, -70, -70)
        for inset, width in ((0, 3), (9, 1)):
            painter.setPen(QPen(QColor(colours.accent), width))
            painter.drawRect(frame.adjusted(inset, inset, -inset, -inset))
        inner = frame.adjusted(28, 28, -28, -28)
        view = QRectF(inner.left(), inner.top(), inner.width(), inner.width() * 9 / 16)
        paint_scenery(painter, view)
        title = QRectF(inner.left() + 30, view.bottom() + 40, inner.width() - 60, 170)
        write(painter, title, chronicle.title, title_font(60), colours.band, wrap=True, smallest=0.4)
        under = QRectF(title.left(), title.bottom(), title.width(), 40)
        write(painter, under, chronicle.subtitle, body_font(28, italic=True), colours.ink)
        write(painter, under.translated(0, 42), chronicle.warning, body_font(21, bold=True), colours.band)
        self._paint_heroes(
            painter,
            QRectF(inner.left(), under.bottom() + 60, inner.width(), inner.bottom() - under.bottom() - 70),
        )

    def _paint_heroes(self, painter: QPainter, room: QRectF) -> None:
        heroes = self._chronicle.heroes
        across = _PORTRAITS_ACROSS if len(heroes) <= 2 * _PORTRAITS_ACROSS else -(-len(heroes) // 3)
        rows = [heroes[first : first + across] for first in range(0, len(heroes), across)]
        cell = QSizeF(room.width() / across, min(260, room.height() / max(1, len(rows))))
        side = min(cell.width() - 24, cell.height() - 64)
        for down, fronts in enumerate(rows):
            for along, front in enumerate(fronts):
                x = room.center().x() + (along - len(fronts) / 2) * cell.width()
                y = room.center().y() + (down - len(rows) / 2) * cell.height()
                face = QRectF(x + (cell.width() - side) / 2, y, side, side)
                stamp(
                    painter,
                    face,
                    portrait_pixmap(front, self._pictures, pixels(painter, face.size()).width()),
                )
                name = QRectF(x + 6, face.bottom() + 6, cell.width() - 12, 54)
                write(painter, name, front.name, title_font(19), theme().ink, wrap=True)


def writing_chronicle(book: ChronicleBook, path: Path) -> Generator[None, None, None]:
    """Pauses often. Closed early, or failing, it leaves `path` as it was."""
    yield from book.laying_out()
    with closing(writing_pdf(book, path)) as pages:
        for _page in pages:
            yield
