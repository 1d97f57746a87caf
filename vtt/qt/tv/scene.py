"""The picture on the TV, to be read from three metres."""

from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPointF, QRect, QRectF, QSizeF, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath

from vtt.display import Back, Contest, Front, Hand, PlayingCard, PublicView, Theme, kind_name
from vtt.platform.i18n import joined
from vtt.qt.art.awaited import Awaited
from vtt.qt.art.cache import Pictures
from vtt.qt.art.cards import DeckBack, DistantCard, Face
from vtt.qt.art.lettering import LEFT, RIGHT, TOP_LEFT, body_font, text_height, title_font
from vtt.qt.art.shapes import square_at
from vtt.qt.art.surfaces import paint_backdrop
from vtt.qt.art.theme import theme, tone_colour
from vtt.qt.scene import layout
from vtt.qt.scene.card_items import CardItem, FigureItem
from vtt.qt.scene.motion import FATEFUL_CARD, LANDED, SPOTLIGHT, SPOTLIGHT_LEAVE
from vtt.qt.scene.party import briefly
from vtt.qt.scene.scene import TableScene
from vtt.qt.scene.sprite import DRAGGED, Caption, Sprite
from vtt.qt.tv import crowd, fitting, passage, staging
from vtt.qt.tv.backdrops import Plate, Shade, paint_curtain
from vtt.qt.tv.exhibit import ExhibitItem, PointerItem
from vtt.qt.tv.panels import card_and_page
from vtt.qt.tv.rails import Rail
from vtt.qt.tv.regions import WIDESCREEN, Regions, regions_of, units_for

if TYPE_CHECKING:
    from vtt.qt.tv.map_layer import MapLayer

# Stacking order, between the cards at rest and those in hand.
_OVER_FIGURES, _HELD_UP, _UNDER_THE_DRAW, _BESIDE_THE_DRAW = 0.2, 0.3, 0.35, 0.4
_SMALLEST_STORY = 30


class _Ground(NamedTuple):
    """What lies under everything. Only a change in it repaints the whole screen."""

    curtain: bool
    picture: str
    covered: bool
    map: bool
    theme: Theme


class PlayerScene(TableScene):
    blackout_changed = Signal(bool)
    # Whatever moves from here on is in `motion`.
    laid = Signal()

    def __init__(self, pictures: Pictures, parent: QObject | None = None) -> None:
        super().__init__(pictures, parent)
        self.setSceneRect(QRectF(0, 0, WIDESCREEN.width(), WIDESCREEN.height()))
        self.figures: dict[str, FigureItem] = {}
        # Made when the first map comes. `shape` is that of the screen, which a map at true scale needs.
        self.map: MapLayer | None = None
        self.shape = WIDESCREEN
        self._shade, self._heading_plate = self.add(Shade(), -1), self.add(Plate(), -1)
        self._plate, self._draw_plate = self.add(Plate(), -1), self.add(Plate(), _UNDER_THE_DRAW)
        self.exhibit, self._back = (
            self.add(ExhibitItem(pictures), _HELD_UP),
            self.add(CardItem(DeckBack(), pictures)),
        )
        self.order, self.clocks = (self.add(Rail(pictures), _BESIDE_THE_DRAW) for _rail in range(2))
        self.pointer = self.add(PointerItem(), DRAGGED + 2)
        self.pointer.hide()
        self._heading, self._turn = self.add(Caption(LEFT)), self.add(Caption())
        self._upcoming, self._loot = self.add(Caption(RIGHT)), self.add(Caption(wrap=True))
        self._attempt, self._place = self.add(Caption(wrap=True)), self.add(Caption(LEFT))
        self.rival, self._to_beat = self.add(CardItem(DeckBack(), pictures)), self.add(Caption(LEFT))
        self._title, self._verdict = self.add(Caption(LEFT)), self.add(Caption(LEFT))
        self._story, self._announcement = self.add(Caption(TOP_LEFT, wrap=True)), self.add(Caption(wrap=True))
        self._announcement.setZValue(_OVER_FIGURES + 0.01)
        for part in (
            self.deck,
            self.rival,
            self._to_beat,
            self._attempt,
            self._title,
            self._verdict,
            self._story,
        ):
            part.setZValue(_BESIDE_THE_DRAW)
        # Dice lie until the next roll. Those that lay there before something was held up stay under it.
        self._covered_dice: Contest | None = None
        # The latest view, and the part of it that is on show.
        self._view = self._shown = PublicView()
        self.blacked_out = False
        self._backdrop = Awaited(pictures, self._follow_ground)
        self._ground = self._ground_wanted()
        self._lay_at_once()

    def hand_face(self, card: PlayingCard) -> Face:
        return DistantCard(card)

    def sprite_of(self, key: str) -> Sprite | None:
        return (self.map and self.map.chips.get(key)) or super().sprite_of(key)

    @property
    def on_show(self) -> PublicView:
        """What is in the picture: nothing behind the curtain, and little beside what is held up."""
        return self._shown

    @property
    def _at_table(self) -> bool:
        return fitting.is_at_table(self._shown)

    def _ground_wanted(self) -> _Ground:
        scenery = self._shown.scenery
        covered = self._at_table or scenery.handout or bool(self._shown.back or self._shown.shown)
        # Behind the curtain its picture is kept, for when that rises.
        picture = (
            "" if self.blacked_out else self._backdrop.latest("" if scenery.handout else scenery.picture)
        )
        return _Ground(self.blacked_out, picture, covered, bool(self._shown.map), theme())

    def _follow_ground(self) -> None:
        before, self._ground = self._ground, self._ground_wanted()
        if self._ground != before:
            self.update()

    def draw_ground(self, painter: QPainter, exposed: QRectF) -> None:
        if not self.sceneRect().contains(exposed):
            painter.fillRect(exposed, "black")
        curtain, picture, covered, on_map, _theme = self._ground_wanted()
        if curtain:
            paint_curtain(painter, self.sceneRect())
        elif on_map and self.map:
            self.map.paint(painter)
        else:
            paint_backdrop(painter, self.sceneRect(), self.pictures, picture, dimmed=covered)

    def drawForeground(self, painter: QPainter, exposed: QRectF | QRect) -> None:
        """A view of another shape has bars, where a zoomed handout would show more than the TV has."""
        if not self.sceneRect().contains(exposed):
            bars = QPainterPath()
            bars.addRect(self.sceneRect() | QRectF(exposed))
            bars.addRect(self.sceneRect())
            painter.fillPath(bars, QColor("black"))

    def set_shape(self, shape: QSizeF) -> None:
        before, self.shape, size = self.shape, shape, units_for(shape)
        if size != self.sceneRect().size() or (self._shown.map and shape != before):
            self.setSceneRect(QRectF(0, 0, size.width(), size.height()))
            self._lay_at_once()

    def set_blackout(self, on: bool) -> None:
        """The scene is emptied rather than covered, so no frame can show what is behind."""
        if on != self.blacked_out:
            self.blacked_out = on
            self.point_at(None)
            self._lay_at_once()
            self.blackout_changed.emit(on)

    def _lay_at_once(self) -> None:
        self._lay(PublicView() if self.blacked_out else self._view)
        self.motion.finish()

    def point_at(self, point: QPointF | None) -> None:
        self.pointer.setVisible(point is not None and not self.blacked_out)
        if point is not None:
            self.pointer.put(square_at(point, PointerItem.SIDE))

    def zoom(self, steps: int, around: QPointF | None = None) -> None:
        """Into the handout on show, or back out of it."""
        self.motion.finish()
        self.exhibit.glide(self.motion, self.exhibit.zoomed(steps, around or self.sceneRect().center()))

    def pan(self, by: QPointF) -> None:
        self.motion.finish()
        self.exhibit.put(self.exhibit.kept_in_sight(self.exhibit.home.translated(by)))

    def show_view(self, view: PublicView) -> None:
        before, self._view = self._view, view
        if fitting.has_moved_on(before, view):
            self._covered_dice = before.contest
        # An unchanged view must not even cut an animation short: that would betray a secret action.
        if self.blacked_out or (not view.cues and view.heading and replace(before, cues=()) == view):
            return
        self._lay(view)
        self.play_cues(self._shown.cues)
        news = [cue.text for cue in self._shown.cues if cue.kind == "deed"]
        # How a fight ended stays only on the bare table. Over a map or a picture it is said in passing.
        if (
            view.announcement
            and before.figures
            and not before.announcement
            and (view.map or view.scenery.picture)
        ):
            news.append(view.announcement)
        if news:
            staging.proclaim(self, self.briefly(news[-1]), regions_of(self.sceneRect().size(), 0).figures)
        # The first view of a campaign is how things already stood.
        whole = self._shown is view or bool(self._shown.map)
        entrance = bool(before.heading) and whole and self._stage(before, view)
        delay = SPOTLIGHT + SPOTLIGHT_LEAVE if entrance else LANDED
        self._herald(before, view, delay, over_words=bool(news or view.announcement))
        if self.exhibit.shown and fitting.held_up(view) != fitting.held_up(before):
            staging.fade_in(self, self.exhibit, 0)

    def _herald(self, before: PublicView, view: PublicView, delay: int, *, over_words: bool) -> None:
        # Its owner may have fled, or the fight may have ended, in the same step.
        fronts = {one.front.name: one.front for one in (*before.figures, *view.figures)}
        fronts |= {seat.front.name: seat.front for seat in view.seats}
        fired = [cue for cue in dict.fromkeys(view.cues) if cue.kind == "ability"]
        if abilities := [(fronts.get(cue.source, Front(cue.source)), cue.text) for cue in fired]:
            area = QRectF(fitting.regions_for(self._shown, self.sceneRect().size()).figures)
            if over_words:
                area.setHeight(staging.BANNER_PITCH)
            staging.herald(self, abilities, area, delay)

    def briefly(self, text: str) -> str:
        """The heroes keep their short names while their seats are out of sight."""
        return briefly(text, fitting.seats_of(self._view))

    def _lay(self, view: PublicView) -> None:
        self.motion.finish()
        if (view.shown or view.scenery.handout or view.map) and view.contest == self._covered_dice:
            view = replace(view, contest=None)
        view = self._shown = fitting.what_fits(view, self.sceneRect().size())
        where, colours = fitting.regions_for(view, self.sceneRect().size()), theme()
        self._lay_map(view)
        self._lay_heading(view, where)
        self._turn.say(self.briefly(view.turn), where.turn, title_font(58), colours.text)
        self._upcoming.say(
            self.briefly(view.upcoming), where.upcoming, body_font(44, italic=True), colours.text
        )
        self.lay_seats(fitting.seats_of(view), where.seats, [where.badge_lines] * len(where.seats))
        self._lay_stakes(view, where)
        free = fitting.free_room(view, where)
        overflow = self._lay_draw(view, where, free)
        turns = [(turn, self.briefly(turn.front.name)) for turn in view.order]
        free = self.order.hold(turns, free, wide=where.wide)
        free = self.clocks.hold([(clock, clock.label) for clock in view.clocks], free, wide=where.wide)
        self._lay_figures(view, free)
        self._lay_scenery(view, free, joined(view.scenery.text, overflow, by="\n"))
        self._follow_ground()
        self.laid.emit()

    def _lay_map(self, view: PublicView) -> None:
        if view.map and not self.map:
            from vtt.qt.tv.map_layer import MapLayer

            self.map = MapLayer(self)
        if self.map:
            self.map.show(view.map, self.shape)

    def _lay_heading(self, view: PublicView, where: Regions) -> None:
        box = QRectF(where.heading if view.turn else where.heading.united(where.upcoming))
        place = QRectF(where.place.topLeft(), QSizeF(box.width(), where.place.height()))
        self._place.say(view.place, place, body_font(38, italic=True), theme().text)
        if view.place:
            box.setHeight(46)
        self._heading.say(view.heading, box, title_font(44 if view.place else 48), theme().bright)
        self._heading_plate.setVisible(bool(view.map and view.heading))
        self._heading_plate.put((where.heading | where.turn | where.upcoming).adjusted(-26, -4, 26, 8))

    def _lay_rival(self, hand: Hand | None, place: QRectF) -> None:
        """It lies where the deck does, so that the draw keeps its room."""
        card = hand.rival if hand else None
        self.rival.face = DistantCard(card) if card else DeckBack()
        self.rival.setVisible(card is not None)
        self.rival.put(place)
        self.rival.refresh()
        above = QRectF(place.left(), place.top() - 46, place.width() + 40, 44)
        self._to_beat.say(hand.to_beat if hand else "", above, body_font(38, bold=True), theme().bright)

    def _lay_stakes(self, view: PublicView, where: Regions) -> None:
        self.lay_pot(view.pot, where.pot)
        loot = QRectF(where.pot.left() - 30, where.pot.bottom(), where.pot.width() + 30, 84)
        self._loot.say(", ".join(view.loot), loot, body_font(40), theme().text)
        # Over a map they share the draw's plate.
        for part in (self.pot, self._loot):
            part.setZValue(_BESIDE_THE_DRAW if view.map else 0)
        self._plate.setVisible(bool(view.scenery.picture) and (view.pot is not None or bool(view.loot)))
        stakes = (QRectF() if view.pot is None else where.pot) | (loot if view.loot else QRectF())
        self._plate.put(stakes.adjusted(-18, 0, 18, 14))

    def _lay_figures(self, view: PublicView, area: QRectF) -> None:
        stacks = crowd.arrange([figure for figure in view.figures if not figure.ally], area)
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

    def _lay_draw(self, view: PublicView, where: Regions, free: QRectF) -> str:
        """Returns a card's text if it has no room beside the card. A long title takes from `free`."""
        self.deck.setVisible(self._at_table and view.deck and not (view.hand and view.hand.rival))
        self._lay_rival(view.hand, where.deck)
        self.deck.put(where.deck)
        # Always the same height: a thinning pile would count the secret draws.
        self.deck.hold(40, DeckBack())
        hand_end = self.lay_hand(view.hand, where.hand, where.deck.translated(-400, 0))
        # It falls from a hand above the table, so that all of its short roll is in sight.
        side = where.dice.height() * 1.6
        thrown_from = QRectF(where.dice.right() - side, where.dice.top() - side, side, side)
        throwers = [one.front for one in ((*view.map.chips, *view.map.waiting) if view.map else view.figures)]
        self.lay_contest(view.contest, where.dice, thrown_from, throwers)
        words = QRectF(where.words)
        if view.pot is None and not view.loot:
            words.setRight(where.safe.right())
        if where.wide:
            words.setLeft(where.dice.right() + 10 if view.contest else hand_end + 36)
        draw = view.hand or view.contest
        title, font = self.briefly(draw.title) if draw else "", body_font(44)
        long = QFontMetricsF(font).horizontalAdvance(title) * passage.LEGIBLE / 44 > words.width()
        height = min(170, text_height(title, font, free.width())) if long else 0
        above = free.adjusted(0, free.height() - height, 0, 0)
        self._attempt.say(title if long else "", above, font, theme().bright)
        free.setBottom(above.top() - 14 * bool(long or (draw and fitting.held_up(view))))
        # A handout that is zoomed reaches under the draw.
        self._draw_plate.setVisible(bool(draw and (fitting.held_up(view) or view.map)))
        plate = QRectF(above.topLeft(), where.safe.bottomRight()).adjusted(-26, 0, 26, 8)
        self._draw_plate.put(plate.adjusted(0, 18 * (not long), 0, 70) if view.map else plate)
        return self._say_verdict(draw, "" if long else title, words, tall=not where.wide)

    def _say_verdict(self, draw: Hand | Contest | None, heading: str, words: QRectF, *, tall: bool) -> str:
        story = draw.text if isinstance(draw, Hand) else ""
        title = QRectF(words.left(), words.top() + (-22 if story else 16), words.width(), 52)
        verdict = QRectF(words.left(), title.bottom(), words.width(), 66 if story else 96)
        self._title.say(heading, title, body_font(44), theme().text)
        tone = tone_colour(draw.tone if draw else "plain")
        self._verdict.say(
            self.briefly(draw.verdict) if draw else "", verdict, title_font(56 if story else 72), tone
        )
        place = QRectF(words.left(), verdict.bottom(), words.width(), 160 if tall else 120)
        story = passage.breakable(story)
        fits = text_height(story, body_font(_SMALLEST_STORY), place.width()) <= place.height()
        self._story.say(story if fits else "", place, body_font(40), theme().text)
        return "" if fits else story

    def _lay_back(self, back: Back, free: QRectF) -> None:
        """Special rules are too small on the card to be read from afar, so they stand beside it."""
        card, page = card_and_page(free)
        self._back.face = replace(back, special_rules="")
        self._back.refresh()
        self._back.put(card if back.special_rules else layout.card_grid(free, 1, free.height())[0])
        self.exhibit.hold(back if back.special_rules else None, page)

    def _lay_scenery(self, view: PublicView, free: QRectF, text: str) -> None:
        scenery, shown = view.scenery, fitting.held_up(view)
        under = bool(shown or scenery.handout)
        self._shade.setVisible(bool(text and (scenery.picture or view.figures or view.map)) and not under)
        self._shade.setZValue(_OVER_FIGURES if view.figures else -1)
        if text:
            lines = passage.under_a_handout(text, free) if under else fitting.room_for_text(free)
            font = passage.font_for(text, lines, passage.UNDER_A_HANDOUT if under else passage.LARGEST)
            self._announcement.say(passage.breakable(text), lines, font, theme().text)
            height = passage.height_of(text, font.pixelSize(), lines.width()) * 1.7 + 70
            self._shade.put(QRectF(0, lines.center().y() - height / 2, self.sceneRect().width(), height))
            free = free.adjusted(0, 0, 0, -lines.height() - 10)
        else:
            ending = "" if view.hand or scenery.picture else view.announcement
            self._announcement.say(ending, free, title_font(150), theme().bright)
        self._back.setVisible(view.back is not None)
        if view.back:
            self._lay_back(view.back, free)
        else:
            self._back.face = DeckBack()
            self.exhibit.hold(shown, free)

    def _stage(self, before: PublicView, view: PublicView) -> bool:
        """Whether someone makes an entrance."""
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
        return bool(stars)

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
        chips = self.map.chips.values() if self.map else ()
        named: list[tuple[Front, Sprite]] = [
            *((item.chip.front, item) for item in chips),
            *((item.figure.front, item) for item in self.figures.values()),
            *((item.seat.front, item) for item in self.seats.values()),
        ]
        return next((item for front, item in named if front.name == name), None)
