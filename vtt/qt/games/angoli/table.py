"""The table of Angoli Oscuri: which command each gesture means."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QMenu

from vtt.display import POT, Back, PlayingCard, Row, Spot, TableView
from vtt.engine.cards import Card
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard, CreatureCard, HeroCard, ItemCard, SpellCard
from vtt.games.angoli.model.events import AnyEvent
from vtt.games.angoli.model.state import Creature, State
from vtt.games.angoli.rules import flow
from vtt.games.angoli.rules.deck import STANDARD_DECK
from vtt.games.angoli.rules.omens import event_on, malus_on
from vtt.games.angoli.rules.play import hero_in
from vtt.games.angoli.views import master as view
from vtt.games.angoli.views import rosters
from vtt.games.angoli.views.foresight import aftermath_is_next, blow_wins
from vtt.games.angoli.words import faces, names
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import Context
from vtt.qt.games.angoli.draw_panel import DrawPanel
from vtt.qt.games.angoli.menus import Menus
from vtt.qt.games.angoli.series import Series, next_horror_check
from vtt.qt.pages.table.keys import next_around
from vtt.qt.pages.table.page import SideWords, TablePage
from vtt.qt.widgets.basics import pop_up
from vtt.qt.widgets.enlarged import EnlargedCard
from vtt.qt.widgets.notice import explain


class AngoliTable(TablePage):
    def __init__(self, context: Context) -> None:
        kinds = {kind: _(name) for kind, name in names.KIND_NAMES.items()}
        super().__init__(context, SideWords((_("Order"), _("HP"), _("Ne")), kinds))
        self.menus = Menus(context, self)
        self.panel = DrawPanel(self, self.advance, Series(self, lambda: next_horror_check(self.state)))
        self.panel.finished.connect(self.canvas.setFocus)
        self.add_controls(self.panel)

    @property
    def state(self) -> State:
        state: State = self.context.state
        return state

    def refresh(self, events: Sequence[AnyEvent] = ()) -> None:
        self._follow_play(events)
        super().refresh(events)
        self.panel.refresh(after_the_table=bool(events))

    def advance(self) -> None:
        if aftermath_is_next(self.state):
            self.context.page_requested.emit("aftermath")
        elif blow_wins(self.state):
            self.context.submit(c.ApplyDraw(then_win=True))
        else:
            self.context.submit(c.Advance())

    def _follow_play(self, events: Sequence[AnyEvent]) -> None:
        state, draw = self.state, flow.next_draw(self.state)
        involved = [state.find(key) for key in (draw.actor, draw.target)] if draw else []
        self.follow(next((actor.id for actor in involved if isinstance(actor, Creature)), ""), events)

    def table_view(self, events: Sequence[AnyEvent]) -> TableView:
        return view.table_view(self.state, events)

    def order_rows(self) -> list[Row]:
        return rosters.order_rows(self.state)

    def back_of(self, key: str) -> Back | None:
        actor = self.state.find(key)
        return faces.back_in_play(actor) if actor else None

    def command_for_drag(self, source: Spot, target: Spot) -> c.Command | None:
        match source.kind:
            case "deck" if target.actor:
                return c.DealAt(target.actor)
            case "deck" if target.kind != "deck":
                return c.DrawCard()
            case "hand" if target.actor:
                return c.Aim(target.actor)
            case "hand" if target.kind == "discards":
                return c.ApplyDraw()
            case "pot" | "purse" if target.kind in ("pot", "purse", "seat") and target.key != source.key:
                return c.MoveTokens(source.key, target.key, source.number)
        return None

    def click(self, spot: Spot, where: QPoint) -> None:
        if spot.kind == "deck":
            self.context.submit(c.DrawCard())
        elif spot.kind in ("hand", "pot"):
            pop_up(self, where, lambda menu: self.fill_spot_menu(menu, spot))
        elif spot.kind == "purse":
            pop_up(self, where, lambda menu: self.menus.purse(menu, hero_in(self.state, spot.key)))
        elif spot.actor:
            if self.context.controller.objection(c.Aim(spot.actor)) is None:
                self.context.submit(c.Aim(spot.actor))
            self.context.select(spot.actor)

    def step_target(self, direction: int) -> None:
        """The next valid target as they lie on the table; with none to choose, the next card to read."""
        keys, draw = (
            [*self.scene.pieces_in_order(), *(hero.id for hero in self.state.heroes)],
            flow.next_draw(self.state),
        )
        targets = [key for key in keys if self.context.controller.objection(c.Aim(key)) is None]
        current = draw.target if draw and targets else self.context.selected
        if chosen := next_around(keys, current, direction, targets or keys):
            self.click(Spot("piece", chosen), QPoint())
        else:
            explain(self.window(), _("There is nobody at the table yet."))

    def fill_spot_menu(self, menu: QMenu, spot: Spot) -> None:
        if actor := self.state.find(spot.actor):
            if isinstance(actor, Creature):
                menu.addAction(_("Flip on my screen"), lambda: self.scene.flip(actor.id))
            self.menus.actor(menu, actor)
        elif spot.kind == "pot":
            self.menus.pot(menu)
        elif spot.kind == "hand" and self.state.draw:
            self.menus.replacements(menu, spot.number)
            menu.addSeparator()
            menu.addAction(
                _("Enlarge"), partial(self._enlarge_playing_card, self.state.draw.hand[spot.number])
            )
        elif spot.kind in ("deck", "discards"):
            self.menus.deck(menu)
        else:
            self.panel.fill_overrides(menu)

    def _enlarge_playing_card(self, card: PlayingCard) -> None:
        omens = {_("Event"): event_on, _("Malus Verbis"): malus_on} if card in STANDARD_DECK else {}
        printed = ((title, omen_on(self.state, card)) for title, omen_on in omens.items())
        notes = [(f"{title}: {localise(omen.name)}", localise(omen.text)) for title, omen in printed]
        EnlargedCard(self, self.context.pictures, str(card), [card], notes)

    def fill_card_menu(self, menu: QMenu, card: Card) -> None:
        self.menus.library_card(menu, card)

    def add_card(self, card: Card, count: int, spot: Spot | None = None) -> None:
        hero = spot.key if spot and spot.kind in ("seat", "purse") else ""
        if isinstance(card, HeroCard):
            self.context.submit(c.AddHero(card))
        elif isinstance(card, AllyCard) and hero:
            self.context.submit(c.CallAlly(hero, card))
        elif isinstance(card, ItemCard | SpellCard) and spot and (hero or spot.key == POT):
            self.context.submit(c.GiveTreasure(hero, card) if hero else c.SwapLoot(card))
        elif isinstance(card, CreatureCard) and not isinstance(card, AllyCard):
            self.context.submit(c.AddCreatures(card, count))
        else:
            where = QCursor.pos() if spot else self.sides.library.corner()
            pop_up(self, where, lambda menu: self.fill_card_menu(menu, card))

    def improvise(self, name: str, count: int) -> None:
        self.context.submit(c.AddCreatures(CreatureCard(name=name[:1].upper() + name[1:]), count))

    def edit_number(self, key: str, column: int, value: int, relative: bool) -> None:
        self.context.submit(c.SetNumber(key, rosters.NUMBERS[column], value, relative))

    def reorder(self, key: str, position: int) -> None:
        self.context.submit(c.MoveInOrder(key, position))
