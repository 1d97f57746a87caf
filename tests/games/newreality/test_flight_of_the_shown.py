"""A back that is on the players' screen leaves it with its creature."""

from tests.support.trials import party
from vtt.features.stage.commands import AddCreatures
from vtt.features.stage.staging import ShowAs
from vtt.games import GAMES
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import Ability, AbilityEffect, CreatureCard


def test_a_back_is_taken_off_when_an_ability_puts_its_creature_to_flight():
    coward = CreatureCard(
        name="Coward", abilities=(Ability(when="half", effects=(AbilityEffect(kind="flee"),)),)
    )
    state = party("newreality", 1, AddCreatures(coward, 2, reveal=True), c.StartFight(), ShowAs("c1", "back"))
    state, _events = GAMES["newreality"].apply(state, c.SetNumber("c1", "hit_points", 5))
    assert (state.find("c1").away, state.staging.back) == (True, "")
