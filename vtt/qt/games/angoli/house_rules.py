"""The house rules, each explained in a line: for a new campaign, and to change later."""

from collections.abc import Sequence

from msgspec.structs import replace

from vtt.features.stage.commands import AddCreatures
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard
from vtt.games.angoli.views import preparation
from vtt.games.angoli.words import names
from vtt.games.angoli.words.archetypes import GUIDE
from vtt.games.angoli.words.house_rules import HOUSE_RULES
from vtt.packs.library import Library
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import Context
from vtt.qt.pages.prepare.house_rules import RulesPage, RulesSetup
from vtt.qt.widgets.basics import column, heading, holder, label, panel, row, scrolling
from vtt.qt.widgets.fields import ChoiceField
from vtt.qt.widgets.rules_grid import rules_grid


class AngoliSetup(RulesSetup):
    def __init__(self, library: Library, system: str) -> None:
        super().__init__(library, system, GUIDE, preparation.RULEBOOK, c.SetHouseRules)
        allies = [card for card in library.cards(system) if isinstance(card, AllyCard)]
        self._allies = sorted(allies, key=lambda ally: not ally.first_aid)
        choices = {place: localise(ally.name) for place, ally in enumerate(self._allies)}
        self.companion = ChoiceField({**choices, None: _("Nobody")}, _("Companion"))
        self.companion.setCurrentIndex(0)
        about = label(_("An ally who stays with you from one fight to the next."), "muted")
        self._company = holder(row(heading(_("Companion")), self.companion, about, None, spacing=12))
        self._company.hide()
        self.lay_out(self._company, HOUSE_RULES)

    def play_solo(self, solo: bool) -> None:
        super().play_solo(solo)
        self._company.setVisible(solo)
        self.propose(replace(self.rules.value(), solo_mercy=solo))

    def calendar(self) -> c.Command | None:
        return c.SetDate(date) if (date := self.other_date()) else None

    def commands(self) -> Sequence[c.Command]:
        chosen = None if self._company.isHidden() else self.companion.value()
        company = [] if chosen is None else [AddCreatures(self._allies[chosen], reveal=True)]
        return [*super().commands(), *company]


class HouseRulesPage(RulesPage):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.rules = self.form_of(preparation.house_rules, c.SetHouseRules)
        self.prices = self.form_of(preparation.prices, c.SetPrices)
        titles = {"suit": _("Suit")} | {
            name: _(names.STAT_NAMES[name]) for name in ("skill", "hit_points", "athletics", "mythos")
        }
        advice = label(_("Tokens for one point. The rulebook gives no prices."), "muted", wrap=True)
        prices = panel(heading(_("Growth prices")), advice, self.prices.numbers(titles, 1), None)
        rules = panel(heading(_("House rules")), rules_grid(self.rules, HOUSE_RULES), None)
        self.setLayout(column(scrolling(holder(row((rules, 4), (prices, 1))))))
