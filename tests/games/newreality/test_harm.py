"""Wounds, K.O., death and revival."""

import datetime

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import BORIN, CORA, ITEM, KIRA, MOB, NEW_REALITY, SWORD, Table
from vtt.display import Badge
from vtt.engine.play import CommonWhy
from vtt.features.stage.commands import EndFight
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import Effect, ItemCard, Stack
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.values import Wound

CUT = Wound("moderate", "deep cut", "left arm", "cannot lift a shield")


def knocked_out(kira=KIRA, **options):
    table = Table(kira, BORIN, CORA, **options)
    table.do(c.SetNumber("h2", "hit_points", -999, relative=True))
    return table


def carrying(effect):
    return replace(KIRA, items=(Stack(ItemCard(name="Relic", effects=(effect,))),))


def grades(table):
    return [wound.grade for wound in table["Kira"].wounds]


def test_a_wound_is_noted_with_its_nature_place_and_hindrance():
    table = Table()
    table.do(c.SetWound("h1", CUT))
    assert table.log(public=True)[-1] == "Kira: Moderate wound (deep cut, left arm, cannot lift a shield)"
    table.do(c.SetWound("h1", replace(CUT, grade="light"), 0))
    assert NEW_REALITY.public_view(table.state).seats[0].badges == (Badge("Light wound", "bad"),)


@pytest.mark.parametrize(
    ("wound", "total"),
    [
        (Wound("light"), 29),
        (CUT, 29),
        (replace(CUT, penalty=1), 28),
        (Wound("severe"), 27),
        (Wound("crippling"), 25),
    ],
)
def test_a_wounds_penalty_is_a_term_of_every_roll(wound, total):
    table = Table()
    table.do(c.SetWound("h1", wound), c.Attack(move=SWORD, die=10))
    assert table["Borin"].incoming[0].roll.total == total


def test_a_light_wound_has_no_penalty_and_a_severe_one_always_has():
    table = Table()
    assert table.why(c.SetWound("h1", Wound("light", penalty=1))) is Why.LIGHT_WOUND
    assert table.why(c.SetWound("h1", Wound("severe", penalty=0))) is Why.SEVERE_WOUND


def test_an_untreated_wound_worsens_each_period_once_the_master_confirms():
    table = Table(fight=False)
    table.do(c.SetWound("h1", CUT), c.SetWound("h1", Wound("light")), c.PassTime(6, 23))
    assert (grades(table), table.why(c.WorsenWound("h1", 0))) == (["moderate", "light"], Why.NOT_OVERDUE)
    table.do(c.PassTime(hours=1))
    assert grades(table) == ["moderate"]
    assert any("is due to worsen" in line for line in table.log())
    table.do(c.WorsenWound("h1", 0))
    assert (grades(table), table.why(c.WorsenWound("h1", 0))) == (["severe"], Why.NOT_OVERDUE)
    table.do(c.SetWorseningPeriod(2), c.PassTime(2), c.WorsenWound("h1", 0))
    assert (grades(table), table.why(c.WorsenWound("h1", 0))) == (["crippling"], Why.WORST_GRADE)


def test_a_treatment_scene_ends_the_wound_but_not_in_a_fight():
    table = Table()
    table.do(c.SetWound("h1", Wound("crippling")))
    assert table.why(c.Treat("h1", wound=0)) is CommonWhy.IN_FIGHT
    table.do(EndFight("retreat"), c.Treat("h1", wound=0))
    assert grades(table) == []


@pytest.mark.parametrize("mode", ["unrefereed_pvp", "self_run"])
def test_without_a_master_only_hit_points_count_unless_the_players_opt_in(mode):
    table = Table(KIRA, BORIN, MOB, mode=mode)
    table.do(c.SetNumber("h2", "hit_points", 0))
    assert {table.why(c.SetWound("h1", CUT)), table.why(c.FinishingBlow("h2"))} == {Why.ONLY_HIT_POINTS}
    table.do(c.SetHouseRules(replace(table.state.rules, wounds_without_master=True)))
    table.do(c.SetWound("h1", CUT), c.FinishingBlow("h2"))
    assert (grades(table), table["Borin"].condition) == (["moderate"], "dead")


def test_a_knockout_outlasts_time_regeneration_and_lasting_damage():
    table = Table(KIRA, BORIN, CORA)
    table.give("Borin", Effect("regeneration", 5))
    table.give("Borin", Effect("lasting_damage", 500))
    for _round in range(4):
        table.next_round()
    table.do(EndFight("victory"), c.PassTime(30))
    assert (table["Borin"].condition, table["Borin"].hit_points) == ("ko", 0)


def test_adrenaline_wakes_at_one_hit_point_and_is_not_wasted_on_the_waking():
    table = knocked_out(carrying(Effect("wake")))
    assert table.why(c.Attack(("h3",), ITEM)) is Why.NOT_KNOCKED_OUT
    table.do(c.Attack(("h2",), ITEM), c.EndTurn())
    assert (table["Borin"].hit_points, table.acting) == (1, "Borin")


def test_first_aid_takes_the_main_action_and_wakes():
    table = knocked_out()
    table.do(c.Treat("h2", 7, healer="h1"))
    assert (table["Borin"].hit_points, table["Borin"].standing, table.state.fight.turn.spent) == (
        7,
        True,
        ("main",),
    )


def test_the_finishing_blow_is_a_main_action_on_a_ko_body():
    table = knocked_out()
    assert table.why(c.FinishingBlow("h3")) is Why.NOT_KNOCKED_OUT
    table.do(c.FinishingBlow("h2"))
    assert (table["Borin"].condition, table.why(c.Attack(die=5))) == ("dead", Why.SLOT_USED)
    assert table.why(c.Treat("h2", 5)) is Why.PAST_HELP


@pytest.mark.parametrize(
    "revival", [c.Revive("h2", "Relic"), c.Attack(("h2",), ITEM, actor="h1")], ids=["named", "item"]
)
def test_the_revived_forget_the_day_before_their_death(revival):
    table = knocked_out(carrying(Effect("revive")))
    died = table.state.now
    table.do(c.FinishingBlow("h2"), EndFight("victory"), c.PassTime(3))
    assert table.why(c.Revive("h2")) is Why.NEEDS_MEANS
    table.do(revival)
    assert (table["Borin"].hit_points, table["Borin"].forgotten) == (
        1,
        ((died - datetime.timedelta(days=1), died),),
    )
    assert (
        "Borin comes back to life (Relic; remembers nothing from 1 May 2050, 09:00 to 2 May 2050, 09:00)"
        in table.log()
    )


def test_editing_a_sheet_keeps_the_damage_taken_and_fells_nobody():
    table = Table()
    table.do(c.SetNumber("h1", "hit_points", 40), c.EditCard("h1", replace(KIRA, hit_points=70)))
    assert table["Kira"].hit_points == 50
    table.do(c.EditCard("h1", replace(KIRA, hit_points=5)))
    assert table["Kira"].hit_points == 1
