"""Shelves of priced cards on the felt. A click buys one, and undo gives the money back."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from vtt.features.rewards.counter import Counter, Shelf, Tile
from vtt.platform.i18n import joined
from vtt.qt.art.cache import pixels, rendered, smooth_painter, stamp
from vtt.qt.art.shapes import paint_rounded
from vtt.qt.art.style import text_size
from vtt.qt.art.theme import theme
from vtt.qt.art.unhurried import unhurried
from vtt.qt.context.context import Context
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.pages.rewards import painting
from vtt.qt.widgets.basics import column, discard, heading, holder, label, row, yielding
from vtt.qt.widgets.felt import Felt
from vtt.qt.widgets.line_edit import ENTER

# The narrowest card, in heights of the text.
_NARROWEST, _GAP = 9, 8


class TileButton(QAbstractButton):
    def __init__(self, context: Context, parent: QWidget) -> None:
        super().__init__(parent)
        self._pictures, self._small = context.pictures, False
        self.tile: Tile | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(lambda: self.tile and context.press(self, self.tile.does))

    def offer(self, tile: Tile, *, small: bool) -> None:
        tag, self.tile, self._small = tile.tag, tile, small
        self.setAccessibleName(tag.front.name)
        self.setAccessibleDescription(joined(tag.stamp, tag.effect, tag.terms, tag.price, by=". "))
        self.setToolTip(plain_tooltip(tile.hint))
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its second click would buy another, or sell whatever has moved into this place."""
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def paintEvent(self, _event: QPaintEvent) -> None:
        if self.tile is None:
            return
        tag, box, small = self.tile.tag, QRectF(self.rect()), self._small

        def paint(canvas: QPainter) -> None:
            painting.paint_plaque(canvas, tag) if small else painting.paint_card(canvas, tag, self._pictures)

        with smooth_painter(self) as painter, unhurried(self):
            units = painting.PLAQUE if small else painting.CARD
            stamp(painter, box, rendered((tag, small), pixels(painter, box.size()), units, paint))
            if self.underMouse() or self.hasFocus():
                paint_rounded(painter, box.adjusted(1.5, 1.5, -1.5, -1.5), 8, edge=theme().text, width=2.5)


class _Tiles(QWidget):
    """In as many columns as fit. Its buttons are used again, so the focus stays where it was."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._small = context, False
        self.buttons: list[TileButton] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def offer(self, shelf: Shelf) -> None:
        self._small = shelf.small
        while len(self.buttons) > len(shelf.tiles):
            discard(self.buttons.pop())
        self.buttons += (TileButton(self._context, self) for _new in shelf.tiles[len(self.buttons) :])
        for control, tile in zip(self.buttons, shelf.tiles, strict=True):
            control.offer(tile, small=shelf.small)
            control.show()
        self._arrange()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        units, room = painting.PLAQUE if self._small else painting.CARD, self.width() + _GAP
        columns = max(1, room // (text_size() * _NARROWEST + _GAP))
        width = max(text_size() * _NARROWEST, room // columns - _GAP)
        size = QSize(width, round(width * units.height() / units.width()))
        for place, control in enumerate(self.buttons):
            line, within = divmod(place, columns)
            control.setGeometry(
                QRect(within * (width + _GAP), line * (size.height() + _GAP), *size.toTuple())
            )
        self.setFixedHeight(-(-len(self.buttons) // columns) * (size.height() + _GAP))


class _Shelf(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._title, self._note, self.tiles = heading(), yielding(label(tone="muted")), _Tiles(context)
        self.setLayout(column(row(self._title, (self._note, 1), spacing=12), self.tiles, spacing=3))

    def offer(self, shelf: Shelf) -> None:
        self._title.setText(shelf.title)
        self._note.setText(shelf.note)
        self.tiles.offer(shelf)


class Stall(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._shelves: list[_Shelf] = []
        self._purse, self._note = heading("", 1.15), yielding(label(tone="muted"))
        self._note.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._column = column(None, spacing=2)
        self._felt = Felt(holder(self._column))
        self.setLayout(column(row(self._purse, (self._note, 1), spacing=12), (self._felt, 1), spacing=3))

    def offer(self, counter: Counter) -> None:
        self._purse.setText(counter.purse)
        self._note.setText(counter.note)
        for place in range(len(self._shelves), len(counter.shelves)):
            self._shelves.append(_Shelf(self._context))
            self._column.insertWidget(place, self._shelves[-1])
        for place, shelf in enumerate(self._shelves):
            if wanted := counter.shelves[place : place + 1]:
                shelf.offer(*wanted)
            shelf.setVisible(bool(wanted))

    def rewind(self) -> None:
        self._felt.area.verticalScrollBar().setValue(0)
