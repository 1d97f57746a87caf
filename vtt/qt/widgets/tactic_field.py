"""The tactic of a creature, an ally or an NPC, in either game's editors."""

from vtt.features.solo.tactics import TACTIC_NAMES
from vtt.platform.i18n import _
from vtt.qt.widgets.fields import ChoiceField


def tactic_field() -> ChoiceField:
    field = ChoiceField({tactic: _(name) for tactic, name in TACTIC_NAMES.items()}, _("Tactic"))
    field.setToolTip(_("How it fights when it plays itself: in solo play and in trial fights"))
    return field
