"""The TV's picture, large on the master's screen, to point at and to zoom into."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from vtt.platform.i18n import _
from vtt.qt.tv.scene import PlayerScene
from vtt.qt.tv.window import PlayerView
from vtt.qt.widgets.basics import button, label, row
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.keys import ARROWS, ZOOM_KEYS

_NOTCH, _STRIDE = 120, 90


class PointingView(PlayerView):
    def __init__(self, scene: PlayerScene) -> None:
        super().__init__(scene)
        self._held, self._wheel = QPointF(), 0
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)

    def _on_tv(self, event: QMouseEvent | QWheelEvent) -> QPointF:
        return self.mapToScene(event.position().toPoint())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self._on_tv(event)
        self.mouseMoveEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before, self._held = self._held, self._on_tv(event)
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.stage.point_at(self._held)
        elif event.buttons():
            self.stage.pan(self._held - before)

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self.stage.point_at(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # A touchpad sends a notch in many small parts.
        self._wheel += event.angleDelta().y()
        if notches := int(self._wheel / _NOTCH):
            self._wheel -= notches * _NOTCH
            self.stage.zoom(notches, self._on_tv(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ZOOM_KEYS:
            self.stage.zoom(ZOOM_KEYS[event.key()])
        elif event.key() in ARROWS:
            self.stage.pan(ARROWS[event.key()] * -_STRIDE)
        else:
            event.ignore()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.stage.point_at(None)


class PointingDialog(Dialog):
    def __init__(self, parent: QWidget, scene: PlayerScene) -> None:
        super().__init__(parent, _("Point and zoom"))
        self.view = PointingView(scene)
        room = (parent.window().size() * 0.7).toSizeF()
        self.view.setMinimumSize(
            scene.sceneRect().size().scaled(room, Qt.AspectRatioMode.KeepAspectRatio).toSize()
        )
        how = _(
            "Hold the left button to point. The wheel zooms into a handout, and the right button drags it."
        )
        zooms = [button(_("Zoom out"), lambda: scene.zoom(-1)), button(_("Zoom in"), lambda: scene.zoom(1))]
        for one in zooms:
            one.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.ask((self.view, 1), row((label(how, "muted", wrap=True), 1), *zooms), verb=_("Close"))
        self.view.setFocus()
