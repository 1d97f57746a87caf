"""The master's table, laid out in the pixels of its view."""

import math
from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QObject, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from vtt.display import Piece, Playable, Seat, TableView
from vtt.platform.i18n import _
from vtt.qt.art.awaited import Awaited
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import ASPECT, DeckBack
from vtt.qt.art.lettering import LEFT, body_font, title_font
from vtt.qt.art.surfaces import paint_backdrop
from vtt.qt.art.theme import theme, tone_colour
from vtt.qt.scene import layout
from vtt.qt.scene.card_items import STRIP, PieceItem
from vtt.qt.scene.dice_items import DieItem
from vtt.qt.scene.held_cards import HeldCards
from vtt.qt.scene.party import ally_seat, with_short_names
from vtt.qt.scene.piles import PileItem
from vtt.qt.scene.scene import TableScene
from vtt.qt.scene.sprite import Caption, Sprite

# The size at which one unit is one pixel: the table in a window of 1366 by 690.
_REFERENCE = QSizeF(820, 470)
_MOST_IN_A_ROW = 8


class MasterScene(TableScene):
    def __init__(self, pictures: Pictures, parent: QObject | None = None) -> None:
        super().__init__(pictures, parent)
        self.discards = self.add(PileItem())
        self.die = self.add(DieItem(pictures))
        self.pieces: dict[str, PieceItem] = {}
        self.held = HeldCards(self)
        self.triumph = self.add(Caption())
        self.advice = self.add(Caption(wrap=True))
        self.verdict = self.add(Caption(LEFT, wrap=True))
        self.pot_note = self.add(
            Caption(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop, wrap=True)
        )
        # Where the pointer let go of a card, for the next view to deal it from.
        self.dropped_at: QRectF | None = None
        self._view = TableView()
        self._selected = ""
        self._backdrop = Awaited(pictures, self.update)
        self.setSceneRect(QRectF(0, 0, _REFERENCE.width(), _REFERENCE.height()))

    def sprite_of(self, key: str) -> Sprite | None:
        piece = self.pieces.get(key)
        return piece if piece and piece.isVisible() else super().sprite_of(key)

    def draw_ground(self, painter: QPainter, exposed: QRectF) -> None:
        scale = painter.device().devicePixelRatioF()
        paint_backdrop(
            painter,
            self.sceneRect(),
            self.pictures,
            self._backdrop.latest(self._view.backdrop),
            dimmed=True,
            scale=scale,
        )

    def resize(self, size: QSizeF) -> None:
        self.setSceneRect(QRectF(0, 0, size.width(), size.height()))
        self.show_view(replace(self._view, cues=()))
        self.motion.finish()

    def show_view(self, view: TableView) -> None:
        self.motion.finish()
        if view.backdrop != self._view.backdrop:
            self.update()
        self._view = view
        table = self.sceneRect()
        unit = min(table.width() / _REFERENCE.width(), table.height() / _REFERENCE.height())
        inside = table.adjusted(14 * unit, 14 * unit, -14 * unit, -11 * unit)
        seats = [*with_short_names(view.seats), *(_seat_of(one) for one in view.pieces if one.figure.ally)]
        rows = 1 if len(seats) <= _MOST_IN_A_ROW else 2
        height, gap = (64 if rows == 1 else 48) * unit, 16 * unit
        places = layout.seat_rows(inside.adjusted(0, inside.height() - height, 0, 0), len(seats), rows, gap)
        floor = inside.bottom() - rows * (height + gap) + gap
        middle = QRectF(inside.left(), round(floor - 147 * unit), inside.width(), round(104 * unit))
        if view.held is not None:
            places, middle = self._lay_held(view.held, len(seats), inside, unit)
            rows = 2
        else:
            self.held.lay((), inside)
        # A hit stands higher than the other cards, and glows.
        top = QRectF(inside.left(), inside.top(), inside.width(), middle.top() - inside.top() - 21 * unit)

        banner = QRectF(top.left(), top.top() - 8 * unit, top.width(), 56 * unit)
        self.triumph.say(view.triumph, banner, title_font(44 * unit), theme().bright)
        if view.triumph:
            # The beaten cards come forward, between the deck and the pot.
            top = QRectF(top.left() + 175 * unit, banner.bottom() + 4 * unit, top.width() - 350 * unit, 0)
            top.setBottom(middle.bottom() + 28 * unit)
        # A second line of badges would cover the piles' counts, or the row above.
        clear_of = middle.left() + 180 * unit if view.deck else 0
        lines = [1 if rows > 1 or place.left() < clear_of else 2 for place in places]
        self.lay_seats(seats, places, lines)
        self._lay_pieces(view, top, 250 * unit)
        for sprite in (self.deck, self.discards):
            sprite.setVisible(view.deck)
        self.die.setVisible(view.die)
        row = replace(view, contest=None) if view.triumph else view
        (self._lay_deck_row if view.deck else self._lay_dice_row)(row, middle, unit)
        self.advice.say(
            view.advice,
            top.adjusted(90 * unit, 0, -90 * unit, 0),
            body_font(26 * unit, italic=True),
            theme().text,
        )
        self.select(self._selected)
        self.play_cues(view.cues)

    def _lay_held(
        self, cards: Sequence[Playable], seats: int, inside: QRectF, unit: float
    ) -> tuple[list[QRectF], QRectF]:
        """The seats make room for the hand, in two rows beside it. Returns them, and the row of the draw."""
        columns = math.ceil(seats / 2)
        floor = QRectF(
            inside.left(), inside.bottom() - 52 * unit, min(105 + 62 * columns, 340) * unit, 52 * unit
        )
        hand = QRectF(inside.left(), inside.bottom() - 127 * unit, inside.width(), 132 * unit)
        self.held.lay(cards, hand.adjusted(floor.width() + 14 * unit, 0, 4 * unit, 0))
        middle = QRectF(inside.left(), round(hand.top() - 113 * unit), inside.width(), round(86 * unit))
        return layout.seat_rows(floor, seats, min(2, seats), 17 * unit), middle

    def _lay_deck_row(self, view: TableView, row: QRectF, unit: float) -> None:
        card = QRectF(round(row.left() + 4 * unit), row.top(), round(row.height() * ASPECT), row.height())
        self.deck.put(card)
        self.deck.hold(view.pile, DeckBack(), _("Deck {count}").format(count=view.pile))
        self.discards.put(card.translated(round(card.width() * 1.2), 0))
        top = view.discards[-1] if view.discards else DeckBack()
        self.discards.hold(len(view.discards), top, _("Discards {count}").format(count=len(view.discards)))

        pot = QRectF(row.right() - 150 * unit, row.top() - 8 * unit, 150 * unit, 80 * unit)
        self.lay_pot(view.pot, pot)
        note = QRectF(pot.left(), pot.bottom() + 2 * unit, pot.width(), 46 * unit)
        self.pot_note.say(view.pot_note, note, body_font(15 * unit), theme().text)

        area = QRectF(row)
        area.setLeft(self.discards.home.right() + 26 * unit)
        area.setRight(pot.left() - 10 * unit)
        area.setLeft(self.lay_hand(view.hand, area, self.discards.home, self.dropped_at) + 14 * unit)
        hand = view.hand
        verdict = hand.verdict if hand and area.width() > 75 * unit else ""
        self.verdict.say(verdict, area, title_font(22 * unit), tone_colour(hand.tone if hand else "plain"))

    def _lay_dice_row(self, view: TableView, row: QRectF, unit: float) -> None:
        self.pot.hide()
        self.die.put(QRectF(row.left() + 6 * unit, row.top() + 4 * unit, 84 * unit, 84 * unit))
        area = QRectF(row.left() + 136 * unit, row.top() + 8 * unit, row.width() - 316 * unit, 78 * unit)
        contest = view.contest
        self.lay_contest(
            contest,
            area,
            self.dropped_at or self.die.home,
            [piece.figure.front for piece in view.pieces if not piece.hidden],
        )
        words = QRectF(area.right() + 6 * unit, area.top(), row.right() - area.right(), area.height())
        tone = tone_colour(contest.tone if contest else "plain")
        self.verdict.say(contest.verdict if contest else "", words, title_font(22 * unit), tone)

    def _lay_pieces(self, view: TableView, area: QRectF, tallest: float) -> None:
        self.dismiss_all_but(self.pieces, [piece.figure.key for piece in view.pieces])
        # An ally sits with the heroes. Its card comes out only while the master reads its back.
        flipped = {key for key, item in self.pieces.items() if item.flipped}
        laid = [one.figure.key for one in view.pieces if not one.figure.ally or one.figure.key in flipped]
        places = dict(zip(laid, layout.card_grid(area, len(laid), tallest, under=STRIP), strict=True))
        for piece in view.pieces:
            item, place = self.pieces.get(piece.figure.key), places.get(piece.figure.key)
            turns = item is None or (item.piece.hidden, item.piece.beaten) != (piece.hidden, piece.beaten)
            if item is None:
                item = self.pieces[piece.figure.key] = self.add(PieceItem(piece, self.pictures))
            item.piece = replace(piece, plan=self.briefly(piece.plan)) if piece.plan else piece
            item.figure, item.trophy = piece.figure, piece.beaten and bool(view.triumph)
            arrives = not (item.isVisible() and item.home.isValid())
            item.setVisible(place is not None)
            if place is None:
                item.face = item.wanted_face
                continue
            if arrives:
                item.put(place)
            if turns:
                item.turn_to(item.wanted_face, self.motion)
            item.face = item.wanted_face
            item.refresh()
            item.glide(self.motion, place)

    def pieces_in_order(self) -> list[str]:
        return [piece.figure.key for piece in self._view.pieces]

    def select(self, key: str) -> None:
        self._selected = key
        for items in (self.pieces, self.seats):
            for item_key, item in items.items():
                if item.selected != (item_key == key):
                    item.selected = item_key == key
                    item.refresh()

    def flip(self, key: str) -> None:
        """On this table only. The players' scene is another object and never holds a back."""
        if item := self.pieces.get(key):
            self.motion.finish()
            item.flipped = not item.flipped
            if item.figure.ally:
                self.show_view(replace(self._view, cues=()))
            else:
                item.turn_to(item.wanted_face, self.motion)


def _seat_of(ally: Piece) -> Seat:
    status = ally.exposure or (_("Hidden") if ally.hidden else "")
    return ally_seat(replace(ally.figure, health=ally.health, badges=ally.badges), status)
