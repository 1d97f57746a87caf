"""A list whose rows move by key, so that the selection stays with its owner."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QIcon, QPixmap
from PySide6.QtWidgets import QListView

from vtt.qt.art.theme import theme
from vtt.qt.models.rows import Index, KeyedRows, Role, plain_tooltip


class Item(Struct, frozen=True):
    key: str
    text: str
    hint: str = ""
    # What the row stands for.
    value: Any = None
    # With a tick box. A ticked row is struck out.
    ticked: bool | None = None
    icon: QIcon | None = None
    # For screen readers, where the text alone does not tell the row.
    spoken: str = ""


def untinted(picture: QPixmap) -> QIcon:
    """Qt would tint that of the chosen row."""
    icon = QIcon(picture)
    icon.addPixmap(picture, QIcon.Mode.Selected)
    return icon


class ItemModel(KeyedRows[Item]):
    # The row's value, and whether its box is to be ticked.
    tick_requested = Signal(object, bool)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        item = self.rows[index.row()]
        match role:
            case Role.DisplayRole:
                return item.text
            case Role.ToolTipRole:
                return plain_tooltip(item.hint)
            case Role.DecorationRole:
                return item.icon
            case Role.AccessibleTextRole:
                return item.spoken or item.text
            case Role.CheckStateRole if item.ticked is not None:
                return (Qt.CheckState.Checked if item.ticked else Qt.CheckState.Unchecked).value
            case Role.ForegroundRole if item.ticked:
                return QColor(theme().muted)
            case Role.FontRole if item.ticked:
                struck = QFont()
                struck.setStrikeOut(True)
                return struck
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags, has_box = super().flags(index), self.data(index, Role.CheckStateRole) is not None
        return flags | Qt.ItemFlag.ItemIsUserCheckable if has_box else flags

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        """The tick shows once it is saved and new rows are sent."""
        if index.isValid() and role == Role.CheckStateRole:
            self.tick_requested.emit(
                self.rows[index.row()].value, Qt.CheckState(value) == Qt.CheckState.Checked
            )
        return False


class KeyedList(QListView):
    # The current row is another, and not because the rows have changed.
    moved = Signal()

    def __init__(self, name: str, *, wrap: bool = False, always_chosen: bool = True) -> None:
        super().__init__()
        self._always_chosen = always_chosen
        self.items = ItemModel(self)
        self.setModel(self.items)
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if wrap:
            self.setWordWrap(True)
            self.setResizeMode(QListView.ResizeMode.Adjust)
            self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)

    def as_grid(self, picture: QSize, cell: QSize) -> None:
        """Each item's icon stands above its text."""
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setIconSize(picture)
        self.setGridSize(cell)

    def show_items(self, items: Sequence[Item]) -> None:
        if list(items) != self.items.rows:
            self.items.show_rows(items)
            # A row's new text may take more lines.
            self.scheduleDelayedItemsLayout()
        if self._always_chosen and not self.currentIndex().isValid():
            self.choose_row(0)

    @property
    def current(self) -> Any:
        """The value of the current row, or None."""
        index = self.currentIndex()
        return self.items.rows[index.row()].value if index.isValid() else None

    def choose_row(self, number: int) -> None:
        """The nearest that there is."""
        self.setCurrentIndex(self.items.index(max(0, min(number, len(self.items.rows) - 1)), 0))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if not self.items.rearranging:
            self.moved.emit()
