"""The Prepare tab: encounters, statuses, and the mode with the house rules."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from vtt.games.newreality.model.cards import CreatureCard, Encounter, NpcCard, Placement
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.games.newreality.editors import hazards_editor
from vtt.qt.games.newreality.house_rules import HouseRulesPage
from vtt.qt.games.newreality.statuses import StatusesPage
from vtt.qt.pages.prepare.encounters import EncountersPage
from vtt.qt.pages.prepare.pages import PrepareTabs
from vtt.qt.widgets.basics import Part
from vtt.qt.widgets.forms import Form


class NewRealityEncounters(EncountersPage):
    encounter_type, placement_type, foe_types = Encounter, Placement, (CreatureCard, NpcCard)

    def extras(self, form: Form) -> Sequence[Part]:
        return [hazards_editor(self.context, form)]


def preparation_page(context: Context) -> PrepareTabs:
    pages: dict[str, Callable[[Context], QWidget]] = {
        _("Encounters"): NewRealityEncounters,
        _("Statuses"): StatusesPage,
        _("Mode and house rules"): HouseRulesPage,
    }
    return PrepareTabs(context, pages)
