"""What a paste would do, line by line, with a tick, a roleplay bonus and a target for each roll."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from vtt.games.newreality.chat import paste
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.state import State
from vtt.games.newreality.model.values import MOST_ROLEPLAY, Adjustment
from vtt.games.newreality.words import pasted
from vtt.platform.i18n import _
from vtt.qt.widgets.basics import column, discard, label, row, set_tone, yielding
from vtt.qt.widgets.fields import ChoiceField, FlagField, NumberField

_LONGEST_QUOTE, _MOST_SHOWN = 90, 60


class _LineRow(QWidget):
    edited = Signal()
    finished = Signal()

    def __init__(self, number: int) -> None:
        super().__init__()
        self.choice = c.LineChoice(number)
        self.use = FlagField("")
        self.use.setAccessibleName(_("Use this line"))
        self.merit = NumberField(-MOST_ROLEPLAY, MOST_ROLEPLAY, name=_("Roleplay of this line"))
        self.target = ChoiceField({}, _("Target")).narrow(12)
        self._texts = [yielding(label("", tone, wrap=True)) for tone in ("", "heading", "bad")]
        layout = row(self.use, (column(*self._texts, self.target, spacing=0), 1), self.merit)
        for field in (self.use, self.merit):
            layout.setAlignment(field, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        for signal in (self.use.edited, self.merit.edited, self.target.edited):
            signal.connect(self._choose)
        for signal in (self.use.edited, self.merit.returnPressed, self.target.edited):
            signal.connect(self.finished)

    def _choose(self) -> None:
        adjustment = Adjustment(self.merit.value()) if self.merit.value() else None
        target = self.target.value() if self.sender() is self.target else self.choice.target
        self.choice = c.LineChoice(self.choice.number, self.use.value(), adjustment, target)
        self.edited.emit()

    def show_line(self, state: State, line: paste.PastedLine) -> None:
        self.use.set_value(line.status in ("roll", "refused"))
        self.use.setEnabled(line.status not in ("unclear", "stranger"))
        self.merit.setEnabled(line.role in ("attack", "defence", "check") or bool(self.merit.value()))
        result = pasted.result_words(line)
        reading = pasted.reading_words(line) or line.text[:_LONGEST_QUOTE]
        texts = (reading, result and f"▸ {result}", pasted.flag_words(line))
        for caption, text in zip(self._texts, texts, strict=True):
            caption.setText(text)
            caption.setVisible(bool(text))
        set_tone(self._texts[0], "" if line.who else "muted")
        self._show_targets(state, line)

    def _show_targets(self, state: State, line: paste.PastedLine) -> None:
        """A chat line seldom says whom it is aimed at, so the guess is shown and can be changed."""
        attacker = state.find(line.who.id) if line.who and line.role == "attack" else None
        enemies = [other for other in state.standing() if attacker and not state.allied(attacker, other)]
        struck = [
            event.target.id
            for event in line.events
            if isinstance(event, e.Clash) and event.strike.attacker == line.who
        ]
        self.target.set_choices({other.id: f"→ {state.who(other)}" for other in enemies})
        self.target.set_value(self.choice.target or next(iter(struck), ""))
        self.target.setVisible(len(enemies) > 1 and len(set(struck)) == 1)


class PastePreview(QWidget):
    choices_changed = Signal()
    # The keyboard can go back to the text.
    finished = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._rows: dict[int, _LineRow] = {}
        self._caption = label(_("Roleplay"), "muted")
        self._caption.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.message = label("", "muted", wrap=True)
        self._column = column(spacing=4)
        self.setLayout(column(self._caption, self._column, self.message, spacing=2))

    @property
    def choices(self) -> tuple[c.LineChoice, ...]:
        return tuple(line.choice for line in self._rows.values())

    def forget_choices(self) -> None:
        old, self._rows = self._rows, {}
        for line in old.values():
            line.blockSignals(True)
            discard(line)

    def show_text(self, state: State, text: str) -> None:
        """Rows outlive a change of choice, so that the one being edited keeps the focus."""
        lines = [line for line in paste.preview(state, text, self.choices) if line.status != "prose"]
        for line in lines[:_MOST_SHOWN]:
            if line.number not in self._rows:
                made = self._rows[line.number] = _LineRow(line.number)
                made.edited.connect(self.choices_changed)
                made.finished.connect(self.finished)
                self._column.addWidget(made)
            self._rows[line.number].show_line(state, line)
        self._caption.setVisible(bool(lines))
        if not text.strip():
            self.message.setText(_("What is recognised appears here, before anything is applied."))
        elif not lines:
            self.message.setText(_("No roll was recognised in this text. Type the die by hand instead."))
        else:
            more = len(lines) - len(self._rows)
            self.message.setText(_("Further lines: {count}").format(count=more) if more else "")
