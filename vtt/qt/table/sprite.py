"""The base of everything that lies on a table."""

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from vtt.qt.art.lettering import CENTRE, write
from vtt.qt.table.motion import GLIDE, Motion, between

# Stacking order
RESTING, IN_HAND, FLYING, DRAGGED = range(4)


class Sprite(QGraphicsItem):
    """Has a box rather than a scale, so that it is painted sharp at its real size."""

    # How far shadows and labels may reach outside the box, in box heights.
    OVERHANG = 0.15

    def __init__(self) -> None:
        super().__init__()
        self._size = QSizeF(1, 1)
        # Where it is or is going to be.
        self.home = QRectF()

    @property
    def box(self) -> QRectF:
        return QRectF(0, 0, self._size.width(), self._size.height())

    @property
    def place(self) -> QRectF:
        return QRectF(self.pos(), self._size)

    def boundingRect(self) -> QRectF:
        reach = self._size.height() * self.OVERHANG + 2
        return self.box.marginsAdded(QMarginsF(reach, reach, reach, reach))

    def shape(self) -> QPainterPath:
        outline = QPainterPath()
        outline.addRect(self.box)
        return outline

    def move(self, place: QRectF) -> None:
        if place.size() != self._size:
            self.prepareGeometryChange()
            self._size = place.size().expandedTo(QSizeF(1, 1))
        self.setPos(place.topLeft())

    def put(self, place: QRectF) -> None:
        self.home = place
        self.move(place)

    def glide(self, motion: Motion, place: QRectF, duration: float = GLIDE, delay: float = 0) -> None:
        start, self.home = self.place, place
        if start != place:
            motion.play(lambda progress: self.move(between(start, place, progress)), duration, delay)

    def leave(self) -> None:
        if self.scene():
            self.scene().removeItem(self)

    def paint(
        self, painter: QPainter, _option: QStyleOptionGraphicsItem, _widget: QWidget | None = None
    ) -> None:
        self.draw(painter)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError


class Caption(Sprite):
    """Plain text in a box; never HTML."""

    def __init__(self, align: Qt.AlignmentFlag = CENTRE, *, wrap: bool = False) -> None:
        super().__init__()
        self.text = ""
        self._font, self._colour = QFont(), QColor()
        self._align, self._wrap = align, wrap

    def say(self, text: str, place: QRectF, font: QFont, colour: str) -> None:
        self.text, self._font, self._colour = text, font, QColor(colour)
        self.put(place)
        self.update()

    def draw(self, painter: QPainter) -> None:
        if self.text:
            drop = self._font.pixelSize() / 24
            for offset, colour in ((drop, QColor(0, 0, 0, 170)), (0, self._colour)):
                box = self.box.translated(offset, offset)
                write(painter, box, self.text, self._font, colour, self._align, wrap=self._wrap)
