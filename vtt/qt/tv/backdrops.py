"""What lies behind the players' screen, or hides it: felt, scenery, a handout, the curtain."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen, QRadialGradient

from vtt.qt.art.cache import Pictures, pixels, rendered, stamp
from vtt.qt.art.drawings import drawing
from vtt.qt.art.surfaces import paint_felt, paint_halo, paint_scenery
from vtt.qt.art.theme import faded, theme
from vtt.qt.scene.sprite import Sprite


def paint_backdrop(painter: QPainter, box: QRectF, pictures: Pictures, picture: str, *, dimmed: bool) -> None:
    """`dimmed` is for when cards or words lie on it."""
    if not pictures.size_of(picture).isValid():
        (paint_felt if dimmed else paint_scenery)(painter, box)
        return

    def paint(canvas: QPainter) -> None:
        pictures.paint(canvas, picture, box)
        shade = QLinearGradient(box.topLeft(), box.bottomLeft())
        for position, darkness in ((0, 0.6), (0.16, 0), (0.72, 0), (1, 0.6)):
            shade.setColorAt(position, faded("black", 0.66 + darkness / 4 if dimmed else darkness))
        canvas.fillRect(box, shade)

    size = pixels(painter, box.size())
    stamp(painter, box, rendered(("backdrop", picture, dimmed), size, box.size(), paint, opaque=True))


def paint_curtain(painter: QPainter, box: QRectF) -> None:
    def paint(canvas: QPainter) -> None:
        folds = QLinearGradient(box.topLeft(), box.topRight())
        count = round(box.width() / 55)
        for fold in range(count + 1):
            folds.setColorAt(
                (fold + 0.3 * math.sin(fold * 2.1) * (0 < fold < count)) / count,
                QColor(theme().band).darker(520 if fold % 2 else 190),
            )
        canvas.fillRect(box, folds)
        light = QRadialGradient(box.center(), max(box.width(), box.height()) * 0.6)
        light.setColorAt(0, faded("black", 0.1))
        light.setColorAt(1, faded("black", 0.92))
        canvas.fillRect(box, light)
        emblem = QRectF(0, 0, 260, 260)
        emblem.moveCenter(box.center())
        drawing("icon").render(canvas, emblem)

    stamp(painter, box, rendered("curtain", pixels(painter, box.size()), box.size(), paint, opaque=True))


class Shade(Sprite):
    """A dark band with soft edges, without which words are lost in a scene."""

    OVERHANG = 0

    def draw(self, painter: QPainter) -> None:
        shade = QLinearGradient(self.box.topLeft(), self.box.bottomLeft())
        for position, darkness in ((0, 0), (0.1, 0.2), (0.28, 0.78), (0.72, 0.78), (0.9, 0.2), (1, 0)):
            shade.setColorAt(position, faded("black", darkness))
        painter.fillRect(self.box, shade)


class HandoutItem(Sprite):
    """A picture shown whole, in a thin frame."""

    def __init__(self, pictures: Pictures) -> None:
        super().__init__()
        self._pictures = pictures
        self._picture = ""

    def hold(self, picture: str, area: QRectF) -> None:
        size = self._pictures.size_of(picture)
        self._picture = picture
        self.setVisible(size.isValid())
        if size.isValid():
            place = QRectF(area.topLeft(), size.scaled(area.size(), Qt.AspectRatioMode.KeepAspectRatio))
            place.moveCenter(area.center())
            self.put(place)
            self.update()

    def draw(self, painter: QPainter) -> None:
        box = self.box

        def paint(canvas: QPainter) -> None:
            self._pictures.paint(canvas, self._picture, box)

        paint_halo(painter, box, "black", 24, 0.8)
        stamp(
            painter, box, rendered(("handout", self._picture), pixels(painter, box.size()), box.size(), paint)
        )
        painter.setPen(QPen(QColor(theme().accent), 4))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)
