"""Dying, rescue, stabilising and weeks of rest: AQ-12 to AQ-15."""

import datetime

import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, BRUNO, CARLA, CULTIST, TAME_GHOUL, Table, cards
from vtt.engine.play import CommonWhy
from vtt.features.stage.commands import EndFight, Remove, SetAbsent
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard, Skill
from vtt.games.angoli.model.events import DeathDrawn, Treated
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import DOCTOR, Care

ALIENIST = replace(ADA, name="Elsa", skills=(Skill("psychology", "hearts", 1),))


def ada_dying(*friends, **house_rules):
    return Table(ADA, *friends, **house_rules).fight(CULTIST).set("h1", hit_points=0)


def test_ada_holds_on_until_a_spade():
    table = Table(ADA, BRUNO).set("h1", hit_points=2).fight(replace(TAME_GHOUL, damage=4))
    table.finish_round().pass_until("c1").play("7♦ J♣", c.DealAt("h1"))
    assert (table["h1"].hit_points, table["h1"].condition) == (0, "dying")
    for number, card, condition in ((2, "K♥", "dying"), (3, "2♦", "dying"), (4, "A♠", "dead")):
        assert (table.finish_round().state.fight.round, table.due) == (number, [("death", "h1")])
        assert table.play(card)["h1"].condition == condition
    assert (table.finish_round().state.fight.round, table.due) == (6, [])


def test_a_dying_hero_takes_no_turn_and_no_action():
    table = ada_dying(BRUNO).do(c.PassTurn())
    assert table.acting == "c1"
    table.refuses(c.StartCheck("h1", "hearts"), CommonWhy.DOWN)


@pytest.mark.parametrize(("mercy", "condition"), [(False, "dying"), (True, "stable")])
def test_the_draws_go_on_after_the_fight(mercy, condition):
    table = ada_dying(solo_mercy=mercy).do(EndFight("defeat"))
    table.refuses(c.PassWeeks(1), Why.STILL_DYING)
    assert table.play("K♥").play("2♦")["h1"].condition == "dying"
    assert table.play("5♣")["h1"].condition == condition


def test_a_joker_is_redrawn_for_death():
    table = ada_dying(specials="check").do(EndFight("defeat")).stack("Joker 3♦")
    assert (table.do(c.Advance(), c.ApplyDraw()).last(DeathDrawn).card,) == cards("3♦")


def test_only_first_aid_rescues():
    table = ada_dying(BRUNO, CARLA)
    table.refuses(c.Rescue("h2", "h1"), Why.NEEDS_FIRST_AID)
    table.refuses(c.Rescue("h3", "h1"), CommonWhy.NOT_THEIR_TURN)
    pile = table.pass_until("h3").state.pile
    table.do(c.Rescue("h3", "h1"))
    assert (table["h1"].condition, table["h1"].hit_points, table.state.pile) == ("stable", 0, pile)
    assert (table.state.fight.round, table.due) == (2, [])
    assert table.do(c.PassTurn()).acting == "c1"
    table.do(EndFight("victory")).deal("3♥ 4♥", c.Stabilise("h3", "h1"))
    assert table.draw.difficulty == 11
    assert (table.do(c.ApplyDraw())["h1"].condition, table["h1"].hit_points) == ("standing", 1)


def test_a_death_card_on_the_table_cannot_be_dodged_by_a_rescue():
    table = ada_dying(CARLA).do(EndFight("victory")).deal("K♥", c.DrawCard())
    table.refuses(c.Rescue("h2", "h1"), Why.DEATH_CARD_OUT)


@pytest.mark.parametrize("first_aid", [True, False])
def test_an_ally_rescues_only_with_first_aid(first_aid):
    nurse = AllyCard(name="Nurse", cost=0, first_aid=first_aid)
    table = ada_dying(BRUNO).do(c.CallAlly("h2", nurse)).pass_until("c2")
    if first_aid:
        assert table.do(c.Rescue("c2", "h1"))["h1"].condition == "stable"
    else:
        table.refuses(c.Rescue("c2", "h1"), Why.NEEDS_FIRST_AID)


def test_going_to_hospital_before_the_pot_is_shared_costs_no_share():
    table = Table(ADA, BRUNO).fight(TAME_GHOUL, CULTIST).do(EndFight("victory"))
    assert table.do(c.SetCare("h2", Care(institution="hospital")), c.SharePot()).purses == [2, 2]


def test_nobody_rescues_themselves():
    Table(CARLA).set("h1", hit_points=0).refuses(c.Rescue("h1", "h1"), CommonWhy.DOWN, force=True)


def test_space_waits_on_the_turn_of_a_hero_who_could_rescue():
    table = ada_dying(CARLA).deal("3♥ 4♥").do(c.Advance())
    assert (table.acting, table.due) == ("h2", [])


def test_space_rescues_after_the_fight_before_any_death_draw():
    table = ada_dying(CARLA).do(EndFight("victory"), c.Advance())
    assert (table["h1"].condition, table.all(DeathDrawn)) == ("stable", [])


@pytest.mark.parametrize(
    ("hand", "specials", "hit_points"),
    [("9♥ Q♣", "off", 6), ("4♥ 8♣", "off", 4), ("2♥ K♣", "off", 5), ("2♥ K♣", "check", 3)],
    ids=["a", "b", "c", "c-specials"],
)
def test_stabilising(hand, specials, hit_points):
    table = Table(ADA, CARLA, specials=specials).set("h1", hit_points=3).play(hand, c.Stabilise("h2", "h1"))
    assert (table.last(Treated).roll.needs, table["h1"].hit_points) == (10, hit_points)


@pytest.mark.parametrize(("missing", "difficulty"), [(2, 8), (3, 9), (5, 9), (6, 10)])
def test_the_difficulty_grows_with_the_wounds(missing, difficulty):
    table = Table(ADA, BRUNO).set("h1", hit_points=10 - missing).do(c.Stabilise("h2", "h1"))
    assert table.draw.difficulty == difficulty


def test_ada_treats_herself_once_a_fight():
    table = Table(replace(CARLA, name="Ada")).set("h1", hit_points=9).play("7♥ 10♣", c.Stabilise("h1", "h1"))
    assert table["h1"].hit_points == 10
    table.refuses(c.Stabilise("h1", "h1"), Why.UNHURT)
    table.set("h1", hit_points=5).refuses(c.Stabilise("h1", "h1"), Why.TREATED)
    table.fight(CULTIST).do(EndFight("victory")).play("3♥ 4♥", c.Stabilise("h1", "h1"))
    assert table["h1"].hit_points == 6


@pytest.mark.parametrize("returns", [False, True])
def test_only_a_fight_that_she_takes_part_in_brings_new_first_aid(returns):
    table = Table(replace(CARLA, name="Ada"), BRUNO).set("h1", hit_points=5)
    table.play("3♥ 4♥", c.Stabilise("h1", "h1")).do(SetAbsent("h1", True)).fight(CULTIST)
    back, end = SetAbsent("h1", False), EndFight("victory")
    if returns:
        assert table.do(back, end, c.Stabilise("h1", "h1")).draw.kind == "healing"
    else:
        table.do(end, back).refuses(c.Stabilise("h1", "h1"), Why.TREATED)


def test_stabilising_takes_a_healer_a_wounded_hero_and_peace():
    table = Table(ADA, BRUNO).set("h1", hit_points=3)
    table.refuses(c.Stabilise("h1", "h1"), Why.NEEDS_HEALER)
    table.fight(CULTIST).refuses(c.Stabilise("h2", "h1"), CommonWhy.IN_FIGHT)
    table.do(EndFight("victory")).set("h1", hit_points=0).refuses(c.Stabilise("h2", "h1"), Why.STILL_DYING)


def test_weeks_in_hospital():
    table = Table(ADA).set("h1", hit_points=3, nerve=1).play("10♦", c.DrawMalus("h1"))
    start = table.state.date
    table.do(c.SetCare("h1", Care(wounds=DOCTOR, institution="hospital")), c.PassWeeks(2))
    assert (table["h1"].hit_points, table["h1"].nerve) == (9, 3)
    table.do(c.PassWeeks(1))
    assert (table["h1"].hit_points, table["h1"].nerve, len(table["h1"].card.malus)) == (10, 4, 1)
    assert (table.state.date - start, table["h1"].in_play) == (datetime.timedelta(weeks=3), True)


@pytest.mark.parametrize(
    ("care", "gained"),
    [
        pytest.param(Care(), (1, 1)),
        pytest.param(Care(nerve=DOCTOR), (1, 2), id="doctor"),
        pytest.param(Care(nerve="h3"), (1, 2), id="friend"),
        pytest.param(Care(institution="sanatorium"), (1, 2)),
        pytest.param(Care(wounds="h2"), (2, 1)),
        pytest.param(Care(institution="hospital"), (2, 1)),
        pytest.param(Care("h2", "h3", "sanatorium"), (2, 3), id="AQ-15-bonuses-add-up"),
    ],
)
def test_a_week_of_care(care, gained):
    table = Table(ADA, BRUNO, ALIENIST).set("h1", hit_points=1, nerve=0)
    table.do(*([c.SetCare("h1", care)] if care != Care() else []), c.PassWeeks(1))
    assert (table["h1"].hit_points - 1, table["h1"].nerve) == gained


def test_the_carer_is_someone_else_with_the_skill():
    table = Table(ADA, BRUNO)
    table.refuses(c.SetCare("h2", Care(wounds="h2")), Why.OWN_CARER)
    table.refuses(c.SetCare("h2", Care(wounds="h1")), Why.NEEDS_MEDICINE)
    table.refuses(c.SetCare("h1", Care(nerve="h2")), Why.NEEDS_PSYCHOLOGY)


def test_a_carer_who_has_left_is_no_help():
    table = Table(ADA, BRUNO).set("h1", hit_points=1).do(c.SetCare("h1", Care(wounds="h2")), Remove("h2"))
    assert table.do(c.PassWeeks(1))["h1"].hit_points == 2


def test_an_inpatient_neither_fights_nor_shares():
    table = Table(ADA, BRUNO).do(c.SetCare("h2", Care(institution="hospital"))).fight(TAME_GHOUL)
    assert table.order == ["Ada", "Ghoul"]
    table.refuses(c.PassWeeks(1), CommonWhy.IN_FIGHT)
    assert table.do(EndFight("victory"), c.SharePot()).purses == [3, 0]


def test_weeks_raise_the_stable_but_not_the_dead():
    table = Table(ADA, BRUNO, CARLA).set("h2", hit_points=0).do(c.Rescue("h3", "h2"))
    table.set("h1", hit_points=0).do(c.EnterCards(cards("A♠")), c.ApplyDraw(), c.PassWeeks(2))
    assert [(hero.condition, hero.hit_points) for hero in table.state.heroes[:2]] == [
        ("dead", 0),
        ("standing", 2),
    ]
