"""The views of the turn order, the party, the log and the ledger."""

from functools import lru_cache

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QLineEdit,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from vtt.display import LogLine
from vtt.engine.errors import UserError
from vtt.engine.typed_numbers import read_change
from vtt.qt.art.cache import pixels, stamp
from vtt.qt.art.lettering import CENTRE, LEFT, body_font
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.art.theme import faded, theme
from vtt.qt.art.unhurried import unhurried
from vtt.qt.models.history import HistoryModel
from vtt.qt.models.rows import KEY_ROLE, Index, RosterModel, TurnOrderModel
from vtt.qt.widgets.basics import own_viewport
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.shortening import shortened


class _CellDelegate(QStyledItemDelegate):
    """Qt's own asks the model seven questions a cell, and the whole order is repainted at every turn."""

    def __init__(self, view: "RosterView") -> None:
        super().__init__(view)
        self._view = view

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Qt fills an open editor again whenever the rows change, over what is being typed."""
        if not (isinstance(editor, QLineEdit) and editor.isModified()):
            super().setEditorData(editor, index)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours, column, box = self._view, theme(), index.column(), option.rect
        row, current = view.roster.rows[index.row()], view.currentIndex()
        selected = current.row() == index.row()
        if selected or row.active:
            painter.fillRect(box, QColor(colours.band) if selected else faded(colours.accent, 0.22))
        if selected and column and column == current.column() and view.hasFocus():
            painter.fillRect(box, faded(colours.bright, 0.2))
        font = body_font(text_size(), bold=row.active, italic=row.hidden)
        if row.out:
            # Setting it, even to what it is, has Qt find the font again.
            font.setStrikeOut(True)
        painter.setFont(font)
        dim = not selected and (row.done or row.out or row.hidden)
        painter.setPen(QColor(colours.bright if row.active else colours.muted if dim else colours.text))
        if column:
            painter.drawText(box, CENTRE, row.cells[column - 1])
            return
        side = box.height() - 3
        portrait = QRectF(box.left() + 3, box.top() + 1, side, side)
        with unhurried(view.viewport()):
            stamp(painter, portrait, view.roster.portrait(row, pixels(painter, portrait.size()).width()))
        room = box.adjusted(side + 9, 0, -2, 0)
        name, metrics = index.data(), QFontMetrics(font)
        if metrics.horizontalAdvance(name) > room.width():
            name = name.removesuffix(row.front.name) + view.roster.short_name(row)
        painter.drawText(room, LEFT, shortened(name, metrics, room.width()))


class RosterView(QTableView):
    chosen = Signal(str)
    menu_requested = Signal(str, QPoint)
    # The row's key, the column, the number, and whether it is a change to the one there.
    number_typed = Signal(str, int, object, bool)

    def __init__(self, roster: RosterModel, name: str) -> None:
        super().__init__()
        self.roster = roster
        self._following = False
        self._acting = ""
        self._widths: list[int] | None = None
        own_viewport(self)
        self.setModel(roster)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        line = self.fontMetrics().height() + 2
        self.setItemDelegate(_CellDelegate(self))
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(line)
        self.verticalHeader().setDefaultSectionSize(line)
        header = self.horizontalHeader()
        header.setFont(heading_font(0.9))
        header.setHighlightSections(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._fit_columns()
        for change in (roster.dataChanged, roster.rowsInserted, roster.rowsRemoved):
            change.connect(self._fit_columns)
        if isinstance(roster, TurnOrderModel):
            self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
            self.setDragDropOverwriteMode(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._ask_for_menu)
        roster.edited.connect(self._read_number)

    def _fit_columns(self) -> None:
        """Room for the bold of whoever acts, which Qt does not measure again as the turn moves."""
        bold, header = QFontMetrics(body_font(text_size(), bold=True)), self.horizontalHeader()
        columns = zip(*(row.cells for row in self.roster.rows), strict=False)
        widths = [max(map(bold.horizontalAdvance, set(cells))) for cells in columns]
        if widths != self._widths:
            self._widths = widths
            for column in range(1, header.count()):
                widest = widths[column - 1] if widths else 0
                header.resizeSection(column, max(widest + 10, header.sectionSizeHint(column)))

    def height_for(self, rows: int) -> int:
        return (
            self.horizontalHeader().sizeHint().height()
            + rows * self.verticalHeader().defaultSectionSize()
            + 4
        )

    def follow(self, key: str) -> None:
        """Selects a row without reporting it as the user's choice."""
        if self.state() != QAbstractItemView.State.EditingState:
            self._following = True
            self.setCurrentIndex(self.roster.index_of(key, max(0, self.currentIndex().column())))
            self._following = False

    def show_whoever_acts(self) -> None:
        """Only as the turn moves, so that the master can scroll away meanwhile."""
        acting = next((row.key for row in self.roster.rows if row.active), "")
        if acting and acting != self._acting:
            self.scrollTo(self.roster.index_of(acting))
        self._acting = acting

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not (self._following or self.roster.rearranging) and self.hasFocus():
            self.chosen.emit(current.data(KEY_ROLE))

    def _ask_for_menu(self, where: QPoint) -> None:
        if (index := self.indexAt(where)).isValid():
            self.menu_requested.emit(index.data(KEY_ROLE), self.viewport().mapToGlobal(where))

    def _read_number(self, key: str, column: int, typed: str) -> None:
        try:
            change = read_change(typed)
        except UserError as error:
            explain(self.viewport(), str(error), part=self.visualRect(self.currentIndex()))
        else:
            self.number_typed.emit(key, column, *change)


class _LineDelegate(QStyledItemDelegate):
    """A line, with its arithmetic smaller underneath."""

    def __init__(self, view: QListView, history: HistoryModel) -> None:
        super().__init__(view)
        self._view = view
        self._history = history
        # The list measures every row again whenever one is added.
        self._measured = lru_cache(maxsize=2000)(self._measure)

    def _parts(self, index: Index) -> list[tuple[str, QFont, str, int]]:
        return self._measured(self._history.line(index.row()), self._view.maximumViewportSize().width())

    def _measure(self, line: LogLine, width: int) -> list[tuple[str, QFont, str, int]]:
        colours, plain = theme(), self._view.font()
        small = QFont(plain)
        small.setPixelSize(plain.pixelSize() - 2)
        styles = {"heading": (heading_font(), colours.bright), "minor": (small, colours.muted)}
        parts = [
            (line.text, *styles.get(line.weight, (plain, colours.text))),
            (line.detail, small, colours.muted),
        ]
        box = QRect(0, 0, width - 14, 10_000)
        return [
            (
                text,
                font,
                colour,
                QFontMetrics(font).boundingRect(box, Qt.TextFlag.TextWordWrap, text).height(),
            )
            for text, font, colour in parts
            if text
        ]

    def sizeHint(self, _option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(1, sum(height for *_rest, height in self._parts(index)) + 4)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box = option.rect.adjusted(7, 2, -7, 0)
        for text, font, colour, height in self._parts(index):
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(box, Qt.TextFlag.TextWordWrap, text)
            box.setTop(box.top() + height)


class HistoryView(QListView):
    def __init__(self, history: HistoryModel, name: str) -> None:
        super().__init__()
        self.setModel(history)
        self.setItemDelegate(_LineDelegate(self, history))
        self.setAccessibleName(name)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
