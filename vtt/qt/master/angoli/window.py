"""The tabs, menus and keys of Angoli Oscuri."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from vtt.core.wording import date_words
from vtt.display import BANK, POT
from vtt.i18n import _
from vtt.qt.master.actions import Action, Entries
from vtt.qt.master.angoli import dialogs
from vtt.qt.master.angoli.draw_panel import DrawPanel
from vtt.qt.master.angoli.foresight import next_to_reveal
from vtt.qt.master.angoli.real_cards import CardGrid
from vtt.qt.master.angoli.table import AngoliTable
from vtt.qt.master.desk import Desk, GameWindow, Tab
from vtt.qt.master.widgets.basics import menu_button, pop_up
from vtt.qt.master.widgets.notice import explain
from vtt.systems.angoli import commands as c
from vtt.systems.angoli import flow, public, turns, wounds
from vtt.systems.angoli.state import Creature, Draw, Hero, State


def build(desk: Desk) -> GameWindow:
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
    return GameWindow(tabs, menus, _calendar(desk, keys))


def _party(desk: Desk) -> QWidget:
    from vtt.qt.master.angoli.party import PartyPage

    return PartyPage(desk)


def _preparation(desk: Desk) -> QWidget:
    from vtt.qt.master.angoli.preparation import preparation_page

    return preparation_page(desk)


def _aftermath(desk: Desk) -> QWidget:
    from vtt.qt.master.angoli.aftermath import AftermathPage

    return AftermathPage(desk)


def _calendar(desk: Desk, keys: "_Keys") -> QPushButton:
    def fill(menu: QMenu) -> None:
        for action in keys.story_actions():
            menu.addAction(action.text, action.run)

    def show() -> None:
        state: State = desk.state
        control.setText(f"{_('Session {number}').format(number=state.session)} · {public.heading(state)} ▾")
        control.setToolTip(date_words(state.date))

    control = menu_button("", fill, flat=True)
    desk.controller.changed.connect(show)
    return control


class _Keys:
    def __init__(self, desk: Desk, table: AngoliTable) -> None:
        self._desk = desk
        self._table = table

    @property
    def _state(self) -> State:
        return self._table.state

    def _does(self, text: str, command: c.Command, *keys: str) -> Action:
        return Action(text, lambda: self._desk.submit(command), keys)

    def _adjusts(self, text: str, change: Callable[[Draw], c.AdjustDraw], *keys: str) -> Action:
        # With no draw to adjust, the rules are asked all the same, and they say why.
        return Action(
            text, lambda: self._desk.submit(change(flow.next_draw(self._state) or Draw(kind="check"))), keys
        )

    def draw_menu(self) -> Entries:
        does, adjusts, table = self._does, self._adjusts, self._table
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
        does = self._does
        return (
            does(_("Start the fight"), c.StartFight(), "Shift+Space"),
            Action(_("Start an encounter…"), lambda: self._pop_up(self._table.menus.encounters), ("O",)),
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
            *self.story_actions(),
        )

    def story_actions(self) -> list[Action]:
        return [
            self._does(_("Start a new session"), c.StartSession()),
            Action(_("Set the date…"), lambda: dialogs.DateDialog(self._table, self._desk)),
        ]

    def table_menu(self) -> Entries:
        desk, table = self._desk, self._table
        return (
            Action(_("Add from the library"), table.search_library, ("Ctrl+K",), anywhere=True),
            Action(_("Reveal to the players"), self._reveal, ("V",)),
            Action(_("Reveal all"), lambda: desk.submit(c.Reveal(self._hidden())), ("Shift+V",)),
            Action(_("Hide from the players"), lambda: self._on_creature(c.Hide), ("Shift+H",)),
            Action(_("Flip on my screen"), self._flip, ("F",)),
            Action(_("More for the selected card…"), table.open_selection_menu, ("A",)),
            Action(_("Remove the selected creature"), lambda: self._on_creature(c.Remove), ("Delete",)),
            None,
            Action(_("The pot…"), lambda: self._pop_up(table.menus.pot), ("P",)),
            self._does(_("Share the pot"), c.SharePot()),
            Action(_("Move tokens…"), lambda: dialogs.TokensDialog(table, desk, BANK, POT), ("Shift+P",)),
        )

    def _pop_up(self, fill: Callable[[QMenu], object]) -> None:
        window = self._table.window()
        pop_up(window, window.mapToGlobal(window.rect().center()), fill)

    def _say(self, text: str) -> None:
        explain(self._table.window(), text)

    def _panel(self) -> DrawPanel:
        """That of the page on show, which says what Space does there. Other pages give way to the table."""
        for panel in self._table.window().findChildren(DrawPanel):
            if panel.page.isVisible():
                return panel
        self._desk.page_requested.emit("table")
        return self._table.panel

    def _whole_party(self) -> None:
        series = self._panel().series
        if series.next_step():
            series.toggle()
        else:
            self._say(_("No horror check is due, and First Aid is given on the Aftermath page."))

    def _draw_is_due(self) -> bool:
        due = flow.next_draw(self._state) is not None
        if not due:
            self._say(_("No draw is open."))
        return due

    def _type_cards(self) -> None:
        if self._draw_is_due():
            self._panel().real.entry.setFocus()

    def _pick_cards(self) -> None:
        if self._draw_is_due():
            CardGrid(self._table, self._desk)

    def _free_check(self) -> None:
        if any(actor.standing for actor in self._state.actors()):
            dialogs.CheckDialog(self._table, self._desk, self._desk.selected)
        else:
            self._say(_("There is nobody at the table to make a check."))

    def _replace(self) -> None:
        if self._state.draw and self._state.draw.hand:
            self._pop_up(self._table.menus.replacements)
        else:
            self._say(_("There is no card on the table to replace."))

    def _rescue(self) -> None:
        if self._table.panel.rescue_now():
            return
        patients, helper = wounds.dying(self._state), turns.current_actor(self._state)
        if patients and isinstance(helper, Hero):
            self._desk.submit(c.Rescue(helper.id, patients[0].id))
        elif patients:
            self._pop_up(lambda menu: self._table.menus.first_aid(menu, patients[0]))
        else:
            self._say(_("Nobody is dying."))

    def _gear(self) -> None:
        heroes = (turns.current_actor(self._state), self._state.find(self._desk.selected))
        if hero := next((actor for actor in heroes if isinstance(actor, Hero)), None):
            self._pop_up(lambda menu: self._table.menus.resources(menu, hero))
        else:
            self._say(_("Select a hero first."))

    def _hidden(self) -> tuple[str, ...]:
        return tuple(creature.id for creature in self._state.creatures if creature.hidden)

    def _reveal(self) -> None:
        if hidden := next_to_reveal(self._desk):
            self._desk.submit(c.Reveal((hidden,)))
        else:
            self._say(_("No creature is hidden."))

    def _flip(self) -> None:
        if self._desk.selected in self._table.scene.pieces:
            self._table.scene.flip(self._desk.selected)
        else:
            self._say(_("Select a creature first."))

    def _on_creature(self, command: Callable[[str], c.Command]) -> None:
        if isinstance(self._state.find(self._desk.selected), Creature):
            self._desk.submit(command(self._desk.selected))
        else:
            self._say(_("Select a creature first."))
