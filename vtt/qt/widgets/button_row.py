"""A few choices that change with the game, each one click away."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import button, literal, row

Choice = tuple[str, Callable[[], object]]


class ButtonRow(QWidget):
    def __init__(self, most: int, widest_text: int) -> None:
        """Choices beyond `most` are left out, so the caller must also offer them in a menu."""
        super().__init__()
        self._widest_text = widest_text
        self._choices: Sequence[Choice] = ()
        self._buttons = [self._button(place) for place in range(most)]
        self.setLayout(row(*self._buttons, spacing=4))

    def _button(self, place: int) -> QPushButton:
        made = button("", lambda: self._choices[place][1]())
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        return made

    def offer(self, choices: Sequence[Choice]) -> None:
        self._choices = choices
        self.setVisible(bool(choices))
        for place, control in enumerate(self._buttons):
            control.setVisible(place < len(choices))
        for control, (text, _action) in zip(self._buttons, choices, strict=False):
            short = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self._widest_text)
            control.setText(literal(short))
            control.setAccessibleName(text)
            control.setToolTip(plain_tooltip(text if short != text else ""))
