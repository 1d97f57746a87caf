"""After a fight, on one screen: stabilise the wounded, share the pot, and let weeks pass."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from vtt.engine.actions import Use, later
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.views import aftermath, controls
from vtt.games.angoli.views.aftermath import MOST_WEEKS, Aftermath
from vtt.platform.i18n import _, ngettext
from vtt.qt.context.buttons import ActionRow
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.games.angoli.care_row import COLUMN_TITLES, CareRow
from vtt.qt.pages.table.controls import ControlPanel
from vtt.qt.scene.hand_strip import HandStrip
from vtt.qt.widgets.basics import (
    button,
    column,
    discard,
    heading,
    holder,
    label,
    panel,
    row,
    say_or_hide,
    scrolling,
    yielding,
)
from vtt.qt.widgets.fields import NumberField


class AftermathPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.rows: dict[str, CareRow] = {}
        self._grid = QGridLayout()
        self._grid.setHorizontalSpacing(12)
        self._titles = {title: heading(_(title), 0.92) for title in COLUMN_TITLES}
        for place, title in enumerate(COLUMN_TITLES):
            self._grid.addWidget(self._titles[title], 0, place)
            self._grid.setColumnStretch(place, 0 if title == "Share" else 1)
        self._grid.setVerticalSpacing(10)
        self._proposed: object = None

        self._pot = label(wrap=True)
        self.share = button(_("Share the pot"), lambda: context.submit(self._share_command()), "primary")
        self.loot = context.menu_button(_("Hand out the loot"), lambda: later(aftermath.loot_menu))
        self.weeks = NumberField(1, MOST_WEEKS, 1, _("Weeks"))
        spans = [
            button(str(n), partial(self._propose_weeks, n), name=f"{_('Weeks')}: {n}") for n in (1, 2, 3, 4)
        ]
        self._next_loot, self._takers = yielding(label()), ActionRow(context, most=5, widest_text=60)
        self._dates = label(wrap=True)
        self.rest = button("", lambda: context.submit(c.PassWeeks(self.weeks.value())), "primary")
        self.treat_all = button(_("Stabilise everyone") + " · W", lambda: context.do(Use.SERIES, self))
        self.hand, self.panel = HandStrip(context.pictures), ControlPanel(context, self, self.setFocus)
        self._draw = holder(row(self.hand, (self.panel, 1)))

        gifts = row((self._next_loot, 1), self._takers)
        pot = panel(heading(_("The pot")), self._pot, gifts, None, row(self.loot, None, self.share))
        rest = panel(
            heading(_("Rest")), self._dates, None, row(label(_("Weeks")), *spans, self.weeks, None, self.rest)
        )
        heroes = scrolling(panel(self._grid, row(self.treat_all, None), None))
        self.setLayout(column((heroes, 1), self._draw, row((pot, 1), (rest, 1))))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        context.handle(
            Use.NEXT, lambda _use: context.do(later(aftermath.next_step, self._share_command()), self), self
        )
        self.weeks.edited.connect(self.refresh)
        self._hands_back_the_keys(self.weeks)

    def _hands_back_the_keys(self, field: NumberField) -> None:
        field.returnPressed.connect(self.setFocus)
        field.abandoned.connect(self.setFocus)

    def _propose_weeks(self, weeks: int) -> None:
        self.weeks.set_value(weeks)
        self.refresh()

    def refresh(self) -> None:
        weeks = self.weeks.value()
        view = self.context.ask(aftermath.aftermath, weeks)
        self._match_rows([patient.key for patient in view.patients])
        for patient in view.patients:
            self.rows[patient.key].show(patient, view.pot)
        self.treat_all.setVisible(view.treatment_due)
        self.rest.setText(ngettext("Let {n} week pass", "Let {n} weeks pass", weeks).format(n=weeks))
        self.context.gate(self.rest, c.PassWeeks(weeks))
        self._dates.setText(view.rest)
        for control in (self._titles["Share"], self.share):
            control.setVisible(view.pot is not None)
        self._propose_shares(view)
        self._show_pot()
        self.loot.setVisible(bool(view.who_takes))
        say_or_hide(self._next_loot, view.who_takes)
        self._takers.offer(view.takers)
        table = self.context.controller.view.table
        self._draw.setVisible(table.hand is not None)
        self.hand.show_hand(table.hand)
        offered = self.context.ask(controls.for_master, aftermath.next_treatment)
        self.panel.show_controls(replace(offered, next=replace(offered.next, does=Use.NEXT)))

    def _match_rows(self, keys: list[str]) -> None:
        if list(self.rows) == keys:
            return
        for old in self.rows.values():
            for widget in old.cells:
                discard(widget)
        self.rows, self._proposed = {key: CareRow(self, key) for key in keys}, None
        for line, care in enumerate(self.rows.values(), start=1):
            care.share.edited.connect(self._show_pot)
            self._hands_back_the_keys(care.share)
            for place, widget in enumerate(care.cells):
                self._grid.addWidget(widget, line, place)

    def _propose_shares(self, view: Aftermath) -> None:
        """Equal shares, offered anew only when the pot or the party changes, so that edits survive."""
        if (view.pot, view.equal_shares) != self._proposed:
            self._proposed = view.pot, view.equal_shares
            for key, care in self.rows.items():
                care.share.set_value(view.equal_shares.get(key, 0))

    def _share_command(self) -> c.SharePot:
        return c.SharePot(
            tuple((key, care.share.value()) for key, care in self.rows.items() if care.share.value())
        )

    def _show_pot(self) -> None:
        command = self._share_command()
        self._pot.setText(self.context.ask(aftermath.pot_words, command))
        space = f" · {_('Space')}" if self.context.ask(aftermath.next_step, command) == command else ""
        self.share.setText(_("Share the pot") + space)
        self.context.gate(self.share, command)
