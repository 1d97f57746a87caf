"""Cards drawn from a physical deck."""

import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, CULTIST, GHOUL, TAME_GHOUL, Table, cards
from vtt.display import PlayingCard
from vtt.engine.errors import UserError
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.rules.real_cards import read_real_draw


@pytest.mark.parametrize(
    ("typed", "ranks"),
    [
        ("5 4 10 7", [5, 4, 10, 7]),
        ("5407", [5, 4, 10, 7]),
        ("54107", [5, 4, 10, 7]),
        (" j,Q; k  A 1", [11, 12, 13, 14, 14]),
        ("F D R", [11, 12, 13]),
        ("11 12", [11, 12]),
        ("Jolly joker *", [15, 15, 15]),
    ],
)
def test_ranks_are_read_as_people_type_them(typed, ranks):
    assert read_real_draw(typed) == c.EnterCards(tuple(map(PlayingCard, ranks)))


@pytest.mark.parametrize(
    ("typed", "suit", "command"),
    [
        ("10♠ q♥", None, c.EnterCards(cards("10♠ Q♥"))),
        ("10♠\ufe0f", None, c.EnterCards(cards("10♠"))),
        ("Q", "clubs", c.EnterCards(cards("Q♣"))),
        ("", "spades", c.EnterCards((PlayingCard(0, "spades"),))),
        ("5 picche, K di Cuori 7 of clubs", None, c.EnterCards(cards("5♠ K♥ 7♣"))),
        ("Asso di picche re queen of hearts", "clubs", c.EnterCards(cards("A♠ K♣ Q♥"))),
        ("spades", None, c.EnterCards((PlayingCard(0, "spades"),))),
        ("2 hits", None, c.EnterResult(hits=2)),
        ("0 a segno", None, c.EnterResult(hits=0)),
        ("3 Danni", None, c.EnterResult(damage=3)),
    ],
)
def test_suits_and_results_are_read(typed, suit, command):
    assert read_real_draw(typed, suit) == command


@pytest.mark.parametrize("typed", ["15", "5h", "5s", "-3", "ciao", "♠5"])
def test_what_is_not_a_card_is_named(typed):
    with pytest.raises(UserError, match=f"“{typed}” is not a card"):
        read_real_draw(typed)


@pytest.mark.parametrize(
    ("typed", "left"), [("8 7 3", 4), ("K♠ K♠ K♠", 2), ("2 hits", 3), ("0 hits", 6), ("5 damage", 1)]
)
def test_a_real_attack_leaves_the_virtual_deck_untouched(typed, left):
    table = Table(ADA, shuffle_every_check=True).fight(TAME_GHOUL)
    deck = table.state.pile, table.state.discards, table.state.chance
    table.do(read_real_draw(typed), c.ApplyDraw())
    assert (table["c1"].hit_points, table.acting) == (left, "c1")
    assert (table.state.pile, table.state.discards, table.state.chance) == deck


def test_space_waits_for_a_player_with_their_own_deck_and_deals_if_pressed_again():
    table = Table(replace(ADA, physical_deck=True)).fight(TAME_GHOUL).do(c.Advance())
    assert (table.draw.physical, len(table.state.pile)) == (True, 52)
    assert not table.deal("8♥ 7♣ 3♦").draw.physical


def test_virtual_cards_already_seen_are_discarded_when_real_ones_are_given():
    table = Table(ADA).fight(TAME_GHOUL).deal("8♥ 7♣ 3♦").do(read_real_draw("2 3 4"), c.ApplyDraw())
    assert (table.state.discards, table["c1"].hit_points) == (cards("8♥ 7♣ 3♦"), 6)


def test_too_many_or_too_few_real_cards_are_the_masters_call():
    table = Table(ADA).fight(TAME_GHOUL)
    assert table.refuses(read_real_draw("9 9 9 9"), Why.HAND_LONG).waivable
    table.do(read_real_draw("9 9")).refuses(c.Advance(), Why.HAND_SHORT)
    assert table.do(c.ApplyDraw(), force=True)["c1"].hit_points == 3


def test_buying_and_replacing_real_cards_takes_none_from_the_virtual_deck():
    table = Table(ADA).set("h1", tokens=4).fight(TAME_GHOUL)
    table.do(read_real_draw("9 10 4"), c.BuyCard(), c.ReplaceCard("h1", 2), read_real_draw("9 10 J J"))
    assert (table.do(c.ApplyDraw())["c1"].hit_points, table.purses, len(table.state.pile)) == (1, [0], 52)


def test_real_horror():
    assert Table(ADA).fight(GHOUL).do(read_real_draw("8 3"), c.ApplyDraw())["h1"].nerve == 3


def test_a_death_draw_needs_only_the_suit():
    table = Table(ADA).set("h1", hit_points=0)
    table.refuses(read_real_draw("K"), Why.NEEDS_SUIT)
    table.refuses(c.EnterCards((PlayingCard(99, "spades"),)), Why.NEEDS_RANK)
    table.refuses(read_real_draw("1 hit"), Why.ONE_CARD_DRAW)
    assert table.do(read_real_draw("♠"), c.ApplyDraw())["h1"].condition == "dead"


def test_an_event_needs_rank_and_suit_and_a_joker_needs_its_house_rule():
    table = Table(ADA).fight(CULTIST)
    table.refuses(read_real_draw("joker 3 4"), Why.NO_JOKERS)
    table.do(c.BuyEvent()).refuses(read_real_draw("K"), Why.NEEDS_SUIT)
    table.refuses(read_real_draw("♠"), Why.NEEDS_RANK)
    table.refuses(read_real_draw("joker"), Why.JOKER_REDRAWN)
