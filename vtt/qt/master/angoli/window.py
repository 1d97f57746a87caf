"""The tabs, menus and keys of Angoli Oscuri."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from vtt.core.wording import date_words
from vtt.display import BANK, POT
from vtt.i18n import _
from vtt.qt.master.actions import Action, Entries
from vtt.qt.master.angoli import dialogs
from vtt.qt.master.angoli.draw_panel import DrawPanel
from vtt.qt.master.angoli.real_cards import CardGrid
from vtt.qt.master.angoli.table import AngoliTable
from vtt.qt.master.desk import Desk, GameWindow, Tab
from vtt.qt.master.table_keys import TableKeys
from vtt.systems.angoli import commands as c
from vtt.systems.angoli import flow, public, turns, wounds
from vtt.systems.angoli.state import Draw, Hero, State


def build(desk: Desk) -> GameWindow:
    if desk.state.solo.options.on:
        return _build_solo(desk)
    table = AngoliTable(desk)
    keys = _Keys(desk, table)
    tabs = (
        Tab("table", _("Table"), lambda: table, plays=True),
        Tab("party", _("Party"), lambda: _party(desk)),
        Tab("prepare", _("Prepare"), lambda: _preparation(desk)),
        Tab("aftermath", _("Aftermath"), lambda: _aftermath(desk), plays=True),
    )
    menus = (
        (_("Draw"), keys.draw_menu()),
        (_("Fight"), keys.fight_menu()),
        (_("Cards and tokens"), keys.table_menu()),
    )
    calendar = _calendar(keys, _story_actions(keys, table))
    return GameWindow(tabs, menus, calendar)


def _build_solo(desk: Desk) -> GameWindow:
    from vtt.qt.master.angoli.house_rules import HouseRulesPage
    from vtt.qt.master.angoli.solo import AngoliSolo, own_keys
    from vtt.qt.master.solo.window import SoloPages, solo_window

    table = AngoliSolo(desk)
    keys = TableKeys(desk, table)
    dates = _story_actions(keys, table)
    moves, story = own_keys(keys, table)
    pages = SoloPages(lambda: _party(desk), lambda: _preparation(desk), lambda: HouseRulesPage(desk))
    return solo_window(keys, table, pages, moves, (*story, None, *dates), _calendar(keys, dates))


def _story_actions(keys: TableKeys, table: QWidget) -> list[Action]:
    return [
        keys.does(_("Start a new session"), c.StartSession()),
        Action(_("Set the date…"), lambda: dialogs.DateDialog(table, keys.desk)),
    ]


def _calendar(keys: TableKeys, actions: list[Action]) -> QWidget:
    desk = keys.desk
    return keys.calendar(actions, lambda: public.heading(desk.state), lambda: date_words(desk.state.date))


def _party(desk: Desk) -> QWidget:
    from vtt.qt.master.angoli.party import AngoliParty

    return AngoliParty(desk)


def _preparation(desk: Desk) -> QWidget:
    from vtt.qt.master.angoli.preparation import preparation_page

    return preparation_page(desk)


def _aftermath(desk: Desk) -> QWidget:
    from vtt.qt.master.angoli.aftermath import AftermathPage

    return AftermathPage(desk)


class _Keys(TableKeys):
    def __init__(self, desk: Desk, table: AngoliTable) -> None:
        super().__init__(desk, table)
        self._table = table

    @property
    def _state(self) -> State:
        return self._table.state

    def _adjusts(self, text: str, change: Callable[[Draw], c.AdjustDraw], *keys: str) -> Action:
        # With no draw to adjust, the rules are asked all the same, and they say why.
        return Action(
            text, lambda: self.desk.submit(change(flow.next_draw(self._state) or Draw(kind="check"))), keys
        )

    def draw_menu(self) -> Entries:
        does, adjusts, table = self.does, self._adjusts, self._table
        return (
            Action(_("The next thing"), lambda: self._panel().advance(), ("Space",)),
            does(_("Apply and stop"), c.ApplyDraw(), "Return", "Enter"),
            Action(_("Whole party: horror, First Aid"), self._whole_party, ("W",)),
            does(_("Draw one card"), c.DrawCard(), "D"),
            Action(_("Next target"), lambda: table.step_target(1), ("Right",)),
            Action(_("Previous target"), lambda: table.step_target(-1), ("Left",)),
            Action(_("Free check…"), self._free_check, ("K",)),
            None,
            Action(_("Type real cards"), self._type_cards, ("T",)),
            Action(_("Pick real cards…"), self._pick_cards, ("G",)),
            does(_("Buy an extra card"), c.BuyCard(), "X"),
            Action(_("Replace a card…"), self._replace, ("C",)),
            does(_("Ignore the effect"), c.ApplyDraw(ignore_effects=True), "I"),
            None,
            adjusts(_("Modifier +1"), lambda draw: c.AdjustDraw(modifier=draw.modifier + 1), "Shift+Up"),
            adjusts(_("Modifier −1"), lambda draw: c.AdjustDraw(modifier=draw.modifier - 1), "Shift+Down"),
            adjusts(
                _("One card more"), lambda draw: c.AdjustDraw(extra_cards=draw.extra_cards + 1), "Shift+Right"
            ),
            adjusts(
                _("One card fewer"), lambda draw: c.AdjustDraw(extra_cards=draw.extra_cards - 1), "Shift+Left"
            ),
            does(_("Force a hit"), c.AdjustDraw(forced="hit"), "H"),
            does(_("Force a miss"), c.AdjustDraw(forced="miss"), "M"),
            adjusts(_("In secret, or in the open"), lambda draw: c.AdjustDraw(secret=not draw.secret), "S"),
            does(_("Cancel this draw"), c.CancelDraw(), "Backspace"),
            does(_("Shuffle"), c.Shuffle(), "Shift+D"),
        )

    def fight_menu(self) -> Entries:
        does = self.does
        return (
            does(_("Start the fight"), c.StartFight(), "Shift+Space"),
            Action(_("Start an encounter…"), lambda: self.pop_up(self._table.menus.encounters), ("O",)),
            does(_("Buy an Event"), c.BuyEvent(), "E"),
            does(_("Buy an Event in secret"), c.BuyEvent(secret=True), "Shift+E"),
            None,
            Action(_("Rescue"), self._rescue, ("R",)),
            Action(_("Items, spells and allies…"), self._gear, ("U",)),
            does(_("Pass the turn"), c.PassTurn(), "N"),
            does(_("Delay the turn"), c.DelayTurn(), "Shift+N"),
            None,
            does(_("End in victory"), c.EndFight("victory")),
            does(_("End in retreat"), c.EndFight("retreat")),
            does(_("End in defeat"), c.EndFight("defeat")),
            None,
            *_story_actions(self, self._table),
        )

    def table_menu(self) -> Entries:
        desk, table = self.desk, self._table
        return (
            *self.card_actions(c.Reveal, c.Hide, c.Remove),
            None,
            Action(_("The pot…"), lambda: self.pop_up(table.menus.pot), ("P",)),
            self.does(_("Share the pot"), c.SharePot()),
            Action(_("Move tokens…"), lambda: dialogs.TokensDialog(table, desk, BANK, POT), ("Shift+P",)),
        )

    def _panel(self) -> DrawPanel:
        """That of the page on show, which says what Space does there. Other pages give way to the table."""
        if self._table.isVisible():
            return self._table.panel
        for panel in self._table.window().findChildren(DrawPanel):
            if panel.page.isVisible():
                return panel
        self.desk.page_requested.emit("table")
        return self._table.panel

    def _whole_party(self) -> None:
        series = self._panel().series
        if series.next_step():
            series.toggle()
        else:
            self.say(_("No horror check is due, and First Aid is given on the Aftermath page."))

    def _draw_is_due(self) -> bool:
        due = flow.next_draw(self._state) is not None
        if not due:
            self.say(_("No draw is open."))
        return due

    def _type_cards(self) -> None:
        if self._draw_is_due():
            self._panel().real.entry.setFocus()

    def _pick_cards(self) -> None:
        if self._draw_is_due():
            CardGrid(self._table, self.desk)

    def _free_check(self) -> None:
        if any(actor.standing for actor in self._state.actors()):
            dialogs.CheckDialog(self._table, self.desk, self.desk.selected)
        else:
            self.say(_("There is nobody at the table to make a check."))

    def _replace(self) -> None:
        if self._state.draw and self._state.draw.hand:
            self.pop_up(self._table.menus.replacements)
        else:
            self.say(_("There is no card on the table to replace."))

    def _rescue(self) -> None:
        if self._table.panel.rescue_now():
            return
        patients, helper = wounds.dying(self._state), turns.current_actor(self._state)
        if patients and isinstance(helper, Hero):
            self.desk.submit(c.Rescue(helper.id, patients[0].id))
        elif patients:
            self.pop_up(lambda menu: self._table.menus.first_aid(menu, patients[0]))
        else:
            self.say(_("Nobody is dying."))

    def _gear(self) -> None:
        heroes = (turns.current_actor(self._state), self._state.find(self.desk.selected))
        if hero := next((actor for actor in heroes if isinstance(actor, Hero)), None):
            self.pop_up(lambda menu: self._table.menus.resources(menu, hero))
        else:
            self.say(_("Select a hero first."))
