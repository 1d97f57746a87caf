"""The master is never stuck, and a value that makes no sense changes nothing."""

import datetime

import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, ANGOLI, BRUNO, CULTIST, TAME_GHOUL, Table, cards
from vtt.display import BANK, DESTROYED, POT, PlayingCard
from vtt.engine.events import RuleWaived
from vtt.engine.play import CommonWhy, explain
from vtt.features.stage.commands import (
    AddCreatures,
    AddHero,
    DeleteEncounter,
    EndFight,
    Hide,
    MoveInOrder,
    Remove,
    SaveEncounter,
    SetAbsent,
)
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import Effect, Encounter, EventCard, HeroCard, ItemCard, Weapon
from vtt.games.angoli.model.events import Attacked, Checked, DrawAdjusted
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import Care, HouseRules, Prices


@pytest.mark.parametrize(
    ("change", "hits", "damage"),
    [
        (c.AdjustDraw(forced="miss"), 0, 0),
        (c.AdjustDraw(modifier=1), 2, 3),
        (c.AdjustDraw(modifier=-1), 0, 0),
        (c.AdjustDraw(modifier=-1, forced="hit"), 1, 2),
        (c.AdjustDraw(extra_cards=1), 2, 3),
        (c.AdjustDraw(modifier=1, extra_cards=-2), 1, 2),
    ],
)
def test_one_draw_can_be_bent(change, hits, damage):
    table = Table(ADA).fight(TAME_GHOUL).deal("8♥ 7♣ 3♦").stack("K♦").do(change, c.ApplyDraw())
    attack = table.last(Attacked)
    assert (attack.roll.hits, attack.damage, len(table.all(DrawAdjusted))) == (hits, damage, 1)
    assert table.pass_until("h1").play("8♥ 7♣ 3♦").last(Attacked).damage == 2


def test_a_forced_hit_needs_no_cards():
    table = Table(ADA).fight(TAME_GHOUL).do(c.AdjustDraw(forced="hit"), c.ApplyDraw())
    assert (table["c1"].hit_points, len(table.state.pile)) == (4, 52)


def test_a_cancelled_attack_leaves_the_turn():
    table = Table(ADA).fight(TAME_GHOUL).deal("8♥ 7♣ 3♦").do(c.CancelDraw())
    assert (table.acting, table["c1"].hit_points, len(table.state.discards)) == ("h1", 6, 3)


def test_a_rule_says_why_and_can_be_waived_on_the_record():
    table = Table(ADA, BRUNO).fight(CULTIST)
    refusal = table.refuses(c.DealAt("h1"), Why.SAME_SIDE)
    assert (explain(refusal), refusal.waivable) == ("Bruno and Ada are on the same side.", True)
    table.stack("8♥ 3♣ 3♦").do(c.DealAt("h1"), c.ApplyDraw(), force=True)
    assert table["h1"].hit_points == 7
    assert str(ANGOLI.describe(table.last(RuleWaived))) == "Rule waived (Bruno and Ada are on the same side.)"


@pytest.mark.parametrize(
    ("value", "relative", "after"),
    [(3, False, 3), (-3, True, 2), (1, True, 6), (-30, True, 0), (30, True, 10)],
)
def test_a_number_is_edited_in_place(value, relative, after):
    table = Table(ADA).set("h1", hit_points=5).do(c.SetNumber("h1", "hit_points", value, relative))
    assert (table["h1"].hit_points, table["h1"].standing) == (after, after > 0)


def test_correcting_nerve_brings_no_malus():
    assert Table(ADA).set("h1", nerve=0).due == []


def test_anyone_can_be_revived():
    table = Table(ADA).set("h1", hit_points=0).play("A♠").do(c.Revive("h1")).fight(CULTIST)
    table.set("c1", hit_points=0).do(c.Revive("c1"))
    assert [(actor.condition, actor.hit_points) for actor in table.state.everyone()] == [("standing", 1)] * 2


@pytest.mark.parametrize("exit_", [Remove("c1"), Hide("c1")])
def test_an_open_attack_turns_to_another_foe_when_its_target_goes(exit_):
    table = Table(ADA).fight(TAME_GHOUL, CULTIST).deal("8♥ 7♣ 3♦").do(exit_)
    assert (table.draw.target, table.draw.hand) == ("c2", cards("8♥ 7♣ 3♦"))


@pytest.mark.parametrize(("exit_", "reserve"), [(Remove("h2"), 4), (SetAbsent("h2", True), 0)])
def test_a_hero_who_leaves_in_mid_attack_loses_no_card_or_token(exit_, reserve):
    table = Table(ADA, BRUNO).set("h2", tokens=4).fight(CULTIST).do(c.Advance(), exit_)
    assert (table.acting, len(table.state.discards), table.state.reserve) == ("h1", 3, reserve)


def test_a_new_maximum_keeps_the_wounds_and_fells_nobody():
    table = Table(ADA).set("h1", hit_points=6, nerve=3).do(c.EditHero("h1", replace(BRUNO, hit_points=12)))
    assert (table["h1"].hit_points, table["h1"].nerve) == (8, 4)
    assert table.do(c.EditHero("h1", replace(ADA, hit_points=2)))["h1"].hit_points == 1


def test_a_name_alone_makes_a_hero_who_can_fight():
    table = Table(HeroCard(name="Eva")).fight(CULTIST).play("9♥ 3♣")
    assert table["c1"].hit_points == 5


@pytest.mark.parametrize(
    ("check", "hand", "hits"),
    [
        pytest.param(c.StartCheck("h1", "spades", "Shooting", 10), "9♥ 8♣ K♦", 2, id="a hero's skill"),
        pytest.param(c.StartCheck("h1", "hearts", "Juggling", 10), "9♥ 8♣", 0, id="no rank"),
        pytest.param(c.StartCheck("c1", "hearts"), "8♣", 1, id="a creature"),
    ],
)
def test_a_free_check(check, hand, hits):
    table = Table(ADA).do(AddCreatures(CULTIST, reveal=True)).play(hand, check)
    assert table.last(Checked).roll.hits == hits


NONSENSE = [
    (c.SetNumber("h1", "hit_points", 11), CommonWhy.OUT_OF_RANGE),
    (c.SetNumber("h1", "nerve", -1), CommonWhy.OUT_OF_RANGE),
    (c.SetNumber("h1", "hit_points", "many"), CommonWhy.BAD_FIELD),
    (c.SetNumber("h1", "luck", 1), CommonWhy.BAD_FIELD),
    (c.SetNumber("h9", "nerve", 1), CommonWhy.GONE),
    (c.SetNumber("h1", "tokens", -1), Why.PURSE_SHORT),
    (c.SetNumber("h1", "tokens", 10**30), CommonWhy.OUT_OF_RANGE),
    (c.SetNumber("c1", "tokens", 1), CommonWhy.HEROES_ONLY),
    (c.SetNumber(BANK, "tokens", 5), CommonWhy.NO_CHANGE),
    (c.MoveTokens(BANK, "h1", -1), CommonWhy.OUT_OF_RANGE),
    (c.MoveTokens(POT, "h1", 4), Why.POT_SHORT),
    (c.MoveTokens(DESTROYED, POT, 1), CommonWhy.NO_CHANGE),
    (AddCreatures(CULTIST, 0), CommonWhy.OUT_OF_RANGE),
    (AddCreatures(CULTIST, 60), CommonWhy.TOO_MANY),
    (AddCreatures(replace(CULTIST, hit_points=0)), CommonWhy.BAD_FIELD),
    (AddHero(HeroCard(name="  ")), CommonWhy.BAD_FIELD),
    (c.CallAlly("h1", CULTIST), CommonWhy.BAD_FIELD),
    (c.RevealTreasure(ItemCard(name="Debt", cost=-5)), CommonWhy.BAD_FIELD),
    (SaveEncounter(Encounter(name="")), CommonWhy.BAD_FIELD),
    (DeleteEncounter("nowhere"), CommonWhy.GONE),
    (c.EditOmen(EventCard(name="Odd", card="11H")), CommonWhy.BAD_FIELD),
    (c.EditOmen(EventCard(name="Odd", card="2H", effects=(Effect("fly"),))), CommonWhy.BAD_FIELD),
    (c.EnterCards(()), Why.HAND_SHORT),
    (c.EnterCards((PlayingCard(99),)), Why.NEEDS_RANK),
    (c.EnterCards((PlayingCard(5, "cups"),)), CommonWhy.BAD_FIELD),
    (c.EnterResult(hits=-1), CommonWhy.OUT_OF_RANGE),
    (c.EnterResult(damage=1000), CommonWhy.OUT_OF_RANGE),
    (c.AdjustDraw(extra_cards=99), CommonWhy.OUT_OF_RANGE),
    (c.ReplaceCard("h1", -1), CommonWhy.GONE),
    (c.ChooseWeapon("h1", 7), CommonWhy.GONE),
    (c.Aim("h1"), CommonWhy.SELF_TARGET),
    (c.ApplyDraw(ignore_effects=True), Why.NO_EFFECT),
    (MoveInOrder("h1", 2), CommonWhy.OUT_OF_RANGE),
    (c.StartCheck("h1", "hearts", difficulty=0), CommonWhy.OUT_OF_RANGE),
    (EndFight("draw"), CommonWhy.BAD_FIELD),
    (c.Grow("h1", "name"), CommonWhy.BAD_FIELD),
    (c.SetCare("h1", Care(institution="spa")), CommonWhy.BAD_FIELD),
    (c.PassWeeks(0), CommonWhy.OUT_OF_RANGE),
    (c.SetDate(datetime.date.max), CommonWhy.OUT_OF_RANGE),
    (c.SetHouseRules(HouseRules(minimum_damage=2)), CommonWhy.BAD_FIELD),
    (c.SetPrices(Prices(suit=-1)), CommonWhy.OUT_OF_RANGE),
]


@pytest.mark.parametrize(("command", "why"), NONSENSE, ids=[type(row[0]).__name__ for row in NONSENSE])
def test_nonsense_is_refused_even_by_force(command, why):
    assert not Table(ADA).fight(TAME_GHOUL).do(c.Advance()).refuses(command, why, force=True).waivable


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"hit_points": "ten"}, "hit_points: it must be a whole number."),
        ({"weapons": (Weapon("Gun", damage=-1),)}, "weapons[1].damage: it must be at least 0."),
    ],
)
def test_a_bad_sheet_names_its_field(change, reason):
    assert (
        explain(Table(ADA).refuses(c.EditHero("h1", replace(ADA, **change)), CommonWhy.BAD_FIELD)) == reason
    )
