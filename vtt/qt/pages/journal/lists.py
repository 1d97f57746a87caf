"""The lists beside the story: threads, people and checkpoints."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from vtt.campaign.journal.notes import Named, Notebook, Thread
from vtt.campaign.journal.story import has_words
from vtt.platform.i18n import _
from vtt.qt.art.theme import theme
from vtt.qt.pages.journal.autosave import attempt
from vtt.qt.pages.journal.note_dialog import NoteDialog
from vtt.qt.pages.journal.recovery import RecoveryDialog
from vtt.qt.widgets.basics import button, column, heading, label, pop_up, row
from vtt.qt.widgets.keyed_list import Item, KeyedList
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


class NoteList(Shelf[N]):
    def __init__(self, notes: Notebook, note_type: type[N], title: str, adding: str, hint: str) -> None:
        super().__init__(notes, note_type, title, adding, hint)
        self.list = KeyedList(title, wrap=True, always_chosen=False)
        self.list.setMinimumHeight(40)
        self.list.setStyleSheet(
            f"""QListView {{ border-color: transparent; }}
            QListView:focus {{ border-color: {theme().line}; }}
            QListView::indicator:unchecked {{ border: 1px solid {theme().accent}; border-radius: 3px; }}"""
        )
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_menu)
        self.list.doubleClicked.connect(lambda index: self.edit(self.shown[index.row()]))
        self.hold(self.list)

    @property
    def current(self) -> N | None:
        note: N | None = self.list.current
        return note

    def item(self, note: N) -> Item:
        caption = f"{note.name} · {_('Private')}" if note.private else note.name
        return Item(str(note.place), caption, note.text, note)

    def fill(self) -> None:
        self.list.show_items([self.item(note) for note in self.shown])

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
        self.list.items.tick_requested.connect(
            lambda thread, closed: self.save(replace(thread, closed=closed))
        )

    def fill(self) -> None:
        self.shown.sort(key=lambda thread: thread.closed)
        super().fill()

    def item(self, note: Thread) -> Item:
        return replace(super().item(note), ticked=note.closed)

    def offer(self, menu: QMenu, note: Thread) -> None:
        text = _("Open the thread again") if note.closed else _("Close the thread")
        menu.addAction(text, lambda: self.save(replace(note, closed=not note.closed)))
        super().offer(menu, note)
