"""Encounters of Angoli Oscuri, which also have loot and a cost."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLabel

from vtt.games.angoli.model.cards import CreatureCard, Encounter, ItemCard, Placement, SpellCard
from vtt.games.angoli.views.preparation import cost_words
from vtt.games.angoli.words import names
from vtt.platform.i18n import _
from vtt.qt.games.angoli.editors import treasure_list
from vtt.qt.pages.prepare.encounters import EncountersPage
from vtt.qt.widgets.basics import Part, heading, label, row
from vtt.qt.widgets.forms import Form


class AngoliEncounters(EncountersPage):
    encounter_type, placement_type, foe_types = Encounter, Placement, (CreatureCard,)

    def extras(self, form: Form) -> Sequence[Part]:
        loot = treasure_list(self.context, _("None. Loot takes the place of tokens in the pot."), _value_of)
        add = loot.add_button(self.context.cards, ItemCard, SpellCard)
        return row(heading(_("Loot")), None, add), form.bind("loot", loot)

    def summary(self, encounter: Encounter) -> str:
        return cost_words(encounter)


def _value_of(form: Form) -> QLabel:
    return label(names.count_tokens(form.value().cost), "muted")
