"""The tables to draw a prompt from. One click draws, and so does Enter."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt, Signal, SignalInstance
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt.features.oracle.model import OracleTable
from vtt.platform.i18n import _, fold, localise, spellings
from vtt.qt.widgets.basics import column
from vtt.qt.widgets.keyed_list import Item, KeyedList
from vtt.qt.widgets.line_edit import ENTER, LineEdit

_MOST_WITHOUT_SEARCH, _ROWS_SHOWN = 8, 5
_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


def _takes_enter(event: QEvent, entered: SignalInstance) -> bool:
    """Here Enter consults the oracle, whatever it does in the window around."""
    if not (isinstance(event, QKeyEvent) and event.key() in ENTER):
        return False
    if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
        entered.emit()
    event.accept()
    return True


class SteppingLine(LineEdit):
    """A line of text whose Up and Down move a choice beside it."""

    entered = Signal()
    stepped = Signal(int)

    def __init__(self, placeholder: str, name: str) -> None:
        super().__init__()
        self.setPlaceholderText(placeholder)
        self.setAccessibleName(name)

    def event(self, event: QEvent) -> bool:
        return _takes_enter(event, self.entered) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := next((step for key, step in _STEPS.items() if event.key() == key), 0):
            self.stepped.emit(step)
        else:
            super().keyPressEvent(event)


class _List(KeyedList):
    entered_table = Signal()

    def event(self, event: QEvent) -> bool:
        return _takes_enter(event, self.entered_table) or super().event(event)


class TableList(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._all: Sequence[OracleTable] = ()
        self.search = SteppingLine(_("Search by name"), _("Search the tables"))
        self.list = _List(_("Draw a prompt"))
        self.list.setTextElideMode(Qt.TextElideMode.ElideLeft)
        self.list.setUniformItemSizes(True)
        self.list.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.setLayout(column(self.search, self.list, spacing=3))
        self.search.textChanged.connect(self._search)
        self.search.stepped.connect(self._step)
        for signal in (self.search.entered, self.list.entered_table, self.list.clicked):
            signal.connect(self._choose)

    def hold(self, tables: Sequence[OracleTable]) -> None:
        self._all = tables
        self.search.setVisible(len(tables) > _MOST_WITHOUT_SEARCH)
        self.search.clear()
        self._filter()
        rows = max(self.list.sizeHintForRow(0), self.fontMetrics().height()) * _ROWS_SHOWN
        self.list.setFixedHeight(rows + 2 * self.list.frameWidth() + 2)

    def _filter(self) -> None:
        words = fold(self.search.text()).split()
        named = ((table, " ".join(spellings(table.name))) for table in self._all)
        self.list.show_items([_item(table) for table, names in named if all(word in names for word in words)])

    def _search(self) -> None:
        self._filter()
        self.list.choose_row(0)

    def _step(self, step: int) -> None:
        self.list.choose_row(self.list.currentIndex().row() + step)

    def _choose(self) -> None:
        if self.list.current:
            self.chosen.emit(self.list.current)


def _item(table: OracleTable) -> Item:
    about = (localise(table.name), localise(table.description), table.credit)
    return Item(f"{table.id}/{table.name}", localise(table.name), "\n".join(filter(None, about)), table)
