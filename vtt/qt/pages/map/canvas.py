"""The master's view of a map. The deck and the die work as on the table, and all else goes to the tool."""

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QHelpEvent,
    QHideEvent,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from vtt.campaign.views import maps
from vtt.display import Spot
from vtt.engine.actions import Outcome, later
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.maps.geometry import point_of
from vtt.qt.models.library import dragged_card
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.pages.map.moving import Pan
from vtt.qt.pages.map.scene import MapScene
from vtt.qt.pages.map.strip import ToolStrip
from vtt.qt.pages.map.tools import Bench, Tool
from vtt.qt.scene.canvas import TableCanvas
from vtt.qt.widgets.choosers import accept_copy, dropped_files

_NOTCH, _STEP = 120, 1.25
_LEFT, _MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton


def is_welcome(data: QMimeData) -> bool:
    return dragged_card(data) is not None or bool(dropped_files(data))


class MapCanvas(TableCanvas):
    files_dropped = Signal(object)
    resized = Signal()

    def __init__(self, context: Context, scene: MapScene) -> None:
        super().__init__(scene)
        self._context, self.map, self._lens = context, scene, scene.lens
        self.setAccessibleName(_("Map"))
        bench = Bench(context, scene, self._do)
        self._panner = Pan(bench)
        self.strip = ToolStrip(self, bench)
        self.tool = self.strip.tool
        # The tool that a button is down for, that button, and where it went down.
        self._gesture: tuple[Tool, Qt.MouseButton, QPointF] | None = None
        self._dragged, self._pointer = False, QPoint()
        scene.underlay = lambda painter: self.tool.paint_under(painter)
        scene.overlay = lambda painter: self.tool.paint(painter)
        self.strip.changed.connect(self._change_tool)

    def _do(self, outcome: Outcome) -> bool:
        return self._context.do(outcome, self, self._pointer)

    def _change_tool(self) -> None:
        self.drop_gesture()
        self.tool.hover(None)
        self.tool, way = self.strip.tool, self.strip.way
        self.map.prepare(self.strip.family.prepares)
        self.map.hint(way.hint, under_ways=len(self.strip.family.ways) > 1)
        self.viewport().setCursor(self.tool.cursor)
        self.setFocus()

    def drop_gesture(self) -> None:
        for tool in (self.tool, self._panner):
            tool.cancel()
        self._gesture = None
        self.map.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.resized.emit()

    # What the table's own gestures need

    def spot_at(self, point: QPointF) -> Spot:
        if self.map.is_covered(point):
            return super().spot_at(point)
        item = self.map.chip_at(point)
        return (item and item.chip.spot) or Spot("felt")

    def _invite(self, key: str) -> None:
        super()._invite(key)
        for item in self.map.all_chips():
            item.inviting = item.chip.key == key
            item.refresh()

    def _pan(self, held: QPointF, to: QPointF) -> None:
        """The table under the deck stays where it is."""

    def zoom(self, steps: int, around: QPointF | None = None) -> None:
        if steps:
            self._lens.zoom(_STEP ** (2 * steps), around or self.map.sceneRect().center(), gliding=True)
        else:
            self._lens.fit()

    # The pointer

    def _is_on_map(self, point: QPointF) -> bool:
        return self.map.ground.sharp is not None and not self.map.is_covered(point)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, button = event.position(), event.button()
        if self._gesture:
            # A second button gives the gesture up.
            self.drop_gesture()
        elif button in (_LEFT, _MIDDLE) and self._is_on_map(point):
            self.map.motion.finish()
            self._lens.motion.finish()
            tool = self.tool if button == _LEFT else self._panner
            self._gesture, self._dragged = (tool, button, point), False
            tool.press(self._lens.on_map(point))
            self.map.update()
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Only a line of corners has a use for it. A door would open and close again.
        if self.tool.points or self.map.is_covered(event.position()):
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if self._gesture:
            tool, _button, start = self._gesture
            self._dragged |= (point - start).manhattanLength() >= QApplication.startDragDistance() / 2
            if self._dragged:
                tool.drag(self._lens.on_map(point))
                self.map.update()
        elif self._pressed or not self._is_on_map(point):
            self._hover(None)
            super().mouseMoveEvent(event)
        else:
            self._hover(self._lens.on_map(point))
            self.viewport().setCursor(self.tool.cursor_at(self._lens.on_map(point)))

    def _hover(self, at: QPointF | None) -> None:
        spot = self.map.spot_at(at) if at is not None else None
        lit, moved = spot.key if spot and spot.kind == "room" else "", at != self.tool.tip
        self.tool.hover(at)
        if (moved and self.tool.follows) or lit != self.map.lit_room:
            self.map.lit_room = lit
            self.map.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not self._gesture:
            super().mouseReleaseEvent(event)
        elif event.button() == self._gesture[1]:
            tool, self._gesture, self._pointer = self._gesture[0], None, event.globalPosition().toPoint()
            if event.button() == _LEFT:
                tool.release(self._lens.on_map(event.position()), dragged=self._dragged)
            self.map.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        turned, device = event.angleDelta(), event.deviceType()
        scrolls = event.phase() != Qt.ScrollPhase.NoScrollPhase or device == QInputDevice.DeviceType.TouchPad
        if self._gesture:
            return
        # Windows sends a pinch as the wheel with Ctrl.
        if (scrolls or turned.x()) and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._lens.pan(QPointF(event.pixelDelta() if not event.pixelDelta().isNull() else turned / 2))
        elif turned.y():
            self._lens.zoom(
                _STEP ** (turned.y() / _NOTCH), event.position(), gliding=abs(turned.y()) >= _NOTCH
            )

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture and not self._gesture:
                self._lens.zoom(1 + event.value(), event.position(), gliding=False)
            return True
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), plain_tooltip(self.map.tip_at(QPointF(event.pos()))), self)
            return True
        if event.type() == QEvent.Type.Leave and not self._gesture:
            self._hover(None)
        return super().viewportEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        point = QPointF(event.pos())
        if self.tool.points:
            self.drop_gesture()
        elif self._is_on_map(point):
            self.open_menu(point)
        else:
            super().contextMenuEvent(event)

    def open_menu(self, point: QPointF) -> None:
        if actor := self.spot_at(point).actor:
            self._context.select(actor)
        self._pointer = self.on_screen(point)
        self._do(later(maps.menu, self.map.spot_at(self._lens.on_map(point))))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.tool.points:
            self.drop_gesture()
        elif event.key() == Qt.Key.Key_Escape and not self._pressed:
            self.strip.take(0)
        super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._gesture:
            self.drop_gesture()
        super().focusOutEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        self.drop_gesture()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(is_welcome(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        accept_copy(event)
        self.setFocus()
        if (card := dragged_card(event.mimeData())) is None:
            self.files_dropped.emit(dropped_files(event.mimeData()))
            return
        point, self._pointer = event.position(), self.on_screen(event.position())
        onto = spot if (spot := self.spot_at(point)).actor else None
        self._do(later(maps.dropped, card, point_of(self._lens.on_map(point)), onto))
