"""The players' scene fed by a game's rules, with no master's window, and with a clock turned by hand."""

from functools import cache
from typing import Any

from PySide6.QtCore import QSizeF, QTimer
from PySide6.QtGui import QImage, QPainter

from vtt.display import PublicView
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.qt.art.cache import SMOOTH, Pictures
from vtt.qt.art.fit import Proofreader
from vtt.qt.scene.scene import TableScene
from vtt.qt.scene.seat_item import SeatItem
from vtt.qt.scene.sprite import Sprite
from vtt.qt.tv.scene import PlayerScene

LANDSCAPE, PORTRAIT = QSizeF(1920, 1080), QSizeF(1080, 1920)


@cache
def shipped() -> Library:
    return Library([resources.SHIPPED_PACKS])


def cards_of(system: str, kind: str) -> list[Any]:
    return [card for card in shipped().cards(system) if card.kind == kind]


def written(scene: TableScene) -> dict[str, int]:
    """Each text that its sprites write, with its size. Cards' faces are kept pictures, and are left out."""
    image = QImage(8, 8, QImage.Format.Format_ARGB32_Premultiplied)
    painter = Proofreader(image)
    with painter:
        for item in scene.items():
            if isinstance(item, Sprite) and item.isVisible() and item.opacity():
                item.draw(painter)
                if isinstance(item, SeatItem):
                    item.draw_plaque(painter)
                if item.sign():
                    item.draw_sign(painter)
    return {one.text: one.size for one in painter.written}


class Stage:
    def __init__(self, view: PublicView, shape: QSizeF = LANDSCAPE) -> None:
        self.scene = PlayerScene(Pictures(shipped().pictures.read))
        self.scene.motion.findChild(QTimer).setInterval(10**9)
        self.scene.set_shape(shape)
        self.scene.show_view(view)
        self.scene.motion.finish()

    def wind_to(self, milliseconds: float) -> None:
        self.scene.motion.advance(milliseconds)

    def picture(self) -> QImage:
        image = QImage((self.scene.sceneRect().size() / 4).toSize(), QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.setRenderHints(SMOOTH)
            self.scene.render(painter)
        return image
