"""What the log calls each field of an edited card."""

from vtt.features.edits import edit_words
from vtt.games.angoli.model.events import Edited
from vtt.games.angoli.model.skills import skill_name
from vtt.games.angoli.words.names import STAT_NAMES
from vtt.platform.i18n import N_

_FIELDS = STAT_NAMES | {
    "cost": N_("Cost"),
    "horror_cards": N_("Horror cards"),
    "horror_modifier": N_("Horror modifier"),
    "horror_damage": N_("Horror damage"),
    "attack_cards": N_("Attack cards"),
    "attack_bonus": N_("Attack bonus"),
    "first_aid": N_("First Aid"),
    "physical_deck": N_("Physical deck"),
}


def card_edit(event: Edited) -> str:
    return edit_words(event.who, event.changes, _FIELDS, skill_name)
