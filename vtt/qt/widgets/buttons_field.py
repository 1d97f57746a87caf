"""A choice with every option on show, so that it takes one click."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPushButton, QWidget

from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import discard, literal
from vtt.qt.widgets.shortening import shortened

# In lines of text, for a whole row of buttons.
_ROW_WIDTH = 38


class ButtonsField(QWidget):
    edited = Signal()
    # Also on the one that is already picked, and never for the arrow keys.
    clicked = Signal()

    def __init__(self, choices: Mapping[Any, str], name: str, columns: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._columns, self._group = columns, QButtonGroup(self)
        self._buttons: dict[Any, QPushButton] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)
        for column in range(columns):
            self._grid.setColumnStretch(column, 1)
        self.set_choices(choices)
        self._group.buttonToggled.connect(self._toggled)
        self._group.buttonClicked.connect(self.clicked)

    def _toggled(self, _button: QPushButton, checked: bool) -> None:
        if checked:
            self.edited.emit()

    def set_choices(self, choices: Mapping[Any, str]) -> None:
        if list(choices) != list(self._buttons):
            self._rebuild(choices)
        metrics = self.fontMetrics()
        room = metrics.height() * _ROW_WIDTH // self._columns
        for value, text in choices.items():
            shown = shortened(text, metrics, room)
            self._buttons[value].setText(literal(shown))
            self._buttons[value].setToolTip("" if shown == text else plain_tooltip(text))

    def _rebuild(self, choices: Mapping[Any, str]) -> None:
        for old in self._buttons.values():
            self._group.removeButton(old)
            self._grid.removeWidget(old)
            discard(old)
        self._buttons = {value: QPushButton(self) for value in choices}
        for place, made in enumerate(self._buttons.values()):
            made.setCheckable(True)
            made.setAutoDefault(False)
            self._group.addButton(made)
            self._grid.addWidget(made, *divmod(place, self._columns))

    def value(self) -> Any:
        return next((value for value, one in self._buttons.items() if one.isChecked()), None)

    def set_value(self, value: Any) -> None:
        self._group.blockSignals(True)
        # An exclusive group cannot be left with none picked.
        self._group.setExclusive(False)
        for key, one in self._buttons.items():
            one.setChecked(key == value)
        self._group.setExclusive(True)
        self._group.blockSignals(False)
