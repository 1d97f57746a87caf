"""Each house rule with its one-line explanation and its choices. The first choice is the rulebook's."""

from vtt.engine.wording import HouseRule
from vtt.platform.i18n import N_

HOUSE_RULES = {
    "double_critical": HouseRule(
        N_("A 20 on both sides"),
        N_("What decides a contest in which both dice show 20."),
        {"totals": N_("The totals, then the tie rules"), "ladder": N_("The tie rules at once")},
    ),
    "resolve_at_once": HouseRule(
        N_("When an attack is answered"),
        N_("Whether the defence waits for the turn of the target."),
        {False: N_("On the target’s turn"), True: N_("At once")},
    ),
    "untrained": HouseRule(
        N_("Untrained skills"),
        N_("What a skill with no rank adds. A bare statistic never takes the penalty."),
        {0: "0", -5: "−5"},
    ),
    "tick": HouseRule(
        N_("Durations"),
        N_("When an effect loses one of its rounds."),
        {"round": N_("At the end of the round"), "turn": N_("At the end of the bearer’s turn")},
    ),
    "friendly_fire": HouseRule(
        N_("Friendly fire"),
        N_("Whether talents and items hurt the party. Material effects always reach it."),
        {True: N_("On, with a warning"), False: N_("Off")},
    ),
    "wounds_without_master": HouseRule(
        N_("Wounds without a master"),
        N_("Whether a fight with no master brings wounds and death, or only costs hit points."),
        {False: N_("Hit points only"), True: N_("Wounds and death too")},
    ),
    "rewards": HouseRule(
        N_("Experience and coins"),
        N_("Unofficial levels, talents, loot and a shop, on the Party page. Solo play always has them."),
        {False: N_("Only in solo play"), True: N_("With a master too")},
    ),
}
