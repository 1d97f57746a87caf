"""The picture on the TV, in 1920 by 1080 units, to be read from three metres."""

from msgspec.structs import replace
from PySide6.QtCore import QObject, QRect, QRectF, Signal
from PySide6.QtGui import QPainter

from vtt.display import PlayingCard, PublicView
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import ASPECT, DeckBack, DistantCard, Face
from vtt.qt.art.lettering import LEFT, RIGHT, TOP_LEFT, body_font, title_font
from vtt.qt.art.surfaces import paint_felt, paint_scenery
from vtt.qt.art.theme import theme
from vtt.qt.table import layout
from vtt.qt.table.card_items import FigureItem
from vtt.qt.table.scene import TableScene, tone_colour
from vtt.qt.table.sprite import Caption

SCREEN = QRectF(0, 0, 1920, 1080)
# Televisions crop their edges, so everything keeps 5% from them.
_HEADER = QRectF(96, 46, 1728, 70)
_FIGURES = QRectF(96, 136, 1728, 450)
_HAND = QRectF(300, 636, 1180, 210)
_DICE = QRectF(96, 618, 1060, 176)
_POT = QRectF(1524, 630, 300, 150)
_SEATS = QRectF(96, 890, 1728, 138)


class PlayerScene(TableScene):
    blackout_changed = Signal(bool)

    def __init__(self, pictures: Pictures, parent: QObject | None = None) -> None:
        super().__init__(pictures, parent)
        self.setSceneRect(SCREEN)
        self.figures: dict[str, FigureItem] = {}
        self._heading, self._turn = self.add(Caption(LEFT)), self.add(Caption())
        self._upcoming, self._loot = self.add(Caption(RIGHT)), self.add(Caption(wrap=True))
        self._title, self._verdict = self.add(Caption(LEFT)), self.add(Caption(LEFT))
        self._story, self._announcement = self.add(Caption(TOP_LEFT, wrap=True)), self.add(Caption())
        self._view = PublicView()
        self._at_table = False
        self.blacked_out = False
        self.show_view(self._view)

    def hand_face(self, card: PlayingCard) -> Face:
        return DistantCard(card)

    def drawBackground(self, painter: QPainter, exposed: QRectF | QRect) -> None:
        painter.fillRect(exposed, "black")
        if not self.blacked_out:
            (paint_felt if self._at_table else paint_scenery)(painter, SCREEN)

    def set_blackout(self, on: bool) -> None:
        """The scene is emptied rather than covered, so no frame can show what is behind."""
        if on != self.blacked_out:
            self.blacked_out = on
            self._lay(PublicView() if on else self._view)
            self.motion.finish()
            self.blackout_changed.emit(on)

    def show_view(self, view: PublicView) -> None:
        # An unchanged view must not even cut an animation short: that would betray a secret action.
        if view.cues or replace(self._view, cues=()) != view or not view.seats:
            self._view = view
            if not self.blacked_out:
                self._lay(view)
                self.play_cues(view.cues)

    def _lay(self, view: PublicView) -> None:
        self.motion.finish()
        colours = theme()
        self._at_table = bool(view.figures or view.hand or view.contest)
        self._heading.say(view.heading, _HEADER.adjusted(0, 0, -1230, 0), title_font(48), colours.bright)
        self._turn.say(view.turn, _HEADER.adjusted(470, 0, -470, 0), title_font(58), colours.text)
        self._upcoming.say(
            view.upcoming, _HEADER.adjusted(1270, 0, 0, 0), body_font(44, italic=True), colours.text
        )
        self._announcement.say(
            view.announcement if not view.hand else "", _FIGURES, title_font(150), colours.bright
        )
        self._lay_figures(view)
        self.lay_seats(view.seats, _SEATS)
        self.lay_pot(view.pot, _POT)
        loot = QRectF(_POT.left() - 30, _POT.bottom(), _POT.width() + 60, 80)
        self._loot.say(", ".join(view.loot), loot, body_font(40), colours.text)
        self._lay_draw(view)
        self._lay_dice(view)
        self.update()

    def _lay_figures(self, view: PublicView) -> None:
        self.dismiss_all_but(self.figures, [figure.key for figure in view.figures])
        places = layout.card_grid(_FIGURES, len(view.figures), _FIGURES.height())
        for figure, place in zip(view.figures, places, strict=True):
            item = self.figures.get(figure.key)
            if item is None:
                item = self.figures[figure.key] = self.add(FigureItem(figure, self.pictures))
                item.put(place)
                item.turn_to(figure.front, self.motion)
            item.figure, item.face = figure, figure.front
            item.update()
            item.glide(self.motion, place)

    def _lay_draw(self, view: PublicView) -> None:
        hand, colours = view.hand, theme()
        self.deck.setVisible(self._at_table and view.deck)
        self.deck.put(QRectF(_SEATS.left(), _HAND.top(), _HAND.height() * ASPECT, _HAND.height()))
        # Always the same height: a thinning pile would count the secret draws.
        self.deck.hold(40, DeckBack())
        words = QRectF(_HAND)
        words.setLeft(
            self.lay_hand(hand, _HAND.adjusted(0, 0, -480, 0), self.deck.home.translated(-300, 0)) + 36
        )
        story = hand.text if hand else ""
        title = QRectF(words.left(), words.top() + (-22 if story else 30), words.width(), 52)
        verdict = QRectF(words.left(), title.bottom(), words.width(), 66 if story else 96)
        self._title.say(hand.title if hand else "", title, body_font(44), colours.text)
        tone = tone_colour(hand.tone if hand else "plain")
        self._verdict.say(hand.verdict if hand else "", verdict, title_font(56 if story else 72), tone)
        self._story.say(
            story, QRectF(words.left(), verdict.bottom(), words.width(), 160), body_font(40), colours.text
        )

    def _lay_dice(self, view: PublicView) -> None:
        contest, off_screen = view.contest, QRectF(-400, _DICE.top(), _DICE.height(), _DICE.height())
        self.lay_contest(contest, _DICE, off_screen, [figure.front for figure in view.figures])
        if contest:
            title = QRectF(_DICE.right() + 10, _DICE.top() + 16, _SEATS.right() - _DICE.right() - 10, 56)
            self._title.say(contest.title, title, body_font(44), theme().text)
            verdict = title.adjusted(0, 56, 0, 96)
            self._verdict.say(contest.verdict, verdict, title_font(68), tone_colour(contest.tone))
