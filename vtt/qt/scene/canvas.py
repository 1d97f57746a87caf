"""The master's view of the table. It turns clicks and drags into signals and decides nothing itself."""

import math
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication

from vtt.display import POT, Spot
from vtt.platform.i18n import _
from vtt.qt.art.cards import DeckBack
from vtt.qt.art.shapes import centred
from vtt.qt.scene.card_items import CardItem
from vtt.qt.scene.dice_items import DieItem
from vtt.qt.scene.held_cards import HeldItem
from vtt.qt.scene.master_scene import MasterScene
from vtt.qt.scene.motion import GLIDE
from vtt.qt.scene.piles import ChipItem
from vtt.qt.scene.scene_view import SceneView
from vtt.qt.scene.sprite import DRAGGED, Sprite

LIBRARY_CARD = "application/x-gettone-card"

_ZOOMS = (1, 1.25, 1.6, 2, 2.5)


class TableCanvas(SceneView):
    clicked = Signal(object, QPoint)
    double_clicked = Signal(object)
    menu_requested = Signal(object, QPoint)
    dragged = Signal(object, object)
    card_dropped = Signal(str, object)

    def __init__(self, table: MasterScene) -> None:
        super().__init__(table)
        self.table = table
        # Whether a drag would be welcome on a spot; the rules answer.
        self.welcomes: Callable[[Spot, Spot], bool] = lambda _source, _target: False
        self._pressed: tuple[Spot, QPointF] | None = None
        self._pressed_in_view = QPointF()
        self._ghost: Sprite | None = None
        self._zoom, self._wheel = 0, 0.0
        self.setAcceptDrops(True)
        self.setMouseTracking(True)
        self.setAccessibleName(_("Table"))
        self.setMinimumSize(480, 240)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.table.resize(QSizeF(self.viewport().size()))
        super().resizeEvent(event)

    def _on_table(self, point: QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(point)

    def on_screen(self, point: QPointF) -> QPoint:
        """Where a point of the table is, however it is zoomed and panned."""
        return self.viewport().mapToGlobal(self.mapFromScene(point))

    def zoom(self, steps: int, around: QPointF | None = None) -> None:
        """In a few fixed sizes, each of which is painted sharp and cached. 0 steps shows the whole table."""
        around = around or QRectF(self.viewport().rect()).center()
        held = self._on_table(around)
        self._zoom = max(0, min(len(_ZOOMS) - 1, self._zoom + steps)) if steps else 0
        self.setTransform(QTransform.fromScale(_ZOOMS[self._zoom], _ZOOMS[self._zoom]))
        self._pan(held, around)

    def _pan(self, held: QPointF, to: QPointF) -> None:
        """Brings a point of the table under a point of the view."""
        self.table.budget.ration()
        offset = (held * _ZOOMS[self._zoom] - to).toPoint()
        self.horizontalScrollBar().setValue(offset.x())
        self.verticalScrollBar().setValue(offset.y())

    def bring_into_view(self, key: str) -> None:
        if sprite := self.table.sprite_of(key):
            self.ensureVisible(sprite.home, 10, 10)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # A touchpad sends a notch in many small parts.
        notches, self._wheel = math.modf(self._wheel + event.angleDelta().y() / 120)[::-1]
        if notches:
            self.zoom(int(notches), event.position())

    def spot_at(self, point: QPointF) -> Spot:
        table = self.table
        if (held := table.held.at(point)) is not None:
            return Spot("held", number=held)
        for index, card in reversed(list(enumerate(table.hand.values()))):
            if card.home.contains(point):
                return Spot("hand", number=index)
        for key, seat in table.seats.items():
            if seat.seat.tokens and seat.purse.contains(point - seat.home.topLeft()):
                return Spot("purse", key, 1)
            if seat.home.contains(point):
                return Spot("piece" if seat.seat.ally else "seat", key)
        for key, piece in table.pieces.items():
            if piece.isVisible() and piece.home.contains(point):
                return Spot("piece", key)
        if table.pot.isVisible() and table.pot.home.contains(point):
            return Spot("pot", POT, table.pot.value_at(point - table.pot.home.topLeft()))
        if any(one.isVisible() and one.home.contains(point) for one in (table.deck, table.die)):
            return Spot("deck")
        return Spot("discards" if table.discards.home.contains(point) else "felt")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.cancel_drag()
        self.table.motion.finish()
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed = (self.spot_at(self._on_table(event.position())), self._on_table(event.position()))
            self._pressed_in_view = event.position()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        spot = self.spot_at(self._on_table(event.position()))
        if spot.kind in ("piece", "seat") and event.button() == Qt.MouseButton.LeftButton:
            self.double_clicked.emit(spot)
        elif spot.kind != "held":
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._on_table(event.position())
        if self._pressed is None:
            self.table.held.grow(self.table.held.at(point))
            grabs = self.spot_at(point).kind in ("deck", "hand", "held", "pot", "purse")
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if grabs else Qt.CursorShape.ArrowCursor)
            return
        source, origin = self._pressed
        if source.kind == "felt":
            self._pan(origin, event.position())
            return
        if self._ghost is None and (point - origin).manhattanLength() >= QApplication.startDragDistance():
            self._ghost = self._lift(source)
        if self._ghost:
            self._ghost.move(centred(self._ghost.place.size(), point))
            target = self.spot_at(point)
            self._invite(target.key if self.welcomes(source, target) else "")

    def leaveEvent(self, event: QEvent) -> None:
        self.table.held.grow(None)
        super().leaveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None or event.button() != Qt.MouseButton.LeftButton:
            return
        source, point = self._pressed[0], self._on_table(event.position())
        if self._ghost is None:
            self._pressed = None
            travel = (event.position() - self._pressed_in_view).manhattanLength()
            panned = source.kind == "felt" and travel >= QApplication.startDragDistance()
            if self.spot_at(point).kind == source.kind and not panned:
                self.clicked.emit(source, event.globalPosition().toPoint())
        elif self.viewport().rect().contains(event.position().toPoint()):
            self.table.dropped_at = self._ghost.place if source.kind == "deck" else None
            self._end_drag().leave()
            self.dragged.emit(source, self.spot_at(point))
            self.table.dropped_at = None
        else:
            self.cancel_drag()

    def _lift(self, source: Spot) -> Sprite | None:
        """Only a likeness is dragged: nothing leaves the deck or the pot until the rules say so."""
        table = self.table
        ghost: Sprite
        if source.kind == "deck" and table.die.isVisible():
            ghost, place = DieItem(table.pictures), table.die.home
        elif source.kind == "deck":
            ghost, place = CardItem(DeckBack(), table.pictures), table.deck.home
        elif source.kind == "hand" and source.number < len(table.hand):
            card = list(table.hand.values())[source.number]
            ghost, place = CardItem(card.face, table.pictures), card.home
        elif source.kind == "held" and source.number < len(table.held.items):
            table.held.grow(None)
            held = table.held.item(source.number)
            ghost, place = HeldItem(held.card), held.slot
            # The target has to show through.
            ghost.setOpacity(0.85)
        elif source.kind in ("pot", "purse") and source.number:
            ghost, place = ChipItem(source.number), table.chip_place(source.key)
        else:
            return None
        ghost.put(place)
        return table.add(ghost, DRAGGED)

    def _invite(self, key: str) -> None:
        table = self.table
        for items in (table.pieces, table.seats, {POT: table.pot}):
            for item_key, item in items.items():
                if item.inviting != (item_key == key):
                    item.inviting = item_key == key
                    item.refresh()

    def _end_drag(self) -> Sprite:
        ghost, self._ghost, self._pressed = self._ghost, None, None
        assert ghost
        self._invite("")
        return ghost

    def cancel_drag(self) -> None:
        if self._ghost:
            ghost = self._end_drag()
            self.table.motion.finish()
            ghost.glide(self.table.motion, ghost.home)
            self.table.motion.play(lambda _progress: None, GLIDE, done=ghost.leave)
        self._pressed = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancel_drag()
        self.table.motion.finish()
        event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.cancel_drag()
        super().focusOutEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_requested.emit(self.spot_at(self._on_table(QPointF(event.pos()))), event.globalPos())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(LIBRARY_CARD))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        # The base class would pass this to a scene that never saw the drag enter, and warn.
        event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        card_id = bytes(event.mimeData().data(LIBRARY_CARD).data()).decode()
        self.setFocus()
        self.card_dropped.emit(card_id, self.spot_at(self._on_table(event.position())))
