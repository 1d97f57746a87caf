"""Steps that follow one another by themselves, with a pause to read each."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QApplication, QWidget

from vtt.engine.actions import Paced
from vtt.engine.commands import Command
from vtt.qt.context.actions import takes_text
from vtt.qt.controller import Controller


class PacedSteps(QObject):
    """Each is an ordinary step, shown and undone by itself. Anything that the user does stops them."""

    toggled = Signal()

    def __init__(self, controller: Controller, parent: QObject) -> None:
        super().__init__(parent)
        self._controller = controller
        self.pause = QTimer(self, singleShot=True)
        self.pause.timeout.connect(self._go_on)
        self._escapes: dict[QWidget, QShortcut] = {}
        controller.changed.connect(self.stop)

    @property
    def running(self) -> bool:
        return self.pause.isActive()

    def toggle(self, paced: Paced, source: QWidget) -> None:
        """They stop when `source` goes out of sight."""
        if self.running:
            self.stop()
            if paced.hurry:
                self._controller.submit(paced.hurry)
            return
        if source not in self._escapes:
            self._escapes[source] = QShortcut(Qt.Key.Key_Escape, source, self.stop)
        self._paced, self._source = paced, source
        self._play(paced.first)

    def stop(self) -> None:
        if self.running:
            self.pause.stop()
            self._announce()

    def _next(self) -> Command | None:
        command = self._controller.resolve(self._paced.then)
        return command if isinstance(command, Command) else None

    def _play(self, command: Command | None) -> None:
        if command and self._controller.submit(command) and self._next():
            self.pause.start(self._paced.milliseconds)
        self._announce()

    def _go_on(self) -> None:
        busy = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        stopped = busy or takes_text(QApplication.focusWidget()) or not self._source.isVisible()
        self._play(None if stopped else self._next())

    def _announce(self) -> None:
        for escape in self._escapes.values():
            escape.setEnabled(self.running)
        self.toggled.emit()
