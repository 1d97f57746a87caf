"""The chronicle as an illustrated book: a title page with the heroes, then each session on new pages."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QLineF, QMarginsF, QRectF, QSizeF
from PySide6.QtGui import (
    QColor,
    QPainter,
    QPen,
)

from vtt.campaign.journal.export import Chronicle, by_session
from vtt.campaign.journal.picture_files import Read, Report
from vtt.campaign.journal.saving import Order
from vtt.games import GAMES
from vtt.qt.art.cache import SMOOTH
from vtt.qt.art.lettering import LEFT, RIGHT, body_font, title_font, write
from vtt.qt.art.surfaces import paint_scenery, stamp_portrait
from vtt.qt.art.theme import borrowed, theme
from vtt.qt.pages.journal.pagination import UNIT, Leaf, PaperSetter
from vtt.qt.pages.journal.press import Press
from vtt.qt.print.layout import Options, Paper
from vtt.qt.print.pages import Printout
from vtt.qt.print.pdf import start_without_windows, writing_pdf

_MARGINS = QMarginsF(135, 120, 135, 140)
_PORTRAITS_ACROSS = 4


class ChronicleBook(Printout):
    def __init__(
        self, chronicle: Chronicle, system: str, paper: Paper, read: Callable[[str], bytes | None]
    ) -> None:
        super().__init__([], system, Options(paper), read)
        self._chronicle, self._colours = chronicle, GAMES[system].theme
        self._press = Press(read)
        self._sheet = QRectF(0, 0, self.page.width() / UNIT, self.page.height() / UNIT)
        self._text = self._sheet.marginsRemoved(_MARGINS)
        # After the title page: each with its running head.
        self._leaves: list[tuple[Leaf, str]] = []

    def laying_out(self) -> Iterator[None]:
        for episodes in by_session(self._chronicle.episodes):
            setter = PaperSetter(self._pictures, self._press, self._text.size())
            for episode in episodes:
                setter.set(episode)
                yield
            self._bind(setter, episodes[0].title)
        if self._chronicle.lists:
            setter = PaperSetter(self._pictures, self._press, self._text.size())
            for title, items in self._chronicle.lists.items():
                setter.set_list(title, items)
            self._bind(setter, "")
        self.page_count = 1 + len(self._leaves)

    def _bind(self, setter: PaperSetter, head: str) -> None:
        self._leaves += ((leaf, head) for leaf in setter.leaves())

    def paint_page(self, painter: QPainter, number: int) -> Iterator[None]:
        painter.save()
        painter.setRenderHints(SMOOTH)
        painter.scale(UNIT, UNIT)
        with borrowed(self._colours):
            if number:
                self._paint_leaf(painter, number)
            else:
                self._paint_title_page(painter)
        painter.restore()
        yield

    def _paint_leaf(self, painter: QPainter, number: int) -> None:
        (leaf, head), text, colours = self._leaves[number - 1], self._text, theme()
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
        leaf.paint(painter, text.topLeft())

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
                stamp_portrait(painter, face, front, self._pictures)
                name = QRectF(x + 6, face.bottom() + 6, cell.width() - 12, 54)
                write(painter, name, front.name, title_font(19), theme().ink, wrap=True)


def writing_chronicle(book: ChronicleBook, path: Path) -> Generator[float, None, None]:
    """Yields the share that is done, often. Closed early, or failing, it leaves `path` as it was."""
    for _step in book.laying_out():
        yield 0
    with closing(writing_pdf(book, path)) as pages:
        for page in pages:
            yield page / book.page_count


def print_chronicle(order: Order, chronicle: Chronicle, system: str, read: Read, report: Report) -> None:
    """In a process with no windows."""
    start_without_windows()
    book = ChronicleBook(chronicle, system, "letter" if order.form == "letter" else "a4", read)
    with borrowed(GAMES[system].theme), closing(writing_chronicle(book, order.target)) as shares:
        for share in shares:
            report(share)
