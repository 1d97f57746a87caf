"""The party, the ledger of every purse, and the selected hero's sheet."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QPushButton

from vtt.campaign.campaign import Moment
from vtt.display import BANK, DESTROYED, POT, RESERVE, LogLine
from vtt.i18n import _, localise
from vtt.qt.master.angoli import rosters
from vtt.qt.master.angoli.dialogs import TokensDialog
from vtt.qt.master.angoli.menus import Menus
from vtt.qt.master.angoli.sheet import HeroSheet
from vtt.qt.master.desk import Desk, Page
from vtt.qt.master.table_page import typed_change
from vtt.qt.master.widgets.basics import (
    button,
    column,
    heading,
    holder,
    label,
    literal,
    menu_button,
    pop_up,
    row,
    scrolling,
    yielding,
)
from vtt.qt.master.widgets.fields import ChoiceField
from vtt.qt.master.widgets.line_edit import LineEdit
from vtt.qt.master.widgets.lists import HistoryView, RosterView
from vtt.qt.master.widgets.notice import explain
from vtt.qt.models.history import HistoryModel
from vtt.qt.models.rows import RosterModel
from vtt.systems.angoli import commands as c
from vtt.systems.angoli.cards import HeroCard
from vtt.systems.angoli.events import AnyEvent
from vtt.systems.angoli.play import hero_in, who
from vtt.systems.angoli.state import Hero, State
from vtt.systems.angoli.tokens import balance
from vtt.systems.angoli.words import names
from vtt.systems.angoli.words.ledger import ledger_lines


class PartyPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._menus = Menus(desk, self)
        self._shown = ""
        self.party = RosterView(RosterModel(rosters.party_headers(), desk.pictures, self), _("Party"))
        self.new_name = LineEdit()
        self.new_name.setPlaceholderText(_("A new hero’s name, then Enter"))
        self.new_name.setAccessibleName(self.new_name.placeholderText())
        self.account = ChoiceField({}, _("Ledger")).narrow(18)
        self.ledger = HistoryModel(desk.controller.campaign, self._ledger_lines, self)
        self.sheet = HeroSheet(desk)
        self._status = heading("", 1.2)
        self._empty = label(_("No heroes yet. Type a name on the left, or pick a ready-made hero."), "muted")

        self._ledger_box = holder(
            column(row(heading(_("Ledger")), None, self.account), (HistoryView(self.ledger, _("Ledger")), 1))
        )
        left = holder(
            column(
                self.party,
                row((self.new_name, 1), menu_button(_("Ready-made"), self._fill_ready_made)),
                (self._ledger_box, 100),
                None,
            )
        )
        left.setFixedWidth(self.fontMetrics().height() * 19)
        self.grow = self._hero_menu(_("Grow"), self._menus.growth)
        self.learn = self._hero_menu(_("Learn a spell"), self._menus.spells_to_learn)
        self.award = button(_("Special award…"), lambda: TokensDialog(self, desk, BANK, self._shown))
        self.more = self._hero_menu(_("More"), self._menus.actor)
        self._editor = holder(
            column(
                row((yielding(self._status), 1), self.grow, self.learn, self.award, self.more),
                (scrolling(self.sheet), 1),
            )
        )
        self.setLayout(row(left, (self._editor, 1), (self._empty, 1), spacing=10))
        self.setFocusProxy(self.party)

        self.party.chosen.connect(self._choose)
        self.party.menu_requested.connect(self._row_menu)
        self.party.roster.edited.connect(self._edit_number)
        self.new_name.returnPressed.connect(self._create)
        self.account.edited.connect(self.ledger.reload)
        self.sheet.form.edited.connect(self._save_sheet)
        desk.controller.changed.connect(self.ledger.follow)

    @property
    def _state(self) -> State:
        state: State = self.desk.state
        return state

    def _hero(self) -> Hero | None:
        heroes = self._state.heroes
        wanted = (hero for key in (self.desk.selected, self._shown) for hero in heroes if hero.id == key)
        return next(wanted, heroes[0] if heroes else None)

    def _hero_menu(self, text: str, fill: Callable[[QMenu, Hero], None]) -> QPushButton:
        return menu_button(text, lambda menu: fill(menu, hero) if (hero := self._hero()) else None)

    def refresh(self, _events: Sequence[AnyEvent] = ()) -> None:
        state, hero = self._state, self._hero()
        self.party.roster.show_rows(rosters.party_rows(state))
        self.party.setFixedHeight(self.party.height_for(min(9, max(4, len(state.heroes)))))
        self._list_accounts(state)
        self._editor.setVisible(hero is not None)
        self._empty.setVisible(hero is None)
        for control in (self.award, self._ledger_box):
            control.setVisible(state.rules.tokens)
        for place in rosters.TOKEN_COLUMNS:
            self.party.setColumnHidden(place, not state.rules.tokens)
        if hero:
            if hero.id != self._shown:
                self.sheet.portrait.forget_request()
            self._shown = hero.id
            self.party.follow(hero.id)
            self.sheet.load(hero.card)
            self._status.setText(" · ".join(filter(None, (str(who(hero)), names.status(hero)))))

    def _list_accounts(self, state: State) -> None:
        holders = {hero.id: str(who(hero)) for hero in state.heroes}
        holders |= {key: _(names.ACCOUNT_NAMES[key]) for key in (POT, RESERVE, DESTROYED)}
        before = self.account.value()
        self.account.set_choices(
            {"": _("Every movement")}
            | {key: f"{name} ({balance(state, key)})" for key, name in holders.items()}
        )
        if before and before != self.account.value():
            self.ledger.reload()

    def _ledger_lines(self, moment: Moment) -> list[LogLine]:
        return ledger_lines(moment.events, self.account.value() or "")

    def _choose(self, key: str) -> None:
        self.desk.select(key)
        self.refresh()

    def _row_menu(self, key: str, where: QPoint) -> None:
        self._choose(key)
        pop_up(self, where, lambda menu: self._menus.actor(menu, hero_in(self._state, key)))

    def _fill_ready_made(self, menu: QMenu) -> None:
        for card in self.desk.cards(HeroCard):
            menu.addAction(literal(localise(card.name)), partial(self._add, card))

    def _add(self, card: HeroCard) -> None:
        if self.desk.submit(c.AddHero(card)):
            self.new_name.clear()
            self._choose(self._state.heroes[-1].id)

    def _create(self) -> None:
        if name := self.new_name.text().strip():
            self._add(HeroCard(name=name))
        else:
            explain(self.new_name, _("Give it a name."))

    def _save_sheet(self) -> None:
        hero = self._state.find(self._shown)
        if hero and hero.card != self.sheet.form.value():
            self.submit_or_revert(c.EditHero(hero.id, self.sheet.form.value()))

    def _edit_number(self, key: str, column: int, typed: str) -> None:
        if change := typed_change(self.party, typed):
            self.desk.submit(c.SetNumber(key, rosters.NUMBERS[column], *change))
