"""Defences, ties, checks and the master's say in a roll."""

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import (
    AXE,
    BORIN,
    BOW,
    CORA,
    KIRA,
    MOB,
    NEW_REALITY,
    STAFF,
    SWORD,
    TALENT,
    Table,
    malus,
    npc_fields,
    status,
    totals,
    with_talent,
)
from vtt.engine.events import RuleWaived
from vtt.engine.play import CommonWhy
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import Effect, NpcCard, Skill, Weapon
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.values import Adjustment, Move, sum_of
from vtt.games.newreality.views import master
from vtt.games.newreality.views.panel import turn_panel


def tied(**options):
    table = Table(**options)
    table.attack("Kira", "Borin", SWORD, 11)
    table.defend("Borin", "parry", 10)
    return table


@pytest.mark.parametrize(
    ("move", "defences"),
    [(SWORD, {"dodge", "parry"}), (BOW, {"dodge", "parry"}), (STAFF, {"dispel"}), (TALENT, {"acumen"})],
)
def test_only_the_matching_defences_answer(move, defences):
    table = Table(with_talent(KIRA, malus(-1), attack="mental"), BORIN)
    table.attack("Kira", "Borin", move, 10)
    table.turn_of("Borin")
    assert {option.command.defence for option in turn_panel(table.state).waiting[0].defences} == defences
    for other in {"dodge", "parry", "dispel", "acumen"} - defences:
        assert table.why(c.Defend(other, 10)) is Why.WRONG_DEFENCE


def test_the_master_can_allow_an_illegal_defence():
    table = Table()
    table.attack("Borin", "Kira", STAFF, 8)
    table.turn_of("Kira")
    waiver, attack = table.do(c.Defend("dodge", 15), force=True)
    assert (waiver.reason["en"], totals(attack)) == ("Dodge does not answer this attack.", (24, 33))


def test_a_talent_can_change_the_roll_and_the_defences():
    table = Table(
        with_talent(KIRA, Effect("normal_damage", 3), attack="ranged", bonus=2, defences=("Schivare",)), BORIN
    )
    table.attack("Kira", "Borin", TALENT, 10)
    table.turn_of("Borin")
    assert table.why(c.Defend("parry", 1)) is Why.WRONG_DEFENCE
    attack = table.defend("Borin", "", 1)
    assert (totals(attack), attack.damage) == ((30, 11), 14 + 5 + 3)


def test_an_npc_rolls_like_a_hero():
    table = Table(KIRA, NpcCard(**npc_fields(BORIN)))
    table.attack("Kira", "Borin", SWORD, 11, roleplay=2)
    assert totals(table.defend("Borin", "parry", 9)) == (32, 29)
    assert table.why(c.Attack(move=AXE)) is Why.NEEDS_DIE


def test_an_attack_is_frozen_when_declared():
    table = Table()
    table.attack("Kira", "Borin", SWORD, 11)
    table.give("Kira", malus(-9, "dexterity"))
    table.do(c.Sheathe(0))
    attack = table.defend("Borin", "parry", 9)
    assert (totals(attack), attack.damage) == ((30, 29), 20)


def test_the_house_rule_has_it_answered_at_once():
    table = Table(KIRA, CORA, BORIN, resolve_at_once=True)
    table.attack("Kira", "Borin", SWORD, 11)
    assert table.why(c.Walk(1)) is Why.DEFEND_FIRST
    table.do(c.Advance(9))
    assert (table.acting, table["Borin"].hit_points) == ("Kira", 60)


def test_the_fight_waits_for_the_attack_of_one_who_has_fallen():
    table = Table()
    table.attack("Kira", "Borin", SWORD, 11)
    table.do(c.SetNumber("h1", "hit_points", 0), c.Advance(1))
    assert table["Borin"].hit_points == 60
    table.do(c.Advance())
    assert table.log()[-1] == "Victory for Borin"


def test_each_attack_has_its_own_die_and_defence():
    table = Table(BORIN, CORA, KIRA)
    table.attack("Borin", "Kira", AXE, 5)
    table.attack("Cora", "Kira", AXE, 6)
    table.turn_of("Kira")
    assert [totals(table.defend("Kira", name, 9)) for name in ("dodge", "parry")] == [(26, 27), (27, 21)]


@pytest.mark.parametrize(("hit", "left"), [(True, 60), (False, 80)])
def test_a_tie_waits_for_a_call(hit, left):
    table = tied()
    tie = turn_panel(table.state).tie
    assert (tie.attacker, tie.defender, table.why(c.Defend("dodge", 20))) == ("Kira", "Borin", Why.TIE_OPEN)
    table.do(c.CallAttack(hit))
    assert (table.last(e.Attacked).reason, table["Borin"].hit_points) == ("call", left)


def test_typed_d100s_come_one_at_a_time():
    table = tied()
    assert table.refusal(c.Advance()).values == {"sides": 100}
    table.do(c.Advance(12))
    assert [(throw.face, throw.sides) for throw in master.table_view(table.state).contest.throws] == [
        (12, 100),
        (None, 100),
    ]
    table.do(c.Advance(73))
    assert (table.last(e.Attacked).strike.hundreds, table["Borin"].hit_points) == ((12, 73), 80)


def test_space_rolls_the_d100_until_the_tie_is_broken():
    table, rerolls = tied(chat=False), 0
    for seed in range(1500):
        state = replace(table.state, chance=replace(table.state.chance, seed=seed))
        events = NEW_REALITY.apply(state, c.Advance())[1]
        first, second = events[-1].strike.hundreds
        assert (first != second, events[-1].hit) == (True, first > second)
        rerolls += len(events) - 1
    assert rerolls


def test_in_pvp_the_bonus_stays_on_the_total_even_against_a_cd():
    table = Table(KIRA, MOB, mode="refereed_pvp")
    table.attack("Kira", "Mob", SWORD, 4, roleplay=3)
    assert totals(table.last(e.Attacked)) == (26, 25)


def test_effects_on_a_mob_move_its_cds():
    table = Table(KIRA, MOB)
    table.give("Mob", status("ATTERRAMENTO"))
    table.attack("Kira", "Mob", SWORD, 3)
    assert totals(table.last(e.Attacked)) == (22, 21)
    table.attack("Mob", "Kira", Move())
    assert table["Kira"].incoming[0].roll.total == 21


@pytest.mark.parametrize(
    ("die", "cd", "roleplay", "success"),
    [(8, 19, 0, False), (20, 99, 0, True), (6, 19, 3, True), (12, None, 0, None), (20, None, 0, True)],
)
def test_a_free_check(die, cd, roleplay, success):
    table = Table(KIRA, mode="quest", fight=False)
    (check,) = table.do(c.Check("h1", "strength", cd, die, Adjustment(roleplay)))
    assert (check.roll.total, check.success) == (die + 10, success)


def test_a_users_own_skill_rolls_with_its_statistic():
    table = Table(replace(KIRA, skills=(Skill("Cucina", 7, "charisma"),)), BORIN)
    table.do(c.Check("h1", "Cucina", 20, 5))
    assert table.log()[-1] == "Kira, Cucina: Success (d20 5 + Charisma 8 + Cucina 7 = 20 against CD 20)"
    assert [(one.label, one.total) for one in master.table_view(table.state).contest.throws][1] == (
        "CD",
        "20",
    )


def test_a_check_is_free_unless_it_is_combat_or_slow():
    table = Table()
    table.do(c.Check("h2", "perception", die=5))
    assert (table.state.fight.turn.spent, table.why(c.Check("h1", "parry", die=5))) == ((), Why.NOT_FREE)
    table.do(c.Check("h1", "perception", die=5, slot="main"))
    assert table.state.fight.turn.spent == ("main",)


def test_an_opposed_check_uses_the_same_ladder_at_once():
    table = Table(replace(KIRA, skills=(Skill("stealth", 2),)), BORIN)
    table.do(c.Check("h1", "stealth", die=2, opponent="h2", opposed_by="intellect"), c.Advance(12))
    check = table.last(e.Opposed)
    assert (totals(check), check.hit, check.reason, table.acting) == ((18, 18), True, "rank", "Kira")


def test_a_ranged_attack_needs_a_weapon_and_a_sheathed_one_is_drawn_on_the_way():
    table = Table(replace(KIRA, weapons=(Weapon("Bow", "ranged", 5, wielded=False),)), BORIN)
    assert table.why(c.Attack(move=BOW, die=9)) is Why.NEEDS_WEAPON
    table.do(c.Attack(move=Move(weapon=0), die=9))
    assert (table.state.fight.turn.spent, sum_of(table["Borin"].incoming[0].damage)) == (
        ("extra", "main"),
        19,
    )


def test_an_attack_has_one_target_unless_the_master_allows_more():
    table = Table(KIRA, BORIN, CORA)
    sweep = c.Attack(table.ids("Borin", "Cora"), SWORD, 9)
    assert table.why(sweep) is Why.ONE_TARGET
    assert [type(event) for event in table.do(sweep, force=True)] == [RuleWaived, e.Declared, e.Declared]


@pytest.mark.parametrize(("forced", "die", "left"), [("hit", 1, 20), ("miss", 20, 40)])
def test_the_master_forces_a_hit_or_a_miss(forced, die, left):
    table = Table(KIRA, MOB)
    table.do(c.AdjustRoll(Adjustment(forced=forced)), c.Advance(die))
    assert (table["Mob"].hit_points, table.state.adjustment) == (left, Adjustment())


def test_a_modifier_waits_for_the_next_die_past_a_mobs_turn():
    table = Table(MOB, KIRA)
    table.do(c.AdjustRoll(Adjustment(modifier=5)), c.Advance(2))
    assert totals(table.last(e.Attacked)) == (25, 25)


def test_the_roleplay_bonus_can_be_given_after_the_roll():
    table = Table()
    table.attack("Kira", "Borin", SWORD, 8, roleplay=1)
    key = master.table_view(table.state).contest.key
    table.do(c.AmendAttack(table["Borin"].incoming[0].id, roleplay=3))
    assert master.table_view(table.state).contest.key == key
    assert totals(table.defend("Borin", "parry", 9)) == (30, 29)


def test_the_defender_may_tell_the_outcome_or_take_the_blow():
    table = Table(mode="unrefereed_pvp")
    table.attack("Kira", "Borin", SWORD, 1)
    table.do(c.EndTurn(), c.Defend(c.NO_DEFENCE, note="He does not even raise his arm"))
    assert table["Borin"].hit_points == 60
    assert "He does not even raise his arm" in table.log(public=True)[-1]


@pytest.mark.parametrize("die", [0, 21, -3])
def test_a_typed_die_must_be_on_the_die(die):
    assert Table().why(c.Attack(die=die)) is CommonWhy.OUT_OF_RANGE
