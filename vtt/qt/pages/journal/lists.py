"""The lists beside the story: threads, people, places and checkpoints."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from vtt.campaign.journal.notes import Checkpoint, Named, Notebook
from vtt.campaign.journal.story import has_words
from vtt.platform.i18n import _
from vtt.qt.art.theme import theme
from vtt.qt.pages.journal.note_dialog import NoteDialog
from vtt.qt.pages.journal.recovery import RecoveryDialog
from vtt.qt.pages.journal.writing_field import Names
from vtt.qt.widgets.attempts import attempt
from vtt.qt.widgets.basics import button, column, heading, label, pop_up, row
from vtt.qt.widgets.keyed_list import Item, KeyedList
from vtt.qt.widgets.keys import presses
from vtt.qt.widgets.line_edit import ENTER

N = TypeVar("N", bound=Named)


class Shelf(QFrame, Generic[N]):
    """One kind of note under a heading, with the ways to add, edit and delete one."""

    deleted = Signal()
    # With the place of a note whose page is wanted.
    opened = Signal(object)

    def __init__(
        self, notes: Notebook, note_type: type[N], title: str, adding: str, hint: str, names: Names
    ) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.notes, self.sort, self._title, self._names = notes, note_type, title, names
        self.shown: list[N] = []
        self._wanted: Sequence[str] = ()
        self.add = button("+", lambda: self._write(adding, note_type()), flat=True, name=adding)
        self.add.setToolTip(adding)
        self._hint = label(hint, "muted", wrap=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignTop)

    def hold(self, body: QWidget) -> None:
        self._body = body
        title = row(heading(self._title), None, self.add)
        self.setLayout(column(title, (body, 1), (self._hint, 1), spacing=2, margin=(10, 4, 6, 6)))

    def narrow_to(self, wanted: Sequence[str]) -> None:
        self._wanted = wanted
        self.refresh()

    def refresh(self) -> None:
        attempt(self, self._read)

    def _read(self) -> None:
        every = self.notes.all(self.sort)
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
        self._write(self._title, note)

    def _write(self, title: str, note: N) -> None:
        NoteDialog(self, title, self.notes, note, self.refresh, self._names)

    def delete(self, note: N) -> None:
        if attempt(self, lambda: self.notes.delete(note)):
            self.refresh()
            self.deleted.emit()

    def takes_key(self, event: QKeyEvent, note: N) -> bool:
        if presses(event, "Del"):
            self.delete(note)
        elif event.key() in ENTER or presses(event, "F2"):
            self.edit(note)
        else:
            return False
        return True

    def offer(self, menu: QMenu, note: N) -> None:
        if not isinstance(note, Checkpoint):
            menu.addAction(_("What links here"), lambda: self.opened.emit(note.place))
        menu.addAction(_("Edit…"), lambda: self.edit(note))
        menu.addAction(_("Earlier versions…"), lambda: RecoveryDialog(self, self.notes, self.refresh, note))
        menu.addAction(_("Delete"), lambda: self.delete(note))


class NoteList(Shelf[N]):
    def __init__(
        self, notes: Notebook, note_type: type[N], title: str, adding: str, hint: str, names: Names = tuple
    ) -> None:
        super().__init__(notes, note_type, title, adding, hint, names)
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
        # A press on a tick box or a mark of progress is not signalled, and opens nothing.
        self.list.pressed.connect(self._open)
        self.list.installEventFilter(self)
        self.hold(self.list)

    @property
    def current(self) -> N | None:
        note: N | None = self.list.current
        return note

    def _open(self, index: QModelIndex) -> None:
        if QGuiApplication.mouseButtons() == Qt.MouseButton.LeftButton:
            self.opened.emit(self.shown[index.row()].place)

    def item(self, note: N) -> Item:
        caption = f"{note.name} · {_('Private')}" if note.private else note.name
        return Item(str(note.place), caption, note.plain, note)

    def fill(self) -> None:
        self.list.show_items([self.item(note) for note in self.shown])

    def _show_menu(self, where: QPoint) -> None:
        if note := self.current:
            pop_up(self, self.list.viewport().mapToGlobal(where), lambda menu: self.offer(menu, note))

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and (note := self.current):
            return self.takes_key(event, note)
        return False
