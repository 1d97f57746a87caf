"""The moments that people follow from across the room: a reveal, a card, a spell, a blow, a fright."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QLinearGradient, QPainter, QRadialGradient

from vtt.qt.art.cards import DeckBack, DistantCard
from vtt.qt.art.lettering import title_font
from vtt.qt.art.theme import BLOOD, faded, theme
from vtt.qt.scene import layout
from vtt.qt.scene.card_items import CardItem
from vtt.qt.scene.motion import LANDED, SHUDDER, SPOTLIGHT, SPOTLIGHT_LEAVE, SPOTLIGHT_TURN, between
from vtt.qt.scene.scene import TableScene
from vtt.qt.scene.sprite import DRAGGED, Caption, Sprite
from vtt.qt.tv.backdrops import Shade

MOST_IN_THE_SPOTLIGHT = 3
_GLOOM = "#240834"


class _Veil(Sprite):
    """Darkest at its edges."""

    OVERHANG = 0

    def __init__(self, colour: str, centre: float, corner: float = 0) -> None:
        super().__init__()
        self._colour, self._centre, self._corner = colour, centre, corner

    def is_lasting(self) -> bool:
        return True

    def looks(self) -> object:
        return self._colour, self._centre, self._corner

    def draw(self, painter: QPainter) -> None:
        shade = QRadialGradient(self.box.center(), max(self.box.width(), self.box.height()) * 0.58)
        shade.setColorAt(0.35, faded(self._colour, self._centre))
        shade.setColorAt(1, faded(self._colour, 0.94))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(shade)
        painter.drawRoundedRect(self.box, self._corner, self._corner)


class _Gloom(Sprite):
    OVERHANG = 0

    def __init__(self, *, from_left: bool) -> None:
        super().__init__()
        self._from_left = from_left

    def is_lasting(self) -> bool:
        return True

    def looks(self) -> object:
        return self._from_left

    def pulse(self, progress: float) -> None:
        self.setOpacity(math.sin(progress * math.pi))

    def draw(self, painter: QPainter) -> None:
        edge, inside = (0, self.box.width()) if self._from_left else (self.box.width(), 0)
        shade = QLinearGradient(inside, 0, edge, 0)
        for step in range(9):
            # Eased, so that no line shows where it begins.
            shade.setColorAt(step / 8, faded(_GLOOM, 0.96 * math.sin(step / 8 * math.pi / 2) ** 2))
        painter.fillRect(self.box, shade)


def spotlight(scene: TableScene, cards: Sequence[CardItem], area: QRectF, *, hold: int = SPOTLIGHT) -> None:
    """Each card fills the screen face down, turns over, and then takes its place."""
    motion, veil = scene.motion, scene.add(_Veil("black", 0.8), DRAGGED)
    veil.put(scene.sceneRect())
    veil.fade_out(motion, SPOTLIGHT_LEAVE, hold)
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


def proclaim(scene: TableScene, text: str, area: QRectF) -> None:
    """For what is done without a draw, and so would pass unseen."""
    line = QRectF(area.left(), area.center().y() - 60, area.width(), 120)
    shade, words = scene.add(Shade(), DRAGGED), scene.add(Caption(), DRAGGED)
    shade.put(QRectF(0, line.top() - 70, scene.sceneRect().width(), line.height() + 140))
    words.say(text, line, title_font(84), theme().bright)
    for sprite in (shade, words):
        sprite.fade_out(scene.motion, SPOTLIGHT_LEAVE, SPOTLIGHT)


def fade_in(scene: TableScene, sprite: Sprite, delay: int = LANDED) -> None:
    """A verdict waits for its cards or dice."""
    scene.motion.play(sprite.setOpacity, SHUDDER / 2, delay)


def blow(scene: TableScene, target: Sprite) -> None:
    flash = scene.add(_Veil(BLOOD, 0.12, corner=target.home.height() * 0.045), DRAGGED)
    flash.put(target.home)

    def shudder(progress: float) -> None:
        sway = math.sin(progress * math.pi * 6) * (1 - progress) * 22
        for sprite in (target, flash):
            sprite.move(target.home.translated(sway, 0))
        flash.setOpacity(math.sin(progress * math.pi) * 0.8)

    scene.motion.play(shudder, SHUDDER, LANDED, flash.leave)


def fright(scene: TableScene) -> None:
    """Gloom closes in from both sides. The middle stays readable, and need not be repainted."""
    screen = scene.sceneRect()
    side = QRectF(0, 0, screen.width() * 0.17, screen.height())
    for from_left in (True, False):
        gloom = scene.add(_Gloom(from_left=from_left), DRAGGED)
        gloom.put(side if from_left else side.translated(screen.width() - side.width(), 0))
        scene.motion.play(gloom.pulse, SHUDDER * 2, LANDED, gloom.leave)
