"""The mode of play and the house rules: for a new campaign, and to change later."""

import datetime
from collections.abc import Sequence

from vtt.engine.wording import HouseRule
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.values import HouseRules
from vtt.games.newreality.views.preparation import WayOfPlaying, house_rules, way_of_playing
from vtt.games.newreality.words import names
from vtt.games.newreality.words.archetypes import GUIDE
from vtt.games.newreality.words.house_rules import HOUSE_RULES
from vtt.packs.library import Library
from vtt.platform.i18n import N_, _
from vtt.qt.context.context import Context
from vtt.qt.pages.prepare.house_rules import RulesPage, RulesSetup
from vtt.qt.widgets.basics import column, heading, label, panel, row, scrolling
from vtt.qt.widgets.forms import Form
from vtt.qt.widgets.rules_grid import rules_grid

_MORNING = datetime.time(9)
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


class NewRealitySetup(RulesSetup):
    def __init__(self, library: Library, system: str) -> None:
        super().__init__(library, system, GUIDE, HouseRules(), c.SetHouseRules)
        self.style_of_play = Form(WayOfPlaying(), self)
        self.lay_out(rules_grid(self.style_of_play, _STYLE), HOUSE_RULES)

    def play_solo(self, solo: bool) -> None:
        super().play_solo(solo)
        self.style_of_play.load(WayOfPlaying("self_run" if solo else "quest"))

    def calendar(self) -> c.Command | None:
        return c.SetClock(datetime.datetime.combine(date, _MORNING)) if (date := self.other_date()) else None

    def commands(self) -> Sequence[c.Command]:
        return [*self.style_of_play.value().commands_from(WayOfPlaying()), *super().commands()]


class HouseRulesPage(RulesPage):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.style_of_play = self.form_of(way_of_playing, self._change)
        self.rules = self.form_of(house_rules, c.SetHouseRules)
        caption = _("Days after which an untreated wound worsens")
        parts = (
            rules_grid(self.style_of_play, _STYLE),
            heading(_("House rules")),
            rules_grid(self.rules, HOUSE_RULES),
            row(label(caption), self.style_of_play.number("worsening_days", caption), None),
        )
        self.setLayout(column(scrolling(panel(*parts, None, spacing=12))))

    def _change(self, edited: WayOfPlaying) -> c.Command:
        """One field is edited at a time."""
        return edited.commands_from(self.context.ask(way_of_playing))[0]
