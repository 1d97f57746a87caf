"""The Prepare tab: encounters, statuses, and the mode with the house rules."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTabWidget

from vtt.games.newreality.model.cards import CreatureCard, Encounter, Foe, NpcCard, Placement
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.games.newreality.editors import hazards_editor
from vtt.qt.games.newreality.house_rules import HouseRulesPage
from vtt.qt.games.newreality.statuses import StatusesPage
from vtt.qt.pages.encounters import EncountersPage
from vtt.qt.widgets.basics import Part
from vtt.qt.widgets.forms import Form


class NewRealityEncounters(EncountersPage):
    encounter_type = Encounter

    def placements(self) -> list[Placement]:
        cards: list[Foe] = [*self.context.cards(CreatureCard), *self.context.cards(NpcCard)]
        for creature in self.context.state.creatures:
            if creature.card not in cards:
                cards.append(creature.card)
        return [Placement(card) for card in cards]

    def extras(self, form: Form) -> Sequence[Part]:
        return [hazards_editor(self.context, form)]


def preparation_page(context: Context) -> QTabWidget:
    tabs = QTabWidget()
    tabs.addTab(NewRealityEncounters(context), _("Encounters"))
    tabs.addTab(StatusesPage(context), _("Statuses"))
    tabs.addTab(HouseRulesPage(context), _("Mode and house rules"))
    return tabs
