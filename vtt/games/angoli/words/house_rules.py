"""Each house rule with its one-line explanation and its choices. The first choice is the rulebook's."""

from vtt.engine.wording import HouseRule
from vtt.platform.i18n import N_

HOUSE_RULES = {
    "tokens": HouseRule(
        N_("Tokens"),
        N_("Without tokens there is no pot and nothing to buy, and Events are free."),
        {True: N_("Play with tokens"), False: N_("Play without")},
    ),
    "specials": HouseRule(
        N_("Special cards"),
        N_("Two Jokers join the deck. Aces and Jokers always hit, a 2 fails, and an Ace cancels a 2."),
        {"off": N_("Off"), "check": N_("A 2 fails the check"), "card": N_("A 2 fails only itself")},
    ),
    "minimum_damage": HouseRule(
        N_("Minimum damage"),
        N_("The least that a hit deals after Armour."),
        {0: "0", 1: "1"},
    ),
    "shuffle_every_check": HouseRule(
        N_("Shuffling"),
        N_("The deck is always shuffled when a fight starts and when it runs out."),
        {False: N_("Only when needed"), True: N_("Also after every draw")},
    ),
    "initiative": HouseRule(
        N_("Turn order"),
        N_("Whether lost Nerve makes a hero act later."),
        {"full": N_("By full Nerve"), "current": N_("By current Nerve")},
    ),
    "horror_once_per": HouseRule(
        N_("First sight"),
        N_("How often a hero faces the horror of one kind of creature."),
        {"campaign": N_("Once a campaign"), "fight": N_("Once a fight")},
    ),
    "half_nerve": HouseRule(
        N_("Malus Verbis"),
        N_("A hero takes one on losing half of their Nerve at once, or the last of it."),
        {"full": N_("Half of full Nerve"), "current": N_("Half of current Nerve")},
    ),
    "solo_mercy": HouseRule(
        N_("Solo mercy"),
        N_("A dying hero becomes stable after three safe death draws."),
        {False: N_("Off"), True: N_("On")},
    ),
    "limits_per": HouseRule(
        N_("Once-only limits"),
        N_("Who gets one extra card a fight and one replacement a session."),
        {"player": N_("Each player"), "table": N_("The whole table")},
    ),
}
