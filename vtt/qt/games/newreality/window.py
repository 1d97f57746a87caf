"""The tabs, menus and keys of New Reality."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import Encounter, NpcCard, Slot
from vtt.games.newreality.model.state import State
from vtt.games.newreality.model.values import Adjustment
from vtt.games.newreality.rules import turns
from vtt.games.newreality.views import public
from vtt.games.newreality.words import names
from vtt.platform.i18n import _, localise
from vtt.qt.context.actions import Action, Entries
from vtt.qt.context.context import Context, GameWindow, Tab
from vtt.qt.games.newreality.chat_button import ChatButton
from vtt.qt.games.newreality.table import NewRealityTable
from vtt.qt.pages.table.keys import TableKeys
from vtt.qt.widgets.basics import holder, row


def build(context: Context) -> GameWindow:
    if context.state.solo.options.on:
        return _build_solo(context)
    table = NewRealityTable(context)
    chat = ChatButton(context)
    keys = _Keys(context, table, chat)
    tabs = (
        Tab("table", _("Table"), lambda: table, plays=True),
        Tab("party", _("Party"), lambda: _party(context)),
        Tab("prepare", _("Prepare"), lambda: _preparation(context)),
    )
    menus = (
        (_("Dice"), keys.dice_menu()),
        (_("Turn"), keys.turn_menu()),
        (_("Fight"), keys.fight_menu()),
        (_("Cards"), keys.cards_menu()),
    )
    calendar = _calendar(keys, _story_actions(keys, table))
    return GameWindow(tabs, menus, holder(row(calendar, chat)))


def _build_solo(context: Context) -> GameWindow:
    from vtt.qt.games.newreality.house_rules import HouseRulesPage
    from vtt.qt.games.newreality.solo import NewRealitySolo, own_keys
    from vtt.qt.pages.solo.window import SoloPages, solo_window

    table = NewRealitySolo(context)
    keys = TableKeys(context, table)
    dates = _story_actions(keys, table)
    moves, story = own_keys(keys, table)
    pages = SoloPages(lambda: _party(context), lambda: _preparation(context), lambda: HouseRulesPage(context))
    return solo_window(keys, table, pages, moves, (*story, None, *dates), _calendar(keys, dates))


def _story_actions(keys: TableKeys, table: QWidget) -> list[Action]:
    def let_time_pass() -> None:
        from vtt.qt.games.newreality.dialogs import ask_time

        ask_time(table, keys.context)

    def set_date() -> None:
        from vtt.qt.games.newreality.dialogs import ask_date

        ask_date(table, keys.context)

    return [
        keys.does(_("Start a new session"), c.StartSession()),
        Action(_("Let time pass…"), let_time_pass),
        Action(_("Set the date…"), set_date),
    ]


def _calendar(keys: TableKeys, actions: list[Action]) -> QWidget:
    context = keys.context
    return keys.calendar(
        actions, lambda: public.heading(context.state), lambda: names.moment_words(context.state.now)
    )


def _party(context: Context) -> QWidget:
    from vtt.qt.games.newreality.party import NewRealityParty

    return NewRealityParty(context)


def _preparation(context: Context) -> QWidget:
    from vtt.qt.games.newreality.preparation import preparation_page

    return preparation_page(context)


class _Keys(TableKeys):
    def __init__(self, context: Context, table: NewRealityTable, chat: ChatButton) -> None:
        super().__init__(context, table)
        self._table = table
        self._chat = chat

    def _adjusts(self, text: str, change: Callable[[Adjustment], Adjustment], key: str) -> Action:
        return Action(
            text, lambda: self.context.submit(c.AdjustRoll(change(self.context.state.adjustment))), (key,)
        )

    def _open_slot(self, slot: Slot) -> None:
        self.pop_up(partial(self._table.controls.menus.slot, slot=slot))

    def dice_menu(self) -> Entries:
        table, adjusts = self._table, self._adjusts
        return (
            Action(_("The next thing"), table.controls.advance, ("Space",)),
            Action(_("Give the outcome and stop"), self._give_outcome, ("Return", "Enter")),
            Action(_("Roll for me"), table.controls.roll_now, ("D",)),
            Action(_("Type a real die"), self._type_die, ("T",)),
            Action(_("Next target"), lambda: table.step_target(1), ("Right",)),
            Action(_("Previous target"), lambda: table.step_target(-1), ("Left",)),
            Action(_("Free check…"), self._check, ("K",)),
            Action(_("Waiting attacks…"), lambda: self.pop_up(table.controls.menus.waiting_attacks), ("W",)),
            None,
            adjusts(_("Roleplay +1"), lambda old: replace(old, roleplay=old.roleplay + 1), "Shift+Right"),
            adjusts(_("Roleplay −1"), lambda old: replace(old, roleplay=old.roleplay - 1), "Shift+Left"),
            adjusts(_("Modifier +1"), lambda old: replace(old, modifier=old.modifier + 1), "Shift+Up"),
            adjusts(_("Modifier −1"), lambda old: replace(old, modifier=old.modifier - 1), "Shift+Down"),
            adjusts(
                _("Force a hit"), lambda old: replace(old, forced="" if old.forced == "hit" else "hit"), "H"
            ),
            adjusts(
                _("Force a miss"),
                lambda old: replace(old, forced="" if old.forced == "miss" else "miss"),
                "M",
            ),
            adjusts(_("In secret, or in the open"), lambda old: replace(old, secret=not old.secret), "S"),
            None,
            Action(_("Play by chat"), self._chat.open_chat, ("Ctrl+L",), anywhere=True),
        )

    def turn_menu(self) -> Entries:
        slots: dict[Slot, str] = {
            "movement": _("Movement…"),
            "main": _("Main action…"),
            "extra": _("Extra action…"),
            "free": _("Free action…"),
        }
        return (
            Action(_("Attack, talent or item…"), self._act, ("U",)),
            *(
                Action(text, partial(self._open_slot, slot), (f"Alt+{number}",))
                for number, (slot, text) in enumerate(slots.items(), start=1)
            ),
            None,
            self.does(_("End the turn"), c.EndTurn(), "N"),
            self.does(_("Delay the turn"), c.DelayTurn(), "Shift+N"),
            self.does(_("Flee"), c.Flee()),
        )

    def fight_menu(self) -> Entries:
        return (
            self.does(_("Start the fight"), c.StartFight(), "Shift+Space"),
            Action(_("Start an encounter…"), lambda: self.pop_up(self._fill_encounters), ("O",)),
            Action(_("Areas and hazards…"), lambda: self.pop_up(self._table.controls.menus.areas), ("E",)),
            Action(_("End the round"), self._table.controls.prompt.give_outcome),
            None,
            self.does(_("End in victory"), c.EndFight("victory")),
            self.does(_("End in retreat"), c.EndFight("retreat")),
            self.does(_("End in defeat"), c.EndFight("defeat")),
            None,
            *_story_actions(self, self._table),
        )

    def cards_menu(self) -> Entries:
        return (
            *self.card_actions(c.Reveal, c.Hide, c.Remove),
            None,
            Action(_("A mob from four numbers…"), self._new_mob),
            Action(_("A new NPC…"), self._new_npc),
        )

    def _fill_encounters(self, menu: QMenu) -> None:
        for encounter in self.context.encounters(Encounter):
            self.context.offer(menu, localise(encounter.name), c.StartEncounter(encounter))

    def _type_die(self) -> None:
        self.context.page_requested.emit("table")
        self._table.controls.die.setFocus()

    def _give_outcome(self) -> None:
        if self._table.controls.turn.outcome_due:
            self._table.controls.prompt.give_outcome()

    def _check(self) -> None:
        from vtt.qt.games.newreality import roll_dialogs

        if roll_dialogs.rollers(self.context.state):
            roll_dialogs.CheckDialog(self._table, self.context, self.context.selected)
        else:
            self.say(_("There is nobody at the table to make a check."))

    def _act(self) -> None:
        from vtt.qt.games.newreality import roll_dialogs

        state: State = self.context.state
        actor = turns.current_actor(state) or state.find(self.context.selected)
        if actor and actor.standing and actor.in_play:
            roll_dialogs.MoveDialog(self._table, self.context, actor)
        else:
            self.say(_("Select someone who is standing and in play first."))

    def _new_mob(self) -> None:
        from vtt.qt.games.newreality.dialogs import ask_mob_line

        ask_mob_line(self._table, self.context)

    def _new_npc(self) -> None:
        from vtt.qt.games.newreality.sheet import NpcDialog

        NpcDialog(
            self.context,
            self._table,
            NpcCard(name=""),
            lambda card: self.context.submit(c.AddCreatures(card)),
        )
