"""Which monitor each window is on, through plugging, unplugging and mirroring."""

from PySide6.QtCore import QObject, QPoint, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen, QWindow
from PySide6.QtWidgets import QWidget

from vtt.qt.art.style import running_application
from vtt.qt.tv.placing import Mover, apart_from, centre_on, fill, named, open_windows
from vtt.qt.tv.window import PlayerWindow

# Choices that are not a monitor's name.
AUTOMATIC, AS_A_WINDOW = "", "<window>"
# A desktop moves windows about for a moment after a monitor comes or goes.
_SETTLING_MILLISECONDS = 500


def _layout() -> dict[str, QRect]:
    return {screen.name(): screen.geometry() for screen in QGuiApplication.screens()}


class Monitors(QObject):
    # Whether players may be looking at the master's own desktop. A TV that mirrors it cannot be told from no
    # TV at all, so only the master can rule that out, with `use_a_window` or `do_without`.
    exposed = Signal(bool)
    about_to_open = Signal()

    def __init__(self, players: PlayerWindow, master: QWidget, choice: str) -> None:
        super().__init__(master)
        self.choice = choice
        self._players, self._master = players, master
        # The monitor that the players' window fills, or filled until it went; the master's; and any others.
        self._tv = self._home = ""
        self._bystanders: set[str] = set()
        # The players' window is wanted, and has nowhere to be yet.
        self._waiting = False
        # The chosen monitor has just been plugged in, and the desktop may have put the master on it.
        self._arrived = False
        self._exposed = False
        # The monitors as they were when the master said that no TV mirrors them.
        self._vouched_for: dict[str, QRect] = {}
        self._settled = QTimer(self, singleShot=True, interval=_SETTLING_MILLISECONDS)
        self._settled.timeout.connect(self._sort_out)
        self._mover = Mover(master)
        self._mover.arrived.connect(self._master_arrived)
        application = running_application()
        application.screenRemoved.connect(self._changed)
        application.screenAdded.connect(self._added)
        application.focusWindowChanged.connect(self._keep_the_keyboard)
        for screen in QGuiApplication.screens():
            screen.geometryChanged.connect(self._changed)

    @property
    def tv(self) -> QScreen | None:
        """The monitor that the players' window fills."""
        return named(self._tv) if self._tv and self._players.isVisible() else None

    @property
    def _wanted(self) -> bool:
        return self._waiting or self._players.isVisible()

    def show_master(self) -> None:
        """Anywhere but on the players' monitor, even if the desktop counts that as the main one."""
        places = self._places()
        self._move_master(places[0] if places else QGuiApplication.primaryScreen())
        self._master.windowHandle().screenChanged.connect(self._changed)

    def _move_master(self, screen: QScreen) -> None:
        self._home = screen.name()
        self._mover.move_to(screen)

    def _master_arrived(self) -> None:
        self._set_exposed(False)
        self._changed()

    def open_players(self) -> None:
        """Full screen on a monitor that is not the master's."""
        self._players.hide()
        self._waiting = True
        if self._mover.busy:
            return
        masters = self._master.screen()
        others = sorted(
            apart_from(masters), key=lambda one: (one.name() != self.choice, one.name() in self._bystanders)
        )
        self._tv, self._home, self._bystanders = "", masters.name(), set()
        if others and self.choice != AS_A_WINDOW:
            self._tv, self._vouched_for = others[0].name(), {}
            self._bystanders = {screen.name() for screen in others[1:]}
            self.choice = self.choice or self._tv
            self._show(others[0])
        elif self.choice == AS_A_WINDOW:
            self._show(None)
        else:
            # This one screen may turn out to be the TV.
            self._home = ""
            self._set_exposed(True)

    def _show(self, tv: QScreen | None) -> None:
        players, masters = self._players, self._master.screen()
        self._waiting = False
        self.about_to_open.emit()
        players.setWindowState(Qt.WindowState.WindowNoState)
        # On the TV, a stray click must not take the master's keys. A plain window has to accept the
        # focus, or neither the taskbar nor Alt+Tab could fetch it from behind the master's.
        players.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus, tv is not None)
        if tv:
            for window in open_windows():
                if window is not self._master and window.geometry().intersects(tv.geometry()):
                    centre_on(window, masters)
            fill(players, tv)
            players.viewport().setCursor(Qt.CursorShape.BlankCursor)
        else:
            room = masters.availableGeometry()
            place = QRect(
                QPoint(), QSize(16, 9).scaled(room.size() * 0.4, Qt.AspectRatioMode.KeepAspectRatio)
            )
            place.moveBottomRight(room.bottomRight() - QPoint(16, 48))
            players.setWindowFlag(Qt.WindowType.FramelessWindowHint, False)
            players.setScreen(masters)
            players.setGeometry(place)
            players.viewport().unsetCursor()
        players.setVisible(True)

    def _keep_the_keyboard(self, focused: QWindow | None) -> None:
        # Wayland ignores a window's wish not to have the focus.
        if self.tv and focused is self._players.windowHandle():
            self._master.activateWindow()

    def close_players(self) -> None:
        self._waiting = False
        self._players.hide()

    def use_a_window(self) -> None:
        self.do_without()
        self._tv = ""
        self._show(None)

    def do_without(self) -> None:
        """A TV that was in use is still awaited."""
        self._waiting, self._vouched_for = bool(self._tv), _layout()
        self._set_exposed(False)

    def would_swap(self, choice: str) -> bool:
        """Whether that choice sends the master to a monitor that players may be watching."""
        return self.tv is not None and self._master.screen().name() == choice

    def choose(self, choice: str) -> None:
        """Choosing the master's own monitor sends the master to another."""
        self.choice = choice
        others = apart_from(self._master.screen())
        if self._master.screen().name() == choice and others:
            self._players.hide()
            self._tv, self._waiting = choice, True
            self._move_master(others[0])
        else:
            self.open_players()

    def _places(self) -> tuple[QScreen, QScreen] | None:
        """A monitor for the master and another for the players."""
        primary = QGuiApplication.primaryScreen()
        homes = sorted(QGuiApplication.screens(), key=lambda one: (one.name() != self._home, one != primary))
        if tv := named(self._tv or self.choice):
            return next(((home, tv) for home in homes if home in apart_from(tv)), None)
        newcomers = (one for one in apart_from(homes[0]) if one.name() not in self._bystanders)
        return next(((homes[0], one) for one in newcomers), None)

    def _set_exposed(self, exposed: bool) -> None:
        if exposed != self._exposed:
            self._exposed = exposed
            self.exposed.emit(exposed)

    def _added(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._changed)
        if screen.name() == self.choice:
            self._arrived = True
            if self._players.isVisible() and self._tv != self.choice:
                # It made do with a window, or with another monitor.
                self._withdraw()
            self._tv = self.choice
        self._changed()

    def _withdraw(self) -> None:
        self._players.hide()
        self._waiting = True

    def _changed(self) -> None:
        """Secrets are put away at once; the rest waits until the desktop has settled."""
        self._settled.start()
        if not self._wanted or self.choice == AS_A_WINDOW or _layout() == self._vouched_for:
            return
        # With its own monitor gone, the desktop would move the master's window to the TV.
        homeless = bool(self._home) and named(self._home) is None
        if homeless or not QGuiApplication.screens() or self._places() is None:
            self._withdraw()
            self._set_exposed(True)

    def _sort_out(self) -> None:
        if self._mover.busy or not (self._wanted or self._arrived):
            return
        if self.choice == AS_A_WINDOW:
            if self._waiting:
                self.open_players()
        elif places := self._places():
            home, tv = places
            if self._exposed or self._master.screen() not in apart_from(tv):
                self._move_master(home)
                return
            self._arrived, self._home = False, self._master.screen().name()
            # The desktop may also have moved the players' window, though its own monitor stayed.
            if self._waiting or (self._wanted and self._players.geometry() != tv.geometry()):
                self.open_players()
