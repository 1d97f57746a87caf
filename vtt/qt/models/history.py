"""The log and the ledger: history, newest first, read from disk only as far as it is scrolled."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject

from vtt.display import LogLine
from vtt.engine.errors import UserError
from vtt.qt.models.rows import ROOT, Index, Role

_BATCH = 60
# Older rows are dropped as play goes on, and read again if they are scrolled to.
_MOST_ROWS = 150

Steps = Sequence[tuple[int, Sequence[LogLine]]]


def _rows(steps: Steps) -> list[tuple[int, LogLine]]:
    return [(step, line) for step, lines in steps for line in reversed(lines)]


class HistoryModel(QAbstractListModel):
    def __init__(self, head: Callable[[], int], read: Callable[[int, int], Steps], parent: QObject) -> None:
        """`read` gives the lines of some steps, back from one of them."""
        super().__init__(parent)
        self._head, self._read = head, read
        self._lines: list[tuple[int, LogLine]] = []
        self._newest = head()
        # Steps up to this one are still on disk only.
        self._unread = head()
        # A view may ask for more in the middle of a change, and changes must not nest.
        self._changing = False

    def reload(self) -> None:
        self._changing = True
        self.beginResetModel()
        self._lines, self._newest, self._unread = [], self._head(), self._head()
        self.endResetModel()
        self._changing = False

    def follow(self) -> None:
        """Catches up with one action, undo or redo."""
        head = self._head()
        if head > self._newest:
            # An edit may take over the line of the one before it.
            self._retell(head, 2 if self._lines and self._lines[0][1].kind == "edited" else 1)
            self._drop_old_rows()
        elif head < self._newest:
            self._retell(head, 1)
        self._newest = head

    def _retell(self, head: int, count: int) -> None:
        """Puts the last steps in place of their rows, and of any that have been undone."""
        steps = self._read(head, count)
        oldest, rows = steps[-1][0], _rows(steps)
        stale = sum(step >= oldest for step, _line in self._lines)
        while stale and rows and self._lines[stale - 1] == rows[-1]:
            stale, rows = stale - 1, rows[:-1]
        if stale:
            self._remove(0, stale)
        self._insert(0, rows)
        self._unread = min(self._unread, oldest - 1)

    def _drop_old_rows(self) -> None:
        if len(self._lines) > _MOST_ROWS:
            oldest_kept = self._lines[_BATCH][0]
            if (kept := sum(step >= oldest_kept for step, _line in self._lines)) < len(self._lines):
                self._unread = oldest_kept - 1
                self._remove(kept, len(self._lines))

    def _remove(self, start: int, end: int) -> None:
        self._changing = True
        self.beginRemoveRows(ROOT, start, end - 1)
        del self._lines[start:end]
        self.endRemoveRows()
        self._changing = False

    def _insert(self, row: int, lines: list[tuple[int, LogLine]]) -> None:
        if lines:
            self._changing = True
            self.beginInsertRows(ROOT, row, row + len(lines) - 1)
            self._lines[row:row] = lines
            self.endInsertRows()
            self._changing = False

    def canFetchMore(self, parent: Index) -> bool:
        return not parent.isValid() and self._unread > 0 and not self._changing

    def fetchMore(self, parent: Index) -> None:
        lines: list[tuple[int, LogLine]] = []
        while self.canFetchMore(parent) and len(lines) < _BATCH:
            try:
                steps = self._read(self._unread, _BATCH // 4)
            except UserError as error:
                # Old steps are checked only now, as they are read.
                lines.append((0, LogLine("damage", str(error))))
                steps = []
            self._unread = steps[-1][0] - 1 if steps else 0
            lines += _rows(steps)
        self._insert(len(self._lines), lines)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._lines)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        line = self.line(index.row())
        return str(line) if role == Role.DisplayRole else None

    def line(self, row: int) -> LogLine:
        return self._lines[row][1]
