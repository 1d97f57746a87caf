"""Editing a maximum keeps what was lost, however far down it is typed on the way."""

import pytest
from msgspec.structs import replace

from tests.support.adventures import Player
from tests.support.solo import COMMANDS
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.games import GAMES


def table(system, actor, **fields):
    commands, kinds = COMMANDS[system], GAMES[system].card_types
    hero, foe = kinds["hero"](name="Ada", **fields), kinds["creature"](name="Ghoul", **fields)
    player = Player(system, [AddHero(hero), AddCreatures(foe, reveal=True)])

    def edit(**changes):
        if system == "angoli":
            command = commands.EditHero if actor == "h1" else commands.EditCreature
        else:
            command = commands.EditCard
        return player.do(command(actor, replace(player.state.find(actor).card, **changes))).state.find(actor)

    return lambda number, value: player.do(commands.SetNumber(actor, number, value)), edit


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("actor", ["h1", "c1"])
@pytest.mark.parametrize("way_down", [(1,), (7,), (8,), (5, 1, 6)])
def test_typing_hit_points_down_and_back_neither_heals_nor_fells(system, actor, way_down):
    correct, edit = table(system, actor, hit_points=10)
    correct("hit_points", 3)
    assert [edit(hit_points=maximum).hit_points for maximum in way_down] == [1] * len(way_down)
    assert edit(hit_points=10).hit_points == 3
    assert edit(hit_points=12).hit_points == 5


@pytest.mark.parametrize("actor", ["h1", "c1"])
def test_typing_the_suits_down_and_back_restores_no_nerve(actor):
    correct, edit = table("angoli", actor, hearts=5, clubs=2)
    correct("nerve", 2)
    assert edit(hearts=1).nerve == 0
    assert edit(hearts=5).nerve == 2


@pytest.mark.parametrize("system", GAMES)
def test_one_who_is_healed_at_the_lower_maximum_stays_whole(system):
    correct, edit = table(system, "h1", hit_points=10)
    correct("hit_points", 3)
    edit(hit_points=5)
    correct("hit_points", 5)
    assert edit(hit_points=6).hit_points == 6
