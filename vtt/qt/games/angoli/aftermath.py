"""After a fight, on one screen: stabilise the wounded, share the pot, and let weeks pass."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from vtt.engine.actions import Action, Menu, Use
from vtt.engine.wording import date_words
from vtt.games.angoli import dispatch
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.state import State
from vtt.games.angoli.rules import draws, flow, tokens
from vtt.games.angoli.rules.downtime import MOST_WEEKS
from vtt.games.angoli.rules.play import who
from vtt.games.angoli.views import controls
from vtt.games.angoli.views import master as view
from vtt.games.angoli.words import names
from vtt.platform.i18n import _, localise, ngettext
from vtt.qt.context.buttons import ActionRow
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.games.angoli.care_row import COLUMN_TITLES, CareRow, best_treatment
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
    scrolling,
    yielding,
)
from vtt.qt.widgets.fields import NumberField
from vtt.qt.widgets.notice import explain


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
        self._proposed: tuple[tuple[str, int], ...] | None = None

        self._pot = label(wrap=True)
        self.share = button(_("Share the pot"), lambda: context.submit(self._share_command()), "primary")
        self.loot = context.menu_button(_("Hand out the loot"), self._loot_menu)
        self.weeks = NumberField(1, MOST_WEEKS, 1, _("Weeks"))
        spans = [button(str(weeks), partial(self._propose_weeks, weeks)) for weeks in (1, 2, 3, 4)]
        for span in spans:
            span.setAccessibleName(f"{_('Weeks')}: {span.text()}")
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
        context.handle(Use.NEXT, lambda _use: self.advance(), self)
        self.weeks.edited.connect(self.refresh)
        self._hands_back_the_keys(self.weeks)

    def _hands_back_the_keys(self, field: NumberField) -> None:
        field.returnPressed.connect(self.setFocus)
        field.abandoned.connect(self.setFocus)

    @property
    def _state(self) -> State:
        state: State = self.context.state
        return state

    def _next_command(self) -> c.Command:
        """Space treats each of the wounded in turn, then shares the pot as it is set out here."""
        state = self._state
        draw = flow.next_draw(state)
        if state.fight or (draw and not (draw.kind == "healing" and draws.is_complete(state, draw))):
            return c.Advance()
        if treatment := best_treatment(self.context):
            return treatment
        return self._share_command() if state.pot and not draw else c.Advance()

    def _next_treatment(self) -> c.Stabilise | c.ApplyDraw | None:
        state, command = self._state, self._next_command()
        if isinstance(command, c.Stabilise):
            return command
        last = state.draw and state.draw.kind == "healing" and draws.is_complete(state, state.draw)
        return c.ApplyDraw() if last else None

    def _propose_weeks(self, weeks: int) -> None:
        self.weeks.set_value(weeks)
        self.refresh()

    def advance(self) -> None:
        command = self._next_command()
        if command == c.Advance() and not view.next_step(self._state):
            explain(self.window(), _("Only the rest is left. Choose its weeks, and let them pass."))
        else:
            self.context.submit(command)

    def refresh(self) -> None:
        state = self._state
        self._match_rows(state)
        rested = self._show_rest(state)
        for hero in state.heroes:
            self.rows[hero.id].show(hero, rested.find(hero.id) if rested else None)
        self._titles["Share"].setVisible(state.rules.tokens)
        self._propose_shares(state)
        self._show_pot()
        due = None if state.draw else self._next_treatment()
        self.treat_all.setVisible(due is not None)
        if isinstance(due, c.Stabilise):
            self.rows[due.patient].mark_as_next()
        table = self.context.controller.view.table
        self._draw.setVisible(table.hand is not None)
        self.hand.show_hand(table.hand)
        offered = self.context.ask(controls.for_master, lambda _at: self._next_treatment())
        self.panel.show_controls(replace(offered, next=replace(offered.next, does=Use.NEXT)))

    def _match_rows(self, state: State) -> None:
        if list(self.rows) == [hero.id for hero in state.heroes]:
            return
        for old in self.rows.values():
            for widget in old.cells:
                discard(widget)
        self.rows, self._proposed = {hero.id: CareRow(self, hero.id) for hero in state.heroes}, None
        for line, care in enumerate(self.rows.values(), start=1):
            care.share.edited.connect(self._show_pot)
            self._hands_back_the_keys(care.share)
            for place, widget in enumerate(care.cells):
                self._grid.addWidget(widget, line, place)

    def _show_rest(self, state: State) -> State | None:
        """The preview is the rules' own answer to passing those weeks."""
        weeks = self.weeks.value()
        self.rest.setText(ngettext("Let {n} week pass", "Let {n} weeks pass", weeks).format(n=weeks))
        self.context.gate(self.rest, c.PassWeeks(weeks))
        if objection := self.context.controller.objection(c.PassWeeks(weeks)):
            self._dates.setText(objection.reason)
            return None
        rested, _events = dispatch.apply(state, c.PassWeeks(weeks))
        rates = _("A week gives back 1 Hit Point and 1 Nerve; a carer adds 1, and so does a ward.")
        self._dates.setText(f"{date_words(state.date)} → {date_words(rested.date)}\n{rates}")
        return rested

    def _propose_shares(self, state: State) -> None:
        """Equal shares, offered anew only when the pot or the party changes, so that edits survive."""
        equal = (*tokens.equal_shares(state), ("", state.pot))
        if equal != self._proposed:
            self._proposed = equal
            for key, care in self.rows.items():
                care.share.set_value(dict(equal).get(key, 0))

    def _share_command(self) -> c.SharePot:
        return c.SharePot(
            tuple((key, care.share.value()) for key, care in self.rows.items() if care.share.value())
        )

    def _show_pot(self) -> None:
        state, command = self._state, self._share_command()
        left = state.pot - sum(amount for _hero, amount in command.shares or ())
        objection = self.context.controller.objection(command)
        wording = _("The pot holds {pot}. These shares leave {left} for the party reserve.")
        lines = [objection.reason if objection else wording.format(pot=state.pot, left=left)]
        if not state.rules.tokens:
            lines = [_("This campaign plays without tokens.")]
        lines += [_("Party reserve: {tokens}").format(tokens=names.count_tokens(state.reserve))] * bool(
            state.reserve
        )
        lines += [
            _("Loot: {names}").format(names=", ".join(localise(card.name) for card in state.loot))
        ] * bool(state.loot)
        self._pot.setText("\n".join(lines))
        space = f" · {_('Space')}" if self._next_command() == command else ""
        self.share.setText(_("Share the pot") + space)
        self.share.setVisible(state.rules.tokens)
        self.context.gate(self.share, command)
        self._show_loot(state)

    def _show_loot(self, state: State) -> None:
        """The first piece is one click from each hero; the menu has them all."""
        self.loot.setVisible(bool(state.loot))
        self._next_loot.setVisible(bool(state.loot))
        takers = tokens.sharers(state) if state.loot else []
        self._takers.offer([Action(str(who(hero)), c.GiveLoot(0, hero.id)) for hero in takers])
        if state.loot:
            self._next_loot.setText(_("Who takes {name}?").format(name=localise(state.loot[0].name)))

    def _loot_menu(self) -> Menu:
        for index, card in enumerate(self._state.loot):
            for hero in self._state.heroes:
                yield Action(f"{localise(card.name)} → {who(hero)}", c.GiveLoot(index, hero.id))
            yield None
