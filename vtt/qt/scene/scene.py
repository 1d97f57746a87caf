"""What the master's table and the players' screen share: hands, seats, the pot, and how they move."""

import math
from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPointF, QRect, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsScene

from vtt.display import BANK, DESTROYED, POT, Contest, Cue, Front, Hand, PlayingCard, Seat
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import DeckBack, Face
from vtt.qt.art.lettering import body_font
from vtt.qt.art.shapes import square_at
from vtt.qt.art.surfaces import paint_felt
from vtt.qt.art.theme import theme
from vtt.qt.scene import layout
from vtt.qt.scene.card_items import CardItem, HandCardItem
from vtt.qt.scene.dice_items import DieItem
from vtt.qt.scene.frame_budget import FrameBudget
from vtt.qt.scene.motion import DEAL, FLIGHT, GLIDE, LONGEST, Motion, between, stagger
from vtt.qt.scene.party import briefly
from vtt.qt.scene.piles import ChipItem, PileItem, PotItem, SlotItem
from vtt.qt.scene.seat_item import SeatItem
from vtt.qt.scene.sprite import FLYING, IN_HAND, Caption, Sprite

S = TypeVar("S", bound=Sprite)

MOST_FLYING_CHIPS = 6


class TableScene(QGraphicsScene):
    def __init__(self, pictures: Pictures, parent: QObject | None = None) -> None:
        super().__init__(parent)
        # A handful of items that all move: an index would only need rebuilding.
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.pictures = pictures
        self.motion = Motion(self)
        self.budget = FrameBudget(self)
        self.deck = self.add(PileItem())
        self.pot = self.add(PotItem())
        self.seats: dict[str, SeatItem] = {}
        # By card, and by which copy of it: a physical deck may repeat one.
        self.hand: dict[tuple[PlayingCard, int], HandCardItem] = {}
        self._slots: list[SlotItem] = []
        self.dice: list[DieItem] = []
        self._contest_key = ""
        self._dice_laid: object = None

    def add(self, sprite: S, layer: float = 0) -> S:
        sprite.budget = self.budget
        sprite.setZValue(layer)
        self.addItem(sprite)
        return sprite

    def drawBackground(self, painter: QPainter, exposed: QRectF | QRect) -> None:
        self.budget.begin_frame()
        self.draw_ground(painter, QRectF(exposed))

    def draw_ground(self, painter: QPainter, exposed: QRectF) -> None:
        # At the screen's own scale whatever the zoom: felt has no detail to sharpen.
        paint_felt(painter, self.sceneRect(), painter.device().devicePixelRatioF())

    def sprite_of(self, key: str) -> Sprite | None:
        return self.pot if key == POT else self.seats.get(key)

    def hand_face(self, card: PlayingCard) -> Face:
        return card

    def dismiss_all_but(self, sprites: dict[str, S], keys: Sequence[str]) -> None:
        for key in sprites.keys() - set(keys):
            sprites.pop(key).fade_out(self.motion)

    def lay_seats(self, seats: Sequence[Seat], places: Sequence[QRectF], badge_lines: Sequence[int]) -> None:
        self.dismiss_all_but(self.seats, [seat.key for seat in seats])
        for seat, place, lines in zip(seats, places, badge_lines, strict=True):
            if seat.key not in self.seats:
                self.seats[seat.key] = self.add(SeatItem(seat, self.pictures))
                self.seats[seat.key].put(place)
            item = self.seats[seat.key]
            item.seat, item.badge_lines = seat, lines
            item.refresh()
            item.glide(self.motion, place)

    def briefly(self, text: str) -> str:
        return briefly(text, [item.seat for item in self.seats.values()])

    def lay_pot(self, total: int | None, place: QRectF) -> None:
        self.pot.setVisible(total is not None)
        self.pot.put(place)
        self.pot.hold(total or 0)

    def lay_hand(
        self, hand: Hand | None, area: QRectF, discards: QRectF, dealt_from: QRectF | None = None
    ) -> float:
        """Returns where the hand ends, so that words can follow it."""
        cards = hand.cards if hand else ()
        keys = [(card, cards[:index].count(card)) for index, card in enumerate(cards)]
        for key in self.hand.keys() - set(keys):
            self._discard(self.hand.pop(key), discards)
        places = layout.fan(area, hand.size if hand else 0)
        fresh = [key for key in keys if key not in self.hand]
        for index, (key, mark) in enumerate(zip(keys, hand.marks if hand else (), strict=True)):
            place = places[index].translated(0, -round(area.height() * 0.09) if mark == "hit" else 0)
            if key in fresh:
                # A real card comes from a player's hand, not from this deck.
                start = place if hand and hand.physical else dealt_from or self.deck.home
                self.hand[key] = self._deal(key[0], start, place, stagger(fresh.index(key), len(fresh), DEAL))
            else:
                self.hand[key].glide(self.motion, place)
            self.hand[key].mark = mark
            self.hand[key].setZValue(IN_HAND + index / 100)
            self.hand[key].refresh()
        self.hand = {key: self.hand[key] for key in keys}
        self._lay_slots(places[len(cards) :])
        return places[-1].right() if places else area.left()

    def _lay_slots(self, places: Sequence[QRectF]) -> None:
        if list(places) == [slot.home for slot in self._slots]:
            return
        for slot in self._slots:
            slot.leave()
        self._slots = [self.add(SlotItem()) for _place in places]
        for slot, place in zip(self._slots, places, strict=True):
            slot.put(place)

    def _deal(self, card: PlayingCard, start: QRectF, place: QRectF, delay: float) -> HandCardItem:
        item = self.add(HandCardItem(DeckBack(), self.pictures))
        item.put(start)
        item.glide(self.motion, place, DEAL * 0.7, delay)
        item.turn_to(self.hand_face(card), self.motion, DEAL * 0.6, delay + DEAL * 0.4)
        return item

    def _discard(self, item: HandCardItem, discards: QRectF) -> None:
        item.setZValue(IN_HAND - 0.5)
        item.glide(self.motion, discards)
        item.fade_out(self.motion, 80, GLIDE - 60)

    def lay_contest(
        self, contest: Contest | None, area: QRectF, thrown_from: QRectF, fronts: Sequence[Front]
    ) -> None:
        """The sides share the area. Only a die that was not already lying there rolls in."""
        throws, key = (contest.throws, contest.key) if contest else ((), "")
        lying = [die.throw for die in self.dice]
        owners = {
            front.name: front for front in (*fronts, *(item.seat.front for item in self.seats.values()))
        }
        throwers = [owners.get(throw.label) for throw in throws]
        throws = tuple(replace(throw, label=self.briefly(throw.label)) for throw in throws)
        before, self._dice_laid = self._dice_laid, (throws, key, area, throwers)
        if before == self._dice_laid:
            return
        for die in self.dice:
            die.leave()
        self.dice = [self.add(DieItem(self.pictures, thrower), IN_HAND) for thrower in throwers]
        cells = layout.dice_cells(area, len(throws))
        thrown = [index for index, throw in enumerate(throws) if throw.face is not None]
        fresh = [index for index in thrown if throws[index] not in lying] or thrown[-1:]
        for index, (die, throw, cell) in enumerate(zip(self.dice, throws, cells, strict=True)):
            die.in_a_group, side = len(throws) > 2, cell.height()
            die.show_throw(throw, QRectF(cell.left(), cell.top(), side, side), cell.width() - side)
            if key != self._contest_key and index in fresh:
                die.roll_in(thrown_from, self.motion)
        self._contest_key = key

    def play_cues(self, cues: Sequence[Cue]) -> None:
        for cue in dict.fromkeys(cues):
            if cue.kind == "shuffle":
                self._shuffle()
            elif cue.kind == "chips":
                self._fly_chips(cue)
            elif cue.kind == "float" and (sprite := self.sprite_of(cue.target)):
                self._float(cue.text, sprite.home)

    def _shuffle(self) -> None:
        """Cards split to either side and riffle back."""
        home, count = self.deck.home, 8
        for index in range(count if self.deck.isVisible() else 0):
            card = self.add(CardItem(DeckBack(), self.pictures), FLYING)
            card.put(home)
            card.setTransformOriginPoint(home.width() / 2, home.height())
            side = (-1) ** index * (0.6 + index / 16)

            def swing(progress: float, card: CardItem = card, side: float = side) -> None:
                out = math.sin(math.pi * progress) * side
                card.move(home.translated(out * home.width() * 0.3, -abs(out) * home.height() * 0.14))
                card.setRotation(out * 16)

            self.motion.play(swing, GLIDE, stagger(index, count, GLIDE), card.leave)

    def chip_place(self, account: str) -> QRectF:
        sprite, side = self.sprite_of(account), self.pot.home.height() * 0.42
        if isinstance(sprite, SeatItem):
            centre = sprite.home.topLeft() + sprite.purse.center()
        elif sprite:
            centre = sprite.home.center() - QPointF(sprite.home.width() * 0.2, 0)
        else:
            # The bank is off the table's right edge; the party's reserve, off the lower one.
            table = self.sceneRect()
            edge = QPointF(table.right() + side, self.pot.home.center().y())
            centre = edge if account == BANK else table.bottomRight() + QPointF(side, side)
        return square_at(centre, side)

    def _fly_chips(self, cue: Cue) -> None:
        start, count = self.chip_place(cue.source), min(cue.amount, MOST_FLYING_CHIPS)
        for index in range(count):
            chip = self.add(ChipItem(), FLYING)
            if cue.target == DESTROYED:
                step = partial(_burn, chip, start, (index - (count - 1) / 2) * start.width() * 1.5)
            else:
                step = partial(_toss, chip, start, self.chip_place(cue.target))
            self.motion.play(step, FLIGHT, stagger(index, count, FLIGHT), chip.leave)

    def _float(self, text: str, over: QRectF) -> None:
        size = self.sceneRect().height() / 12
        caption = self.add(Caption(), FLYING)
        start = QRectF(over.center().x() - size * 4, over.center().y() - size, size * 8, size * 1.4)
        caption.say(text, start, body_font(size, bold=True), theme().good if text[0] == "+" else theme().bad)

        def rise(progress: float) -> None:
            caption.move(start.translated(0, -size * progress))
            caption.setOpacity(1 - progress**4)

        self.motion.play(rise, LONGEST, done=caption.leave)


def _toss(chip: ChipItem, start: QRectF, end: QRectF, progress: float) -> None:
    chip.move(between(start, end, progress).translated(0, -math.sin(math.pi * progress) * start.height()))


def _burn(chip: ChipItem, start: QRectF, drift: float, progress: float) -> None:
    """Destroyed chips go nowhere: they rise, swell and are gone."""
    swell = start.width() * 0.5
    chip.move(
        between(start, start.adjusted(-swell, -swell, swell, swell).translated(drift, -swell * 6), progress)
    )
    chip.setOpacity(1 - progress**2)
