"""What the log calls each field of an edited card."""

from vtt.features.edits import edit_words
from vtt.games.newreality.model.events import Edited
from vtt.games.newreality.model.skills import STATISTICS, name_of, untranslated_name
from vtt.platform.i18n import N_

_FIELDS = {str(statistic): untranslated_name(statistic) for statistic in STATISTICS} | {
    "level": N_("Level"),
    "hit_points": N_("Hit Points"),
    "movement": N_("Movement"),
    "party": N_("Party"),
    "attack_cd": N_("Attack CD"),
    "defence_cd": N_("Defence CD"),
    "attack_kind": N_("Kind of attack"),
    "initiative": N_("Initiative"),
}


def card_edit(event: Edited) -> str:
    return edit_words(event.who, event.changes, _FIELDS, name_of)
