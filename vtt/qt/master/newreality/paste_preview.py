"""What a paste would do, line by line, with a tick and a roleplay bonus for each roll."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from vtt.i18n import _
from vtt.qt.master.widgets.basics import column, discard, holder, label, row
from vtt.qt.master.widgets.fields import FlagField, NumberField
from vtt.systems.newreality import commands as c
from vtt.systems.newreality.chat import paste
from vtt.systems.newreality.state import State
from vtt.systems.newreality.values import MOST_ROLEPLAY, Adjustment
from vtt.systems.newreality.words import pasted

_LONGEST_QUOTE, _MOST_SHOWN = 90, 60


class PastePreview(QWidget):
    choices_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[paste.PastedLine] = []
        self.rows: list[QWidget] = []
        self._choices: dict[int, c.LineChoice] = {}
        self.message = label("", "muted", wrap=True)
        self._column = column(self.message, None, spacing=4)
        self.setLayout(self._column)

    @property
    def choices(self) -> tuple[c.LineChoice, ...]:
        return tuple(self._choices.values())

    def forget_choices(self) -> None:
        self._choices = {}

    def show_text(self, state: State, text: str) -> None:
        for old in self.rows:
            discard(old)
        self.lines = [line for line in paste.preview(state, text, self.choices) if line.status != "prose"]
        self.rows = [self._row(line) for line in self.lines[:_MOST_SHOWN]]
        for position, widget in enumerate(self.rows):
            self._column.insertWidget(position, widget)
        if not text.strip():
            self.message.setText(_("What is recognised appears here, before anything is applied."))
        elif not self.lines:
            self.message.setText(_("No roll was recognised in this text. Type the die by hand below."))
        else:
            more = len(self.lines) - len(self.rows)
            self.message.setText(_("Further lines: {count}").format(count=more) if more else "")

    def _row(self, line: paste.PastedLine) -> QWidget:
        choice = self._choices.get(line.number, c.LineChoice(line.number))
        use = FlagField("")
        use.setAccessibleName(_("Use this line"))
        use.set_value(line.status in ("roll", "refused"))
        use.setEnabled(line.status not in ("unclear", "stranger"))
        merit = NumberField(
            -MOST_ROLEPLAY, MOST_ROLEPLAY, (choice.adjustment or Adjustment()).roleplay, _("Roleplay")
        )
        merit.setToolTip(_("Roleplay"))
        merit.setEnabled(line.role in ("attack", "defence", "check"))

        def choose() -> None:
            adjustment = Adjustment(merit.value()) if merit.value() else None
            self._choices[line.number] = c.LineChoice(line.number, use.value(), adjustment)
            self.choices_changed.emit()

        use.edited.connect(choose)
        merit.edited.connect(choose)
        result = pasted.result_words(line)
        texts = (
            (pasted.reading_words(line) or line.text[:_LONGEST_QUOTE], "" if line.who else "muted"),
            (result and f"▸ {result}", "heading"),
            (pasted.flag_words(line), "bad"),
        )
        words = column(*(label(text, tone, wrap=True) for text, tone in texts if text), spacing=0)
        layout = row(use, (words, 1), merit)
        for widget in (use, merit):
            layout.setAlignment(widget, Qt.AlignmentFlag.AlignTop)
        return holder(layout)
