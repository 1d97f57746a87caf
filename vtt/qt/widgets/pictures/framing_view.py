"""A picture that is moved and zoomed behind a card's window."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainterPath,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from vtt.packs.pictures.framing import WINDOW_ASPECT, Frame
from vtt.platform.i18n import _
from vtt.qt.art.cache import smooth_painter
from vtt.qt.art.lettering import body_font, write
from vtt.qt.art.theme import faded, theme
from vtt.qt.widgets.keys import ARROWS, ZOOM_KEYS

_ZOOM_STEP, _KEY_STEP = 1.15, 12


class FramingView(QWidget):
    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.picture, self.frame = QImage(), Frame()
        self._grip = QPointF()
        self.setMinimumSize(440, 392)
        self.setAccessibleName(_("Framing"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.BusyCursor)

    def show_picture(self, picture: QImage, frame: Frame | None) -> None:
        self.picture = picture
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.frame = frame or Frame.first(picture.width(), picture.height())
        self.update()

    def part(self) -> QRectF:
        """What is in the window, in the picture's pixels."""
        return QRectF(*self.frame.box(self.picture.width(), self.picture.height()))

    def zoom_to(self, zoom: float, about: QPointF | None = None) -> None:
        """What is under the point `about` stays there."""
        if not self.picture.isNull():
            zoom = Frame(zoom).within(1, 1).zoom
            offset = QPointF() if about is None else about - self._opening().center()
            self._shift(offset * (self.frame.zoom / zoom - 1), zoom)

    def _opening(self) -> QRectF:
        room = QSizeF(self.size()) * 0.86
        box = QRectF(QPointF(), QSizeF(WINDOW_ASPECT, 1).scaled(room, Qt.AspectRatioMode.KeepAspectRatio))
        box.moveCenter(QRectF(self.rect()).center())
        return box

    def _shift(self, by: QPointF, zoom: float = 0) -> None:
        if self.picture.isNull():
            return
        width, height, old = self.picture.width(), self.picture.height(), self.frame
        by = by * (self.part().width() / self._opening().width())
        self.frame = Frame(zoom or old.zoom, old.x - by.x() / width, old.y - by.y() / height).within(
            width, height
        )
        if self.frame != old:
            self.update()
            self.moved.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._shift(event.position() - self._grip)
        self._grip = event.position()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_to(self.frame.zoom * _ZOOM_STEP ** (event.angleDelta().y() / 120), event.position())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            self._shift(ARROWS[event.key()] * _KEY_STEP)
        elif event.key() in ZOOM_KEYS:
            self.zoom_to(self.frame.zoom * _ZOOM_STEP ** ZOOM_KEYS[event.key()])
        else:
            event.ignore()

    def paintEvent(self, _event: QPaintEvent) -> None:
        colours, opening = theme(), self._opening()
        with smooth_painter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.field))
            if self.picture.isNull():
                write(painter, opening, _("Reading the picture…"), body_font(18, italic=True), colours.muted)
            else:
                part = self.part()
                scale = opening.width() / part.width()
                whole = QRectF(
                    opening.topLeft() - part.topLeft() * scale, QSizeF(self.picture.size()) * scale
                )
                painter.drawImage(whole, self.picture)
            outside = QPainterPath()
            outside.addRect(QRectF(self.rect()))
            outside.addRect(opening)
            painter.fillPath(outside, faded(colours.field, 0.7))
            painter.setPen(QPen(QColor(colours.bright if self.hasFocus() else colours.accent), 2))
            painter.drawRect(opening)
