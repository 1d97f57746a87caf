"""The players' window, and the master's live preview of it: two views of the players' own scene."""

from PySide6.QtCore import QSizeF, Qt, Signal
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent, QWheelEvent

from vtt.platform.i18n import _
from vtt.qt.scene.scene_view import SceneView
from vtt.qt.tv.scene import PlayerScene


class PlayerView(SceneView):
    def __init__(self, scene: PlayerScene) -> None:
        super().__init__(scene)
        self.stage = scene
        self._degrees = 0
        self.setInteractive(False)
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(_("Players’ screen"))
        scene.sceneRectChanged.connect(self._fit)

    def _room(self) -> QSizeF:
        size = QSizeF(self.viewport().size())
        return size.transposed() if self._degrees % 180 else size

    def _scale(self) -> float:
        room, picture = self._room(), self.stage.sceneRect()
        return min(room.width() / picture.width(), room.height() / picture.height())

    def sharpness(self) -> float:
        """The screen's pixels to one of the scene's units. A closed window counts as a usual TV."""
        return self._scale() * self.devicePixelRatioF() if self.isVisible() else 1

    def _fit(self) -> None:
        self.resetTransform()
        self.rotate(self._degrees)
        self.scale(self._scale(), self._scale())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class PlayerWindow(PlayerView):
    """It takes no input, parents nothing and has a neutral title. Its shape decides the scene's."""

    shown = Signal(bool)

    def __init__(self, scene: PlayerScene) -> None:
        super().__init__(scene)
        self.setWindowTitle(_("Gettone · Players"))
        # The master's keys must keep working when this window opens.
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)

    def set_rotation(self, degrees: int) -> None:
        """For a screen that lies flat on the table."""
        self._degrees = degrees
        if self.isVisible():
            self.stage.set_shape(self._room())
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.stage.set_shape(self._room())
        super().resizeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.shown.emit(True)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.shown.emit(self.isVisible())
