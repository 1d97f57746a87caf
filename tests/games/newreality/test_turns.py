"""Initiative, slots, Space, the dropped die, and leaving a fight."""

import datetime

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import (
    AXE,
    BORIN,
    CORA,
    ITEM,
    KIRA,
    MOB,
    NEW_REALITY,
    POTION,
    SWORD,
    TALENT,
    Table,
    status,
    with_talent,
)
from vtt.engine.play import CommonWhy
from vtt.features.stage.commands import AddCreatures, AddHero, DelayTurn, MoveInOrder, SetAbsent
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import Effect, Stack, Weapon
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import HEROES
from vtt.games.newreality.model.values import Move
from vtt.games.newreality.views import master
from vtt.games.newreality.views.panel import turn_panel
from vtt.games.newreality.views.rosters import order_rows


def order(table):
    return [row.front.name for row in order_rows(table.state) if not row.hidden]


def test_initiative_is_d20_plus_dexterity_and_a_mob_does_not_roll():
    table = Table(KIRA, BORIN, replace(MOB, initiative=21), fight=False, chat=False)
    rolls = {str(x.who): x.roll for x in table.do(c.StartFight()) if isinstance(x, e.InitiativeRolled)}
    expected = {"Kira": rolls.pop("Kira").die + 14, "Borin": rolls.pop("Borin").die + 8, "Mob": 21}
    assert ({name: table[name].initiative for name in expected}, rolls) == (expected, {})
    assert order(table) == sorted(expected, key=expected.get, reverse=True)


def test_the_aggressor_opens_the_first_round_only():
    table = Table(fight=False)
    table.do(c.RollInitiative("h1", 10), c.RollInitiative("h2", 10), c.Attack(("h1",), AXE, 1, actor="h2"))
    assert order(table) == ["Borin", "Kira"]
    table.defend("Kira", "dodge", 10)
    table.next_round()
    assert order(table) == ["Kira", "Borin"]


def test_by_chat_nothing_is_rolled_and_the_aggressor_stays_first():
    table = Table(fight=False)
    assert table.why(c.Attack(actor="h2")) is Why.NEEDS_DIE
    table.do(c.Attack(die=1, actor="h2"), c.Advance(10))
    table.next_round()
    assert (order(table), table.why(c.Advance()), table.state.chance.uses) == (
        ["Borin", "Kira"],
        Why.NEEDS_DIE,
        0,
    )
    assert master.next_step(table.state) == "Borin → Kira: Axe · Brawl"
    table.do(c.Advance(c.ROLL))
    assert table.state.chance.uses == 1


def test_the_master_edits_reorders_delays_and_skips():
    table = Table(KIRA, BORIN, CORA)
    table.do(c.SetNumber("h3", "initiative", 60))
    assert order(table) == ["Cora", "Kira", "Borin"]
    table.do(MoveInOrder("h2", 0), DelayTurn(), c.EndTurn())
    assert (table.log()[-1], table.acting) == ("Cora passes", "Kira")
    table.do(c.EndTurn())
    assert table.why(DelayTurn()) is CommonWhy.LAST_TO_ACT
    table.next_round()
    assert order(table) == ["Borin", "Cora", "Kira"]


def test_a_fall_or_an_absence_skips_nobody_and_a_newcomer_waits_for_the_turn_under_way():
    table = Table(KIRA, BORIN, CORA, MOB)
    table.do(c.EndTurn(), c.Walk(1), c.SetNumber("h1", "hit_points", 0), SetAbsent("h3", True))
    table.do(AddCreatures(replace(MOB, name="Wolf", initiative=99), reveal=True))
    acted = []
    while table.acting:
        acted.append(table.acting)
        table.do(c.EndTurn())
    assert acted == ["Borin", "Wolf", "Mob"]


def test_a_master_gives_the_outcome_and_then_twenty_seconds_have_passed():
    table = Table()
    start = table.state.now
    assert table.why(c.EndRound()) is Why.ROUND_OPEN
    table.do(c.EndTurn(), c.EndTurn())
    assert (table.acting, turn_panel(table.state).outcome_due) == (None, True)
    table.do(c.EndRound("They circle each other."))
    assert table.log(public=True)[-2:] == ["Outcome: They circle each other.", "Round 2"]
    assert table.state.now - start == datetime.timedelta(seconds=20)


@pytest.mark.parametrize("mode", ["unrefereed_pvp", "self_run"])
def test_with_no_master_the_round_turns_by_itself(mode):
    table = Table(KIRA, MOB, mode=mode)
    table.do(c.EndTurn(), c.EndTurn())
    assert (table.state.fight.round, table.acting) == (2, "Kira")


def test_main_is_traded_for_a_second_movement_or_extra():
    table = Table()
    table.do(c.Walk(7), c.TradeMain("movement"), c.Walk(12))
    panel = turn_panel(table.state)
    assert [(slot.used, slot.capacity) for slot in panel.slots] == [(0, 1), (2, 2), (1, 1), (0, 1)]
    assert (panel.metres_left, table.why(c.Walk(2)), table.why(c.Attack(die=5))) == (
        1,
        Why.TOO_FAR,
        Why.SLOT_USED,
    )
    table.do(c.EndTurn(), c.TakeAction("extra"))
    assert table.why(c.TakeAction("extra")) is Why.SLOT_USED
    table.do(c.TradeMain("extra"), c.TakeAction("extra"))
    assert table.why(c.TakeAction("extra")) is Why.SLOT_USED


def test_one_extra_draws_two_weapons_and_sheathing_is_free():
    table = Table(replace(KIRA, weapons=(Weapon("Dagger", wielded=False),) * 3), BORIN)
    assert table.why(c.DrawWeapons((0, 1, 2))) is Why.TWO_WEAPONS
    table.do(c.DrawWeapons((0, 1)), c.Sheathe(0))
    assert [weapon.wielded for weapon in table["Kira"].card.weapons] == [False, True, False]
    assert table.state.fight.turn.spent == ("extra",)


def test_a_used_slot_can_be_waived():
    table = Table(KIRA, MOB)
    table.attack("Kira", "Mob", SWORD, 7)
    table.do(c.Attack(die=7), force=True)
    assert table["Mob"].condition == "defeated"
    assert "Rule waived (Kira has already used the Main action in this turn.)" in table.log()


def test_space_does_one_thing_at_a_time():
    table, steps = Table(KIRA, MOB, fight=False), []
    table.do(c.SetNumber("h1", "initiative", 9))
    for die in (None, 7, None, None, 1, 7, None):
        steps.append(master.next_step(table.state))
        table.do(c.Advance(die))
    assert steps == [
        "Start the fight",
        "Kira → Mob: Sword · Melee",
        "Mob → Kira: Melee attack",
        "Give the outcome and start the next round",
        "Kira defends with Dodge",
        "Kira → Mob: Sword · Melee",
        "End the fight: Victory",
    ]
    assert (master.next_step(table.state), table.why(c.Advance())) == ("", Why.NOTHING_DUE)


def test_space_never_reveals_or_finishes_off():
    table = Table(KIRA, fight=False, chat=False)
    table.do(AddCreatures(MOB))
    assert table.why(c.Advance()) is CommonWhy.REVEAL_FIRST
    table.do(AddHero(BORIN), c.Advance())
    while table.state.fight:
        table.do(c.Advance())
    assert sorted(hero.condition for hero in table.state.heroes) == ["ko", "standing"]
    assert table["Mob"].hidden


def test_the_target_and_the_attack_are_remembered():
    table = Table(KIRA, MOB, MOB)
    table.do(c.Aim("c2"), c.ChooseAttack(Move("ranged", weapon=1)))
    assert [piece.figure.highlight for piece in master.table_view(table.state).pieces] == ["", "targeted"]
    assert [option.name for option in turn_panel(table.state).attacks if option.chosen] == [
        "Bow · Ranged Weapons"
    ]
    for _round in range(2):
        table.do(c.Advance(8))
        table.next_round()
    assert (table["Mob 1"].hit_points, table["Mob 2"].hit_points) == (40, 2)


def test_a_chosen_potion_is_drunk_once_and_leaves_the_attack():
    table = Table(replace(KIRA, items=(Stack(POTION, 2),)), MOB)
    table.do(c.SetNumber("h1", "hit_points", 5), c.ChooseAttack(ITEM), c.Advance(), c.Advance(7))
    assert (table["Kira"].hit_points, table["Kira"].card.items[0].count, table["Mob"].hit_points) == (
        15,
        1,
        20,
    )


def test_the_die_dropped_on_a_target_defends_first_and_then_attacks_it():
    table = Table(MOB, MOB, KIRA)
    table.do(c.ThrowAt("h1"), c.EndTurn())
    (defence,) = table.do(c.ThrowAt("c2"))
    assert (str(defence.target), table.state.chance.uses) == ("Kira", 1)
    table.do(c.Advance(19))
    assert (table["Mob 2"].hit_points, table.acting) == (20, None)
    table.do(c.ThrowAt("h1"))
    assert (table.state.fight.round, len(table["Kira"].incoming)) == (2, 1)


def test_the_die_dropped_on_one_of_those_aimed_at_reaches_them_all():
    table = Table(with_talent(KIRA, Effect("damage", 5), attack="melee", target="several"), BORIN, MOB, MOB)
    table.do(c.ChooseAttack(TALENT), *(c.Aim(key, toggle=True) for key in ("c1", "c2", "h2")))
    assert turn_panel(table.state).warning == "Friendly fire: this also reaches Borin"
    table.do(c.Aim("h2", toggle=True), c.ThrowAt("c2", 19))
    assert [actor.hit_points for actor in table.state.actors] == [60, 80, 35, 35]


def test_the_party_decides_who_is_an_enemy():
    table = Table(replace(KIRA, party="Red"), replace(BORIN, party="red"), CORA)
    assert table.why(c.Attack(("h2",), SWORD, 5)) is Why.SAME_PARTY
    assert turn_panel(table.state).targets == ("h3",)
    table.do(c.SetNumber("h3", "hit_points", 0), c.Advance())
    assert NEW_REALITY.public_view(table.state).announcement == "Victory for Kira, Borin"


def test_a_mob_in_the_heroes_party_is_an_ally_and_stays_after_the_fight():
    table = Table(replace(MOB, name="Dog", attack_cd=26, damage=40), KIRA, MOB)
    table.do(c.SetParty("c1", HEROES), c.Advance(), c.Advance())
    assert [(figure.front.name, figure.ally) for figure in NEW_REALITY.public_view(table.state).figures] == [
        ("Dog", True)
    ]


def test_only_a_bystander_may_simply_leave():
    table = Table(KIRA, BORIN, CORA)
    table.attack("Kira", "Borin", SWORD, 5)
    assert table.why(c.LeaveScene("h2")) is Why.NOT_A_BYSTANDER
    table.do(c.LeaveScene("h3"))
    assert order(table) == ["Kira", "Borin"]


def test_flight_from_a_self_run_mob_always_works_at_once():
    table = Table(MOB, KIRA, mode="self_run")
    table.give("Kira", status("APPIEDAMENTO"))
    table.do(c.Advance(), c.Flee("h1"), c.Advance())
    assert (table.state.ending.result, table["Kira"].hit_points, table["Kira"].in_play) == (
        "retreat",
        60,
        True,
    )


@pytest.mark.parametrize("escapes", [True, False])
def test_in_a_quest_the_attack_is_defended_and_the_master_decides(escapes):
    table = Table(MOB, KIRA)
    table.do(c.Advance())
    assert table.why(c.Flee()) is Why.DEFEND_FIRST
    table.do(c.Advance(19), c.Flee())
    assert table["Kira"].in_play
    table.do(c.DecideFlight(escapes))
    assert (table["Kira"].away, table.acting) == (escapes, None if escapes else "Kira")


def test_in_pvp_the_master_sees_the_gap_in_levels():
    table = Table(KIRA, replace(BORIN, level=12))
    table.do(c.Flee())
    assert turn_panel(table.state).flight.level_gap == 11
    table.do(c.DecideFlight(True, "level_gap"))
    assert table.log(public=True)[-1] == "Kira gets away (the gap in levels is large)"
