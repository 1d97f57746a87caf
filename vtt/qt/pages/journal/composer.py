"""Where the user writes: a new entry, or one that is being edited. Both are saved as they are typed."""

import datetime
from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QWidget

from vtt.campaign.journal.notes import Entry, Note, Notebook, Sitting
from vtt.platform.i18n import _
from vtt.qt.art.lettering import body_font
from vtt.qt.pages.journal.autosave import Autosave
from vtt.qt.pages.journal.book import writing_size
from vtt.qt.pages.journal.writing_field import Names, WritingField, markup_hint
from vtt.qt.widgets.attempts import attempt
from vtt.qt.widgets.basics import button, column, label, row, yielding
from vtt.qt.widgets.fields import FlagField
from vtt.qt.widgets.keys import key_name

_FEWEST_LINES, _MOST_LINES = 3, 9


class Composer(QWidget):
    added = Signal()
    changed = Signal()
    deleted = Signal()

    def __init__(self, notes: Notebook, today: Callable[[], datetime.date], names: Names) -> None:
        super().__init__()
        self._notes, self._today = notes, today
        self.editing: Entry | None = None
        self.field = WritingField(_("Write in the journal"), names)
        self.field.setFont(body_font(writing_size()))
        self.field.document().setDocumentMargin(0)
        self.private = FlagField(_("Private"))
        self.private.setToolTip(_("Left out of the public chronicle"))
        # A click leaves the keyboard with the writing.
        self.private.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.status = yielding(label())
        self._delete = button(_("Delete"), self._delete_entry, flat=True)
        self._finish = button("", self.finish, "primary")
        controls = row(self.private, (self.status, 1), self._delete, self._finish, spacing=12)
        self.setLayout(column(self.field, controls))
        self.setFocusProxy(self.field)
        self._autosave = Autosave(self, self._save, self.field.toPlainText)
        self._loading = False
        self.field.textChanged.connect(self._touch)
        self.field.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.private.edited.connect(self._touch)
        self._load(None)

    def _fit(self) -> None:
        # A plain text's height is counted in lines.
        lines = max(_FEWEST_LINES, min(_MOST_LINES, round(self.field.document().size().height())))
        self.field.setFixedHeight(self.field.fontMetrics().lineSpacing() * lines + 18)

    def _load(self, entry: Entry | None) -> None:
        note = entry or self._notes.draft()
        self.editing, self._loading, self._sitting = entry, True, Sitting()
        self.field.setPlainText(note.source)
        self._loading = False
        self.field.moveCursor(QTextCursor.MoveOperation.End)
        self.field.setPlaceholderText("" if entry else _("What happens next?"))
        self.private.set_value(note.private)
        self._delete.setVisible(entry is not None)
        self._finish.setText((_("Done") if entry else _("Add to the journal")) + " · " + key_name("Ctrl+↵"))
        self.status.setText(
            _("Editing an entry") if entry else _("Draft saved") if note.text else markup_hint()
        )
        self._fit()

    def _touch(self) -> None:
        if not self._loading:
            self._autosave.touch()

    def _save(self) -> None:
        text, private = self.field.toPlainText(), self.private.value()
        if not self.editing:
            self._notes.keep_draft(text, private=private, sitting=self._sitting)
            self.status.setText(_("Draft saved") if text else markup_hint())
        else:
            # An emptied entry keeps the words that it had, which is what the bin will then hold.
            edited = replace(self.editing.rewritten(text.strip() or self.editing.source), private=private)
            self._notes.save(edited, self._sitting)
            self.changed.emit()

    def edit(self, place: int) -> None:
        """The draft waits meanwhile."""
        if self._autosave.flush():
            self._load(self._notes.find(Entry, place))
            self.field.setFocus()

    def finish(self) -> None:
        text = self.field.toPlainText().strip()
        if not self._autosave.flush():
            return
        if self.editing and not text:
            self._delete_entry()
        elif self.editing:
            self._load(None)
        elif text:
            entry = Entry(text=text, marked=True, private=self.private.value(), date=self._today())
            if attempt(self, lambda: self._notes.add_entry(entry)):
                self._load(None)
                self.added.emit()
        self.field.setFocus()

    def put_down(self) -> bool:
        """Ends any editing, before an entry is changed from elsewhere."""
        saved = self._autosave.flush()
        if saved and self.editing:
            self._load(None)
        return saved

    def show_draft(self) -> None:
        """After it has been changed from elsewhere."""
        if self.field.toPlainText() != self._notes.draft().source:
            self._load(None)

    def _delete_entry(self) -> None:
        if self.editing:
            self.delete(self.editing)

    def delete(self, entry: Note) -> None:
        if self.put_down() and attempt(self, lambda: self._notes.delete(entry)):
            self.field.setFocus()
            self.deleted.emit()
