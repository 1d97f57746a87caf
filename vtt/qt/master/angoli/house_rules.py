"""The house rules, each explained in a line: for a new campaign, and to change later."""

from collections.abc import Sequence

from vtt.content.library import Library
from vtt.i18n import _
from vtt.qt.master.desk import Desk, Page
from vtt.qt.master.setup import Setup
from vtt.qt.master.widgets.basics import column, heading, holder, label, panel, row, scrolling
from vtt.qt.master.widgets.forms import Form
from vtt.qt.master.widgets.rules_grid import rules_grid
from vtt.systems.angoli import commands as c
from vtt.systems.angoli.cards import HeroCard
from vtt.systems.angoli.events import AnyEvent
from vtt.systems.angoli.state import HouseRules, Prices
from vtt.systems.angoli.words import names
from vtt.systems.angoli.words.house_rules import HOUSE_RULES


class AngoliSetup(Setup):
    def __init__(self, library: Library, system: str) -> None:
        super().__init__(library, system)
        self.rules = Form(HouseRules(), self)
        advice = label(_("As they stand they play the rulebook. You can change them later."), "muted")
        self.setLayout(
            column(
                self.party,
                row(heading(_("House rules")), advice, None, spacing=12),
                rules_grid(self.rules, HOUSE_RULES),
                None,
                spacing=10,
            )
        )

    def commands(self) -> Sequence[c.Command]:
        rules = [c.SetHouseRules(self.rules.value())] if self.rules.value() != HouseRules() else []
        return [*rules, *(c.AddHero(card) for card in self.chosen_heroes() if isinstance(card, HeroCard))]


class HouseRulesPage(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.rules, self.prices = Form(HouseRules(), self), Form(Prices(), self)
        titles = {"suit": _("Suit")} | {
            name: _(names.STAT_NAMES[name]) for name in ("skill", "hit_points", "athletics", "mythos")
        }
        advice = label(_("Tokens for one point. The rulebook gives no prices."), "muted", wrap=True)
        prices = panel(heading(_("Growth prices")), advice, self.prices.numbers(titles, 1), None)
        rules = panel(heading(_("House rules")), rules_grid(self.rules, HOUSE_RULES), None)
        self.setLayout(column(scrolling(holder(row((rules, 4), (prices, 1))))))
        self.rules.edited.connect(self._save_rules)
        self.prices.edited.connect(lambda: self.submit_or_revert(c.SetPrices(self.prices.value())))

    def refresh(self, _events: Sequence[AnyEvent] = ()) -> None:
        self.rules.load(self.desk.state.rules)
        self.prices.load(self.desk.state.prices)

    def _save_rules(self) -> None:
        if self.rules.value() != self.desk.state.rules:
            self.submit_or_revert(c.SetHouseRules(self.rules.value()))
