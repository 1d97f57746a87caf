"""What has been deleted from the journal or written over, and bringing it back."""

from collections.abc import Callable

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from vtt.campaign.journal.notes import (
    Checkpoint,
    Clock,
    Draft,
    Earlier,
    Entry,
    Milestone,
    Note,
    Notebook,
    Person,
    Place,
    Thread,
)
from vtt.campaign.recent import dated
from vtt.platform.i18n import N_, _
from vtt.qt.pages.journal.history import title_of
from vtt.qt.widgets.attempts import attempt
from vtt.qt.widgets.basics import button, label, row
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.keyed_list import Item, KeyedList

_KINDS = {
    Entry: N_("Entry"),
    Draft: N_("Draft"),
    Thread: N_("Thread"),
    Person: N_("Person"),
    Place: N_("Place"),
    Milestone: N_("Entry"),
    Clock: N_("Clock"),
    Checkpoint: N_("Checkpoint"),
}


def _caption(earlier: Earlier) -> str:
    when = _("Deleted on {date}") if earlier.deleted else _("As it was until {date}")
    kind = _(_KINDS[type(earlier.note)])
    return f"{kind}: {title_of(earlier.note, 60)}\n{when.format(date=dated(earlier.until))}"


class RecoveryDialog(Dialog):
    """Of the whole journal, or of `only` one note."""

    def __init__(
        self, parent: QWidget, notes: Notebook, restored: Callable[[], object], only: Note | None = None
    ) -> None:
        super().__init__(parent, _("Earlier versions") if only else _("Deleted or written over"))
        self._notes, self._restored, self._only = notes, restored, only
        self.list = KeyedList(self.windowTitle(), wrap=True)
        self.list.setSpacing(3)
        self.list.activated.connect(self._restore)
        self.list.moved.connect(self._show_words)
        self.words = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.words.setAccessibleName(_("What it said"))
        self._aside = label("", "muted", wrap=True)
        self._bring = button(_("Bring it back"), self._restore)
        self.resize(820, 480)
        self.ask(
            (row((self.list, 4), (self.words, 5)), 1), row(self._bring, (self._aside, 1)), verb=_("Close")
        )
        attempt(self, self._fill)
        self.list.setFocus()

    def _fill(self) -> None:
        earlier = [one for one in self._notes.earlier() if self._is_wanted(one.note)]
        self.list.show_items([Item(str(n), _caption(one), value=one.note) for n, one in enumerate(earlier)])
        self._bring.setEnabled(bool(earlier))
        self._aside.setText(
            _("The words that it replaces are kept here too.")
            if earlier
            else _("Nothing has been deleted or written over.")
        )

    def _is_wanted(self, note: Note) -> bool:
        if self._only:
            return (type(note), note.place) == (type(self._only), self._only.place)
        return type(note) in _KINDS

    def _show_words(self) -> None:
        self.words.setPlainText(self.list.current.words)

    def _restore(self) -> None:
        if self.list.current and attempt(self, lambda: self._notes.bring_back(self.list.current)):
            self._restored()
            self.accept()
