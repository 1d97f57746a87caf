"""Steps that follow one another by themselves, with a pause to read each."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication

from vtt.qt.context.actions import takes_text
from vtt.qt.context.context import Page


class PacedSteps(QObject):
    """Each is an ordinary step, shown and undone by itself. Anything that the user does stops them."""

    toggled = Signal()

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._page = page
        self.pause = QTimer(self, singleShot=True)
        self.pause.timeout.connect(self._go_on)
        self._escape = QShortcut(Qt.Key.Key_Escape, page)
        self._escape.setEnabled(False)
        self._escape.activated.connect(self.stop)
        page.context.controller.changed.connect(self.stop)

    @property
    def running(self) -> bool:
        return self.pause.isActive()

    def start(self) -> None:
        if self._step():
            self.pause.start()
        self._announce()

    def stop(self) -> None:
        if self.running:
            self.pause.stop()
            self._announce()

    def _step(self) -> bool:
        """Makes one step, and says whether another follows."""
        raise NotImplementedError

    def _go_on(self) -> None:
        busy = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        if busy or takes_text(QApplication.focusWidget()) or not self._page.isVisible():
            self._announce()
        else:
            self.start()

    def _announce(self) -> None:
        self._escape.setEnabled(self.running)
        self.toggled.emit()
