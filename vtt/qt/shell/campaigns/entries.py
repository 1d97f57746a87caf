"""A list of campaigns, or of one campaign's states: a title, a note beside it, and a summary underneath."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from vtt.qt.art.lettering import LEFT, RIGHT, body_font, write
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import faded, theme
from vtt.qt.models.rows import Index
from vtt.qt.widgets.keyed_list import Item, KeyedList


class Entry(Struct, frozen=True):
    # Its file, by which its row moves, and what it stands for.
    path: Path
    subject: Any
    title: str
    note: str
    summary: str
    sound: bool = True


class EntryList(KeyedList):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        # Kept free at the right of each row.
        self.margin = 0
        self.setItemDelegate(_EntryDelegate(self))
        self.setUniformItemSizes(True)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)

    @property
    def row_height(self) -> int:
        return self.fontMetrics().height() * 2 + 10

    @property
    def entries(self) -> list[Entry]:
        return [item.value for item in self.items.rows]

    def show_entries(self, entries: Iterable[Entry]) -> None:
        self.show_items([self.item(entry) for entry in entries])

    def item(self, entry: Entry) -> Item:
        text = f"{entry.title} · {entry.note}\n{entry.summary}"
        return Item(str(entry.path), text, text, entry)


class _EntryDelegate(QStyledItemDelegate):
    def __init__(self, view: EntryList) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return QSize(1, self._view.row_height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        entry, colours, view = self._view.entries[index.row()], theme(), self._view
        # Where a click opens a row, being the current one matters only to the keyboard.
        if option.state & QStyle.StateFlag.State_Selected and (view.hasFocus() or not view.margin):
            painter.fillRect(option.rect, QColor(colours.band))
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painter.fillRect(option.rect, faded(colours.band, 0.4))
        if index.row():
            painter.setPen(faded(colours.line, 0.7))
            painter.drawLine(option.rect.topLeft(), option.rect.topRight())
        upper = QRectF(option.rect.adjusted(12, 5, -10 - view.margin, -5))
        upper.setHeight(upper.height() // 2)
        title, summary = (" ".join(text.split()) for text in (entry.title, entry.summary))
        small, bold = body_font(text_size() * 0.92), body_font(text_size() * 1.05, bold=True)
        room = upper.adjusted(0, 0, -QFontMetrics(small).horizontalAdvance(entry.note) - 12, 0)
        # A copy differs from its campaign only at the end of the name.
        write(painter, room, title, bold, colours.text, LEFT, smallest=0.72)
        write(painter, upper, entry.note, small, colours.muted, RIGHT)
        lower = upper.translated(0, upper.height())
        write(painter, lower, summary, small, colours.muted if entry.sound else colours.bad, LEFT, smallest=1)
