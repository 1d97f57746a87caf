"""What lies behind words on the players' screen, and the curtain that hides it all."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from vtt.qt.art.cache import pixels, rendered, stamp
from vtt.qt.art.drawings import drawing
from vtt.qt.art.shapes import linear, paint_rounded, radial, square_at
from vtt.qt.art.theme import faded, fading, theme
from vtt.qt.scene.sprite import Sprite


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
        light = radial(box.center(), max(box.width(), box.height()) * 0.6, fading("black", {0: 0.1, 1: 0.92}))
        canvas.fillRect(box, light)
        drawing("icon").render(canvas, square_at(box.center(), 260))

    stamp(painter, box, rendered("curtain", pixels(painter, box.size()), box.size(), paint, opaque=True))


class Shade(Sprite):
    """A dark band with soft edges, without which words are lost in a scene."""

    OVERHANG = 0

    def draw(self, painter: QPainter) -> None:
        shade = fading("black", {0: 0, 0.1: 0.2, 0.28: 0.78, 0.72: 0.78, 0.9: 0.2, 1: 0})
        painter.fillRect(self.box, linear(self.box.topLeft(), self.box.bottomLeft(), shade))


class Plate(Sprite):
    """A dark ground for what lies on a picture: the pot and the loot, or a draw over a handout."""

    OVERHANG = 0

    def __init__(self, corner: float = 24) -> None:
        super().__init__()
        self._corner = corner

    def looks(self) -> object:
        return "plate", self._corner

    def draw(self, painter: QPainter) -> None:
        paint_rounded(painter, self.box, self._corner, faded(theme().felt_edge, 0.88))
