"""What a paste would do, line by line, with a tick, a roleplay bonus and a target for each roll."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.values import MOST_ROLEPLAY, Adjustment
from vtt.games.newreality.views.chat_preview import PreviewRow
from vtt.platform.i18n import _
from vtt.qt.widgets.basics import column, discard, label, row, set_tone, yielding
from vtt.qt.widgets.fields import ChoiceField, FlagField, NumberField

_MOST_SHOWN = 60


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

    def show_line(self, line: PreviewRow) -> None:
        self.use.set_value(line.used)
        self.use.setEnabled(line.usable)
        self.merit.setEnabled(line.takes_roleplay or bool(self.merit.value()))
        texts = (line.reading, line.result and f"▸ {line.result}", line.flag)
        for caption, text in zip(self._texts, texts, strict=True):
            caption.setText(text)
            caption.setVisible(bool(text))
        set_tone(self._texts[0], "" if line.understood else "muted")
        self.target.set_choices(line.enemies)
        self.target.set_value(self.choice.target or line.target)
        self.target.setVisible(bool(line.enemies))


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

    def show_text(self, lines: list[PreviewRow], text: str) -> None:
        """Rows outlive a change of choice, so that the one being edited keeps the focus."""
        for line in lines[:_MOST_SHOWN]:
            if line.number not in self._rows:
                made = self._rows[line.number] = _LineRow(line.number)
                made.edited.connect(self.choices_changed)
                made.finished.connect(self.finished)
                self._column.addWidget(made)
            self._rows[line.number].show_line(line)
        self._caption.setVisible(bool(lines))
        if not text.strip():
            self.message.setText(_("What is recognised appears here, before anything is applied."))
        elif not lines:
            self.message.setText(_("No roll was recognised in this text. Type the die by hand instead."))
        else:
            more = len(lines) - len(self._rows)
            self.message.setText(_("Further lines: {count}").format(count=more) if more else "")
