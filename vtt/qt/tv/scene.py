"""The picture on the TV, to be read from three metres."""

from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, QRectF, QSizeF, Signal
from PySide6.QtGui import QPainter

from vtt.display import Contest, Hand, PlayingCard, PublicView, Theme, kind_name
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import DeckBack, DistantCard, Face
from vtt.qt.art.lettering import LEFT, RIGHT, TOP_LEFT, body_font, text_height, title_font
from vtt.qt.art.theme import theme
from vtt.qt.scene import layout
from vtt.qt.scene.card_items import CardItem, FigureItem
from vtt.qt.scene.motion import FATEFUL_CARD
from vtt.qt.scene.scene import TableScene, tone_colour
from vtt.qt.scene.seat_item import badges_of
from vtt.qt.scene.sprite import IN_HAND, RESTING, Caption, Sprite
from vtt.qt.tv import crowd, passage, staging
from vtt.qt.tv.backdrops import HandoutItem, Shade, paint_backdrop, paint_curtain
from vtt.qt.tv.regions import WIDESCREEN, Regions, regions_of, units_for

_OVER_FIGURES = (RESTING + IN_HAND) / 2
_SMALLEST_STORY = 30


class _Ground(NamedTuple):
    """What lies under everything. Only a change in it repaints the whole screen."""

    curtain: bool
    picture: str
    covered: bool
    theme: Theme


def _is_at_table(view: PublicView) -> bool:
    return bool(view.figures or view.hand or view.contest)


def _regions(view: PublicView, size: QSizeF) -> Regions:
    return regions_of(size, len(view.seats), max((len(badges_of(seat)) for seat in view.seats), default=0))


def _room_for_text(view: PublicView, where: Regions) -> QRectF:
    alone = view == PublicView(scenery=view.scenery)
    return (where.safe if alone else where.figures if _is_at_table(view) else where.stage).adjusted(
        60, 0, -60, 0
    )


def _what_fits(view: PublicView, size: QSizeF) -> PublicView:
    """A back, a handout or a long text is shown alone, as large as the screen allows."""
    if view.back:
        return PublicView(back=view.back, scenery=replace(view.scenery, text="", picture="", handout=False))
    text = view.scenery.text
    if view.scenery.handout or (text and not passage.fits(text, _room_for_text(view, _regions(view, size)))):
        return PublicView(scenery=view.scenery)
    return view


class PlayerScene(TableScene):
    blackout_changed = Signal(bool)
    # Whatever moves from here on is in `motion`.
    laid = Signal()

    def __init__(self, pictures: Pictures, parent: QObject | None = None) -> None:
        super().__init__(pictures, parent)
        self.setSceneRect(QRectF(0, 0, WIDESCREEN.width(), WIDESCREEN.height()))
        self.figures: dict[str, FigureItem] = {}
        self._shade = self.add(Shade(), -1)
        self._handout, self._back = self.add(HandoutItem(pictures)), self.add(CardItem(DeckBack(), pictures))
        self._heading, self._turn = self.add(Caption(LEFT)), self.add(Caption())
        self._upcoming, self._loot = self.add(Caption(RIGHT)), self.add(Caption(wrap=True))
        self._title, self._verdict = self.add(Caption(LEFT)), self.add(Caption(LEFT))
        self._story, self._announcement = self.add(Caption(TOP_LEFT, wrap=True)), self.add(Caption(wrap=True))
        self._announcement.setZValue(_OVER_FIGURES)
        # The latest view, and the part of it that is on show.
        self._view = self._shown = PublicView()
        self.blacked_out = False
        self._ground = self._ground_wanted()
        self._lay_at_once()

    def hand_face(self, card: PlayingCard) -> Face:
        return DistantCard(card)

    @property
    def on_show(self) -> PublicView:
        """What is in the picture: nothing behind the curtain, and a back, a handout or a long text alone."""
        return self._shown

    @property
    def _at_table(self) -> bool:
        return _is_at_table(self._shown)

    def _ground_wanted(self) -> _Ground:
        scenery = self._shown.scenery
        covered = self._at_table or scenery.handout or bool(self._shown.back)
        return _Ground(self.blacked_out, "" if scenery.handout else scenery.picture, covered, theme())

    def draw_ground(self, painter: QPainter, exposed: QRectF) -> None:
        if not self.sceneRect().contains(exposed):
            painter.fillRect(exposed, "black")
        curtain, picture, covered, _theme = self._ground_wanted()
        if curtain:
            paint_curtain(painter, self.sceneRect())
        else:
            paint_backdrop(painter, self.sceneRect(), self.pictures, picture, dimmed=covered)

    def set_shape(self, shape: QSizeF) -> None:
        if (size := units_for(shape)) != self.sceneRect().size():
            self.setSceneRect(QRectF(0, 0, size.width(), size.height()))
            self._lay_at_once()

    def set_blackout(self, on: bool) -> None:
        """The scene is emptied rather than covered, so no frame can show what is behind."""
        if on != self.blacked_out:
            self.blacked_out = on
            self._lay_at_once()
            self.blackout_changed.emit(on)

    def _lay_at_once(self) -> None:
        self._lay(PublicView() if self.blacked_out else self._view)
        self.motion.finish()

    def show_view(self, view: PublicView) -> None:
        before, self._view = self._view, view
        # An unchanged view must not even cut an animation short: that would betray a secret action.
        if self.blacked_out or (not view.cues and view.heading and replace(before, cues=()) == view):
            return
        self._lay(view)
        self.play_cues(self._shown.cues)
        if deeds := [cue.text for cue in self._shown.cues if cue.kind == "deed"]:
            staging.proclaim(self, deeds[-1], regions_of(self.sceneRect().size(), 0).figures)
        # The first view of a campaign is how things already stood.
        if before.heading and self._shown is view:
            self._stage(before, view)

    def _lay(self, view: PublicView) -> None:
        self.motion.finish()
        view = self._shown = _what_fits(view, self.sceneRect().size())
        where, colours = _regions(view, self.sceneRect().size()), theme()
        self._heading.say(
            view.heading,
            where.heading if view.turn else where.heading.united(where.upcoming),
            title_font(48),
            colours.bright,
        )
        self._turn.say(view.turn, where.turn, title_font(58), colours.text)
        self._upcoming.say(view.upcoming, where.upcoming, body_font(44, italic=True), colours.text)
        self._lay_figures(view, where.figures)
        self.lay_seats(view.seats, where.seats, [where.badge_lines] * len(view.seats))
        self.lay_pot(view.pot, where.pot)
        loot = QRectF(where.pot.left() - 30, where.pot.bottom(), where.pot.width() + 30, 84)
        self._loot.say(", ".join(view.loot), loot, body_font(40), colours.text)
        overflow = self._lay_draw(view, where)
        self._lay_scenery(view, where, "\n".join(filter(None, (view.scenery.text, overflow))))
        before, self._ground = self._ground, self._ground_wanted()
        if self._ground != before:
            self.update()
        self.laid.emit()

    def _lay_figures(self, view: PublicView, area: QRectF) -> None:
        stacks = crowd.arrange(view.figures, area)
        self.dismiss_all_but(self.figures, [stack.figure.key for stack in stacks])
        for stack in stacks:
            figure = stack.figure
            if figure.key not in self.figures:
                self.figures[figure.key] = self.add(FigureItem(figure, self.pictures))
                self.figures[figure.key].put(stack.place)
            item = self.figures[figure.key]
            item.figure, item.count = figure, stack.count
            item.face = DeckBack() if figure.face_down else figure.front
            item.refresh()
            item.glide(self.motion, stack.place)

    def _lay_draw(self, view: PublicView, where: Regions) -> str:
        """Returns a card's text if it is too long to stand beside the card."""
        self.deck.setVisible(self._at_table and view.deck)
        self.deck.put(where.deck)
        # Always the same height: a thinning pile would count the secret draws.
        self.deck.hold(40, DeckBack())
        hand_end = self.lay_hand(view.hand, where.hand, where.deck.translated(-400, 0))
        # It falls from a hand above the table, so that all of its short roll is in sight.
        side = where.dice.height() * 1.6
        thrown_from = QRectF(where.dice.right() - side, where.dice.top() - side, side, side)
        self.lay_contest(view.contest, where.dice, thrown_from, [figure.front for figure in view.figures])
        words = QRectF(where.words)
        if view.pot is None and not view.loot:
            words.setRight(where.safe.right())
        if where.wide:
            words.setLeft(where.dice.right() + 10 if view.contest else hand_end + 36)
        return self._say_verdict(view.hand or view.contest, words, tall=not where.wide)

    def _say_verdict(self, draw: Hand | Contest | None, words: QRectF, *, tall: bool) -> str:
        story = draw.text if isinstance(draw, Hand) else ""
        title = QRectF(words.left(), words.top() + (-22 if story else 16), words.width(), 52)
        verdict = QRectF(words.left(), title.bottom(), words.width(), 66 if story else 96)
        self._title.say(draw.title if draw else "", title, body_font(44), theme().text)
        tone = tone_colour(draw.tone if draw else "plain")
        self._verdict.say(draw.verdict if draw else "", verdict, title_font(56 if story else 72), tone)
        place = QRectF(words.left(), verdict.bottom(), words.width(), 160 if tall else 120)
        story = passage.breakable(story)
        fits = text_height(story, body_font(_SMALLEST_STORY), place.width()) <= place.height()
        self._story.say(story if fits else "", place, body_font(40), theme().text)
        return "" if fits else story

    def _lay_scenery(self, view: PublicView, where: Regions, text: str) -> None:
        scenery, free = view.scenery, QRectF(where.safe if view.scenery.handout else where.stage)
        self._shade.setVisible(bool(text and (scenery.picture or view.figures)) and not scenery.handout)
        self._shade.setZValue(_OVER_FIGURES if view.figures else -1)
        self._back.setVisible(view.back is not None)
        self._back.face = view.back or DeckBack()
        self._back.refresh()
        self._back.put(layout.card_grid(where.safe, 1, where.safe.height())[0])
        if text:
            lines = passage.under_a_handout(text, free) if scenery.handout else _room_for_text(view, where)
            font = passage.font_for(
                text, lines, passage.UNDER_A_HANDOUT if scenery.handout else passage.LARGEST
            )
            self._announcement.say(passage.breakable(text), lines, font, theme().text)
            height = passage.height_of(text, font.pixelSize(), lines.width()) * 1.7 + 70
            self._shade.put(QRectF(0, lines.center().y() - height / 2, self.sceneRect().width(), height))
            free.setBottom(lines.top() - 10)
        else:
            ending = "" if view.hand or scenery.picture else view.announcement
            self._announcement.say(ending, where.figures, title_font(150), theme().bright)
        self._handout.hold(scenery.picture if scenery.handout else "", free)

    def _stage(self, before: PublicView, view: PublicView) -> None:
        safe = regions_of(self.sceneRect().size(), 0).safe
        known = {figure.key for figure in before.figures if not figure.face_down}
        arrivals = [figure for figure in view.figures if figure.key not in known and not figure.face_down]
        # Nobody makes an entrance already fallen: that is a fight brought back by undo.
        new = set() if any(figure.down for figure in arrivals) else {figure.front for figure in arrivals}
        kinds = {(front.picture, kind_name(front.name)) for front in new}
        # One card stands for its kind, and a newcomer that joins a stack is shown by that stack.
        shown = sorted(self.figures.values(), key=lambda item: item.figure.front in new)
        stars = {
            kind: item
            for item in shown
            if (kind := (item.figure.front.picture, kind_name(item.figure.front.name))) in kinds
        }
        hand, contest = view.hand, view.contest
        if stars:
            staging.spotlight(self, list(stars.values())[: staging.MOST_IN_THE_SPOTLIGHT], safe)
        elif (
            hand
            and hand.verdict
            and (before.hand is None or (hand.title, hand.cards) != (before.hand.title, before.hand.cards))
        ):
            self._stage_hand(hand, safe)
        elif contest and contest.key != (before.contest and before.contest.key):
            staging.fade_in(self, self._verdict)
            if contest.struck and (target := self._named(contest.struck)):
                staging.blow(self, target)

    def _stage_hand(self, hand: Hand, safe: QRectF) -> None:
        if hand.drama == "fate" and self.hand:
            staging.spotlight(
                self, list(self.hand.values())[:1], safe.adjusted(0, 90, 0, -90), hold=FATEFUL_CARD
            )
            for words in (self._verdict, self._story):
                staging.fade_in(self, words, FATEFUL_CARD)
            return
        staging.fade_in(self, self._verdict)
        if hand.drama == "fright":
            staging.fright(self)
        elif hand.struck and (target := self._named(hand.struck)):
            staging.blow(self, target)

    def _named(self, name: str) -> Sprite | None:
        figures = (item for item in self.figures.values() if item.figure.front.name == name)
        return next(figures, None) or next(
            (item for item in self.seats.values() if item.seat.front.name == name), None
        )
