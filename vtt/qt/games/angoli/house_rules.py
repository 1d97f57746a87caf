"""The house rules, each explained in a line: for a new campaign, and to change later."""

from collections.abc import Sequence

from msgspec.structs import replace

from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard, HeroCard
from vtt.games.angoli.model.state import HouseRules, Prices
from vtt.games.angoli.words import names
from vtt.games.angoli.words.house_rules import HOUSE_RULES
from vtt.packs.library import Library
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.context.setup import Setup
from vtt.qt.widgets.basics import column, heading, holder, label, panel, row, scrolling
from vtt.qt.widgets.fields import ChoiceField
from vtt.qt.widgets.forms import Form
from vtt.qt.widgets.rules_grid import rules_grid


class AngoliSetup(Setup):
    def __init__(self, library: Library, system: str) -> None:
        super().__init__(library, system)
        self.rules = Form(HouseRules(), self)
        advice = label(_("As they stand they play the rulebook. You can change them later."), "muted")
        allies = [card for card in library.cards(system) if isinstance(card, AllyCard)]
        self._allies = sorted(allies, key=lambda ally: not ally.first_aid)
        choices = {place: localise(ally.name) for place, ally in enumerate(self._allies)}
        self.companion = ChoiceField({**choices, None: _("Nobody")}, _("Companion"))
        self.companion.setCurrentIndex(0)
        about = label(_("An ally who stays with you from one fight to the next."), "muted")
        self._company = holder(row(heading(_("Companion")), self.companion, about, None, spacing=12))
        self._company.hide()
        self.setLayout(
            column(
                self.party,
                self._company,
                row(heading(_("House rules")), advice, None, spacing=12),
                rules_grid(self.rules, HOUSE_RULES),
                None,
                spacing=10,
            )
        )

    def play_solo(self, solo: bool) -> None:
        super().play_solo(solo)
        self._company.setVisible(solo)
        self.rules.load(replace(self.rules.value(), solo_mercy=solo))

    def commands(self) -> Sequence[c.Command]:
        chosen = None if self._company.isHidden() else self.companion.value()
        company = [] if chosen is None else [AddCreatures(self._allies[chosen], reveal=True)]
        rules = [c.SetHouseRules(self.rules.value())] if self.rules.value() != HouseRules() else []
        heroes = (AddHero(card) for card in self.chosen_heroes() if isinstance(card, HeroCard))
        return [*rules, *heroes, *company]


class HouseRulesPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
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

    def refresh(self) -> None:
        self.rules.load(self.context.state.rules)
        self.prices.load(self.context.state.prices)

    def _save_rules(self) -> None:
        if self.rules.value() != self.context.state.rules:
            self.submit_or_revert(c.SetHouseRules(self.rules.value()))
