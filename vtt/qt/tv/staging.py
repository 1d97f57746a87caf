"""The moments that people follow from across the room: a reveal, a card, an ability, a blow, a fright."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QLinearGradient, QPainter

from vtt.display import Front
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import DeckBack, DistantCard
from vtt.qt.art.lettering import body_font, title_font, write
from vtt.qt.art.shapes import linear, paint_rounded, radial
from vtt.qt.art.surfaces import paint_halo, stamp_portrait
from vtt.qt.art.theme import BLOOD, faded, fading, theme
from vtt.qt.scene import layout
from vtt.qt.scene.card_items import CardItem
from vtt.qt.scene.motion import GLIDE, LANDED, SHUDDER, SPOTLIGHT, SPOTLIGHT_LEAVE, SPOTLIGHT_TURN, between
from vtt.qt.scene.scene import TableScene
from vtt.qt.scene.sprite import DRAGGED, Caption, Sprite
from vtt.qt.tv.backdrops import Shade

MOST_IN_THE_SPOTLIGHT = 3
_BANNER = 150
BANNER_PITCH = _BANNER + 36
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
        reach = max(self.box.width(), self.box.height()) * 0.58
        shade = radial(self.box.center(), reach, fading(self._colour, {0.35: self._centre, 1: 0.94}))
        paint_rounded(painter, self.box, self._corner, shade)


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
        if scene.motion.reduced:
            scene.motion.linger(SPOTLIGHT, sprite.leave)
        else:
            sprite.fade_out(scene.motion, SPOTLIGHT_LEAVE, SPOTLIGHT)


class _Banner(Sprite):
    """Whose ability it is, and its name."""

    OVERHANG = 0.4

    def __init__(self, pictures: Pictures, owner: Front, name: str) -> None:
        super().__init__()
        self._pictures, self.owner, self.name = pictures, owner, name

    def looks(self) -> object:
        return self.owner, self.name

    def show_for_a_while(self, progress: float) -> None:
        self.setOpacity(min(1, 30 * progress, 30 * (1 - progress)))

    def draw(self, painter: QPainter) -> None:
        box, colours, side = self.box, theme(), self.box.height()
        paint_halo(painter, box, "black", side * 0.14, 0.9)
        ground = linear(box.topLeft(), box.topRight(), {0: colours.band, 1: colours.frame})
        paint_rounded(painter, box, side / 2, ground, colours.bright, 4)
        portrait = QRectF(0, 0, side, side).adjusted(-10, -10, 10, 10)
        stamp_portrait(painter, portrait, self.owner, self._pictures)
        who = QRectF(side * 1.2, side * 0.07, box.width() - side * 1.6, side * 0.32)
        write(painter, who, self.owner.name, body_font(side * 0.28, italic=True), colours.text)
        what = QRectF(who.left(), who.bottom(), who.width(), side * 0.56)
        write(painter, what, self.name, title_font(side * 0.44), colours.bright, smallest=0.4)


def herald(scene: TableScene, abilities: Sequence[tuple[Front, str]], area: QRectF, delay: int) -> None:
    """Abilities that fire sweep in, a few at a time, each a little after the one that set it off."""
    width, pitch = min(area.width(), 1040), BANNER_PITCH
    at_once = max(1, min(len(abilities), int(area.height() // pitch)))
    for index, (owner, name) in enumerate(abilities):
        wave, line = divmod(index, at_once)
        top = area.center().y() + (line - at_once / 2) * pitch + 18
        place = QRectF(area.center().x() - width / 2, top, width, _BANNER)
        banner = scene.add(_Banner(scene.pictures, owner, name), DRAGGED)
        if scene.motion.reduced and not wave:
            banner.put(place)
            scene.motion.linger(SPOTLIGHT, banner.leave)
            continue
        banner.put(place.translated(-160, 0))
        start = delay + wave * (SPOTLIGHT + GLIDE) + line * GLIDE
        banner.glide(scene.motion, place, GLIDE, start)
        scene.motion.play(banner.show_for_a_while, SPOTLIGHT + GLIDE, start, banner.leave)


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
