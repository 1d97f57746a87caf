"""The moments that people follow from across the room: a reveal, a fateful card, a blow, a fright."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QRadialGradient

from vtt.qt.art.cards import DeckBack, DistantCard
from vtt.qt.art.theme import BLOOD, faded
from vtt.qt.table import layout
from vtt.qt.table.card_items import CardItem
from vtt.qt.table.motion import LANDED, SHUDDER, SPOTLIGHT, SPOTLIGHT_LEAVE, SPOTLIGHT_TURN, between
from vtt.qt.table.scene import TableScene
from vtt.qt.table.sprite import DRAGGED, Sprite

MOST_IN_THE_SPOTLIGHT = 3


class _Veil(Sprite):
    """Darkest at its edges."""

    OVERHANG = 0
    # The same two fill the screen all evening.
    LARGEST_SHARED = 2_500_000

    def __init__(self, colour: str, centre: float, corner: float = 0) -> None:
        super().__init__()
        self._colour, self._centre, self._corner = colour, centre, corner

    def looks(self) -> object:
        return self._colour, self._centre, self._corner

    def draw(self, painter: QPainter) -> None:
        shade = QRadialGradient(self.box.center(), max(self.box.width(), self.box.height()) * 0.58)
        shade.setColorAt(0.35, faded(self._colour, self._centre))
        shade.setColorAt(1, faded(self._colour, 0.94))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(shade)
        painter.drawRoundedRect(self.box, self._corner, self._corner)


def _veil(scene: TableScene, colour: str, centre: float) -> _Veil:
    veil = scene.add(_Veil(colour, centre), DRAGGED)
    veil.put(scene.sceneRect())
    return veil


def spotlight(scene: TableScene, cards: Sequence[CardItem], area: QRectF, *, hold: int = SPOTLIGHT) -> None:
    """Each card fills the screen face down, turns over, and then takes its place."""
    motion, veil = scene.motion, _veil(scene, "black", 0.8)
    motion.play(lambda progress: veil.setOpacity(1 - progress), SPOTLIGHT_LEAVE, hold, veil.leave)
    for card, place in zip(cards, layout.card_grid(area, len(cards), area.height()), strict=True):
        # A double takes the stage, so that each is painted sharp at its own size.
        double = scene.add(CardItem(DeckBack(), scene.pictures), DRAGGED + 1)
        double.put(place)
        card.hide()
        # At this size a playing card needs no giant index.
        face = card.face.card if isinstance(card.face, DistantCard) else card.face
        double.turn_to(face, motion, SPOTLIGHT_TURN, hold / 5)

        def descend(progress: float, double: CardItem = double, card: CardItem = card) -> None:
            double.move(between(double.home, card.home, progress))
            card.setVisible(progress == 1)

        motion.play(descend, SPOTLIGHT_LEAVE, hold, double.leave)


def fade_in(scene: TableScene, sprite: Sprite, delay: int = LANDED) -> None:
    """A verdict waits for its cards or dice."""
    scene.motion.play(sprite.setOpacity, SHUDDER / 2, delay)


def blow(scene: TableScene, target: Sprite) -> None:
    flash = scene.add(_Veil(BLOOD, 0.12, corner=target.home.height() * 0.045), DRAGGED)
    flash.put(target.home)

    def shudder(progress: float) -> None:
        sway = math.sin(progress * math.pi * 6) * (1 - progress) * 22
        for sprite in (target, flash):
            sprite.setPos(target.home.topLeft() + QPointF(sway, 0))
        flash.setOpacity(math.sin(progress * math.pi) * 0.8)

    scene.motion.play(shudder, SHUDDER, LANDED, flash.leave)


def fright(scene: TableScene) -> None:
    veil = _veil(scene, "#2b0a3d", 0)
    scene.motion.play(
        lambda progress: veil.setOpacity(math.sin(progress * math.pi)), SHUDDER * 2, LANDED, veil.leave
    )
