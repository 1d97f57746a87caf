"""Worked examples of the rules, with their numbers."""

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import (
    AXE,
    BORIN,
    BOW,
    CORA,
    ITEM,
    KIRA,
    MOB,
    NEW_REALITY,
    POTION,
    PUNCH,
    STAFF,
    SWORD,
    TALENT,
    Table,
    malus,
    status,
    totals,
    with_talent,
)
from vtt.engine.play import CommonWhy
from vtt.features.stage.commands import DelayTurn
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import Effect, Skill, Stack, Weapon
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.values import Adjustment, Move, sum_of
from vtt.games.newreality.rules import modifiers
from vtt.games.newreality.words.badges import badges


def roll_penalty(table, name):
    return sum_of(modifiers.terms_on(table[name], "rolls"))


def test_a_hit_waits_for_the_defenders_turn():
    table = Table()
    table.attack("Kira", "Borin", SWORD, 11)
    assert table["Borin"].hit_points == 80
    assert table.why(c.Defend("parry", 9)) is CommonWhy.NOT_THEIR_TURN
    attack = table.defend("Borin", "parry", 9)
    assert (totals(attack), attack.damage, table["Borin"].hit_points) == ((30, 29), 20, 60)
    assert NEW_REALITY.describe(attack).kind == "attack"
    assert table.log()[-1] == (
        "Kira → Borin: Hit, 20 damage (Melee attack; d20 11 + Dexterity 14 + Melee 5 = 30 against "
        "d20 9 + Strength 15 + Parry 5 = 29; damage: Dexterity 14 + Sword 6 = 20; HP 80 → 60)"
    )


@pytest.mark.parametrize(
    ("attacker", "move", "die", "defence", "defence_die", "sums", "reason", "damage"),
    [
        pytest.param("Kira", PUNCH, 15, "dodge", 12, (28, 22), "total", 10),
        pytest.param("Borin", AXE, 7, "dodge", 10, (28, 28), "rank", 23),
        pytest.param("Kira", BOW, 12, "parry", 10, (30, 30), "rank", 0),
        pytest.param("Kira", PUNCH, 20, "parry", 19, (33, 39), "critical", 10),
        pytest.param("Borin", AXE, 19, "parry", 20, (40, 32), "critical", 0),
        pytest.param("Borin", AXE, 1, "dodge", 3, (22, 21), "total", 23),
    ],
)
def test_one_exchange(attacker, move, die, defence, defence_die, sums, reason, damage):
    table, defender = Table(), "Borin" if attacker == "Kira" else "Kira"
    table.attack(attacker, defender, move, die)
    attack = table.defend(defender, defence, defence_die)
    assert (totals(attack), attack.reason, attack.hit) == (sums, reason, damage > 0)
    assert table[defender].card.hit_points - table[defender].hit_points == damage


def test_equal_ranks_go_to_the_d100_again_and_again():
    table = Table()
    table.attack("Kira", "Borin", SWORD, 11)
    assert table.defend("Borin", "parry", 10) is None
    table.do(c.RollOff(41, 41))
    assert (table["Borin"].hit_points, len(table["Borin"].incoming)) == (80, 1)
    table.do(c.RollOff(73, 12))
    attack = table.last(e.Attacked)
    assert (totals(attack), attack.reason, attack.damage) == ((30, 30), "d100", 20)


@pytest.mark.parametrize(("rule", "left"), [("totals", 60), ("ladder", 37)])
def test_two_natural_20s(rule, left):
    table = Table(double_critical=rule)
    table.attack("Borin", "Kira", AXE, 20, roleplay=-4)
    assert totals(table.defend("Kira", "dodge", 20)) == (37, 38)
    assert table["Kira"].hit_points == left


def test_the_roleplay_bonus_adds_to_the_total_and_makes_no_critical():
    table = Table()
    refusal = table.refusal(c.Attack(table.ids("Borin"), SWORD, 17, Adjustment(9)))
    assert (refusal.code, refusal.waivable) == (CommonWhy.OUT_OF_RANGE, False)
    table.attack("Kira", "Borin", SWORD, 17, roleplay=3)
    attack = table.defend("Borin", "parry", 19, roleplay=1)
    assert (totals(attack), attack.hit, attack.reason) == ((39, 40), False, "total")


@pytest.mark.parametrize(("die", "left"), [(6, 40), (7, 20)])
def test_an_attack_on_a_mob_must_beat_its_cd(die, left):
    table = Table(KIRA, MOB, mode="self_run")
    table.attack("Kira", "Mob", SWORD, die)
    assert (totals(table.last(e.Attacked)), table["Mob"].hit_points) == ((19 + die, 25), left)


@pytest.mark.parametrize(("cd", "die", "left"), [(25, 7, 60), (25, 6, 48), (45, 20, 60)])
def test_a_defence_against_a_mob_need_only_equal_its_cd(cd, die, left):
    table = Table(KIRA, replace(MOB, attack_cd=cd), mode="self_run")
    table.attack("Mob", "Kira", Move())
    assert totals(table.defend("Kira", "dodge", die)) == (cd, 18 + die)
    assert table["Kira"].hit_points == left


@pytest.mark.parametrize(("die", "hit"), [(3, False), (4, True)])
def test_in_a_quest_merit_moves_the_cd(die, hit):
    table = Table(KIRA, MOB)
    table.attack("Kira", "Mob", SWORD, die, roleplay=3)
    assert (totals(table.last(e.Attacked)), table.last(e.Attacked).hit) == ((19 + die, 22), hit)


def test_merit_moves_the_attack_cd_too():
    table = Table(KIRA, MOB)
    table.attack("Mob", "Kira", Move())
    attack = table.defend("Kira", "dodge", 4, roleplay=3)
    assert (totals(attack), attack.hit) == ((22, 22), False)


def test_magic_cannot_be_dodged():
    table = Table()
    table.attack("Borin", "Kira", STAFF, 8)
    table.turn_of("Kira")
    refusal = table.refusal(c.Defend("dodge", 15))
    assert (refusal.code, refusal.waivable) == (Why.WRONG_DEFENCE, True)
    attack = table.defend("Kira", "Dissolvere", 15)
    assert (totals(attack), attack.damage, table["Kira"].hit_points) == ((24, 22), 16, 44)


@pytest.mark.parametrize(("untrained", "defence"), [(0, 23), (-5, 18)])
def test_a_mental_attack_rolls_the_skill_that_its_talent_names(untrained, defence):
    kira = replace(KIRA, skills=(*KIRA.skills, Skill("Ipnosi", 3)))
    table = Table(with_talent(kira, malus(-1), attack="mental", skill="ipnosi"), BORIN, untrained=untrained)
    assert table.why(c.Attack(table.ids("Borin"), Move("mental"), 10)) is Why.NEEDS_TALENT
    table.attack("Kira", "Borin", TALENT, 10)
    attack = table.defend("Borin", "acumen", 17)
    assert (totals(attack), attack.hit) == ((21, defence), defence < 21)


@pytest.mark.parametrize("untrained", [0, -5])
def test_a_bare_statistic_succeeds_on_an_equal_total(untrained):
    table = Table(KIRA, fight=False, untrained=untrained)
    (check,) = table.do(c.Check("h1", "Forza", 19, 9))
    assert (check.roll.total, check.success) == (19, True)


def test_two_weapons_and_two_boosts_make_one_roll():
    table = Table(replace(KIRA, weapons=(Weapon("Dagger"), Weapon("Dagger"), KIRA.weapons[1])), BORIN)
    table.give("Kira", Effect("boost", 2), "Her own")
    table.give("Kira", Effect("boost", 4), "An ally's")
    table.attack("Kira", "Borin", SWORD, 15)
    assert len(table["Borin"].incoming) == 1
    assert table.defend("Borin", "dodge", 1).damage == 26


@pytest.mark.parametrize(("on", "damage"), [("Destrezza", 17), ("rolls", 20)])
def test_only_a_malus_on_the_statistic_cuts_damage(on, damage):
    table = Table()
    table.give("Kira", malus(-3, on))
    table.attack("Kira", "Borin", SWORD, 12)
    attack = table.defend("Borin", "dodge", 1)
    assert (attack.strike.roll.total, attack.damage) == (28, damage)


def test_one_source_keeps_the_larger_malus_and_restarts():
    table = Table()
    table.give("Kira", malus(-4, rounds=1), "Curse")
    table.give("Kira", malus(-2, rounds=3), "Curse")
    table.give("Kira", malus(-1), "Mud")
    curse, _mud = table["Kira"].effects
    assert (curse.effect.amount, curse.rounds, roll_penalty(table, "Kira")) == (-4, 3, -5)


def test_a_lasting_malus_gets_one_defence_and_two_rounds():
    table = Table(with_talent(KIRA, malus(-2, rounds=2), attack="magic"), BORIN)
    table.attack("Kira", "Borin", TALENT, 19)
    assert table.defend("Borin", "dispel", 2).defence.total == 2 + 12 + 3
    axes = []
    for _round in range(3):
        assert table["Borin"].incoming == ()
        table.attack("Borin", "Kira", AXE, 1)
        axes.append(table.defend("Kira", "dodge", 19).strike.roll.total)
    assert axes == [20, 20, 22]


def test_a_status_cannot_land_two_rounds_running():
    def blinding(card):
        blind = with_talent(card, Effect("damage", 10), status("CECITÀ"), attack="magic")
        return with_talent(blind, status("SONNO"), attack="magic")

    table = Table(blinding(KIRA), blinding(CORA), BORIN)
    table.attack("Kira", "Borin", TALENT, 19)
    table.defend("Borin", "dispel", 1)
    table.attack("Kira", "Cora", TALENT, 19)
    table.defend("Cora", "dispel", 1)
    assert badges(table["Cora"]) == ("BLINDNESS (3)",)
    table.attack("Cora", "Borin", TALENT, 19)
    assert table.defend("Borin", "dispel", 1).damage == 10
    assert badges(table["Borin"]) == ("BLINDNESS (2)",)
    assert table.log()[-1] == "BLINDNESS cannot land on Borin two turns running"
    table.give("Borin", status("SONNO"))
    assert badges(table["Borin"]) == ("BLINDNESS (2)", "SLEEP (3)")
    table.attack("Kira", "Borin", TALENT, 19)
    table.turn_of("Borin")
    table.do(c.Advance())
    assert (table.state.fight.round, badges(table["Borin"])) == (3, ("BLINDNESS (3)",))


def test_a_lasting_area():
    smoke = Effect("note", text="cannot see", material=True)
    caster = with_talent(CORA, Effect("damage", 6), malus(-2), smoke, attack="magic", target="area", rounds=3)
    table = Table(caster, KIRA, BORIN)
    table.attack("Cora", "Kira, Borin", TALENT, 8)
    seen = {"Kira": [], "Borin": []}
    for dice in ((18, 5), (10, 12), (19, 10)):
        for name, die in zip(seen, dice, strict=True):
            attack = table.defend(name, "dispel", die)
            seen[name].append((*totals(attack), attack.damage, roll_penalty(table, name)))
            assert badges(table[name])[0].startswith("cannot see")
    assert seen["Kira"] == [(24, 25, 0, 0), (24, 17, 6, 0), (24, 26, 0, 0)]
    assert seen["Borin"] == [(24, 20, 6, -2), (24, 25, 0, 0), (24, 25, 0, 0)]
    assert (table["Kira"].hit_points, table["Borin"].hit_points) == (54, 74)
    table.next_round()
    assert (table.state.areas, badges(table["Kira"]), badges(table["Borin"])) == ((), (), ())


def test_a_shield_has_one_pool_a_round():
    table = Table(with_talent(CORA, Effect("shield", 10, 3)), KIRA, BORIN)
    table.attack("Cora", "Kira", TALENT)
    taken = []
    for hits in ((7, 8), (4,), (16,), (5,)):
        before = table["Kira"].hit_points
        for hit in hits:
            table.do(c.Attack(table.ids("Kira"), AXE, 19, actor=table["Borin"].id), force=True)
            waiting = table["Kira"].incoming[0].id
            table.do(c.AmendAttack(waiting, damage=hit), c.CallAttack(True, waiting))
        taken.append(before - table["Kira"].hit_points)
        table.next_round()
    assert (taken, table["Kira"].hit_points) == ([5, 0, 6, 5], 44)


def test_waiting_attacks_never_kill_and_outlive_their_maker():
    table = Table(KIRA, replace(BORIN, name="Dario"), BORIN, CORA)
    table.do(c.SetNumber("h1", "hit_points", 15))
    table.attack("Kira", "Dario", SWORD, 19)
    table.turn_of("Dario")
    table.do(DelayTurn())
    table.attack("Borin", "Kira", AXE, 9)
    table.attack("Cora", "Kira", STAFF, 19)
    table.do(c.EndTurn())
    table.do(c.EndRound(), force=True)
    attack = table.defend("Kira", "dodge", 8)
    assert (totals(attack), attack.damage) == ((30, 26), 23)
    kira = table["Kira"]
    assert (kira.hit_points, kira.condition, kira.incoming, table.acting) == (0, "ko", (), "Dario")
    assert table.defend("Dario", "dodge", 1).damage == 20
    assert table.why(c.Attack(("h1",), AXE, 20)) is CommonWhy.DOWN
    table.do(c.FinishingBlow("h1"))
    assert table["Kira"].condition == "dead"


def test_everything_that_fits_in_one_turn():
    dagger = Weapon("Dagger", wielded=False)
    kira = replace(KIRA, movement=10, items=(Stack(POTION, 3),), weapons=(*KIRA.weapons, dagger))
    table = Table(BORIN, CORA, kira)
    table.attack("Borin", "Kira", AXE, 1)
    table.attack("Cora", "Kira", STAFF, 1)
    table.turn_of("Kira")
    potion = c.Attack(move=ITEM)
    assert table.why(c.Walk(4)) is Why.DEFEND_FIRST
    table.do(c.Defend("dodge", 19))
    assert table.why(potion) is Why.DEFEND_FIRST
    table.do(
        c.Defend("dispel", 19), c.Walk(4), c.TakeAction("free", "Opens the menu"), potion, c.Walk(6), potion
    )
    table.do(c.TakeAction("free", "Speaks"))
    assert table.state.fight.turn.spent == ("defence", "movement", "extra", "main")
    too_much = (c.Attack(table.ids("Borin"), SWORD, 10), potion, c.DrawWeapons((2,)), c.Walk(1))
    assert [(refusal.code, refusal.waivable) for refusal in map(table.refusal, too_much)] == [
        (Why.SLOT_USED, True),
        (Why.THIRD_POTION, True),
        (Why.SLOT_USED, True),
        (Why.TOO_FAR, True),
    ]


def prone(athletics):
    table = Table(replace(KIRA, skills=(*KIRA.skills, Skill("Atletica", athletics))), BORIN)
    table.give("Kira", status("ATTERRAMENTO"))
    return table


def test_a_tie_goes_by_the_unmodified_rank():
    table = prone(5)
    table.attack("Kira", "Borin", SWORD, 9)
    attack = table.defend("Borin", "dodge", 14)
    assert (totals(attack), attack.reason, attack.damage) == ((24, 24), "rank", 20)


def test_standing_up_takes_the_main_action():
    table = prone(5)
    table.do(c.StandUp())
    assert (table["Kira"].effects, table.why(c.Attack(move=SWORD, die=9))) == ((), Why.SLOT_USED)


def test_with_athletics_6_it_takes_the_movement():
    table = prone(6)
    table.do(c.StandUp(), c.Attack(move=SWORD, die=9))
    assert (table["Borin"].incoming[0].roll.total, table.why(c.Walk(1))) == (28, Why.TOO_FAR)
