"""The Prepare tab: encounters, statuses, and the mode with the house rules."""

from collections.abc import Sequence

from PySide6.QtWidgets import QTabWidget

from vtt.i18n import _
from vtt.qt.master.desk import Desk
from vtt.qt.master.encounters_page import EncountersPage
from vtt.qt.master.newreality.editors import hazards_editor
from vtt.qt.master.newreality.house_rules import HouseRulesPage
from vtt.qt.master.newreality.statuses import StatusesPage
from vtt.qt.master.widgets.basics import Part
from vtt.qt.master.widgets.forms import Form
from vtt.systems.newreality import commands as c
from vtt.systems.newreality.cards import CreatureCard, Encounter, Foe, NpcCard, Placement


class NewRealityEncounters(EncountersPage):
    encounter_type = Encounter

    def placements(self) -> list[Placement]:
        cards: list[Foe] = [*self.desk.cards(CreatureCard), *self.desk.cards(NpcCard)]
        for creature in self.desk.state.creatures:
            if creature.card not in cards:
                cards.append(creature.card)
        return [Placement(card) for card in cards]

    def extras(self, form: Form) -> Sequence[Part]:
        return [hazards_editor(self.desk, form)]

    def save_command(self, encounter: Encounter, position: int | None) -> c.Command:
        return c.SaveEncounter(encounter, position)

    def delete_command(self, position: int) -> c.Command:
        return c.DeleteEncounter(position)

    def start_command(self, encounter: Encounter) -> c.Command:
        return c.StartEncounter(encounter)


def preparation_page(desk: Desk) -> QTabWidget:
    tabs = QTabWidget()
    tabs.addTab(NewRealityEncounters(desk), _("Encounters"))
    tabs.addTab(StatusesPage(desk), _("Statuses"))
    tabs.addTab(HouseRulesPage(desk), _("Mode and house rules"))
    return tabs
