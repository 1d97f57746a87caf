"""The players' window, and the master's live preview of it: two views of the players' own scene."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QGuiApplication, QHideEvent, QResizeEvent, QScreen, QShowEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsView

from vtt.i18n import _
from vtt.qt.art.cache import SMOOTH
from vtt.qt.player.scene import SCREEN, PlayerScene


class PlayerView(QGraphicsView):
    def __init__(self, scene: PlayerScene) -> None:
        super().__init__(scene)
        self.setRenderHints(SMOOTH)
        self.setInteractive(False)
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName(_("Players’ screen"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        size = self.viewport().size()
        scale = min(size.width() / SCREEN.width(), size.height() / SCREEN.height())
        self.resetTransform()
        self.scale(scale, scale)
        super().resizeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class PlayerWindow(PlayerView):
    """It takes no input, parents nothing and has a neutral title."""

    shown = Signal(bool)

    def __init__(self, scene: PlayerScene) -> None:
        super().__init__(scene)
        self.setWindowTitle(_("Gettone · Players"))
        # The master's keys must keep working when this window opens or is clicked.
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._monitor: QScreen | None = None
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenRemoved.connect(self._monitor_removed)

    def open_away_from(self, masters: QScreen) -> None:
        self._monitor = next((screen for screen in QGuiApplication.screens() if screen is not masters), None)
        if self._monitor:
            # setScreen alone opens it on the wrong monitor.
            self.setScreen(self._monitor)
            self.setGeometry(self._monitor.geometry())
            self.viewport().setCursor(Qt.CursorShape.BlankCursor)
            self.setWindowState(Qt.WindowState.WindowFullScreen)
        else:
            self.viewport().unsetCursor()
            self.setWindowState(Qt.WindowState.WindowNoState)
            self.resize(
                SCREEN.size().toSize().scaled(masters.availableSize() / 2, Qt.AspectRatioMode.KeepAspectRatio)
            )
        self.setVisible(True)

    def _monitor_removed(self, screen: QScreen) -> None:
        """Otherwise it would jump, full screen, on top of the master's window."""
        if screen is self._monitor:
            self._monitor = None
            self.hide()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.shown.emit(True)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.shown.emit(self.isVisible())
