"""A ready ability works on a new creature with no number changed."""

from vtt.features.abilities.ready import ready_abilities
from vtt.games.angoli.model.cards import CreatureCard
from vtt.games.angoli.words.abilities import VOCABULARY


def test_no_ready_ability_needs_more_hits_than_a_new_creature_draws_cards():
    readies = [ready for group in ready_abilities(VOCABULARY).values() for ready in group]
    needed = max(ability.hits for ready in readies for ability in ready.abilities)
    assert 0 < needed <= CreatureCard(name="Troll").attack_cards
