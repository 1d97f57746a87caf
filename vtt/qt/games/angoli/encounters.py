"""Encounters of Angoli Oscuri, which also have loot and a cost."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLabel

from vtt.games.angoli.model.cards import CreatureCard, Encounter, ItemCard, Placement, SpellCard
from vtt.games.angoli.words import names
from vtt.platform.i18n import _
from vtt.qt.games.angoli.editors import TreasureList
from vtt.qt.pages.encounters import EncountersPage
from vtt.qt.widgets.basics import Part, heading, label, row
from vtt.qt.widgets.forms import Form


class AngoliEncounters(EncountersPage):
    encounter_type = Encounter

    def placements(self) -> list[Placement]:
        """The library's creatures, and those that were improvised or edited on the table."""
        cards = self.context.cards(CreatureCard)
        for creature in self.context.state.creatures:
            if creature.side == "foe" and creature.card not in cards:
                cards.append(creature.card)
        return [Placement(card) for card in cards]

    def extras(self, form: Form) -> Sequence[Part]:
        self.loot = form.bind(
            "loot", TreasureList(_("None. Loot takes the place of tokens in the pot."), _value_of)
        )
        add = self.loot.add_button(self.context, ItemCard, SpellCard)
        return row(heading(_("Loot")), None, add), self.loot

    def summary(self, encounter: Encounter) -> str:
        shown, hidden = (
            sum(foe.card.cost * foe.count for foe in encounter.foes if foe.hidden is flag)
            for flag in (False, True)
        )
        wording = _(
            "Tokens: {shown} at the start, {hidden} more in reserve, {loot} swapped for loot. "
            "About 2 a hero is a fair fight, 3 a hard one."
        )
        return wording.format(shown=shown, hidden=hidden, loot=sum(card.cost for card in encounter.loot))


def _value_of(form: Form) -> QLabel:
    return label(names.count_tokens(form.value().cost), "muted")
