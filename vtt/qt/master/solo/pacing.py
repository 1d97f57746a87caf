"""Plays a round at a pace that the eye can follow."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication

from vtt.core.autoplay import Autoplay
from vtt.core.solo import Pace, PlayOn
from vtt.qt.master.actions import takes_text
from vtt.qt.master.desk import Page

_MILLISECONDS: dict[Pace, int] = {"brisk": 1000, "slow": 2200}


class Pacer(QObject):
    """Each hand or throw is an ordinary step, undone by itself. Anything that the player does stops it."""

    toggled = Signal()

    def __init__(self, page: Page, autoplay: Autoplay) -> None:
        super().__init__(page)
        self._page, self._autoplay = page, autoplay
        self.timer = QTimer(self, singleShot=True)
        self.timer.timeout.connect(self._go_on)
        self._escape = QShortcut(Qt.Key.Key_Escape, page)
        self._escape.setEnabled(False)
        self._escape.activated.connect(self.stop)
        page.desk.controller.changed.connect(self.stop)

    @property
    def running(self) -> bool:
        return self.timer.isActive()

    def play_round(self) -> None:
        """Asked again while it runs, it finishes the round at once."""
        if self.running or self._page.desk.state.solo.options.pace == "instant":
            self._page.desk.submit(PlayOn(whole_round=True))
        else:
            self._step()

    def stop(self) -> None:
        if self.running:
            self.timer.stop()
            self._announce()

    def _go_on(self) -> None:
        busy = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if busy or takes_text(QApplication.focusWidget()) or not self._page.isVisible():
            self._announce()
        else:
            self._step()

    def _step(self) -> None:
        desk = self._page.desk
        if desk.submit(PlayOn()) and self._autoplay.goes_on(desk.state):
            self.timer.start(_MILLISECONDS[desk.state.solo.options.pace])
        self._announce()

    def _announce(self) -> None:
        self._escape.setEnabled(self.running)
        self.toggled.emit()
