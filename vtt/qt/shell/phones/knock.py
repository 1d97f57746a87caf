"""Word from a phone. It takes no key and no focus, and the next step of play leaves it where it is."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QWidget

from vtt.platform.i18n import _
from vtt.qt.widgets.basics import button, column, delayed, heading, label, row

_WIDEST_TEXT = 380
# The header's button stays lit after that.
_SHOWN_MS = 20_000


class Knock(QFrame):
    def __init__(self, screen: QWidget, under: QWidget) -> None:
        super().__init__(screen)
        self.setObjectName("tour")
        self._screen, self._under = screen, under
        self._answer: Callable[[], object] = self.hide
        self.name, self.message = heading(), label()
        self.answer = button("", self._open, "primary")
        close = button("×", self.hide, flat=True, name=_("Close"))
        for control in (self.answer, close):
            control.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(
            row(column(self.name, self.message, spacing=0), self.answer, close, spacing=10, margin=8)
        )
        self._timer = delayed(self, _SHOWN_MS, self.hide)
        self.hide()

    def say(self, name: str, text: str, verb: str, answer: Callable[[], object]) -> None:
        for line, words in ((self.name, name), (self.message, " ".join(text.split()))):
            line.setText(line.fontMetrics().elidedText(words, Qt.TextElideMode.ElideRight, _WIDEST_TEXT))
        self.answer.setText(verb)
        self._answer = answer
        self.show()
        self.adjustSize()
        self.move(self._screen.width() - self.width() - 8, self._under.geometry().bottom() + 6)
        self.raise_()
        self._timer.start()

    def _open(self) -> None:
        self.hide()
        self._answer()
