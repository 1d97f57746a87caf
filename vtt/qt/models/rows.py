"""Tables of people: the turn order and the party. A game supplies the rows; edits go back as signals."""

import html
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, Generic, Protocol, TypeVar

from PySide6.QtCore import (
    QAbstractTableModel,
    QMimeData,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QPixmap

from vtt.display import Row, kind_name
from vtt.platform.i18n import _
from vtt.platform.short_names import short_names
from vtt.qt.art.cache import Pictures
from vtt.qt.art.lettering import CENTRE, LEFT
from vtt.qt.art.surfaces import portrait_pixmap

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
KEY_ROLE = Role.UserRole
ORDER_ROW = "application/x-gettone-order"


def plain_tooltip(text: str) -> str:
    """Qt guesses that a tooltip is HTML; this shows any text as typed."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


@lru_cache(maxsize=4)
def short_kinds(kinds: tuple[str, ...]) -> dict[str, str]:
    """One that could only be told apart by a number keeps its whole name: it has a number already."""
    proposed = zip(kinds, short_names([(kind, "") for kind in kinds]), strict=True)
    return {
        kind: short[:1].upper() + short[1:] if kind_name(short) == short else kind for kind, short in proposed
    }


class Keyed(Protocol):
    @property
    def key(self) -> str: ...


R = TypeVar("R", bound=Keyed)


class KeyedRows(QAbstractTableModel, Generic[R]):
    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rows: list[R] = []
        # While rows come and go, a view moves its cursor and closes editors by itself.
        self.rearranging = False

    def show_rows(self, rows: Sequence[R]) -> None:
        """Rows move by key and are never reset, so a selection or an open editor stays with its owner."""
        self.rearranging = True
        try:
            self._arrange(rows)
        finally:
            self.rearranging = False
        if changed := [place for place, row in enumerate(rows) if row != self.rows[place]]:
            self.rows = list(rows)
            self.dataChanged.emit(self.index(changed[0], 0), self.index(changed[-1], self.columnCount() - 1))

    def _arrange(self, rows: Sequence[R]) -> None:
        wanted = {row.key for row in rows}
        for place in reversed(range(len(self.rows))):
            if self.rows[place].key not in wanted:
                self.beginRemoveRows(ROOT, place, place)
                del self.rows[place]
                self.endRemoveRows()
        held = {row.key for row in self.rows}
        if new := [row for row in rows if row.key not in held]:
            self.beginInsertRows(ROOT, len(self.rows), len(rows) - 1)
            self.rows += new
            self.endInsertRows()
        for place, row in enumerate(rows):
            if self.rows[place].key != row.key:
                source = self.index_of(row.key).row()
                self.beginMoveRows(ROOT, source, source, ROOT, place)
                self.rows.insert(place, self.rows.pop(source))
                self.endMoveRows()

    def index_of(self, key: str, column: int = 0) -> QModelIndex:
        return next((self.index(n, column) for n, row in enumerate(self.rows) if row.key == key), ROOT)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 1


class RosterModel(KeyedRows[Row]):
    # The row's key, the column, and what was typed.
    edited = Signal(str, int, str)

    def __init__(self, headers: Sequence[str], pictures: Pictures, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._headers = headers
        self._pictures = pictures

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._headers)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Role.TextAlignmentRole:
            return CENTRE if section else LEFT
        return self._headers[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        row, column = self.rows[index.row()], index.column()
        text = row.cells[column - 1] if column else row.front.name
        match role:
            case Role.DisplayRole:
                return f"▸ {text}" if row.active and not column else text
            case Role.EditRole:
                return text.partition("/")[0]
            case Role.UserRole:
                return row.key
            case Role.ToolTipRole:
                return plain_tooltip(
                    _("Type a number, or a change such as +1 or -3") if column in row.editable else row.note
                )
        return None

    def short_name(self, row: Row) -> str:
        """Creatures of a kind share one, and keep their numbers."""
        if row.short_name is None:
            kinds = tuple(
                dict.fromkeys(kind_name(one.front.name) for one in self.rows if one.short_name is None)
            )
            kind = kind_name(row.front.name)
            return short_kinds(kinds)[kind] + row.front.name.removeprefix(kind)
        heroes = [one for one in self.rows if one.short_name is not None]
        return short_names([(one.front.name, one.short_name or "") for one in heroes])[heroes.index(row)]

    def portrait(self, row: Row, side: int) -> QPixmap:
        return portrait_pixmap(row.front, self._pictures, side)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        editable = index.isValid() and index.column() in self.rows[index.row()].editable
        return flags | Qt.ItemFlag.ItemIsEditable if editable else flags

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        """The model shows the change only if the rules accept it and send new rows."""
        typed = index.isValid() and role == Role.EditRole and not self.rearranging
        if typed and value != self.data(index, role):
            self.edited.emit(self.rows[index.row()].key, index.column(), str(value))
        return False


class TurnOrderModel(RosterModel):
    # The row's key and its new position.
    moved = Signal(str, int)

    def flags(self, index: Index) -> Qt.ItemFlag:
        extra = Qt.ItemFlag.ItemIsDragEnabled if index.isValid() else Qt.ItemFlag.ItemIsDropEnabled
        return super().flags(index) | extra

    def mimeTypes(self) -> list[str]:
        return [ORDER_ROW]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(ORDER_ROW, self.rows[indexes[0].row()].key.encode())
        return data

    def dropMimeData(
        self, data: QMimeData, _action: Qt.DropAction, row: int, _column: int, _parent: Index
    ) -> bool:
        key = bytes(data.data(ORDER_ROW).data()).decode()
        last = sum(not one.hidden for one in self.rows) - 1
        position = last if row < 0 else min(last, row - (self.index_of(key).row() < row))
        if position != self.index_of(key).row():
            self.moved.emit(key, position)
        return True
