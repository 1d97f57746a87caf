"""Attacks and the deck: AQ-1 to AQ-7."""

import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, CULTIST, TAME_GHOUL, Table, cards
from vtt.display import JOKER
from vtt.engine.play import CommonWhy
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import Skill, Weapon
from vtt.games.angoli.model.events import Attacked, Shuffled
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.views import master

FAILURE = "failure"


def shoot(hand, hero=ADA, foe=TAME_GHOUL, **house_rules):
    table = Table(hero, **house_rules).fight(foe).play(hand)
    attack = table.last(Attacked)
    assert table["c1"].hit_points == foe.hit_points - attack.damage
    return attack


@pytest.mark.parametrize(
    ("hand", "athletics", "specials", "hits", "damage"),
    [
        pytest.param("8♥ 7♣ 3♦", 9, "off", 1, 2),
        pytest.param("5♥ 6♣ 7♦", 9, "off", 0, 0),
        pytest.param("K♠ 10♦ 8♣", 9, "off", 3, 4),
        pytest.param("2♣ K♥ Q♦", 9, "off", 2, 3),
        pytest.param("2♣ K♥ Q♦", 9, "check", FAILURE, 0, id="specials"),
        pytest.param("2♣ K♥ Q♦", 9, "card", 2, 3, id="specials-card"),
        pytest.param("A♠ 2♥ 10♦", 9, "off", 2, 3),
        pytest.param("A♠ 2♥ 10♦", 9, "check", 1, 2, id="specials"),
        pytest.param("A♠ 2♥ 5♦", 9, "off", 1, 2),
        pytest.param("A♠ 2♥ 5♦", 9, "check", 0, 0, id="specials"),
        pytest.param("A♠ A♦ 2♥", 16, "off", 0, 0),
        pytest.param("A♠ A♦ 2♥", 16, "check", 1, 2, id="specials"),
        pytest.param("A♠ 2♥ 2♦", 9, "off", 1, 2),
        pytest.param("A♠ 2♥ 2♦", 9, "check", FAILURE, 0, id="specials"),
        pytest.param("Joker 2♠ 9♥", 9, "check", 2, 3, id="specials"),
        pytest.param("J♠ Q♠ K♠", 13, "off", 2, 3, id="AQ-1-jack-11-queen-12"),
        pytest.param("Q♠ K♠ A♠", 15, "off", 1, 2, id="AQ-1-king-13-ace-14"),
        pytest.param("2♣ 3♣ 4♣", 3, "off", 3, 4, id="AQ-2-off-a-2-is-a-number"),
        pytest.param("2♣ 3♣ 4♣", 3, "card", 2, 3, id="AQ-2-a-2-fails-itself"),
        pytest.param("Joker 3♣ 4♣", 40, "card", 1, 2, id="AQ-2-a-joker-always-hits"),
        pytest.param("7♠ 7♥ 7♦", 9, "off", 0, 0, id="AQ-4-cards-are-not-summed"),
        pytest.param("8♠ 8♥ 8♦", 9, "off", 3, 4, id="AQ-4-each-gets-the-modifier"),
    ],
)
def test_ada_shoots_a_ghoul(hand, athletics, specials, hits, damage):
    attack = shoot(hand, foe=replace(TAME_GHOUL, athletics=athletics), specials=specials)
    assert (FAILURE if attack.roll.failed else attack.roll.hits, attack.damage) == (hits, damage)
    assert attack.roll.spectacular == ("Joker" in hand)


@pytest.mark.parametrize(("minimum", "damage"), [(0, 0), (1, 1)])
def test_armour_stops_the_whole_blow(minimum, damage):
    ada = replace(ADA, weapons=(Weapon("Derringer", "shooting", 2),))
    attack = shoot("9♠ Q♥ 4♦", ada, replace(TAME_GHOUL, armour=4), minimum_damage=minimum)
    assert (attack.roll.hits, attack.damage) == (2, damage)


def test_a_miss_deals_no_minimum_damage():
    assert shoot("5♥ 6♣ 7♦", minimum_damage=1).damage == 0


def test_the_ghoul_attacks_ada():
    table = Table(ADA).fight(TAME_GHOUL).pass_until("c1").play("7♦ J♣")
    attack = table.last(Attacked)
    assert (attack.roll.hits, attack.damage, attack.weapon, table["h1"].hit_points) == (2, 3, "Claws", 7)


def test_an_open_attack_is_explained_and_has_done_nothing_yet():
    table = Table(ADA).fight(TAME_GHOUL).deal("K♠ 10♦ 3♣")
    assert master.terms_line(table.state, table.draw) == "3 cards, +1 against 9: needs 8+"
    assert master.preview(table.state, table.draw) == "2 hits: 3 + 1 − 1 armour = 3 damage · HP 6 → 3"
    assert table["c1"].hit_points == 6


def test_a_creature_dies_at_0_and_is_no_target():
    table = Table(ADA).fight(TAME_GHOUL, CULTIST).set("c1", hit_points=2).play("K♠ 10♦ 8♣")
    assert (table["c1"].hit_points, table["c1"].condition, table.acting) == (0, "dead", "c2")
    table.pass_until("h1").refuses(c.DealAt("c1"), CommonWhy.DOWN, force=True)


@pytest.mark.parametrize(
    ("sheet", "size", "bonus"),
    [
        pytest.param({"spades": 5}, 5, 1, id="spades-for-shooting"),
        pytest.param({"spades": 0}, 1, 1, id="AQ-5-at-least-one-card"),
        pytest.param({"skills": ()}, 3, 0, id="AQ-5-no-rank"),
        pytest.param({"skills": (Skill("Shooting", "hearts", 2),)}, 2, 2, id="AQ-5-another-suit"),
    ],
)
def test_the_sheet_gives_the_cards_and_the_modifier(sheet, size, bonus):
    table = Table(replace(ADA, **sheet)).fight(TAME_GHOUL).do(c.Advance(), c.ApplyDraw())
    roll = table.last(Attacked).roll
    assert (len(roll.cards), roll.bonus) == (size, bonus)


def test_changing_weapon_refits_the_open_hand():
    table = Table(ADA).fight(TAME_GHOUL).deal("K♠ 10♦ 8♣").do(c.ChooseWeapon("h1", 1))
    assert (table.draw.hand, table.state.discards) == (cards("K♠ 10♦"), cards("8♣"))
    assert table.do(c.ApplyDraw()).last(Attacked).base == 1


def test_an_open_hand_can_be_turned_on_another_target_which_is_remembered():
    table = Table(ADA).fight(TAME_GHOUL, CULTIST).deal("7♠ 3♦ 4♣").do(c.Aim("c2"), c.ApplyDraw())
    assert (table["c1"].hit_points, table["c2"].hit_points) == (6, 3)
    assert table.pass_until("h1").do(c.Advance()).draw.target == "c2"


def test_space_applies_the_open_attack_and_deals_the_next():
    table = Table(ADA).fight(TAME_GHOUL).deal("8♥ 7♣ 3♦").deal("7♦ J♣")
    assert (table["c1"].hit_points, table["h1"].hit_points, table.due) == (4, 10, [("attack", "c1")])


def test_cards_can_be_drawn_one_at_a_time():
    table = Table(ADA).fight(TAME_GHOUL).stack("8♥ 7♣ 3♦").do(c.DrawCard(), c.DrawCard())
    assert table.draw.hand == cards("8♥ 7♣")
    assert table.refuses(c.ApplyDraw(), Why.HAND_SHORT).waivable
    assert table.do(c.DrawCard(), c.ApplyDraw())["c1"].hit_points == 4


def test_the_discards_are_shuffled_when_the_pile_runs_out():
    table = Table(ADA).fight(TAME_GHOUL)
    deck = table.state.pile
    table.state = replace(table.state, pile=deck[:2], discards=deck[2:])
    table.do(c.Advance(), c.ApplyDraw())
    assert table.last(Attacked).roll.cards[:2] == deck[:2]
    assert (len(table.state.pile), len(table.state.discards)) == (49, 3)
    assert len({*table.state.pile, *table.state.discards}) == 52


@pytest.mark.parametrize(("every_check", "pile"), [(False, 49), (True, 52)])
def test_shuffling_after_every_check(every_check, pile):
    table = Table(ADA, shuffle_every_check=every_check).fight(TAME_GHOUL).play("8♥ 7♣ 3♦")
    assert (len(table.state.pile), len(table.state.discards)) == (pile, 52 - pile)


def test_a_fight_starts_with_the_whole_deck_shuffled():
    table = Table(ADA).play("3♥ 4♥", c.StartCheck("h1", "hearts"))
    before = table.state.pile
    table.fight(TAME_GHOUL)
    assert (len(table.state.pile), table.state.discards, len(table.all(Shuffled))) == (52, (), 1)
    assert table.state.pile[:50] != before


def test_a_shuffle_leaves_out_the_cards_on_the_table_and_in_flight():
    table = Table(ADA).fight(TAME_GHOUL).play("8♥ 7♣ 3♦").deal("7♦", c.DrawCard())
    table.deal("4♥ 5♥", c.StartCheck("h1", "hearts")).do(c.Shuffle())
    assert (len(set(table.state.pile)), table.state.discards) == (49, ())
    assert not set(table.state.pile) & set(cards("7♦ 4♥ 5♥"))


def test_the_jokers_come_and_go_with_the_house_rule_even_from_a_hand():
    table = Table(ADA, specials="check").fight(TAME_GHOUL)
    assert [card.rank for card in table.state.pile].count(JOKER) == 2
    table.deal("Joker 2♠ 9♥").do(c.SetHouseRules(replace(table.state.rules, specials="off")))
    assert (table.draw.hand, len(table.state.pile)) == (cards("2♠ 9♥"), 50)


def test_a_blow_that_armour_stops_is_not_told_as_a_gain():
    table = Table(replace(ADA, armour=9)).fight(TAME_GHOUL).pass_until("c1").play("K♠ 2♦")
    assert any("Ghoul → Ada: Hit, 0 damage" in line for line in table.public_log())
