"""Breaking the story into printed pages."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QPainter,
    QTextBlock,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
)

from vtt.campaign.journal.episodes import Episode
from vtt.campaign.journal.export import Item
from vtt.platform.i18n import _
from vtt.qt.art.cache import Pictures, upright_size
from vtt.qt.pages.journal.press import Press
from vtt.qt.pages.journal.typesetting import CENTRE, Typesetter, rounded

# In fifths of a millimetre, since a font's size is a whole number.
UNIT, _SIZE, _DENSITY = 0.2, 21, 2.0
_BREAK = QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore


class Leaf(Struct):
    """Qt's own drawing of a page would add the neighbouring lines, unseen but found by a search."""

    document: QTextDocument
    top: float
    panels: list[tuple[QRectF, QColor]] = []
    lines: list[tuple[QTextBlock, int, QPointF]] = []

    def paint(self, painter: QPainter, corner: QPointF) -> None:
        painter.translate(corner - QPointF(0, self.top))
        for box, colour in self.panels:
            painter.fillRect(box, colour)
        for block, number, origin in self.lines:
            block.layout().lineAt(number).draw(painter, origin)


class PaperSetter(Typesetter):
    card_width, picture_width = 4.6, 28.0

    def __init__(self, pictures: Pictures, press: Press, page: QSizeF) -> None:
        super().__init__(pictures, _SIZE, _DENSITY, "#ffffff")
        self.document.setUseDesignMetrics(True)
        self.document.setPageSize(page)
        self._press, self._height = press, page.height()
        self._tables: list[QTextTable] = []

    def _style(self, font: QFont, colour: QColor | str) -> QTextCharFormat:
        # Qt cannot say in a PDF which letters a ligature stands for, so searching would miss the word.
        for feature in ("liga", "calt"):
            font.setFeature(QFont.Tag(feature), 0)
        return super()._style(font, colour)

    def plate(self, key: str, room: QSizeF) -> tuple[Callable[[], QImage], QSizeF] | None:
        whole = QSizeF(upright_size(self._pictures.read(key) or b""))
        if whole.isEmpty():
            return None
        size = rounded(whole.scaled(room, Qt.AspectRatioMode.KeepAspectRatio))
        return self._press.order(key, round(max(size.width(), size.height()) * _DENSITY)), size

    def _is_split(self, box: QRectF) -> bool:
        return box.top() // self._height != box.bottom() // self._height

    def set(self, episode: Episode) -> None:
        start, picture = self.cursor.position(), self.last_picture
        super().set(episode)
        if episode.kind in ("chapter", "scene", "date", "return", "milestone"):
            self._keep_with_next(
                start,
                2 * _SIZE + (self.picture_width * _SIZE * 0.6 if self.last_picture != picture else 2 * _SIZE),
            )

    def _keep_with_next(self, after: int, room: float) -> None:
        """A heading is not left alone at the foot of a page."""
        heading = self.document.findBlock(after + 1)
        box = self.document.documentLayout().blockBoundingRect(heading)
        if after and self._is_split(box.adjusted(0, 0, 0, room)):
            shape = heading.blockFormat()
            shape.setPageBreakPolicy(_BREAK)
            QTextCursor(heading).setBlockFormat(shape)

    def _panel(self, table: QTextTable) -> QRectF:
        """From its cells, since Qt's own bounds of a table are off by its margin and padding."""
        blocks = (table.firstCursorPosition().block(), table.lastCursorPosition().block())
        cards, words = map(self.document.documentLayout().blockBoundingRect, blocks)
        inside, padding = cards.united(words), table.format().cellPadding()
        return QRectF(
            0, inside.top() - padding, self.document.pageSize().width(), inside.height() + 2 * padding
        )

    def fight(self, fight: Episode) -> QTextTable:
        table = super().fight(fight)
        if self._is_split(self._panel(table)):
            shape = table.format()
            shape.setPageBreakPolicy(_BREAK)
            table.setFormat(shape)
        self._tables.append(table)
        return table

    def set_list(self, title: str, items: Sequence[Item]) -> None:
        start = self.cursor.position()
        self.line(title, self.titles[0], CENTRE, 1.6)
        self._keep_with_next(start, 4 * _SIZE)
        for item in items:
            self.line(item.name, self.strong)
            self.then(item.standing, self.aside)
            self.then(_("Private") if item.private else "", self.aside)
            self.prose(item.prose, 0)

    def leaves(self) -> list[Leaf]:
        document, layout = self.document, self.document.documentLayout()
        leaves = [Leaf(document, page * self._height) for page in range(document.pageCount() + 1)]
        for table in self._tables:
            box = self._panel(table)
            leaves[int(box.center().y() // self._height)].panels.append((box, self._tint))
        block = document.begin()
        while block.isValid():
            origin = layout.blockBoundingRect(block).topLeft()
            for number in range(block.layout().lineCount() if block.text() else 0):
                middle = origin.y() + block.layout().lineAt(number).rect().center().y()
                leaves[int(middle // self._height)].lines.append((block, number, origin))
            block = block.next()
        return [leaf for leaf in leaves if leaf.lines]
