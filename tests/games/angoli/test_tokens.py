"""The pot, and cards bought and replaced: AQ-16 to AQ-19."""

import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, BRUNO, CARLA, CULTIST, GHOUL, TAME_GHOUL, Table, cards
from vtt.display import BANK, POT
from vtt.engine.play import CommonWhy
from vtt.features.stage.commands import AddCreatures, EndFight, Hide, Reveal, SetAbsent, StartSession
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import ItemCard
from vtt.games.angoli.model.events import TokensMoved
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.rules import draws

AMULET = ItemCard(name="Amulet", cost=4)


def rich(*heroes, **house_rules):
    table = Table(*heroes, **house_rules)
    return table.do(*(c.SetNumber(hero.id, "tokens", 6) for hero in table.state.heroes))


def previewed(table):
    attack = draws.outcome_of(table.state, table.draw)
    return attack.roll.hits, attack.damage


@pytest.mark.parametrize(
    ("result", "purses"), [("victory", [7, 4, 4]), ("defeat", [3, 0, 0]), ("retreat", [3, 0, 0])]
)
def test_the_pot_of_a_whole_fight(result, purses):
    table = Table(ADA, BRUNO, CARLA).set("h1", tokens=5).set("h2", tokens=2).fight(TAME_GHOUL, TAME_GHOUL)
    assert table.state.pot == 6
    table.do(c.BuyEvent(), c.ApplyDraw()).pass_until("h1")
    table.do(c.Advance(), c.BuyCard(), c.ReplaceCard("h2", 0), AddCreatures(TAME_GHOUL, reveal=True))
    assert (table.state.pot, table.state.destroyed) == (12, 2)
    table.do(EndFight(result), *([c.SharePot()] if result == "victory" else []))
    assert (table.purses, table.state.pot, table.state.reserve) == (purses, 0, 0)


def test_loot_takes_the_place_of_tokens():
    table = Table(ADA, BRUNO, CARLA).fight(replace(CULTIST, cost=11)).do(c.SwapLoot(AMULET))
    table.do(EndFight("victory"), c.SharePot())
    assert (table.purses, table.state.reserve, table.state.loot) == ([2, 2, 2], 1, (AMULET,))
    assert (table.do(c.GiveLoot(0, "h2"))["h2"].card.items, table.state.loot) == ((AMULET,), ())


def test_a_swap_cannot_exceed_the_pot_and_is_lost_with_it():
    table = Table(ADA).fight(TAME_GHOUL)
    table.refuses(c.SwapLoot(AMULET), Why.POT_SHORT)
    assert table.do(c.SwapLoot(replace(AMULET, cost=3)), EndFight("defeat")).state.loot == ()


def test_a_treasure_revealed_adds_its_value():
    assert Table(ADA).fight(TAME_GHOUL).do(c.RevealTreasure(AMULET)).state.pot == 7


def test_a_creature_is_paid_in_once_when_it_is_shown():
    table = Table(ADA).fight(CULTIST).do(AddCreatures(TAME_GHOUL))
    assert table.state.pot == 1
    assert table.do(Reveal(("c2",)), Hide("c2"), Reveal(("c2",))).state.pot == 4


def test_a_creature_whose_pot_went_back_to_the_bank_fills_the_next():
    table = Table(ADA).fight(TAME_GHOUL).do(Hide("c1"), EndFight("retreat"), c.StartFight())
    assert table.state.pot == 3
    rules = table.state.rules
    assert table.do(c.SetHouseRules(replace(rules, tokens=False))).state.pot == 0
    assert table.do(c.SetHouseRules(rules)).state.pot == 3


def test_the_dead_and_the_absent_get_no_share_but_the_dying_do():
    table = Table(ADA, BRUNO, ADA, BRUNO).set("h1", hit_points=0).play("A♠").do(SetAbsent("h2", True))
    table.fight(replace(CULTIST, cost=5)).set("h3", hit_points=0).do(EndFight("victory"), c.SharePot())
    assert (table.purses, table.state.reserve) == ([0, 0, 2, 2], 1)


def test_shares_are_editable_within_the_pot():
    table = Table(ADA, BRUNO).fight(TAME_GHOUL)
    table.refuses(c.SharePot(), Why.POT_NOT_WON)
    table.do(EndFight("victory")).refuses(c.SharePot((("h1", 2), ("h2", 2))), Why.POT_SHORT)
    table.refuses(c.SharePot((("h1", -1), ("h2", 4))), CommonWhy.OUT_OF_RANGE)
    assert (table.do(c.SharePot((("h2", 2),))).purses, table.state.reserve) == ([0, 2], 1)


def test_a_pot_of_any_size_can_be_shared():
    table = Table(ADA).do(AddCreatures(replace(CULTIST, cost=999), 11), c.StartFight())
    assert table.do(EndFight("victory"), c.Advance()).purses == [10989]


def test_a_pot_left_unshared_is_not_staked_on_the_next_fight():
    table = Table(ADA).fight(TAME_GHOUL).do(EndFight("victory")).fight(CULTIST)
    assert (table.purses, table.state.pot) == ([3], 1)


def test_an_award_comes_from_the_bank():
    table = Table(ADA).fight(TAME_GHOUL).do(c.MoveTokens(BANK, "h1", 2, "Bravery"))
    assert (table.purses, table.state.pot, table.last(TokensMoved).reason) == ([2], 3, "award")


def test_one_event_at_the_start_of_a_round():
    table = Table(ADA).fight(TAME_GHOUL).play("4♥", c.BuyEvent())
    assert (table.state.pot, table.last(TokensMoved).source.id) == (4, BANK)
    table.refuses(c.BuyEvent(), Why.EVENT_BOUGHT)
    table.finish_round().do(c.PassTurn()).refuses(c.BuyEvent(), Why.EVENT_LATE)
    assert table.finish_round().play("5♥", c.BuyEvent()).state.pot == 5


def test_without_tokens_nothing_is_bought_and_events_are_free():
    table = Table(ADA, tokens=False).fight(TAME_GHOUL).play("4♥", c.BuyEvent()).do(c.Advance())
    for purchase in (c.BuyCard(), c.ReplaceCard("h1", 0), c.MoveTokens(BANK, POT, 1), c.Grow("h1", "mythos")):
        table.refuses(purchase, Why.TOKENS_OFF)
    assert (table.state.pot, table.all(TokensMoved)) == (0, [])


def test_ada_buys_a_card_and_replaces_it():
    table = rich(ADA).fight(TAME_GHOUL).deal("9♠ 10♥ 4♣")
    assert previewed(table) == (2, 3)
    assert previewed(table.stack("2♦").do(c.BuyCard())) == (2, 3)
    assert previewed(table.stack("J♠").do(c.ReplaceCard("h1", 3))) == (3, 4)
    table.do(c.ApplyDraw())
    assert (table["c1"].hit_points, table.purses, table.state.pot) == (2, [2], 3 + 2)
    table.do(EndFight("retreat")).fight(TAME_GHOUL).do(c.Advance())
    table.refuses(c.ReplaceCard("h1", 0), Why.CARD_REPLACED)
    assert len(table.do(c.BuyCard()).draw.hand) == 4


@pytest.mark.parametrize("limits", ["player", "table"])
def test_whose_limit_it_is(limits):
    table = rich(BRUNO, ADA, limits_per=limits).fight(replace(TAME_GHOUL, hit_points=50))
    table.do(c.Advance(), c.BuyCard(), c.ReplaceCard("h1", 0))
    table.refuses(c.BuyCard(), Why.CARD_BOUGHT)
    table.do(c.Advance())
    if limits == "table":
        table.refuses(c.BuyCard(), Why.CARD_BOUGHT)
        table.refuses(c.ReplaceCard("h2", 0), Why.CARD_REPLACED)
    else:
        assert table.do(c.BuyCard(), c.ReplaceCard("h2", 0)).purses == [2, 2]


def test_only_a_new_session_gives_the_replacement_back():
    table = rich(ADA).do(c.StartCheck("h1", "hearts"), c.ReplaceCard("h1", 0), c.ApplyDraw(), c.PassWeeks(1))
    table.do(c.StartCheck("h1", "hearts")).refuses(c.ReplaceCard("h1", 0), Why.CARD_REPLACED)
    assert table.do(StartSession(), c.ReplaceCard("h1", 0)).purses == [2]


def test_the_extra_card_is_for_ones_own_draw_in_a_fight():
    table = rich(ADA).do(c.StartCheck("h1", "hearts"))
    table.refuses(c.BuyCard(), CommonWhy.NO_FIGHT)
    table.do(c.BuyCard(), c.ApplyDraw(), force=True).fight(TAME_GHOUL).do(c.Advance(), c.BuyCard())
    table.do(c.Advance()).refuses(c.BuyCard(), Why.NOT_OWN_DRAW, force=True)


@pytest.mark.parametrize(
    ("kind", "opening"),
    [
        ("attack", [c.PassTurn(), c.PassTurn(), c.Advance()]),
        ("horror", [AddCreatures(GHOUL, reveal=True), c.Advance()]),
        ("event", [c.BuyEvent()]),
        ("malus", [c.DrawMalus("h1")]),
        ("death", [c.SetNumber("h1", "hit_points", 0), c.PassTurn(), c.PassTurn(), c.Advance()]),
    ],
)
def test_any_player_replaces_any_card(kind, opening):
    table = rich(ADA, BRUNO).fight(CULTIST).stack("K♠ Q♠").do(*opening)
    size = len(table.draw.hand)
    table.stack("3♦").do(c.ReplaceCard("h2", 0))
    assert (table.draw.kind, table.draw.hand) == (kind, cards("3♦ Q♠")[:size])
    assert (table.state.discards, table.purses, table.state.destroyed) == (cards("K♠"), [6, 4], 2)


def test_tokens_that_a_hero_lacks_cannot_be_spent_even_by_force():
    table = Table(ADA).set("h1", tokens=1).fight(TAME_GHOUL).do(c.Advance())
    for purchase in (c.BuyCard(), c.ReplaceCard("h1", 0), c.MoveTokens("h1", POT, 2)):
        table.refuses(purchase, Why.PURSE_SHORT, force=True)
