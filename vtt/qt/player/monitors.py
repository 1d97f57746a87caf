"""Which monitor each window is on, through plugging and unplugging."""

from PySide6.QtCore import QObject, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from vtt.qt.player.window import PlayerWindow

# Choices that are not a monitor's name.
AUTOMATIC, AS_A_WINDOW = "", "<window>"
# A desktop moves windows about for a moment after a monitor comes or goes.
_SETTLING_MILLISECONDS = 500


def _named(name: str) -> QScreen | None:
    return next((screen for screen in QGuiApplication.screens() if screen.name() == name), None)


def _apart_from(screen: QScreen) -> list[QScreen]:
    """A monitor that mirrors another is no second place: a window on one is on both."""
    return [
        other for other in QGuiApplication.screens() if not other.geometry().intersects(screen.geometry())
    ]


class Monitors(QObject):
    def __init__(self, players: PlayerWindow, master: QWidget, choice: str) -> None:
        super().__init__(master)
        self.choice = choice
        self._players, self._master = players, master
        # The monitor that the players' window fills, or filled until it was unplugged.
        self._tv = ""
        self._unplugged = False
        self._masters_monitor = ""
        # The chosen monitor has just been plugged in, and the desktop may have put the master on it.
        self._arrived = False
        self._sheltering = False
        self._settled = QTimer(self, singleShot=True, interval=_SETTLING_MILLISECONDS)
        self._settled.timeout.connect(self._sort_out)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenRemoved.connect(self._removed)
        application.screenAdded.connect(self._added)
        for screen in QGuiApplication.screens():
            screen.geometryChanged.connect(self._changed)

    def show_master(self) -> None:
        """Anywhere but on the players' monitor, even if the desktop counts that as the main one."""
        screens = [QGuiApplication.primaryScreen(), *QGuiApplication.screens()]
        self._move_master(next((screen for screen in screens if screen.name() != self.choice), screens[0]))
        self._master.windowHandle().screenChanged.connect(self._changed)

    def _move_master(self, screen: QScreen) -> None:
        self._masters_monitor, self._sheltering = screen.name(), False
        self._master.setWindowState(Qt.WindowState.WindowNoState)
        self._master.setScreen(screen)
        self._master.setGeometry(screen.availableGeometry().adjusted(8, 36, -8, -8))
        self._master.showMaximized()

    def open_players(self) -> None:
        """Full screen on a monitor that is not the master's; where there is none, as a window."""
        masters, players = self._master.screen(), self._players
        others = sorted(_apart_from(masters), key=lambda screen: screen.name() != self.choice)
        players.hide()
        players.setWindowState(Qt.WindowState.WindowNoState)
        self._masters_monitor, self._unplugged = masters.name(), False
        full_screen = bool(others) and self.choice != AS_A_WINDOW
        # On the TV, a stray click must not take the master's keys. A plain window has to accept the
        # focus, or neither the taskbar nor Alt+Tab could fetch it from behind the master's.
        players.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus, full_screen)
        if full_screen:
            self._tv = others[0].name()
            self.choice = self.choice or self._tv
            # setScreen alone opens it on the wrong monitor.
            players.setScreen(others[0])
            players.setGeometry(others[0].geometry())
            players.viewport().setCursor(Qt.CursorShape.BlankCursor)
            players.setWindowState(Qt.WindowState.WindowFullScreen)
        else:
            self._tv, room = "", masters.availableGeometry()
            place = QRect(
                QPoint(), QSize(16, 9).scaled(room.size() * 0.4, Qt.AspectRatioMode.KeepAspectRatio)
            )
            place.moveBottomRight(room.bottomRight() - QPoint(16, 48))
            players.setScreen(masters)
            players.setGeometry(place)
            players.viewport().unsetCursor()
        players.setVisible(True)

    def close_players(self) -> None:
        self._unplugged = False
        self._players.hide()

    def would_swap(self, choice: str) -> bool:
        """Whether that choice sends the master to a monitor that players may be watching."""
        return bool(self._tv) and self._players.isVisible() and self._master.screen().name() == choice

    def choose(self, choice: str) -> None:
        """Choosing the master's own monitor sends the master to another."""
        self.choice = choice
        others = _apart_from(self._master.screen())
        if self._master.screen().name() == choice and others:
            self._players.hide()
            self._move_master(others[0])
            self._tv, self._unplugged = choice, True
            self._settled.start()
        else:
            self.open_players()

    def _removed(self, screen: QScreen) -> None:
        if self._players.isVisible() and self._tv:
            if screen.name() == self._tv:
                # Otherwise it would jump, full screen, on top of the master's window.
                self._players.hide()
                self._unplugged = True
            elif screen.name() == self._masters_monitor:
                # Otherwise the desktop would move the master's secrets to the TV.
                self._master.showMinimized()
                self._sheltering = True
        self._changed()

    def _added(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._changed)
        if screen.name() == self.choice:
            self._arrived = True
            if self._players.isVisible() and self._tv != self.choice:
                # It made do with a window, or with another monitor.
                self._players.hide()
                self._unplugged = True
            self._tv = self.choice
        self._changed()

    def _changed(self) -> None:
        self._settled.start()

    def _sort_out(self) -> None:
        tv = _named(self._tv) if self._tv else None
        wanted = self._unplugged or self._players.isVisible()
        if tv is None or not (wanted or self._arrived):
            return
        elsewhere = sorted(_apart_from(tv), key=lambda screen: screen.name() != self._masters_monitor)
        if not elsewhere:
            # The master's window must stay reachable on the one monitor left.
            self._players.hide()
            self._unplugged = wanted
        elif self._sheltering or self._master.screen() not in elsewhere:
            self._move_master(elsewhere[0])
            self._changed()
        else:
            self._arrived, self._masters_monitor = False, self._master.screen().name()
            # The desktop may also have moved the players' window, though its own monitor stayed.
            if self._unplugged or (wanted and self._players.geometry() != tv.geometry()):
                self.open_players()
