"""The party on the left and the selected hero's sheet on the right. A game adds the rest."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from vtt.display import Row
from vtt.engine.actions import Menu, later
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.features.stage.commands import AddHero
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.models.rows import RosterModel
from vtt.qt.widgets.basics import (
    Part,
    column,
    heading,
    holder,
    label,
    literal,
    menu_button,
    row,
    scrolling,
    yielding,
)
from vtt.qt.widgets.line_edit import LineEdit
from vtt.qt.widgets.lists import RosterView, typed_change
from vtt.qt.widgets.notice import explain


class PartyPage(Page):
    """A state has `heroes`, each with an `id` and a `card`. A sheet has `form`, `portrait` and `load`."""

    hero_type: type[Card]

    def __init__(self, context: Context, headers: Sequence[str], sheet: Any) -> None:
        super().__init__(context)
        self.shown = ""
        self.sheet = sheet
        self.party = RosterView(RosterModel(headers, context.pictures, self), _("Party"))
        self.new_name = LineEdit()
        self.new_name.setPlaceholderText(_("Hero’s name, then Enter"))
        self.new_name.setAccessibleName(self.new_name.placeholderText())
        self.more = self.hero_menu(_("More"), context.game.views.actor_menu)
        self._title = heading("", 1.2)
        self._empty = label(_("No heroes yet. Type a name on the left, or pick a ready-made hero."), "muted")
        self.party.chosen.connect(self._choose)
        self.party.menu_requested.connect(self._row_menu)
        self.party.roster.edited.connect(self._edit_number)
        self.new_name.returnPressed.connect(self._create)
        sheet.form.edited.connect(self._save_sheet)

    def lay_out(self, under_party: QWidget, buttons: Sequence[Part], width_in_lines: int) -> None:
        adding = row((self.new_name, 1), menu_button(_("Ready-made"), self._fill_ready_made))
        left = holder(column(self.party, adding, (under_party, 100), None))
        left.setFixedWidth(self.fontMetrics().height() * width_in_lines)
        self._editor = holder(
            column(row((yielding(self._title), 1), *buttons, self.more), (scrolling(self.sheet), 1))
        )
        self.setLayout(row(left, (self._editor, 1), (self._empty, 1), spacing=10))
        self.setFocusProxy(self.party)

    def hero(self) -> Any:
        heroes = self.context.state.heroes
        wanted = (
            hero
            for key in (self.context.controller.selected, self.shown)
            for hero in heroes
            if hero.id == key
        )
        return next(wanted, heroes[0] if heroes else None)

    def hero_menu(self, text: str, entries: Callable[[Any, str], Menu]) -> QPushButton:
        return self.context.menu_button(text, lambda: later(entries, self.shown))

    def refresh(self) -> None:
        rows, hero = self.rows(), self.hero()
        self.party.roster.show_rows(rows)
        self.party.setFixedHeight(self.party.height_for(min(9, max(4, len(rows)))))
        self._editor.setVisible(hero is not None)
        self._empty.setVisible(hero is None)
        if hero:
            if hero.id != self.shown:
                self.sheet.portrait.forget_request()
            self.shown = hero.id
            self.party.follow(hero.id)
            self.sheet.load(hero.card)
            self._title.setText(" · ".join(filter(None, (localise(hero.card.name), self.status_of(hero)))))

    def _choose(self, key: str) -> None:
        self.context.select(key)
        self.refresh()

    def _row_menu(self, key: str, where: QPoint) -> None:
        self._choose(key)
        self.context.do(later(self.context.game.views.actor_menu, key), self, where)

    def _fill_ready_made(self, menu: QMenu) -> None:
        for card in self.context.cards(self.hero_type):
            menu.addAction(literal(localise(card.name)), partial(self._add, card))

    def _add(self, card: Card) -> None:
        if self.context.submit(AddHero(card)):
            self.new_name.clear()
            self._choose(self.context.state.heroes[-1].id)

    def _create(self) -> None:
        if name := self.new_name.text().strip():
            self._add(self.hero_type(name=name))
        else:
            explain(self.new_name, _("Give it a name."))

    def _save_sheet(self) -> None:
        hero = self.context.state.find(self.shown)
        if hero and hero.card != self.sheet.form.value():
            self.submit_or_revert(self.edit_command(hero.id, self.sheet.form.value()))

    def _edit_number(self, key: str, column: int, typed: str) -> None:
        if change := typed_change(self.party, typed):
            self.context.submit(self.context.game.views.set_number(key, column, *change))

    # What a game provides

    def rows(self) -> list[Row]:
        raise NotImplementedError

    def status_of(self, hero: Any) -> str:
        raise NotImplementedError

    def edit_command(self, key: str, card: Any) -> Command:
        raise NotImplementedError
