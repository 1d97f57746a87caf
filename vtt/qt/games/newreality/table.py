"""The table of New Reality: which command each gesture means."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu

from vtt.display import Back, Row, Spot, TableView
from vtt.engine.cards import Card
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import (
    CreatureCard,
    HazardCard,
    HeroCard,
    ItemCard,
    NpcCard,
    StatusCard,
    TalentCard,
)
from vtt.games.newreality.model.events import AnyEvent
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.rules import roster
from vtt.games.newreality.views import master as view
from vtt.games.newreality.views import rosters
from vtt.games.newreality.views.gestures import aim_at, given
from vtt.games.newreality.words import faces, names
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.games.newreality.dice_entry import DieLine
from vtt.qt.games.newreality.turn_controls import TurnControls
from vtt.qt.pages.table.keys import next_around
from vtt.qt.pages.table.page import SideWords, TablePage
from vtt.qt.widgets.basics import panel, pop_up, row
from vtt.qt.widgets.keys import key_name


class NewRealityTable(TablePage):
    def __init__(self, context: Context) -> None:
        kinds = {kind: _(name) for kind, name in names.KIND_NAMES.items()}
        search = _("Library · {key}, Wolf 21 20 8 36").format(key=key_name("Ctrl+K"))
        super().__init__(context, SideWords(rosters.order_headers(), kinds, search=search))
        die = DieLine()
        controls = self.controls = TurnControls(context, self, die)
        die.returnPressed.connect(controls.enter_die)
        controls.finished.connect(self.canvas.setFocus)
        top = row((controls.title, 1), controls.slots, controls.areas, controls.overrides, spacing=4)
        bottom = row((controls.die, 1), controls.adjustments, controls.roll, controls.next)
        self.add_controls(panel(top, controls.prompt, bottom, spacing=2, margin=6))

    @property
    def state(self) -> State:
        state: State = self.context.state
        return state

    def refresh(self, events: Sequence[AnyEvent] = ()) -> None:
        self.controls.refresh(after_the_table=bool(events))
        self._follow_play(events)
        super().refresh(events)

    def _follow_play(self, events: Sequence[AnyEvent]) -> None:
        """The back beside the table is that of the creature in the action, or else of whoever acts."""
        state, turn = self.state, self.controls.turn
        involved = [actor for key in (turn.actor, *turn.targets) if (actor := state.find(key))]
        subject = next((actor.id for actor in involved if not actor.is_hero), turn.actor)
        self.follow(subject, events)

    def table_view(self, events: Sequence[AnyEvent]) -> TableView:
        return view.table_view(self.state, events)

    def order_rows(self) -> list[Row]:
        return rosters.order_rows(self.state)

    def back_of(self, key: str) -> Back | None:
        actor = self.state.find(key)
        return faces.back_in_play(actor) if actor else None

    def command_for_drag(self, source: Spot, target: Spot) -> c.Command | None:
        if source.kind != "deck" or target.kind == "deck":
            return None
        prompt = self.controls.prompt
        if self.controls.turn.outcome_due and prompt.outcome.value():
            return prompt.closing_of_round()
        return c.ThrowAt(target.actor) if target.actor else c.Advance(c.ROLL)

    def _aim_at(self, other: Actor) -> c.Aim | None:
        return aim_at(self.state, self.controls.turn, other)

    def click(self, spot: Spot, _where: QPoint) -> None:
        if spot.kind == "deck":
            self.controls.roll_now()
        elif actor := self.state.find(spot.actor):
            if (aim := self._aim_at(actor)) and self.context.controller.objection(aim) is None:
                self.context.submit(aim)
            self.context.select(actor.id)

    def step_target(self, direction: int) -> None:
        """The next single target; for a move that reaches many, or with none to choose, the next card."""
        actors = {actor.id: actor for actor in self.state.actors}
        keys = list(dict.fromkeys([*self.scene.pieces_in_order(), *actors]))
        targets = [key for key in keys if (aim := self._aim_at(actors[key])) and not aim.toggle]
        current = next(iter(self.controls.turn.targets), "") if targets else self.context.selected
        chosen = next_around(keys, current, direction, targets or keys)
        if chosen and targets:
            self.click(Spot("piece", chosen), QPoint())
        elif chosen:
            self.context.select(chosen)

    def fill_spot_menu(self, menu: QMenu, spot: Spot) -> None:
        if actor := self.state.find(spot.actor):
            if actor.id in self.scene.pieces:
                menu.addAction(_("Flip on my screen"), lambda: self.scene.flip(actor.id))
            self.controls.menus.actor(menu, actor)
        else:
            self.controls.menus.overrides(menu)

    def fill_card_menu(self, menu: QMenu, card: Card) -> None:
        self.controls.menus.library_card(menu, card)

    def add_card(self, card: Card, count: int, spot: Spot | None = None) -> None:
        onto = spot.actor if spot else ""
        if isinstance(card, HeroCard):
            self.context.submit(c.AddHero(card))
        elif isinstance(card, CreatureCard | NpcCard):
            self.context.submit(c.AddCreatures(card, count))
        elif isinstance(card, HazardCard):
            self.context.submit(c.AddHazard(card, (onto,) if onto else None))
        elif onto and isinstance(card, TalentCard | ItemCard | StatusCard):
            self.context.submit(given(onto, card))
        else:
            pop_up(
                self,
                self.sides.library.corner(),
                lambda menu: self.fill_card_menu(menu, card),
            )

    def improvise(self, name: str, count: int) -> None:
        """A name alone, or a name and the four numbers of a mob."""
        name = name[:1].upper() + name[1:]
        if any(word.isdigit() for word in name.split()[-2:-1]) or roster.read_mob(name):
            self.context.submit(c.AddMob(f"{name} x{count}"))
        else:
            self.context.submit(c.AddCreatures(CreatureCard(name=name), count))

    def edit_number(self, key: str, column: int, value: int, relative: bool) -> None:
        self.context.submit(rosters.number_edit(key, column, value, relative))

    def reorder(self, key: str, position: int) -> None:
        self.context.submit(c.MoveInOrder(key, position))
