"""Putting a window on a monitor, which each desktop does in its own way."""

import sys

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QApplication, QWidget

_POLL_MILLISECONDS = 15
# A desktop is free to refuse full screen, and says nothing if it does.
_MOST_POLLS = 300


def on_wayland() -> bool:
    """There a window has no say in its place, except that it may name a monitor to fill."""
    return QGuiApplication.platformName().startswith("wayland")


def named(name: str) -> QScreen | None:
    return next((screen for screen in QGuiApplication.screens() if screen.name() == name), None)


def apart_from(screen: QScreen) -> list[QScreen]:
    """A monitor that mirrors another is no second place: a window on one is on both."""
    return [
        other for other in QGuiApplication.screens() if not other.geometry().intersects(screen.geometry())
    ]


def fill(window: QWidget, screen: QScreen) -> None:
    # Full screen on a Mac is a Space, which can black out the laptop and stays black when hidden.
    frameless = sys.platform == "darwin"
    window.setWindowFlag(Qt.WindowType.FramelessWindowHint, frameless)
    # setScreen alone opens it on the wrong monitor.
    window.setScreen(screen)
    window.setGeometry(screen.geometry())
    if not frameless:
        window.setWindowState(Qt.WindowState.WindowFullScreen)


def open_windows() -> list[QWidget]:
    """Without menus and tooltips."""
    kinds = (Qt.WindowType.Window, Qt.WindowType.Dialog, Qt.WindowType.Sheet)
    return [one for one in QApplication.topLevelWidgets() if one.isVisible() and one.windowType() in kinds]


def centre_on(window: QWidget, screen: QScreen) -> None:
    window.move(screen.availableGeometry().center() - window.rect().center())


class Mover(QObject):
    """Maximises a window on a given monitor.

    On Wayland it opens blank wherever the desktop likes, which gives it the keyboard. It then fills the
    monitor for a moment, and stays there.
    """

    arrived = Signal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window, self._goal = window, ""
        self._blank: QWidget | None = None
        self._polls, self._filled = 0, False
        self._poll = QTimer(self, interval=_POLL_MILLISECONDS)
        self._poll.timeout.connect(self._go_on)

    @property
    def busy(self) -> bool:
        return self._blank is not None and self._window.isVisible()

    def move_to(self, screen: QScreen) -> None:
        window = self._window
        window.setWindowState(Qt.WindowState.WindowNoState)
        if on_wayland() and apart_from(screen):
            self._goal, self._polls = screen.name(), 0
            self._blank = self._blank or QWidget(window, autoFillBackground=True)
            self._blank.resize(screen.virtualSize())
            self._blank.show()
            self._blank.raise_()
            window.show()
            self._poll.start()
        else:
            window.setScreen(screen)
            window.setGeometry(screen.availableGeometry().adjusted(8, 36, -8, -8))
            self._arrive()

    def _go_on(self) -> None:
        window, screen = self._window, named(self._goal)
        if not (window.isVisible() and window.windowHandle().isExposed()):
            return
        self._polls += 1
        if screen and self._polls == 1:
            self._filled = False
            window.windowHandle().installEventFilter(self)
            window.setScreen(screen)
            window.showFullScreen()
        elif screen is None or self._filled or self._polls > _MOST_POLLS:
            window.windowHandle().removeEventFilter(self)
            self._arrive()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        # Until the desktop has confirmed full screen, Qt would not ask to leave it.
        if event.type() == QEvent.Type.WindowStateChange and event.spontaneous():
            self._filled = self._window.windowHandle().windowState() == Qt.WindowState.WindowFullScreen
        return False

    def _arrive(self) -> None:
        self._poll.stop()
        self._window.showMaximized()
        if self._blank:
            self._blank.deleteLater()
            self._blank = None
        self.arrived.emit()
