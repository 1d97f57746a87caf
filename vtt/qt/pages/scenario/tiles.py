"""Scenes, cards and heroes as tiles: a click looks at one, and its little screen shows it to the players."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QMimeData, QModelIndex, QObject, QPoint, QPointF, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QDragEnterEvent,
    QDragMoveEvent,
    QDropEvent,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractItemView, QListView, QStyledItemDelegate, QStyleOptionViewItem

from vtt.campaign.views.scenario import Tile
from vtt.platform.i18n import _, joined
from vtt.qt.art.cache import SMOOTH, Pictures, pixels, stamp
from vtt.qt.art.cards import ASPECT, face_pixmap
from vtt.qt.art.lettering import LEFT, body_font, text_height, write
from vtt.qt.art.shapes import paint_rounded
from vtt.qt.art.style import text_size
from vtt.qt.art.surfaces import portrait_pixmap
from vtt.qt.art.theme import faded, theme
from vtt.qt.models.library import dragged_card
from vtt.qt.models.rows import Index, KeyedRows, Role, plain_tooltip
from vtt.qt.scene.canvas import LIBRARY_CARD

# The name gives up its face at the first size, and is cut only at the second.
_SMALL, _SMALLEST = 0.8, 0.75
_SWITCH = 26


class _Tiles(KeyedRows[Tile]):
    def __init__(self, parent: QObject, *, draggable: bool) -> None:
        super().__init__(parent)
        self._draggable = draggable

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        tile = self.rows[index.row()]
        mark = {"on_air": _("On the TV"), "played": _("Already shown")}.get(tile.mark, "")
        match role:
            case Role.DisplayRole:
                return tile.front.name
            case Role.ToolTipRole | Role.AccessibleTextRole:
                words = joined(tile.front.name, tile.kind, tile.status, mark)
                return plain_tooltip(words) if role == Role.ToolTipRole else words
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags | Qt.ItemFlag.ItemIsDragEnabled if self._draggable and index.isValid() else flags

    def mimeTypes(self) -> list[str]:
        return [LIBRARY_CARD]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(LIBRARY_CARD, self.rows[indexes[0].row()].key.encode())
        return data


def _paint_switch(painter: QPainter, box: QRectF, tile: Tile, *, lit: bool) -> None:
    """A small screen: full while its tile is on the TV, and ticked once it has been."""
    colours = theme()
    colour = QColor(colours.bright if lit or tile.mark == "on_air" else colours.muted)
    screen = QRectF(0, 0, 18, 12)
    screen.moveCenter(box.center() - QPointF(0, 1.5))
    paint_rounded(painter, screen, 2, colour if tile.mark == "on_air" else None, colour, 1.4)
    foot = QPointF(screen.center().x(), screen.bottom() + 3)
    painter.drawLine(foot - QPointF(4, 0), foot + QPointF(4, 0))
    if tile.mark == "played":
        painter.drawPolyline([screen.center() + QPointF(*one) for one in ((-4, 0), (-1, 3), (4, -3))])


class _Painter(QStyledItemDelegate):
    def __init__(self, view: "TileList", pictures: Pictures) -> None:
        super().__init__(view)
        self._view, self._pictures = view, pictures

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return self._view.gridSize()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours = self._view, theme()
        tile, box = view.tiles.rows[index.row()], QRectF(option.rect).adjusted(1.5, 1.5, -1.5, -1.5)
        chosen, invited = tile.key == view.chosen, tile.key == view.invited
        painter.save()
        painter.setRenderHints(SMOOTH)
        fill = faded(colours.accent, 0.45) if invited else colours.band if chosen else colours.panel
        paint_rounded(painter, box, 5, fill, colours.bright if chosen or invited else colours.line)
        words, switch = box.adjusted(7, 0, -4, 0), view.switch_in(option.rect)
        tall = box.height() > view.line_height
        text, status = tile.front.name, tile.status or (tile.kind if tall else "")
        if tile.kind and status and not tall:
            # A card's name may need both lines.
            text, status = f"{text} {status}", ""
        small = body_font(text_size() * _SMALL)
        room = (
            (words.right() if tall else switch.left()) - words.left() - box.height() * (ASPECT if tall else 1)
        )
        # The name comes before the face.
        if room >= max(map(QFontMetricsF(small).horizontalAdvance, (status, *text.split()))) and (
            text_height(text, small, room) <= box.height()
        ):
            words.setLeft(self._paint_face(painter, box, tile, whole=tall) + 7)
        _paint_switch(painter, QRectF(switch), tile, lit=tile.key == view.armed)
        beside = QRectF(words.topLeft(), QPointF(switch.left(), words.bottom()))
        name = words if tall else beside
        if status:
            under = beside.adjusted(0, beside.height() - text_size() * (1.7 if tall else 1.25), 0, -1)
            tone = colours.bright if tile.status and tile.kind else colours.muted
            write(painter, under, status, body_font(text_size() * 0.88, italic=True), tone, LEFT)
            name = name.adjusted(0, 0, 0, 2 - under.height())
        write(
            painter,
            name,
            text,
            body_font(text_size()),
            colours.text,
            LEFT,
            wrap=True,
            smallest=_SMALLEST,
        )
        painter.restore()

    def _paint_face(self, painter: QPainter, box: QRectF, tile: Tile, *, whole: bool) -> float:
        """The `whole` card, or only its portrait. Returns where it ends."""
        height = box.height() - 6
        face = QRectF(box.left() + 4, box.top() + 3, round(height * ASPECT) if whole else height, height)
        size, front = pixels(painter, face.size()), tile.front
        if not self._pictures.is_warm(front.picture, self._view.viewport().update):
            return face.right()
        stamp(
            painter,
            face,
            face_pixmap(front, self._pictures, size)
            if whole
            else portrait_pixmap(front, self._pictures, size.width()),
        )
        return face.right()


class TileList(QListView):
    """Each signal has the tile's key."""

    looked_at = Signal(str)
    shown = Signal(str)
    menu_requested = Signal(str, QPoint)
    # With the id of a card that was dropped on it, too.
    received = Signal(str, str)

    def __init__(
        self, name: str, pictures: Pictures, *, lines: float, most_columns: int, cards: bool
    ) -> None:
        """Its tiles are `lines` of text high. Those that are `cards` can be dragged."""
        super().__init__()
        self.tiles = _Tiles(self, draggable=cards)
        self.line_height, self._most_columns = round(text_size() * lines), most_columns
        self.fewest_columns = 1
        # The one that is looked at, the one under a drag, and the one whose switch is under the pointer.
        self.chosen: str | None = None
        self.invited: str | None = None
        self.armed: str | None = None
        self._pressed = QModelIndex()
        self._pressed_switch: str | None = None
        self.setModel(self.tiles)
        self.setItemDelegate(_Painter(self, pictures))
        self.setAccessibleName(name)
        self.setStyleSheet("QListView { background: transparent; border: none; }")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragOnly)
        self.setMouseTracking(True)
        # The table's keys move among the tiles.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def show_tiles(self, tiles: Sequence[Tile], chosen: str) -> None:
        if list(tiles) != self.tiles.rows:
            self.tiles.show_rows(tiles)
            self._lay_out()
        if chosen != self.chosen:
            self.chosen = chosen
            self._follow()
        self.viewport().update()

    def _follow(self) -> None:
        if self.chosen is not None and (index := self.tiles.index_of(self.chosen)).isValid():
            self.scrollTo(index)

    def _lay_out(self) -> None:
        columns = max(self.fewest_columns, min(len(self.tiles.rows), self._most_columns))
        # Qt wraps as if the scroll bar were always there.
        room = self.width() - self.verticalScrollBar().sizeHint().width() - 1
        # One row of cards fills the room of two.
        tall = self._most_columns > 1 and len(self.tiles.rows) <= columns
        self.setGridSize(QSize(room // columns, self.height() if tall else self.line_height))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()
        super().resizeEvent(event)
        self._follow()

    def switch_in(self, tile: QRect) -> QRect:
        height = tile.height() if tile.height() <= self.line_height else _SWITCH
        return QRect(tile.right() - _SWITCH, tile.bottom() - height + 1, _SWITCH, height)

    def _key_at(self, point: QPoint) -> str | None:
        return self.tiles.rows[index.row()].key if (index := self.indexAt(point)).isValid() else None

    def _switch_at(self, point: QPoint) -> str | None:
        return (
            self._key_at(point)
            if self.switch_in(self.visualRect(self.indexAt(point))).contains(point)
            else None
        )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (armed := self._switch_at(event.position().toPoint())) != self.armed:
            self.armed = armed
            self.viewport().update()
        super().mouseMoveEvent(event)

    def leaveEvent(self, _event: object) -> None:
        self.armed = None
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        clicked = event.button() == Qt.MouseButton.LeftButton and self.indexAt(point) == self._pressed
        super().mouseReleaseEvent(event)
        if clicked and (key := self._key_at(point)) is not None:
            (self.shown if self._switch_at(point) == key == self._pressed_switch else self.looked_at).emit(
                key
            )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self._pressed, self._pressed_switch = self.indexAt(point), self._switch_at(point)
        super().mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (key := self._key_at(event.pos())) is not None:
            self.menu_requested.emit(key, event.globalPos())

    def _invite(self, key: str | None) -> None:
        self.invited = key
        self.viewport().update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(dragged_card(event.mimeData()) is not None)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._invite(self._key_at(event.position().toPoint()))
        event.setAccepted(self.invited is not None)

    def dragLeaveEvent(self, _event: object) -> None:
        self._invite(None)

    def dropEvent(self, event: QDropEvent) -> None:
        key, card = self._key_at(event.position().toPoint()), dragged_card(event.mimeData())
        self._invite(None)
        if key is not None and card is not None:
            event.acceptProposedAction()
            self.received.emit(key, card)
