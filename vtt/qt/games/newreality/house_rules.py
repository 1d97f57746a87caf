"""The mode of play and the house rules: for a new campaign, and to change later."""

from collections.abc import Sequence

from msgspec import Struct

from vtt.engine.wording import HouseRule
from vtt.features.stage.commands import AddHero
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import HeroCard
from vtt.games.newreality.model.state import State
from vtt.games.newreality.model.values import HouseRules, Mode
from vtt.games.newreality.rules.downtime import MOST_DAYS
from vtt.games.newreality.words import names
from vtt.games.newreality.words.house_rules import HOUSE_RULES
from vtt.packs.library import Library
from vtt.platform.i18n import N_, _
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.context.setup import Setup
from vtt.qt.widgets.basics import column, heading, label, panel, row, scrolling
from vtt.qt.widgets.fields import NumberField
from vtt.qt.widgets.forms import Form
from vtt.qt.widgets.rules_grid import rules_grid


class _Style(Struct, frozen=True):
    mode: Mode = "quest"
    chat: bool = False

    def commands_from(self, before: "_Style") -> list[c.Command]:
        changes = (
            (self.mode != before.mode, c.SetMode(self.mode)),
            (self.chat != before.chat, c.SetChat(self.chat)),
        )
        return [command for changed, command in changes if changed]


_STYLE = {
    "mode": HouseRule(
        N_("Mode"),
        N_("In PvP, heroes are enemies unless their sheets name one party. A self-run fight has no master."),
        dict(names.MODE_NAMES.items()),
    ),
    "chat": HouseRule(
        N_("Dice"),
        N_("In play by chat the program never rolls unless you ask it to."),
        {False: N_("The program rolls"), True: N_("Typed or pasted")},
    ),
}


class NewRealitySetup(Setup):
    def __init__(self, library: Library, system: str) -> None:
        super().__init__(library, system)
        self.style_of_play, self.rules = Form(_Style(), self), Form(HouseRules(), self)
        advice = label(_("As they stand they play the rulebook. You can change them later."), "muted")
        title = row(heading(_("House rules")), advice, None, spacing=12)
        grids = (rules_grid(self.style_of_play, _STYLE), title, rules_grid(self.rules, HOUSE_RULES))
        self.setLayout(column(self.party, *grids, None, spacing=10))

    def play_solo(self, solo: bool) -> None:
        super().play_solo(solo)
        self.style_of_play.load(_Style("self_run" if solo else "quest"))

    def commands(self) -> Sequence[c.Command]:
        rules = [c.SetHouseRules(self.rules.value())] if self.rules.value() != HouseRules() else []
        heroes = (AddHero(card) for card in self.chosen_heroes() if isinstance(card, HeroCard))
        return [*self.style_of_play.value().commands_from(_Style()), *rules, *heroes]


class HouseRulesPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.style_of_play, self.rules = Form(_Style(), self), Form(HouseRules(), self)
        caption = _("Days after which an untreated wound worsens")
        self.days = NumberField(1, MOST_DAYS, name=caption)
        grids = (
            rules_grid(self.style_of_play, _STYLE),
            heading(_("House rules")),
            rules_grid(self.rules, HOUSE_RULES),
        )
        self.setLayout(
            column(scrolling(panel(*grids, row(label(caption), self.days, None), None, spacing=12)))
        )
        self.style_of_play.edited.connect(self._save)
        self.rules.edited.connect(self._save)
        self.days.edited.connect(lambda: self.submit_or_revert(c.SetWorseningPeriod(self.days.value())))

    def refresh(self) -> None:
        state: State = self.context.state
        self.style_of_play.load(_Style(state.mode, state.chat))
        self.rules.load(state.rules)
        self.days.set_value(state.worsening_days)

    def _save(self) -> None:
        state: State = self.context.state
        for command in self.style_of_play.value().commands_from(_Style(state.mode, state.chat)):
            self.submit_or_revert(command)
        if self.rules.value() != state.rules:
            self.submit_or_revert(c.SetHouseRules(self.rules.value()))
