"""A solo player's hand along the edge of the table. The card under the pointer grows, to be read."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from vtt.display import Playable
from vtt.qt.art.lettering import body_font, title_font, write
from vtt.qt.art.shapes import linear, paint_circle, paint_polygon, paint_rounded
from vtt.qt.art.surfaces import paint_halo
from vtt.qt.art.theme import faded, theme
from vtt.qt.scene.scene import TableScene
from vtt.qt.scene.sprite import FLYING, IN_HAND, Sprite

# In heights of a card. Cards narrow first, and then overlap.
_WIDEST, _NARROWEST, _GAP = 0.8, 0.46, 0.03
_GROWTH, _RISE = 1.75, 0.06
_GROW_MS = 110
_BANDS = {"item": "#5c4318", "weakness": "#1f5546"}
# Each kind has a shape of its own behind the words, as well as a colour: its points, and their depth.
_SIGNS = {"power": (8, 0.45), "item": (6, 0.87), "weakness": (4, 0.25)}


def _paint_sign(painter: QPainter, centre: QPointF, radius: float, kind: str, colour: QColor) -> None:
    points, depth = _SIGNS[kind]
    corners = (
        QPointF(math.sin(math.pi * n / points), math.cos(math.pi * n / points)) * (depth if n % 2 else 1)
        for n in range(2 * points)
    )
    paint_polygon(painter, [centre + corner * radius for corner in corners], colour)


def _paint_medal(painter: QPainter, centre: QPointF, radius: float, text: str) -> None:
    paint_circle(painter, centre, radius, theme().frame, theme().accent, radius / 7)
    box = QRectF(centre.x() - radius, centre.y() - radius * 1.08, 2 * radius, 2 * radius)
    write(painter, box, text, body_font(radius * 1.55, bold=True), theme().bright)


class HeldItem(Sprite):
    def __init__(self, card: Playable) -> None:
        super().__init__()
        self.card = card
        # Its place in the hand, to which it goes back.
        self.slot = QRectF()

    def looks(self) -> object:
        return self.card

    def draw(self, painter: QPainter) -> None:
        box, card, colours, unit = self.box, self.card, theme(), self.box.height() / 100
        if card.urged:
            paint_halo(painter, box, colours.bright, 9 * unit, 0.95)
        else:
            paint_halo(painter, box.translated(0, 2 * unit), "black", 4 * unit, 0.6)
        edge = colours.bright if card.urged else colours.accent
        paint_rounded(painter, box, 5 * unit, colours.frame, edge, unit * (1 + card.urged))

        def part(top: float, height: float, inset: float = 3) -> QRectF:
            return QRectF(inset * unit, top * unit, box.width() - 2 * inset * unit, height * unit)

        band = QColor(_BANDS.get(card.kind, colours.band))
        shade = linear(QPointF(), QPointF(0, 30 * unit), {0: band.lighter(145), 1: band.darker(125)})
        painter.fillRect(part(3, 27), shade)
        name = body_font(10.5 * unit, bold=True)
        write(painter, part(4.5, 26, 3), card.name, name, colours.text, wrap=True, smallest=0.62)
        page = part(30, 47)
        painter.fillRect(page, QColor(colours.paper))
        _paint_sign(painter, page.center(), 21 * unit, card.kind, faded(band.name(), 0.13))
        # The reason why it cannot be played covers the foot of the page.
        words = part(30.5, 34.5 if card.why_not else 36 if card.odds else 46, 4.5)
        write(painter, words, card.effect, body_font(10 * unit), colours.ink, wrap=True, smallest=0.72)
        if card.odds:
            write(painter, part(65, 12), card.odds, body_font(10.5 * unit, bold=True), band)
        cost = card.cost.replace(" · ", "\n", 1)
        write(painter, part(77, 22), cost, body_font(9 * unit), colours.bright, wrap=True, smallest=0.75)
        if card.why_not:
            self._draw_why_not(painter, unit)
        if card.shortcut:
            _paint_medal(painter, QPointF(5 * unit, 0), 6.5 * unit, card.shortcut)
        if card.count > 1:
            _paint_medal(painter, QPointF(box.width() - 7 * unit, 0), 7.5 * unit, f"×{card.count}")

    def _draw_why_not(self, painter: QPainter, unit: float) -> None:
        box, card = self.box, self.card
        paint_rounded(painter, box, 5 * unit, faded(theme().felt_edge, 0.42))
        foot = QRectF(1.5 * unit, 65 * unit, box.width() - 3 * unit, 32 * unit)
        painter.fillRect(foot, QColor(theme().frame))
        font = body_font(9 * unit, italic=True)
        write(
            painter,
            foot.adjusted(unit, 0, -unit, 0),
            card.why_not,
            font,
            theme().text,
            wrap=True,
            smallest=0.72,
        )
        if card.wait:
            dial = QRectF(box.center().x() - 15 * unit, 32.5 * unit, 30 * unit, 30 * unit)
            painter.setPen(QPen(QColor(theme().bright), 1.6 * unit, Qt.PenStyle.DotLine))
            painter.setBrush(QColor(theme().frame))
            painter.drawEllipse(dial)
            write(painter, dial, str(card.wait), title_font(20 * unit), theme().bright)


class HeldCards:
    def __init__(self, scene: TableScene) -> None:
        self._scene = scene
        self.items: dict[str, HeldItem] = {}
        self._grown: HeldItem | None = None

    def lay(self, cards: Sequence[Playable], area: QRectF) -> None:
        scene, height, self._grown = self._scene, area.height(), None
        keys = [
            f"{card.key}/{[one.key for one in cards[:n]].count(card.key)}" for n, card in enumerate(cards)
        ]
        scene.dismiss_all_but(self.items, keys)
        gap, count = height * _GAP, max(1, len(cards))
        width = max(height * _NARROWEST, min(height * _WIDEST, (area.width() + gap) / count - gap))
        pitch = min(width + gap, (area.width() - width) / max(1, count - 1))
        left = area.center().x() - (pitch * (count - 1) + width) / 2
        for place, (key, card) in enumerate(zip(keys, cards, strict=True)):
            top = area.top() - height * _RISE * card.urged
            slot = QRectF(round(left + place * pitch), round(top), round(width), round(height))
            if key not in self.items:
                self.items[key] = scene.add(HeldItem(card))
                self.items[key].put(slot.translated(0, height))
            item = self.items[key]
            item.card, item.slot = card, slot
            item.refresh()
            item.glide(scene.motion, slot)
        self.items = {key: self.items[key] for key in keys}
        self._stack()

    def _stack(self) -> None:
        for place, item in enumerate(self.items.values()):
            item.setZValue(FLYING if item is self._grown else IN_HAND + 0.5 + place / 1000)

    def at(self, point: QPointF) -> int | None:
        """By where the cards lie, so that a grown one does not keep the pointer from its neighbours."""
        under = [place for place, item in enumerate(self.items.values()) if item.slot.contains(point)]
        return under[-1] if under else None

    def item(self, place: int) -> HeldItem:
        return list(self.items.values())[place]

    def grow(self, place: int | None) -> None:
        wanted, scene = None if place is None else self.item(place), self._scene
        if wanted is self._grown:
            return
        scene.motion.finish()
        if self._grown:
            self._grown.put(self._grown.slot)
        self._grown = wanted
        if wanted:
            height = round(wanted.slot.height() * _GROWTH)
            large = QRectF(0, 0, round(height * _WIDEST), height)
            large.moveBottom(wanted.slot.bottom())
            centred = wanted.slot.center().x() - large.width() / 2
            large.moveLeft(round(min(centred, scene.sceneRect().right() - large.width() - 4)))
            wanted.glide(scene.motion, large, _GROW_MS)
        self._stack()
