"""Horror and Malus Verbis: AQ-9 to AQ-11."""

import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, BRUNO, CULTIST, GHOUL, Table, cards
from vtt.features.stage.commands import AddCreatures, AddHero, EndFight, Reveal, SetAbsent, StartSession
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.events import HorrorFaced, MalusTaken
from vtt.games.angoli.model.refusals import Why

WORSE_GHOUL = replace(GHOUL, horror_damage=2)


@pytest.mark.parametrize(
    ("hero", "start", "foe", "hand", "house_rules", "nerve", "malus"),
    [
        pytest.param(ADA, 4, GHOUL, "7♠ 5♥", {}, 4, 0, id="AQ-9-a-tie-is-safe"),
        pytest.param(ADA, 4, GHOUL, "2♠ K♥", {}, 3, 0),
        pytest.param(ADA, 4, GHOUL, "2♠ K♥", {"specials": "check"}, 4, 0, id="specials"),
        pytest.param(ADA, 4, GHOUL, "8♠ J♥", {}, 2, 1),
        pytest.param(BRUNO, 5, GHOUL, "8♠ J♥", {}, 3, 0),
        pytest.param(BRUNO, 5, WORSE_GHOUL, "8♠ J♥", {}, 2, 1, id="damage-2"),
        pytest.param(BRUNO, 1, GHOUL, "9♦ 3♣", {}, 0, 1),
        pytest.param(BRUNO, 2, GHOUL, "9♦ 3♣", {}, 1, 0),
        pytest.param(BRUNO, 2, GHOUL, "9♦ 3♣", {"half_nerve": "current"}, 1, 1, id="current"),
        pytest.param(ADA, 2, WORSE_GHOUL, "8♠ J♥", {}, 0, 1),
        pytest.param(BRUNO, 0, GHOUL, "9♦ 3♣", {}, 0, 1, id="AQ-11-a-loss-at-0"),
        pytest.param(BRUNO, 0, GHOUL, "4♦ 3♣", {}, 0, 0, id="AQ-11-no-loss-at-0"),
        pytest.param(replace(ADA, armour=3), 4, GHOUL, "8♠ 3♥", {}, 3, 0, id="AQ-6-armour-is-no-help"),
        pytest.param(
            ADA,
            4,
            replace(GHOUL, horror_cards=3, horror_modifier=2),
            "9♠ 10♥ J♥",
            {},
            3,
            0,
        ),
    ],
)
def test_a_horror_check(hero, start, foe, hand, house_rules, nerve, malus):
    table = Table(hero, **house_rules)
    if start != hero.nerve:
        table.set("h1", nerve=start)
    table.fight(foe).play(hand)
    assert (table["h1"].nerve, table.due) == (nerve, [("malus", "h1")] * malus)
    # Seen, whatever it cost.
    assert ("horror", "h1") not in table.do(AddCreatures(foe, reveal=True)).due


def test_horror_starts_when_a_creature_that_has_it_is_shown():
    table = Table(ADA, BRUNO).fight(CULTIST).do(AddCreatures(GHOUL))
    assert table.due == []
    assert table.do(Reveal(("c2",))).due == [("horror", "h1"), ("horror", "h2")]


@pytest.mark.parametrize(
    ("once_per", "due"), [("campaign", ["h2"]), ("fight", ["h1", "h2"])], ids=["campaign", "fight"]
)
def test_a_hero_checks_once_for_a_kind_of_creature(once_per, due):
    table = Table(ADA, horror_once_per=once_per).fight(GHOUL, GHOUL, GHOUL).play("7♠ 5♥")
    assert (table.due, len(table.all(HorrorFaced))) == ([], 1)
    table.do(EndFight("retreat"), StartSession(), AddHero(BRUNO)).fight(GHOUL)
    assert table.due == [("horror", hero) for hero in due]


def test_an_absent_hero_faces_the_horror_on_coming_back():
    table = Table(ADA, BRUNO).do(SetAbsent("h2", True)).fight(GHOUL).play("7♠ 5♥")
    assert table.due == []
    assert table.do(SetAbsent("h2", False)).due == [("horror", "h2")]


@pytest.mark.parametrize("opening", [c.Advance(), c.EnterResult(hits=1)], ids=["cards", "result"])
def test_an_attack_under_way_finishes_before_a_new_horror(opening):
    table = Table(ADA).fight(CULTIST).do(opening, AddCreatures(GHOUL, reveal=True))
    assert table.due == [("attack", "h1"), ("horror", "h1")]


def test_a_cancelled_horror_check_is_not_called_again():
    assert Table(ADA).fight(GHOUL).do(c.CancelDraw(), c.PassTurn()).due == []


def test_editing_a_creature_does_not_make_it_a_new_horror():
    table = Table(ADA).fight(GHOUL).play("7♠ 5♥")
    assert table.do(c.EditCreature("c1", replace(GHOUL, armour=0))).due == []


def test_a_check_goes_when_the_horror_is_edited_away():
    assert Table(ADA).fight(GHOUL).do(c.EditCreature("c1", replace(GHOUL, horror_cards=0))).due == []


def test_the_malus_comes_before_the_next_heros_check_and_joins_the_sheet():
    table = Table(ADA, BRUNO).fight(GHOUL).play("8♠ J♥")
    assert table.due == [("malus", "h1"), ("horror", "h2")]
    assert [malus.card for malus in table.play("10♦")["h1"].card.malus] == ["10D"]


def test_a_joker_and_a_malus_already_held_are_redrawn():
    table = Table(ADA, specials="check").play("10♦", c.DrawMalus("h1"))
    table.stack("Joker 10♦ 4♣").do(c.DrawMalus("h1"), c.ApplyDraw())
    assert (table.last(MalusTaken).card,) == cards("4♣")


def test_a_real_malus_already_held_can_be_allowed_but_is_written_once():
    table = Table(ADA).play("10♦", c.DrawMalus("h1")).do(c.DrawMalus("h1"))
    table.refuses(c.EnterCards(cards("10♦")), Why.MALUS_HELD)
    assert len(table.do(c.EnterCards(cards("10♦")), c.ApplyDraw(), force=True)["h1"].card.malus) == 1
