"""The shipped labels and costs, and drawn encounters, held to trial fights."""

from itertools import combinations

import pytest

from tests.support.trials import card, party, played, starter_cards
from vtt.engine.errors import UserError
from vtt.features.stage.commands import AddCreatures
from vtt.games import GAMES
from vtt.games.angoli.model import commands as c
from vtt.trials.encounters import draw_encounter
from vtt.trials.trial import arena_of, prepare

FIGHTS = {"angoli": 150, "newreality": 20}
SHIPPED = [(game, one) for game in GAMES for one in starter_cards(game) if one.kind == "encounter"]


@pytest.mark.parametrize(("system", "encounter"), SHIPPED, ids=[one.id for _game, one in SHIPPED])
def test_a_shipped_label_is_true_for_the_first_four_heroes(system, encounter):
    assert (
        played(prepare(system, party(system), encounter), FIGHTS[system]).difficulty == encounter.difficulty
    )


def test_a_dearer_creature_is_no_less_dangerous():
    arena, state, threat = arena_of("angoli"), party("angoli"), {}
    creatures = sorted(arena.foes(starter_cards("angoli")), key=lambda creature: creature.cost)
    for creature in creatures:
        tally = played(prepare("angoli", state, arena.encounter([(creature, 2)], name="Pair")), 30)
        threat[creature.id] = tally.toll.value + tally.malus.value / 4
    for cheap, dear in combinations(creatures, 2):
        # The margin is for so few fights.
        assert cheap.cost == dear.cost or threat[cheap.id] < threat[dear.id] + 0.08, (cheap.id, dear.id)


@pytest.mark.parametrize(
    ("system", "size", "setup", "difficulty"),
    [
        ("angoli", 1, [AddCreatures(card("angoli", "mastiff"), reveal=True)], "fair"),
        ("angoli", 3, [c.SetNumber("h1", "hit_points", 3), c.SetNumber("h2", "hit_points", 4)], "easy"),
        ("angoli", 6, [], "deadly"),
        ("newreality", 2, [], "hard"),
    ],
)
def test_a_drawn_encounter_is_as_hard_as_asked_in_fresh_fights(system, size, setup, difficulty):
    state = party(system, size, *setup)
    drawn = draw_encounter(GAMES[system], state, starter_cards(system), difficulty, seed=3)
    tally = played(prepare(system, state, drawn), 40, seed=99)
    assert drawn.difficulty == tally.difficulty == difficulty


def test_a_seed_draws_the_same_foes_and_a_poor_library_gets_a_true_label():
    state, cards = party("angoli", 1), [card("angoli", "sleeper-below")]
    drawn = draw_encounter(GAMES["angoli"], state, cards, "easy", 1)
    assert (drawn.difficulty, [foe.count for foe in drawn.foes]) == ("deadly", [1])
    first, again = (
        draw_encounter(GAMES["angoli"], state, starter_cards("angoli"), "fair", 1) for _time in "12"
    )
    assert first == again


def test_drawing_needs_somebody_on_each_side():
    with pytest.raises(UserError, match="needs a hero"):
        draw_encounter(GAMES["angoli"], party("angoli", 0), starter_cards("angoli"), "fair", 1)
    with pytest.raises(UserError, match="no creatures"):
        draw_encounter(GAMES["angoli"], party("angoli"), [card("angoli", "nurse")], "fair", 1)
