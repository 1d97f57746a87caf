"""The odds agree with dealing every possible hand through the rules."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, GHOUL, TAME_GHOUL, Table, cards
from vtt.engine.wording import percent
from vtt.games.angoli import dispatch
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.events import Attacked
from vtt.games.angoli.rules import flow, odds
from vtt.games.angoli.words.chances import odds_line

SPECIALS = pytest.mark.parametrize("specials", ["off", "check", "card"])


def ada_to_attack(specials, top=""):
    """With few cards left, so that every order of them can be dealt."""
    table = Table(replace(ADA, hearts=5), specials=specials).fight(TAME_GHOUL).set("h1", tokens=9)
    left = cards(f"{top} A♥ A♠ 2♥ 2♣ 7♦ 8♦ K♠ 3♠" + " Joker" * (specials != "off"))
    rest = tuple(card for card in table.state.pile if card not in left)
    table.state = replace(table.state, pile=left, discards=rest)
    return table


def dealt_out(state, count, *commands):
    damage = Counter()
    for top in permutations(state.pile, count):
        played = replace(state, pile=(*top, *(card for card in state.pile if card not in top)))
        for command in (*commands, c.ApplyDraw()):
            played, events = dispatch.apply(played, command)
        damage[next(event.damage for event in events if isinstance(event, Attacked))] += 1
    return {amount: Fraction(ways, damage.total()) for amount, ways in damage.items()}


def told(state, **change):
    draw = flow.next_draw(state)
    return odds.damage_of(state, draw, odds.hits_of(state, draw, **change))


@SPECIALS
def test_before_the_draw(specials):
    state = ada_to_attack(specials).state
    assert told(state) == dealt_out(state, 3, c.Advance())


@SPECIALS
def test_an_extra_card_and_a_replaced_one(specials):
    state = ada_to_attack(specials, "2♦ 9♣ 4♣").do(c.Advance()).state
    assert told(state, extra=1) == dealt_out(state, 1, c.BuyCard())
    for place in range(3):
        assert told(state, without=place) == dealt_out(state, 1, c.ReplaceCard("h1", place))


def test_a_pile_that_runs_out_is_drawn_whole_before_the_discards():
    state = replace(ada_to_attack("off").state, pile=cards("K♠ Q♠"), discards=cards("3♠ 4♠ 5♠ J♠"))
    assert told(state) == {3: Fraction(3, 4), 4: Fraction(1, 4)}
    assert odds_line(state, flow.next_draw(state)) == "100% to hit · damage 3 (75%), 4 (25%)"


@pytest.mark.parametrize(("damage", "chance"), [(1, "83%"), (0, "17%")])
def test_a_horror_counts_only_the_hands_that_cost_nerve(damage, chance):
    state = Table(ADA).fight(replace(GHOUL, horror_damage=damage)).state
    state = replace(state, pile=cards("K♠ Q♠ 3♠ 4♠"))
    assert odds_line(state, flow.next_draw(state)) == f"{chance} to lose Nerve"


def test_nothing_is_said_of_a_players_own_deck():
    state = Table(replace(ADA, hearts=5, physical_deck=True)).fight(TAME_GHOUL).state
    assert odds_line(state, flow.next_draw(state)) == ""


def test_rounding_never_promises_a_certainty():
    shares = (0, Fraction(1, 999), Fraction(1, 3), Fraction(998, 999), 1)
    assert list(map(percent, shares)) == ["0%", "<1%", "33%", ">99%", "100%"]
