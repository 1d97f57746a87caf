"""Under the table: what is happening, what can be done about it, and what Space does next."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from vtt.engine.actions import Ask, Outcome, Say, Use
from vtt.features.table.controls import Controls, Entry
from vtt.platform.i18n import _
from vtt.qt.art.lettering import body_font
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.context.buttons import ActionButton, ActionRow, ChooserField
from vtt.qt.context.context import Context
from vtt.qt.widgets.basics import button, column, holder, label, row
from vtt.qt.widgets.fields import NumberField
from vtt.qt.widgets.fitted_text import FittedText
from vtt.qt.widgets.line_edit import LineEdit
from vtt.qt.widgets.notice import explain

_MOST_ENTRY_BUTTONS = 5


class _Line(LineEdit):
    abandoned = Signal()
    skipped = Signal()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clear()
            self.abandoned.emit()
        elif event.key() == Qt.Key.Key_Space and not self.text():
            if not event.isAutoRepeat():
                self.skipped.emit()
        else:
            super().keyPressEvent(event)


class EntryBar(QWidget):
    """Where real cards and dice come in."""

    def __init__(self, context: Context, finish: Callable[[], object]) -> None:
        super().__init__()
        self._context, self._finish = context, finish
        self._entry: Entry | None = None
        self.line = _Line()
        self.line.setMinimumWidth(110)
        self._buttons = [button("", partial(self._press, place)) for place in range(_MOST_ENTRY_BUTTONS)]
        for control in self._buttons:
            control.setFixedWidth(34)
        self.setLayout(row((self.line, 1), *self._buttons, spacing=2))
        self.line.returnPressed.connect(lambda: self._entry and self._read(self._entry.read))
        self.line.abandoned.connect(finish)

    def offer(self, entry: Entry | None) -> None:
        typing = self.line.hasFocus()
        if entry and entry != self._entry:
            self.line.setAccessibleName(entry.name)
            self.line.setPlaceholderText(entry.placeholder)
            self.line.setToolTip(entry.hint)
            for place, control in enumerate(self._buttons):
                control.setVisible(place < len(entry.buttons))
            for control, action in zip(self._buttons, entry.buttons, strict=False):
                control.setText(action.label)
                control.setAccessibleName(action.hint)
                control.setToolTip(action.hint)
        self._entry = entry
        self.setVisible(entry is not None)
        if entry and entry.awaited is not None:
            self.line.setText(entry.awaited)
            self.line.setFocus()
        elif self.line.text() or typing:
            self.line.clear()
            self._finish()

    def _press(self, place: int) -> None:
        if self._entry and isinstance(does := self._entry.buttons[place].does, Ask):
            self._read(does)

    def _read(self, read: Ask) -> None:
        outcome = self._context.controller.resolve(Ask(read.view, (*read.about, self.line.text())))
        if isinstance(outcome, Say):
            explain(self.line, outcome.text)
        elif self._context.do(outcome, self) and not (self._entry and self._entry.awaited is not None):
            self.line.clear()
            self._finish()


class ControlPanel(QFrame):
    def __init__(self, context: Context, page: QWidget, finish: Callable[[], object]) -> None:
        """It has the keys while `page` is on show. `finish` gives the keyboard back to that."""
        super().__init__()
        self.setObjectName("panel")
        # Its buttons come and go, and must never push the window off a small screen.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._context, self._page, self._finish, self.controls = context, page, finish, Controls()
        self.title = FittedText(heading_font(1.15), "bright", lines=1.37)
        self.terms = FittedText(body_font(text_size()), "muted")
        self.text = FittedText(body_font(text_size() * 1.25), "text", lines=1.65)
        self.odds = FittedText(body_font(text_size() * 0.9, italic=True), "muted")
        self.chooser = ChooserField(context)
        solo = context.controller.solo
        self.chooser.narrow(16 if solo else 9)
        self.dial, self._dial_name = NumberField(0, 0), label("", "muted")
        self._dial_group = holder(row(self._dial_name, self.dial))
        self.overrides, self.beside_next = ActionButton(context), ActionButton(context)
        self.next = ActionButton(context, "primary")
        self.entry = EntryBar(context, finish)
        self.suggestions, self.options = ActionRow(context, 3, 160), ActionRow(context, 7, 190)
        self.choices = ActionRow(context, 3, 195)

        top = row(
            (self.title, 6 if solo else 5), (self.terms, 6), self.chooser, self._dial_group, self.overrides
        )
        top.addStrut(self.chooser.sizeHint().height())
        middle = row((column(self.text, self.odds, spacing=0), 1), self.beside_next, self.next)
        bottom = row(self.choices, (self.entry, 100), self.suggestions, None, self.options, spacing=4)
        bottom.addStrut(self.entry.sizeHint().height())
        self.setLayout(column(top, middle, bottom, spacing=3, margin=6))
        # A click on a button leaves the dial, which saves it, and leaves Space to the game.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

        self.dial.edited.connect(self._turn_dial)
        for done in (self.chooser.finished, self.dial.returnPressed, self.dial.abandoned):
            done.connect(finish)
        self.entry.line.skipped.connect(self._go_on_instead)
        context.handle(Use.NEXT, lambda _use: self._go_on(), page)
        context.handle(Use.SERIES, lambda _use: self._do(self.controls.series), page)
        context.handle(Use.PAGE, lambda _use: finish(), page)
        context.handle(Use.ENTRY, lambda _use: self.entry.line.setFocus(), page)

    def _do(self, outcome: Outcome) -> bool:
        return self._context.do(outcome, self._page)

    def _go_on(self) -> None:
        self._do(Say(self.controls.not_space) if self.controls.not_space else self.controls.next.does)

    def _go_on_instead(self) -> None:
        self._finish()
        self._go_on()

    def show_controls(self, controls: Controls) -> None:
        self.controls = controls
        self.title.say(self._context.controller.briefly(controls.title))
        self.terms.say(controls.terms)
        self.terms.setVisible(bool(controls.terms))
        self.text.say(controls.text)
        self.odds.say(controls.odds)
        self.chooser.offer(controls.chooser)
        if dial := controls.dial:
            self._dial_name.setText(dial.name)
            self.dial.setAccessibleName(dial.name)
            self.dial.set_range(-dial.limit, dial.limit)
            self.dial.set_value(dial.value)
        self._dial_group.setVisible(dial is not None)
        self.overrides.offer(controls.overrides)
        self.beside_next.offer(controls.beside_next)
        self.next.offer(controls.next if controls.not_space else replace(controls.next, key=_("Space")))
        self.choices.offer(controls.choices)
        self.suggestions.offer(controls.suggestions)
        self.options.offer(controls.options)
        self.entry.offer(controls.entry)

    def _turn_dial(self) -> None:
        if (dial := self.controls.dial) and not self._do(Ask(dial.turn.view, (self.dial.value(),))):
            self.dial.set_value(dial.value)
