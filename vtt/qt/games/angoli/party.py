"""The party, the ledger of every purse, and the selected hero's sheet."""

from vtt.campaign.campaign import Moment
from vtt.display import BANK, DESTROYED, POT, RESERVE, LogLine, Row
from vtt.engine.actions import later
from vtt.features.journal import Returned
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import HeroCard
from vtt.games.angoli.model.state import Hero, State
from vtt.games.angoli.views import menus, questions, rosters
from vtt.games.angoli.views.solo_view import accounted
from vtt.games.angoli.words import names
from vtt.games.angoli.words.ledger import ledger_lines
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.games.angoli.sheet import HeroSheet
from vtt.qt.models.history import HistoryModel
from vtt.qt.pages.party import PartyPage
from vtt.qt.widgets.basics import button, column, heading, holder, row
from vtt.qt.widgets.fields import ChoiceField
from vtt.qt.widgets.lists import HistoryView


class AngoliParty(PartyPage):
    hero_type = HeroCard

    def __init__(self, context: Context) -> None:
        super().__init__(context, rosters.party_headers(), HeroSheet(context))
        self.account = ChoiceField({}, _("Ledger")).narrow(18)
        self.ledger = HistoryModel(context.controller.campaign, self._ledger_lines, self)
        title = row(heading(_("Ledger")), None, self.account)
        self._ledger_box = holder(column(title, (HistoryView(self.ledger, _("Ledger")), 1)))
        self.grow = self.hero_menu(_("Grow"), menus.growth)
        self.learn = self.hero_menu(_("Learn a spell"), menus.spells_to_learn)
        self.award = button(
            _("Special award…"), lambda: context.do(later(questions.tokens, BANK, self.shown), self)
        )
        self.lay_out(self._ledger_box, (self.grow, self.learn, self.award), width_in_lines=19)
        self.account.edited.connect(self.ledger.reload)
        context.controller.changed.connect(self.ledger.follow)

    def refresh(self) -> None:
        super().refresh()
        state: State = self.context.state
        self._list_accounts(state)
        for control in (self.award, self._ledger_box):
            control.setVisible(state.rules.tokens)
        for place in rosters.TOKEN_COLUMNS:
            self.party.setColumnHidden(place, not state.rules.tokens)

    def _list_accounts(self, state: State) -> None:
        before = self.account.value()
        self.account.set_choices(
            {"": _("Every movement")} | questions.accounts(state, POT, RESERVE, DESTROYED)
        )
        if before and before != self.account.value():
            self.ledger.reload()

    def _ledger_lines(self, moment: Moment) -> list[LogLine]:
        if any(isinstance(event, Returned) for event in moment.events):
            # Every purse jumps back with a return to a checkpoint.
            return self.context.controller.campaign.lines(moment)
        return ledger_lines(accounted(self.context.state, moment.events), self.account.value() or "")

    def rows(self) -> list[Row]:
        return rosters.party_rows(self.context.state)

    def status_of(self, hero: Hero) -> str:
        return names.status(hero)

    def edit_command(self, key: str, card: HeroCard) -> c.Command:
        return c.EditHero(key, card)
