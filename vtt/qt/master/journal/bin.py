"""What has been deleted from the journal, and bringing it back."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from vtt.campaign.episodes import opening_words
from vtt.campaign.notes import Checkpoint, Clock, Entry, Named, Note, Notebook, Person, Thread
from vtt.i18n import N_, _
from vtt.qt.master.journal.autosave import attempt
from vtt.qt.master.journal.lists import plain_list
from vtt.qt.master.widgets.basics import button, label, row
from vtt.qt.master.widgets.dialogs import Dialog

_KINDS = {
    Entry: N_("Entry"),
    Thread: N_("Thread"),
    Person: N_("Person"),
    Clock: N_("Clock"),
    Checkpoint: N_("Checkpoint"),
}


def _words(note: Note) -> str:
    return (
        f"{_(_KINDS[type(note)])}: {opening_words(note.name if isinstance(note, Named) else note.text, 160)}"
    )


class BinDialog(Dialog):
    def __init__(self, parent: QWidget, notes: Notebook, restored: Callable[[], object]) -> None:
        super().__init__(parent, _("Deleted from the journal"))
        self._notes, self._restored = notes, restored
        self._deleted: list[Note] = []
        self.list = plain_list(self.windowTitle())
        self.list.activated.connect(self._restore)
        self._empty = label(_("Nothing has been deleted."), "muted")
        self._bring = button(_("Bring it back"), self._restore)
        self.setMinimumWidth(560)
        self.ask((self.list, 1), row(self._bring, self._empty, None), verb=_("Close"))
        attempt(self, self._fill)
        self.list.setFocus()

    def _fill(self) -> None:
        self._deleted = list(self._notes.deleted())
        self.list.clear()
        self.list.addItems([_words(note) for note in self._deleted])
        self.list.setCurrentRow(0)
        self._bring.setEnabled(bool(self._deleted))
        self._empty.setVisible(not self._deleted)

    def _restore(self) -> None:
        if self._deleted and attempt(self, lambda: self._notes.save(self._deleted[self.list.currentRow()])):
            self._fill()
            self._restored()
