"""Flight after moving, defences in any order, and the target that Space proposes."""

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import BORIN, KIRA, MOB, SWORD, Table
from vtt.features.solo.options import Retreat
from vtt.features.stage.commands import AddCreatures
from vtt.features.stage.events import FightBegan, RoundBegan
from vtt.games.newreality.auto import tactics
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.values import Move
from vtt.games.newreality.views import master
from vtt.games.newreality.views.panel import turn_panel

WOLF, WITCH = replace(MOB, name="Wolf"), replace(MOB, name="Witch", attack_kind="magic")


@pytest.mark.parametrize("walked", [2, 9])
def test_flight_takes_the_metres_that_are_left(walked):
    table = Table(KIRA, MOB)
    table.do(c.Walk(walked), c.Flee(), c.DecideFlight(False))
    assert (table.why(c.Walk(1)), table.why(c.Flee())) == (Why.TOO_FAR, Why.SLOT_USED)
    table.do(c.TradeMain("movement"), c.Flee(), c.DecideFlight(True))
    assert table["Kira"].away


def test_there_is_no_flight_without_a_metre():
    table = Table(KIRA, MOB)
    table.do(c.Walk(10))
    assert table.why(c.Flee()) is Why.SLOT_USED
    assert Table(replace(KIRA, movement=0), MOB).why(c.Flee()) is Why.TOO_FAR


def beset(*mobs):
    table = Table(*mobs, KIRA)
    for mob in mobs:
        table.attack(mob.name, "Kira", Move())
    table.turn_of("Kira")
    return table


def answered(table):
    settled = (event for event in table.events if isinstance(event, e.Attacked))
    return [(str(one.strike.attacker), one.defence.skill, one.defence.die) for one in settled]


@pytest.mark.parametrize(
    "commands",
    [
        (c.Defend("dispel", 19), c.Defend("parry", 15)),
        (c.Paste("Kira usa Dissolvere: dado 19\nKira usa Parare: dado 15"),),
        (c.Paste("Kira: 1d20+7 = 26 (19)\nKira: 1d20+12 = 27 (15)"),),
    ],
    ids=["by name", "pasted by name", "pasted by total"],
)
def test_a_defence_answers_the_first_attack_that_it_fits(commands):
    table = beset(WOLF, WITCH)
    table.do(*commands)
    assert answered(table) == [("Witch", "dispel", 19), ("Wolf", "parry", 15)]


@pytest.mark.parametrize("pasted", [False, True])
def test_a_defence_may_name_its_attack(pasted):
    table = beset(WOLF, MOB)
    named = c.Defend("dodge", 9, attack=table["Kira"].incoming[1].id)
    table.do(c.Paste("Kira usa Schivare contro Mob: dado 9") if pasted else named)
    assert answered(table) == [("Mob", "dodge", 9)]


def test_a_defence_that_fits_no_waiting_attack_is_refused():
    table = beset(WOLF, WITCH)
    assert table.why(c.Defend("acumen", 9)) is Why.WRONG_DEFENCE
    assert table.why(c.Paste("Kira usa Acume: dado 9")) is Why.WRONG_DEFENCE


def test_a_tie_is_settled_before_the_next_defence():
    table = Table(BORIN, replace(KIRA, name="Cora"), replace(BORIN, name="Dario"))
    table.attack("Borin", "Dario", Move("magic"), 5)
    table.attack("Cora", "Dario", SWORD, 11)
    table.turn_of("Dario")
    table.do(c.Defend("parry", 10))
    assert table.why(c.Defend("dispel", 9, attack=table["Dario"].incoming[0].id)) is Why.TIE_OPEN


def proposed(table):
    table.turn_of("Mob")
    targets = turn_panel(table.state).targets
    assert tactics.choose(table.state).command.targets == targets
    table.do(c.Advance())
    assert (table.last(e.Declared).target.id,) == targets
    table.do(c.CallAttack(False))
    return str(table.last(e.Declared).target)


def test_space_goes_for_whoever_is_the_weakest_now():
    table = Table(MOB, BORIN, KIRA)
    assert proposed(table) == "Kira"
    table.do(c.SetNumber(table["Borin"].id, "hit_points", 5))
    assert proposed(table) == "Borin"


def test_space_turns_on_the_last_attacker():
    table = Table(KIRA, BORIN, replace(MOB, tactic="last_attacker"))
    for name in ("Borin", "Kira"):
        table.attack(name, "Mob", SWORD, 1)
        assert proposed(table) == name


def test_space_strikes_at_random():
    table = Table(KIRA, BORIN, replace(MOB, tactic="random"))
    assert {proposed(table) for _round in range(12)} == {"Kira", "Borin"}


def test_the_masters_aim_overrides_the_tactic_for_one_turn():
    table = Table(MOB, BORIN, KIRA)
    table.do(c.Aim(table["Borin"].id))
    assert [proposed(table), proposed(table)] == ["Borin", "Kira"]


def hurt_coward():
    table = Table(replace(MOB, tactic="flees"), KIRA)
    table.do(c.SetNumber(table["Mob"].id, "hit_points", 20))
    return table


def test_space_proposes_flight_once_for_a_timid_creature_that_is_hurt():
    table = hurt_coward()
    assert master.next_step(table.state) == "Mob tries to flee"
    table.do(c.Advance(), c.DecideFlight(False))
    assert master.next_step(table.state).startswith("Mob → Kira")


def test_a_paste_does_not_decide_a_flight():
    table = hurt_coward()
    table.do(c.Paste("Kira rolls d20: 2"))
    assert table.state.fight.fleeing == table["Mob"].id
    assert table.why(c.Paste("Kira rolls d20: 15")) is Why.FLIGHT_OPEN


def test_retreating_before_a_fight_records_none():
    table = Table(KIRA, MOB, replace(MOB, name="Dog", party="heroes"), fight=False)
    table.do(AddCreatures(WOLF))
    events = table.do(Retreat())
    assert not any(isinstance(event, FightBegan | RoundBegan | e.FightEnded) for event in events)
    assert [str(table.state.who(actor)) for actor in table.state.on_table()] == ["Kira", "Dog"]
    assert (table.state.ending, table["Wolf"].leftover) == (None, True)
