"""The party above a ledger or what the hero bears, and beside them one hero's sheet, growth or shop."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from vtt.display import LogLine
from vtt.engine.actions import Action, later
from vtt.engine.cards import Card
from vtt.features.table import party
from vtt.features.table.party import Borne, OpenSheet, PartyViews
from vtt.platform.i18n import _
from vtt.qt.context.buttons import ActionButton
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.models.rows import RosterModel, plain_tooltip
from vtt.qt.pages.rewards.sides import Sides
from vtt.qt.widgets.basics import (
    Part,
    button,
    column,
    discard,
    heading,
    holder,
    label,
    next_turn,
    panel,
    row,
    scrolling,
    yielding,
)
from vtt.qt.widgets.fields import ChoiceField, holds_a_name
from vtt.qt.widgets.hero_guide import HeroGuideDialog
from vtt.qt.widgets.line_edit import LineEdit
from vtt.qt.widgets.lists import HistoryView, RosterView

_LETTERS_A_LINE = 32


class PartyPage(Page):
    def __init__(self, context: Context, game: PartyViews[Any], sheet: Any, *more_ways: Part) -> None:
        """A sheet has `form`, `portrait` and `load`. `more_ways` of adding a hero go under the usual two."""
        super().__init__(context)
        self._game, self.sheet, self.shown = game, sheet, ""
        self._hero_type = context.game.card_types["hero"]
        self.party = RosterView(RosterModel([*map(_, game.columns)], context.pictures, self), _("Party"))
        self.new_name = LineEdit(_("Hero’s name, then Enter"))
        ready_made = context.menu_button(_("Ready-made"), lambda: later(party.ready_made, self._hero_type))
        self.account = ChoiceField({}, _("Ledger")).narrow(18)
        self.ledger = context.history(self, self._ledger_lines)
        title = row(heading(_("Ledger")), None, self.account)
        self._ledger_box = holder(column(title, (HistoryView(self.ledger, _("Ledger")), 1)))
        self._borne = scrolling(QWidget())
        guided = button(_("New hero…"), self._guide)
        adding = column(self.new_name, row((guided, 1), (ready_made, 1)), *more_ways)
        left = holder(column(self.party, adding, (self._ledger_box, 100), (self._borne, 100), None))
        left.setFixedWidth(self.fontMetrics().height() * (19 if game.ledger else 15))

        self._title = heading("", 1.2)
        self._action = ActionButton(context)
        # Leaving a field is what saves it.
        self._action.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        more = context.menu_button(_("More"), lambda: later(context.game.views.actor_menu, self.shown))
        self._sheet_area = scrolling(QWidget())
        self._sides = Sides(context, game.rewards, self._sheet_area)
        above = row(self._sides.switch, (yielding(self._title), 1), self._action, more)
        self._editor = holder(column(above, (self._sides, 1)))
        self._empty = label(
            _("No heroes yet. Make a new one on the left, or pick a ready-made hero."), "muted"
        )
        layout = row(left, (self._editor, 1), (self._empty, 1), spacing=10)
        layout.setAlignment(Qt.AlignmentFlag.AlignLeft)
        self.setLayout(layout)
        self.setFocusProxy(self.party)
        # The sheet is half of the first opening, so it waits until the rest is painted.
        self._filling = next_turn(self, self._add_sheet)

        self.party.chosen.connect(context.select)
        self.party.menu_requested.connect(self._row_menu)
        self.party.number_typed.connect(lambda *typed: context.submit(context.game.views.set_number(*typed)))
        self.new_name.returnPressed.connect(self._create)
        sheet.form.edited.connect(self._save_sheet)
        self.account.edited.connect(self.ledger.reload)
        context.controller.selection_changed.connect(self._changed)
        if game.ledger:
            context.controller.changed.connect(self.ledger.follow)

    @property
    def _has_sheet(self) -> bool:
        return self._sheet_area.widget() is self.sheet

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self._has_sheet:
            self._filling.start()

    def _add_sheet(self) -> None:
        self._sheet_area.setWidget(self.sheet)
        self.refresh()

    def refresh(self) -> None:
        view = self.context.ask(party.party, self._game, self.shown)
        self.party.roster.show_rows(view.rows)
        self.party.setFixedHeight(self.party.height_for(min(9, max(4, len(view.rows)))))
        for place, cells in enumerate(zip(*(one.cells for one in view.rows), strict=True), start=1):
            self.party.setColumnHidden(place, not any(cells))
        if view.sheet:
            self._show_sheet(view.sheet)
        self._editor.setVisible(view.sheet is not None and self._has_sheet)
        self._empty.setVisible(view.sheet is None)
        self._sides.show_hero(view.sheet.key if view.sheet else "")
        self._show_borne(view.sheet.details.borne if view.sheet else ())
        self._list_accounts(view.accounts)

    def _show_sheet(self, sheet: OpenSheet) -> None:
        if sheet.key != self.shown:
            self.sheet.portrait.forget_request()
        self.shown = sheet.key
        self.party.follow(sheet.key)
        if self._has_sheet:
            self.sheet.load(sheet.card)
        self._title.setText(sheet.details.status)
        self._action.offer(next(iter(sheet.details.actions), None))

    def _show_borne(self, kinds: Sequence[Borne]) -> None:
        # Its menus may be the very thing that caused this refresh.
        discard(self._borne.takeWidget())
        self._borne.setWidget(panel(*(part for borne in kinds for part in self._listed(borne)), None))
        self._borne.setVisible(bool(kinds))

    def _listed(self, borne: Borne) -> Iterator[Part]:
        adding = [self.context.menu_button(add.label, lambda: add.does)] if (add := borne.add) else []
        yield row(heading(borne.title), None, *adding)
        yield from map(self._entry, borne.entries) if borne.entries else [label("—", "muted")]
        yield from (label(warning, "bad", wrap=True) for warning in borne.warnings)

    def _entry(self, action: Action) -> QWidget:
        text = textwrap.fill(action.label, _LETTERS_A_LINE)
        control = self.context.menu_button(text, lambda: action.does, flat=True)
        control.setToolTip(plain_tooltip(action.hint or action.label))
        control.setStyleSheet("text-align: left")
        control.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        return control

    def _list_accounts(self, accounts: Mapping[str, str]) -> None:
        before = self.account.value()
        self.account.set_choices(dict(accounts))
        self._ledger_box.setVisible(bool(accounts))
        if before and before != self.account.value():
            self.ledger.reload()

    def _ledger_lines(self, at: Any, events: Sequence[Any]) -> list[LogLine]:
        return self._game.ledger.lines(at, events, self.account.value() or "") if self._game.ledger else []

    def _row_menu(self, key: str, where: QPoint) -> None:
        self.context.select(key)
        self.context.do(later(self.context.game.views.actor_menu, key), self, where)

    def _create(self) -> None:
        if holds_a_name(self.new_name):
            self._join(self._hero_type(name=self.new_name.text().strip()))

    def _guide(self) -> None:
        HeroGuideDialog(self, self._game.guide, self._join, self.new_name.text().strip())

    def _join(self, card: Card) -> bool:
        if joined := self.context.do(party.join(card), self):
            self.new_name.clear()
        return joined

    def _save_sheet(self) -> None:
        if command := self.context.ask(party.rewrite, self._game, self.shown, self.sheet.form.value()):
            self.submit_or_revert(command)
