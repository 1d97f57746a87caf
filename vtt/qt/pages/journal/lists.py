"""The lists beside the story: threads, people and checkpoints."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QFrame, QListWidgetItem, QMenu, QWidget

from vtt.campaign.journal.notes import Named, Notebook, Thread
from vtt.campaign.journal.story import has_words
from vtt.platform.i18n import _
from vtt.qt.art.theme import theme
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.pages.journal.autosave import attempt
from vtt.qt.pages.journal.note_dialog import NoteDialog
from vtt.qt.pages.journal.recovery import RecoveryDialog, plain_list
from vtt.qt.widgets.basics import button, column, heading, label, pop_up, row
from vtt.qt.widgets.keys import presses
from vtt.qt.widgets.line_edit import ENTER

N = TypeVar("N", bound=Named)


class Shelf(QFrame, Generic[N]):
    """One kind of note under a heading, with the ways to add, edit and delete one."""

    deleted = Signal()

    def __init__(self, notes: Notebook, note_type: type[N], title: str, adding: str, hint: str) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.notes, self._type, self._title = notes, note_type, title
        self.shown: list[N] = []
        self._wanted: Sequence[str] = ()
        self.add = button("+", lambda: NoteDialog(self, adding, notes, note_type(), self.refresh), flat=True)
        self.add.setAccessibleName(adding)
        self.add.setToolTip(adding)
        self._hint = label(hint, "muted", wrap=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignTop)

    def hold(self, body: QWidget) -> None:
        self._body = body
        layout = column(row(heading(self._title), None, self.add), (body, 1), (self._hint, 1), spacing=2)
        layout.setContentsMargins(10, 4, 6, 6)
        self.setLayout(layout)

    def narrow_to(self, wanted: Sequence[str]) -> None:
        self._wanted = wanted
        self.refresh()

    def refresh(self) -> None:
        attempt(self, self._read)

    def _read(self) -> None:
        every = self.notes.all(self._type)
        self.shown = [note for note in every if has_words(f"{note.name} {note.text}", self._wanted)]
        self._body.setVisible(bool(every))
        self._hint.setVisible(not every)
        self.fill()

    def fill(self) -> None:
        raise NotImplementedError

    def save(self, note: N) -> None:
        attempt(self, lambda: self.notes.save(note))
        self.refresh()

    def edit(self, note: N) -> None:
        NoteDialog(self, self._title, self.notes, note, self.refresh)

    def delete(self, note: N) -> None:
        if attempt(self, lambda: self.notes.delete(note)):
            self.refresh()
            self.deleted.emit()

    def offer(self, menu: QMenu, note: N) -> None:
        menu.addAction(_("Edit…"), lambda: self.edit(note))
        menu.addAction(_("Earlier versions…"), lambda: RecoveryDialog(self, self.notes, self.refresh, note))
        menu.addAction(_("Delete"), lambda: self.delete(note))


def caption(note: Named) -> str:
    return f"{note.name} · {_('Private')}" if note.private else note.name


class NoteList(Shelf[N]):
    def __init__(self, notes: Notebook, note_type: type[N], title: str, adding: str, hint: str) -> None:
        super().__init__(notes, note_type, title, adding, hint)
        self.list = plain_list(title)
        self.list.setMinimumHeight(40)
        self.list.setStyleSheet(
            f"""QListWidget {{ border-color: transparent; }}
            QListWidget:focus {{ border-color: {theme().line}; }}
            QListWidget::indicator:unchecked {{ border: 1px solid {theme().accent}; border-radius: 3px; }}"""
        )
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_menu)
        self.list.doubleClicked.connect(lambda index: self.edit(self.shown[index.row()]))
        self.hold(self.list)

    @property
    def current(self) -> N | None:
        return self.shown[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def dress(self, item: QListWidgetItem, note: N) -> None:
        item.setText(caption(note))
        item.setToolTip(plain_tooltip(note.text))

    def fill(self) -> None:
        # The items stay, and the selection with them.
        while self.list.count() > len(self.shown):
            self.list.takeItem(self.list.count() - 1)
        self.list.blockSignals(True)
        for number, note in enumerate(self.shown):
            self.dress(self.list.item(number) or QListWidgetItem(self.list), note)
        self.list.blockSignals(False)

    def _show_menu(self, where: QPoint) -> None:
        if note := self.current:
            pop_up(self, self.list.viewport().mapToGlobal(where), lambda menu: self.offer(menu, note))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        note = self.current if self.list.hasFocus() else None
        if note and presses(event, "Del"):
            self.delete(note)
        elif note and (event.key() in ENTER or presses(event, "F2")):
            self.edit(note)
        else:
            super().keyPressEvent(event)


class ThreadList(NoteList[Thread]):
    """A tick closes a thread, which then goes to the bottom."""

    def __init__(self, notes: Notebook) -> None:
        hint = _("Questions to answer and promises to keep.")
        super().__init__(notes, Thread, _("Threads"), _("New thread"), hint)
        self.list.itemChanged.connect(self._tick)

    def fill(self) -> None:
        self.shown.sort(key=lambda thread: thread.closed)
        super().fill()

    def dress(self, item: QListWidgetItem, note: Thread) -> None:
        super().dress(item, note)
        font = self.list.font()
        font.setStrikeOut(note.closed)
        item.setFont(font)
        item.setForeground(QColor(theme().muted if note.closed else theme().text))
        item.setCheckState(Qt.CheckState.Checked if note.closed else Qt.CheckState.Unchecked)

    def _tick(self, item: QListWidgetItem) -> None:
        self.save(replace(self.shown[self.list.row(item)], closed=item.checkState() == Qt.CheckState.Checked))

    def offer(self, menu: QMenu, note: Thread) -> None:
        text = _("Open the thread again") if note.closed else _("Close the thread")
        menu.addAction(text, lambda: self.save(replace(note, closed=not note.closed)))
        super().offer(menu, note)
