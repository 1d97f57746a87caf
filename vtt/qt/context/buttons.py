"""Controls that draw the actions on offer, and do them."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from vtt.engine.actions import Action, Paced, Submenu
from vtt.features.table.controls import Chooser
from vtt.qt.context.context import Context
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import literal, row
from vtt.qt.widgets.fields import ChoiceField
from vtt.qt.widgets.shortening import first_clauses, shortened


class ActionButton(QPushButton):
    def __init__(self, context: Context, tone: str = "", widest_text: int = 250) -> None:
        super().__init__()
        self._context, self._widest_text = context, widest_text
        self.action: Action | None = None
        self._spare = 0
        self._drawn: object = ()
        self.setProperty("tone", tone)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self.trigger)
        context.pacer.toggled.connect(self._draw)

    def trigger(self) -> None:
        self._context.press(self, self.action.does if self.action else None)

    def offer(self, action: Action | None, spare: int = 0) -> None:
        """`spare` is room that its neighbours leave it."""
        self.action, self._spare = action, spare
        self._draw()

    def _draw(self) -> None:
        action = self.action or Action("")
        running = isinstance(action.does, Paced) and self._context.pacer.running
        text = action.does.label if isinstance(action.does, Paced) and running else action.label
        suffix = (f" · {action.key}" if action.key else "") + (
            " ▾" if isinstance(action.does, Submenu) else ""
        )
        enabled = action.does is not None and not action.why_not
        if (drawn := (text, suffix, action.hint, enabled, self._spare)) == self._drawn:
            return
        self._drawn = drawn
        if text:
            short, metrics, room = text, self.fontMetrics(), self._widest_text + self._spare
            if metrics.horizontalAdvance(text) > room:
                # The panel's title has the rest of the next step.
                cut = first_clauses if self.property("tone") == "primary" else shortened
                short = cut(self._context.controller.briefly(text), metrics, room)
            self.setText(literal(short) + suffix)
            self.setAccessibleName(text)
            self.setToolTip(plain_tooltip(action.hint or (text if short != text else "")))
            self.setEnabled(enabled)
        self.setVisible(bool(text))


class ActionRow(QWidget):
    def __init__(self, context: Context, most: int, widest_text: int) -> None:
        """Actions beyond `most` are left out, so a menu must have them too."""
        super().__init__()
        self._widest_text = widest_text
        self.buttons = [ActionButton(context, widest_text=widest_text) for _place in range(most)]
        self.setLayout(row(*self.buttons, spacing=4))

    def offer(self, actions: Sequence[Action]) -> None:
        measure = self.fontMetrics().horizontalAdvance
        left = [self._widest_text - measure(action.label) for action in actions[: len(self.buttons)]]
        # An empty place gives only half, since its row may not have been made for all of them.
        left += [self._widest_text // 2] * (len(actions) < len(self.buttons))
        wanting = sum(one < 0 for one in left)
        spare = sum(one for one in left if one > 0) // wanting if wanting else 0
        for place, control in enumerate(self.buttons):
            control.offer(actions[place] if place < len(actions) else None, spare)
        self.setVisible(bool(actions))


class ChooserField(ChoiceField):
    # The keyboard can go back to the table.
    finished = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__({})
        self._context = context
        self._chooser: Chooser | None = None
        self.edited.connect(self._choose)

    def offer(self, chooser: Chooser | None) -> None:
        if chooser and chooser != self._chooser:
            self.setAccessibleName(chooser.name)
            self.set_choices(dict(enumerate(option.label for option in chooser.options)))
            for place, option in enumerate(chooser.options):
                self.setItemData(place, plain_tooltip(option.hint), Qt.ItemDataRole.ToolTipRole)
        if chooser:
            self.set_value(chooser.chosen)
        self._chooser = chooser
        self.setVisible(chooser is not None)

    def _choose(self) -> None:
        self.finished.emit()
        if self._chooser:
            self._context.do(self._chooser.options[self.value()].does, self)
