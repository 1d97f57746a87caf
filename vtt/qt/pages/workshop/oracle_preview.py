"""A table as it will be drawn: each entry with its range and its chance, or what is wrong with it."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView, QWidget

from vtt.engine.cards import BadField
from vtt.engine.wording import percent
from vtt.features.oracle.model import OracleTable
from vtt.features.oracle.ranges import range_words
from vtt.platform.i18n import _, capital, joined, localise, ngettext
from vtt.qt.art.theme import theme
from vtt.qt.models.rows import ROOT, Index, Role
from vtt.qt.widgets.basics import column, label, say_or_hide, set_tone, yielding

# Each row is measured, to wrap its text.
_MOST_MEASURED = 300


class _Rows(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: list[tuple[str, str, str]] = []

    def hold(self, rows: list[tuple[str, str, str]]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 3

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.TextAlignmentRole:
            side = Qt.AlignmentFlag.AlignLeft if index.column() == 1 else Qt.AlignmentFlag.AlignRight
            return side | Qt.AlignmentFlag.AlignVCenter
        if role == Role.ForegroundRole and index.column() != 1:
            return QColor(theme().muted)
        return self.rows[index.row()][index.column()] if role == Role.DisplayRole else None


class TablePreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.summary = yielding(label(wrap=True))
        self.credit = yielding(label("", "muted", wrap=True))
        self.entries = _Rows(self)
        view = self._view = QTableView()
        view.setModel(self.entries)
        view.setAccessibleName(_("Entries and their chances"))
        view.setShowGrid(False)
        view.setTabKeyNavigation(False)
        view.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        view.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        view.verticalHeader().hide()
        header = view.horizontalHeader()
        header.hide()
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.setLayout(column(self.summary, (view, 1), self.credit))

    def show_table(self, table: OracleTable, fault: str = "") -> None:
        """`fault` is one that the table cannot find by itself."""
        rows = [(str(entry.roll), localise(entry.text), "") for entry in table.entries]
        summary = ngettext("{n} entry", "{n} entries", len(rows)).format(n=len(rows))
        try:
            table.check()
        except BadField as bad:
            fault = fault or bad.problem
        if rows and not fault:
            dice, spans = table.layout()
            summary += f" · {dice}"
            rows = [
                (range_words(span), row[1], percent(chance))
                for span, row, chance in zip(spans, rows, table.chances(), strict=True)
            ]
        self.summary.setText(f"{capital(fault)}." if fault else summary)
        set_tone(self.summary, "bad" if fault else "heading")
        say_or_hide(self.credit, joined(localise(table.description)[:300], table.credit[:300], by="\n"))
        mode = QHeaderView.ResizeMode
        fit = mode.ResizeToContents if len(rows) <= _MOST_MEASURED else mode.Fixed
        self.entries.hold([])
        self._view.verticalHeader().setSectionResizeMode(fit)
        self.entries.hold(rows)
