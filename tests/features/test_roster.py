"""What every game gets from the shared roster."""

import pytest
from msgspec.structs import replace

from tests.support.trials import starter_cards
from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy
from vtt.features.stage.commands import AddCreatures, AddHero, SaveEncounter, StartEncounter
from vtt.games import GAMES
from vtt.games.angoli.model.commands import Shuffle

BOTH = ("angoli", "newreality")
TAKES = {AddHero: "hero", AddCreatures: "creature", StartEncounter: "encounter", SaveEncounter: "encounter"}


def first(system, kind):
    return next(card for card in starter_cards(system) if card.kind == kind)


@pytest.mark.parametrize("command", TAKES)
@pytest.mark.parametrize("system", BOTH)
def test_a_card_of_another_kind_or_game_is_refused(system, command):
    game, (other,) = GAMES[system], set(BOTH) - {system}
    state = game.apply(game.new(1, ())[0], AddHero(first(system, "hero")))[0]
    assert game.apply(state, command(first(system, TAKES[command])))[1]
    strangers = [first(system, kind) for kind in {"item", *TAKES.values()} - {TAKES[command]}]
    for card in (*strangers, first(other, TAKES[command]), "Ghoul", None):
        with pytest.raises(Refusal) as refused:
            game.apply(state, command(card))
        assert refused.value.code is CommonWhy.WRONG_CARD


def test_a_command_of_another_game_is_refused():
    game = GAMES["newreality"]
    with pytest.raises(Refusal) as refused:
        game.apply(game.new(1, ())[0], Shuffle())
    assert refused.value.code is CommonWhy.NOT_IN_GAME


@pytest.mark.parametrize("system", BOTH)
def test_encounters_of_one_name_stay_apart_and_a_renamed_one_keeps_its_place(system):
    game = GAMES[system]
    state, ambush = game.new(1, ())[0], game.card_types["encounter"](name="Ambush")
    for _each in range(2):
        state = game.apply(state, SaveEncounter(ambush))[0]
    state = game.apply(state, SaveEncounter(replace(state.encounters[0], name="Trap")))[0]
    assert [one.name for one in state.encounters] == ["Trap", "Ambush"]
