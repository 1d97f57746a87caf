"""Rounds and the order of play: AQ-8, AQ-22."""

import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, BRUNO, CULTIST, TAME_GHOUL, Table
from vtt.engine.play import CommonWhy
from vtt.features.stage.commands import AddCreatures, AddHero, DelayTurn, MoveInOrder, Reveal
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.views import master


def turns_taken(table, count):
    taken = []
    for _turn in range(count):
        taken.append((table.state.fight.round, table.acting))
        table.do(c.PassTurn())
    return taken


@pytest.mark.parametrize(
    ("initiative", "order"),
    [("full", ["Bruno", "Ada", "Ghoul", "Cultist"]), ("current", ["Bruno", "Ghoul", "Cultist", "Ada"])],
)
def test_the_order_is_by_nerve(initiative, order):
    table = Table(ADA, BRUNO, initiative=initiative).set("h1", nerve=1).fight(CULTIST, TAME_GHOUL)
    assert table.order == order


def test_ties_go_to_heroes_then_allies_then_foes_then_order_of_entry():
    table = Table(ADA).do(AddCreatures(replace(TAME_GHOUL, name="Late"))).fight(TAME_GHOUL)
    table.do(Reveal(("c1",)), AddCreatures(AllyCard(name="Dog"), reveal=True))
    assert table.do(AddHero(replace(ADA, name="Eva"))).order == ["Ada", "Eva", "Dog", "Ghoul", "Late"]


def test_everyone_has_one_turn_a_round():
    table = Table(ADA, BRUNO).fight(CULTIST)
    assert turns_taken(table, 5) == [(1, "h2"), (1, "h1"), (1, "c1"), (2, "h2"), (2, "h1")]


@pytest.mark.parametrize("opening", [c.PassTurn(), c.Advance()], ids=["a turn taken", "an attack dealt"])
def test_a_late_arrival_acts_from_the_next_round(opening):
    table = Table(ADA).fight(TAME_GHOUL).do(opening, AddCreatures(CULTIST, reveal=True)).pass_until("c1")
    assert turns_taken(table, 4) == [(1, "c1"), (2, "h1"), (2, "c1"), (2, "c2")]


def test_losing_nerve_in_mid_round_gives_nobody_a_second_turn():
    table = Table(ADA, BRUNO, initiative="current").fight(CULTIST).do(c.PassTurn()).set("h2", nerve=1)
    assert turns_taken(table, 3) == [(1, "h1"), (1, "c1"), (2, "h1")]


def test_the_masters_order_lasts_and_a_newcomer_finds_a_place_in_it():
    table = Table(ADA, BRUNO).fight(CULTIST).do(MoveInOrder("h1", 0)).finish_round()
    assert table.do(AddCreatures(TAME_GHOUL, reveal=True)).order == ["Ada", "Bruno", "Ghoul", "Cultist"]


def test_a_delayed_turn_comes_last_for_one_round():
    table = Table(ADA, BRUNO).fight(CULTIST).do(DelayTurn())
    assert turns_taken(table, 2) == [(1, "h1"), (1, "c1")]
    table.refuses(DelayTurn(), CommonWhy.LAST_TO_ACT)
    assert turns_taken(table, 2) == [(1, "h2"), (2, "h2")]


def test_the_third_still_acts_when_the_first_dies_on_the_seconds_turn():
    table = Table(replace(ADA, hearts=0)).fight(TAME_GHOUL, TAME_GHOUL, TAME_GHOUL).do(c.PassTurn())
    table.set("c1", hit_points=0)
    assert turns_taken(table, 3) == [(1, "c2"), (1, "c3"), (1, "h1")]


def test_space_ends_a_won_fight_and_shares_the_pot_one_press_at_a_time():
    table = Table(ADA).fight(TAME_GHOUL).set("c1", hit_points=1).deal("K♠ 10♦ 8♣").do(c.Advance())
    assert master.next_step(table.state) == "End the fight: Victory"
    assert (table.do(c.Advance()).state.result, table.state.pot) == ("victory", 3)
    assert table.do(c.Advance()).purses == [3]
    table.refuses(c.Advance(), Why.NOTHING_DUE)


def test_space_never_reveals_a_creature():
    Table(ADA).do(AddCreatures(TAME_GHOUL)).refuses(c.Advance(), CommonWhy.REVEAL_FIRST)


def test_a_fight_needs_both_sides():
    Table(ADA).refuses(c.StartFight(), Why.NO_FOES)
    Table().do(AddCreatures(CULTIST)).refuses(c.StartFight(), Why.NO_HEROES)


def test_an_ally_fights_on_after_the_last_hero_falls():
    table = Table(ADA).fight(CULTIST).do(AddCreatures(AllyCard(name="Dog"), reveal=True))
    assert table.set("h1", hit_points=0).acting == "c2"
    assert master.next_step(table.set("c2", hit_points=0).state) == "End the fight: Defeat"
