"""How a solo campaign plays itself, above the game's house rules."""

from PySide6.QtWidgets import QWidget

from vtt.campaign.views import solo
from vtt.engine.wording import HouseRule
from vtt.features.solo.options import SetSolo
from vtt.platform.i18n import N_, _
from vtt.qt.context.context import Context
from vtt.qt.pages.prepare.house_rules import RulesPage
from vtt.qt.widgets.basics import column, heading, panel
from vtt.qt.widgets.rules_grid import rules_grid

_OPTIONS = {
    "pace": HouseRule(
        N_("Pace of a round"),
        N_("How long each hand or throw stays on the table. Space again finishes the round at once."),
        {"brisk": N_("Brisk"), "slow": N_("Slow"), "instant": N_("All at once")},
    ),
    "events": HouseRule(
        N_("Foes buy Events"),
        N_("Each Event adds a token to the pot, and may go either way."),
        {"sometimes": N_("Now and then"), "often": N_("Often"), "never": N_("Never")},
    ),
    "lifted": HouseRule(
        N_("Creatures’ backs"),
        N_("Showing them all also opens the Prepare and Workshop pages. What you have read stays read."),
        {False: N_("Secret until beaten"), True: N_("Show them all")},
    ),
}


class OptionsPage(RulesPage):
    def __init__(self, context: Context, house_rules: QWidget) -> None:
        super().__init__(context)
        self.options = self.form_of(solo.options, SetSolo)
        has_events = "event" in context.game.card_types
        offered = {name: rule for name, rule in _OPTIONS.items() if has_events or name != "events"}
        self.setLayout(
            column(panel(heading(_("Solo play")), rules_grid(self.options, offered)), (house_rules, 1))
        )
