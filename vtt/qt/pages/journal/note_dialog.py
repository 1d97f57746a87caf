"""Writing a thread, a person, a place, a clock or a checkpoint. It saves as one types, so has no Cancel."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QWidget

from vtt.campaign.journal.notes import (
    FEWEST_SEGMENTS,
    MOST_SEGMENTS,
    Checkpoint,
    Clock,
    Named,
    Notebook,
    Sitting,
)
from vtt.platform.i18n import _, ngettext
from vtt.qt.pages.journal.autosave import Autosave
from vtt.qt.pages.journal.writing_field import Names, WritingField, markup_hint
from vtt.qt.widgets.basics import label, row
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField, FlagField
from vtt.qt.widgets.unsaved_dialog import UnsavedDialog


class NoteDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        notes: Notebook,
        note: Named,
        saved: Callable[[], object],
        names: Names,
    ) -> None:
        super().__init__(parent, title)
        self._notes, self._note, self._saved = notes, note, saved
        self._first, self._sitting = note, Sitting()
        self.name = QLineEdit(note.name, placeholderText=_("Name"))
        self.name.setAccessibleName(_("Name"))
        self.text = WritingField(_("Notes"), names)
        self.text.setPlaceholderText(_("Notes"))
        self.text.setPlainText(note.source)
        self.private = FlagField(_("Private"))
        self.private.set_value(note.private)
        self.private.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        sizes = range(FEWEST_SEGMENTS, MOST_SEGMENTS + 1)
        choices = {n: ngettext("{n} segment", "{n} segments", n).format(n=n) for n in sizes}
        self.segments = ChoiceField(choices, _("Segments"))
        options = row(None)
        if isinstance(note, Clock):
            self.segments.set_value(note.segments)
            options.addWidget(self.segments)
        # Checkpoints are in neither chronicle.
        if not isinstance(note, Checkpoint):
            options.insertWidget(0, self.private)
            options.insertWidget(2, label(markup_hint(), "muted"))
        self._autosave = Autosave(self, self._save, lambda: f"{self.name.text()}\n{self.text.toPlainText()}")
        for change in (
            self.name.textEdited,
            self.text.textChanged,
            self.private.edited,
            self.segments.edited,
        ):
            change.connect(lambda *_typed: self._autosave.touch())
        self.ask(self.name, (self.text, 1), options, verb=_("Done"))
        self.name.setFocus()

    def _override(self) -> None:
        """Ctrl+Enter. No rule refuses anything here."""
        self.accept()

    def done(self, result: int) -> None:
        if self._autosave.flush():
            super().done(result)
        else:
            UnsavedDialog(
                self, self._autosave.failure, [self._autosave.text()], partial(super().done, result)
            )

    def _save(self) -> None:
        text = self.text.toPlainText().strip()
        note = self._note.rewritten(text)
        name = self.name.text().strip() or note.name or note.plain.partition("\n")[0][:60]
        if not name:
            return
        # Only the name that it had on opening is a former one, and none that it has while one types.
        note = replace(note, name=name, former=self._first.renamed(name).former, private=self.private.value())
        if isinstance(note, Clock):
            note = replace(note, segments=self.segments.value()).turned_to(note.filled)
        # Until it is given a name, the note goes by its first words.
        saved = self._notes.save(note, self._sitting)
        self._note = replace(saved, name=self.name.text().strip() or self._note.name)
        self._saved()
