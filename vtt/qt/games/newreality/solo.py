"""New Reality without a master: the player's own gestures, menus and keys."""

from collections.abc import Sequence

from PySide6.QtWidgets import QMenu

from vtt.display import Back, Row, Spot, TableView
from vtt.engine.cards import Card
from vtt.engine.errors import UserError
from vtt.features.solo.veil import Prompt
from vtt.games.newreality.auto import solo
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import CreatureCard, Encounter, HeroCard, NpcCard
from vtt.games.newreality.model.events import AnyEvent
from vtt.games.newreality.model.state import FOES, HEROES, Actor, State
from vtt.games.newreality.model.values import D20
from vtt.games.newreality.rules import turns
from vtt.games.newreality.views import panel, rosters, solo_view
from vtt.games.newreality.views.gestures import aim_at
from vtt.games.newreality.words import faces, names
from vtt.platform.i18n import _
from vtt.qt.context.actions import Action, Entries
from vtt.qt.context.context import Context
from vtt.qt.games.newreality import roll_dialogs
from vtt.qt.games.newreality.dice_entry import DieLine, typed_die
from vtt.qt.games.newreality.menus import Menus
from vtt.qt.pages.solo.table import SoloTable
from vtt.qt.pages.table.keys import TableKeys
from vtt.qt.widgets.button_row import Choice
from vtt.qt.widgets.fields import ChoiceField
from vtt.qt.widgets.notice import explain


class NewRealitySolo(SoloTable):
    autoplay = solo.AUTOPLAY

    def __init__(self, context: Context) -> None:
        kinds = {kind: _(name) for kind, name in names.KIND_NAMES.items()}
        moves, die = ChoiceField({}, _("Action")).narrow(18), DieLine()
        super().__init__(context, rosters.order_headers(), kinds, moves, die)
        self.moves, self.die, self.menus = moves, die, Menus(context, self)
        self._turn = panel.turn_panel(self.state)
        moves.edited.connect(self._choose_move)
        die.returnPressed.connect(self._enter_die)

    @property
    def state(self) -> State:
        state: State = self.context.state
        return state

    def solo_view(self, events: Sequence[AnyEvent]) -> TableView:
        return solo_view.table_view(self.state, events)

    def prompt(self) -> Prompt:
        return solo_view.prompt(self.state)

    def all_rows(self) -> list[Row]:
        return rosters.order_rows(self.state)

    def whole_back(self, key: str) -> Back:
        return faces.back_in_play(next(actor for actor in self.state.actors if actor.id == key))

    def _own_actor(self) -> Actor | None:
        """Whoever of the party is to act; between fights, the selected hero or else the first."""
        state = self.state
        actors = (
            [turns.current_actor(state)]
            if state.fight
            else [state.find(self.context.selected), *state.heroes]
        )
        return next((one for one in actors if one and one.standing and state.side_of(one) != "foe"), None)

    def prepare_controls(self) -> None:
        turn = self._turn = panel.turn_panel(self.state)
        own = bool(self.state.fight and self._own_actor())
        options = turn.attacks if own else ()
        self.moves.setVisible(bool(options))
        self.moves.set_choices({option.move: option.name for option in options})
        self.moves.set_value(next((option.move for option in options if option.chosen), None))
        self.die.setVisible(own and bool(turn.die))
        self.die.expect(turn.die or D20)

    def _choose_move(self) -> None:
        if self.context.controller.objection(choice := c.ChooseAttack(self.moves.value())) is None:
            self.context.submit(choice)
        self.canvas.setFocus()
        if objection := self.context.controller.objection(c.Attack(move=choice.move, die=c.ROLL)):
            explain(self.moves, objection.reason)

    def _enter_die(self) -> None:
        try:
            die = typed_die(self.die.text(), self._turn.die or D20)
        except UserError as error:
            explain(self.die, str(error))
            return
        if die is None or self.context.submit(c.Advance(die)):
            self.die.clear()
            self.canvas.setFocus()

    def choices(self) -> list[Choice]:
        if not self._own_actor():
            return []
        act: Choice = (_("Talent or item") + " · U", self.act)
        if not self.state.fight:
            return [act, (_("Free check") + " · K", self.check)]
        defend = self.menu_choice(_("Defend") + " · W", self.fill_defences)
        stand: Choice = (_("Stand up"), lambda: self.context.submit(c.StandUp()))
        can_stand = self.context.controller.objection(c.StandUp()) is None
        return [*[defend] * bool(self._turn.waiting), *[stand] * can_stand, act]

    def act(self) -> None:
        if actor := self._own_actor():
            roll_dialogs.MoveDialog(self, self.context, actor)
        else:
            explain(self.window(), _("It is not your party’s turn."))

    def check(self) -> None:
        roll_dialogs.CheckDialog(self, self.context, self.context.selected)

    def fill_defences(self, menu: QMenu) -> None:
        own = {actor.id for actor in self.state.actors if self.state.side_of(actor) != "foe"}
        for attack in (attack for attack in self._turn.waiting if attack.due and attack.defender in own):
            for option in attack.defences:
                command = c.Defend(option.command.defence, c.ROLL, attack=attack.id)
                self.context.offer(menu, f"{option.name} {option.bonus}", command)
        if menu.isEmpty():
            menu.addAction(_("No attack is waiting.")).setEnabled(False)

    def aim_at(self, key: str) -> c.Aim | None:
        actor = self.state.find(key)
        aim = aim_at(self.state, self._turn, actor) if actor else None
        return aim if aim and self.context.controller.objection(aim) is None else None

    def start_encounter(self, encounter: Encounter) -> bool:
        return self.context.submit(c.StartEncounter(encounter))

    def command_for_drag(self, source: Spot, target: Spot) -> c.Command | None:
        return c.ThrowAt(target.actor) if source.kind == "deck" and target.actor else None

    def fill_spot_menu(self, menu: QMenu, spot: Spot) -> None:
        state, actor = self.state, self.state.find(spot.actor)
        if actor is None:
            self.menus.overrides(menu)
        elif actor.is_hero:
            self.menus.actor(menu, actor)
        else:
            if state.side_of(actor) == "ally":
                self.context.offer(menu, _("Turn against the heroes"), c.SetParty(actor.id, FOES))
            elif state.solo.shows(actor.card):
                self.context.offer(menu, _("Side with the heroes"), c.SetParty(actor.id, HEROES))
            self.context.offer(menu, _("Remove"), c.Remove(actor.id))

    def fill_card_menu(self, menu: QMenu, card: Card) -> None:
        if isinstance(card, CreatureCard | NpcCard):
            self.context.offer(menu, _("Bring to the table"), c.AddCreatures(card, reveal=True))
        else:
            self.menus.library_card(menu, card)

    def add_card(self, card: Card, count: int, spot: Spot | None = None) -> None:
        if isinstance(card, HeroCard):
            self.context.submit(c.AddHero(card))
        elif isinstance(card, CreatureCard | NpcCard):
            self.context.submit(c.AddCreatures(card, count, reveal=True))
        else:
            self.pop_up(lambda menu: self.fill_card_menu(menu, card))

    def improvise(self, name: str, count: int) -> None:
        self.add_card(CreatureCard(name=name[:1].upper() + name[1:]), count)

    def edit_number(self, key: str, column: int, value: int, relative: bool) -> None:
        self.context.submit(rosters.number_edit(key, column, value, relative))

    def reorder(self, key: str, position: int) -> None:
        self.context.submit(c.MoveInOrder(key, position))


def own_keys(keys: TableKeys, table: NewRealitySolo) -> tuple[Entries, Entries]:
    moves = (
        Action(_("Attack, talent or item…"), table.act, ("U",)),
        Action(_("Defend…"), lambda: table.pop_up(table.fill_defences), ("W",)),
        Action(_("Type a real die"), table.die.setFocus, ("T",)),
        keys.does(_("Stand up"), c.StandUp()),
        keys.does(_("End the turn"), c.EndTurn(), "N"),
    )
    return moves, (Action(_("Free check…"), table.check, ("K",)),)
