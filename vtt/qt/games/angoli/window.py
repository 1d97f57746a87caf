"""The tabs, menus and keys of Angoli Oscuri."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from vtt.display import BANK, POT
from vtt.engine.wording import date_words
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.state import Draw, Hero, State
from vtt.games.angoli.rules import flow, turns, wounds
from vtt.games.angoli.views import public
from vtt.platform.i18n import _
from vtt.qt.context.actions import Action, Entries
from vtt.qt.context.context import Context, GameWindow, Tab
from vtt.qt.games.angoli import dialogs
from vtt.qt.games.angoli.draw_panel import DrawPanel
from vtt.qt.games.angoli.real_cards import CardGrid
from vtt.qt.games.angoli.table import AngoliTable
from vtt.qt.pages.table.keys import TableKeys


def build(context: Context) -> GameWindow:
    if context.state.solo.options.on:
        return _build_solo(context)
    table = AngoliTable(context)
    keys = _Keys(context, table)
    tabs = (
        Tab("table", _("Table"), lambda: table, plays=True),
        Tab("party", _("Party"), lambda: _party(context)),
        Tab("prepare", _("Prepare"), lambda: _preparation(context)),
        Tab("aftermath", _("Aftermath"), lambda: _aftermath(context), plays=True),
    )
    menus = (
        (_("Draw"), keys.draw_menu()),
        (_("Fight"), keys.fight_menu()),
        (_("Cards and tokens"), keys.table_menu()),
    )
    calendar = _calendar(keys, _story_actions(keys, table))
    return GameWindow(tabs, menus, calendar)


def _build_solo(context: Context) -> GameWindow:
    from vtt.qt.games.angoli.house_rules import HouseRulesPage
    from vtt.qt.games.angoli.solo import AngoliSolo, own_keys
    from vtt.qt.pages.solo.window import SoloPages, solo_window

    table = AngoliSolo(context)
    keys = TableKeys(context, table)
    dates = _story_actions(keys, table)
    moves, story = own_keys(keys, table)
    pages = SoloPages(lambda: _party(context), lambda: _preparation(context), lambda: HouseRulesPage(context))
    return solo_window(keys, table, pages, moves, (*story, None, *dates), _calendar(keys, dates))


def _story_actions(keys: TableKeys, table: QWidget) -> list[Action]:
    return [
        keys.does(_("Start a new session"), c.StartSession()),
        Action(_("Set the date…"), lambda: dialogs.DateDialog(table, keys.context)),
    ]


def _calendar(keys: TableKeys, actions: list[Action]) -> QWidget:
    context = keys.context
    return keys.calendar(
        actions, lambda: public.heading(context.state), lambda: date_words(context.state.date)
    )


def _party(context: Context) -> QWidget:
    from vtt.qt.games.angoli.party import AngoliParty

    return AngoliParty(context)


def _preparation(context: Context) -> QWidget:
    from vtt.qt.games.angoli.preparation import preparation_page

    return preparation_page(context)


def _aftermath(context: Context) -> QWidget:
    from vtt.qt.games.angoli.aftermath import AftermathPage

    return AftermathPage(context)


class _Keys(TableKeys):
    def __init__(self, context: Context, table: AngoliTable) -> None:
        super().__init__(context, table)
        self._table = table

    @property
    def _state(self) -> State:
        return self._table.state

    def _adjusts(self, text: str, change: Callable[[Draw], c.AdjustDraw], *keys: str) -> Action:
        # With no draw to adjust, the rules are asked all the same, and they say why.
        return Action(
            text, lambda: self.context.submit(change(flow.next_draw(self._state) or Draw(kind="check"))), keys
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
        context, table = self.context, self._table
        return (
            *self.card_actions(c.Reveal, c.Hide, c.Remove),
            None,
            Action(_("The pot…"), lambda: self.pop_up(table.menus.pot), ("P",)),
            self.does(_("Share the pot"), c.SharePot()),
            Action(_("Move tokens…"), lambda: dialogs.TokensDialog(table, context, BANK, POT), ("Shift+P",)),
        )

    def _panel(self) -> DrawPanel:
        """That of the page on show, which says what Space does there. Other pages give way to the table."""
        if self._table.isVisible():
            return self._table.panel
        for panel in self._table.window().findChildren(DrawPanel):
            if panel.page.isVisible():
                return panel
        self.context.page_requested.emit("table")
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
            CardGrid(self._table, self.context)

    def _free_check(self) -> None:
        if any(actor.standing for actor in self._state.actors()):
            dialogs.CheckDialog(self._table, self.context, self.context.selected)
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
            self.context.submit(c.Rescue(helper.id, patients[0].id))
        elif patients:
            self.pop_up(lambda menu: self._table.menus.first_aid(menu, patients[0]))
        else:
            self.say(_("Nobody is dying."))

    def _gear(self) -> None:
        heroes = (turns.current_actor(self._state), self._state.find(self.context.selected))
        if hero := next((actor for actor in heroes if isinstance(actor, Hero)), None):
            self.pop_up(lambda menu: self._table.menus.resources(menu, hero))
        else:
            self.say(_("Select a hero first."))
