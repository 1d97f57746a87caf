"""One key for a draw that each hero makes in turn: the horror of a new sight, or First Aid."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication

from vtt.qt.master.actions import takes_text
from vtt.qt.master.desk import Page
from vtt.systems.angoli import commands as c
from vtt.systems.angoli import draws, rules
from vtt.systems.angoli.state import State

# Long enough to read a hand from across the room, and to stop for a replacement.
_PAUSE_MILLISECONDS = 2000


def next_horror_check(state: State) -> c.Command | None:
    """None where the master is needed: for real cards, for a Malus Verbis, and after the last check."""
    draw = state.draw
    if draw is None or (draw.physical and not draws.is_complete(state, draw)):
        return None
    if draws.is_complete(state, draw):
        draw = rules.apply(state, c.ApplyDraw())[0].draw
    return c.Advance() if draw and draw.kind == "horror" else None


class Series(QObject):
    """Each hand is an ordinary step, shown and undone by itself. Anything that the master does stops it."""

    toggled = Signal()

    def __init__(self, page: Page, next_step: Callable[[], c.Command | None]) -> None:
        super().__init__(page)
        self._page = page
        self.next_step = next_step
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self.pause.timeout.connect(self._go_on)
        self._escape = QShortcut(Qt.Key.Key_Escape, page)
        self._escape.setEnabled(False)
        self._escape.activated.connect(self.stop)
        page.desk.controller.changed.connect(self.stop)

    @property
    def running(self) -> bool:
        return self.pause.isActive()

    def toggle(self) -> None:
        if self.running:
            self.stop()
        else:
            self._step()

    def stop(self) -> None:
        if self.running:
            self.pause.stop()
            self._announce()

    def _go_on(self) -> None:
        busy = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if busy or takes_text(QApplication.focusWidget()) or not self._page.isVisible():
            self._announce()
        else:
            self._step()

    def _step(self) -> None:
        if (command := self.next_step()) and self._page.desk.submit(command) and self.next_step():
            self.pause.start()
        self._announce()

    def _announce(self) -> None:
        self._escape.setEnabled(self.running)
        self.toggled.emit()
