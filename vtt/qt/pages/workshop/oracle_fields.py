"""The workshop's fields for an oracle table: its entries as text, beside their chances."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit

from vtt.features.oracle.model import Prompt
from vtt.packs.oracles.drafts import tidy
from vtt.packs.oracles.lines import read_entries, write_entries
from vtt.platform.i18n import _, localise
from vtt.qt.pages.workshop.oracle_preview import TablePreview
from vtt.qt.widgets.basics import Part, column, delayed, label, row
from vtt.qt.widgets.fields import FlagField, TextField
from vtt.qt.widgets.forms import Form, labelled

_PAUSE_MILLISECONDS = 150


class EntriesField(QPlainTextEdit):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Entries"))
        self.setPlaceholderText(_("A line for each entry"))
        self.setTabChangesFocus(True)
        self.set_value(())

    def set_value(self, entries: tuple[Prompt, ...]) -> None:
        self._known = {tidy(localise(entry.text)): entry for entry in entries}
        self._value, self._text = entries, write_entries(entries)
        self.setPlainText(self._text)
        self._text = self.toPlainText()

    def value(self) -> tuple[Prompt, ...]:
        """An entry whose words are untouched keeps its translations and what it leads to."""
        if (text := self.toPlainText()) != self._text:
            typed = read_entries(text)
            self._value = tuple(replace(self._known.get(str(one.text), one), roll=one.roll) for one in typed)
            self._text = text
        return self._value


def table_fields(form: Form) -> list[Part]:
    entries, preview = form.bind("entries", EntriesField()), TablePreview()
    dice = form.bind("dice", TextField(_("Dice")))
    dice.setPlaceholderText(_("Worked out, or 2d6, d100…"))
    turns = form.bind("complications", FlagField(_("Unexpected turns draw from this table")))
    description = form.bind("description", TextField(_("Description")))
    folder = form.bind("folder", TextField(_("Folder")))
    folder.setPlaceholderText(_("None, or Places / By the sea"))
    credit = form.bind("credit", TextField(_("Credit and licence")))

    def look() -> None:
        preview.show_table(replace(form.value(), description="", credit=""))

    pause = delayed(entries, _PAUSE_MILLISECONDS, look)
    for field in (entries, dice):
        field.textChanged.connect(lambda *_text: pause.start())
    look()
    advice = label(
        _("A line for each entry. To weight them, start each with a range such as 1-5."), "muted", wrap=True
    )
    about = labelled((field.accessibleName(), field) for field in (dice, description, folder, credit))
    return [(row((column(advice, (entries, 1), about, turns), 3), (preview, 2), spacing=12), 1)]
