"""The odds agree with every pair of faces played through the rules."""

from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import BORIN, KIRA, MOB, SWORD, Table
from vtt.games.newreality import dispatch, odds
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import Effect
from vtt.games.newreality.model.events import Attacked
from vtt.games.newreality.model.values import Adjustment
from vtt.games.newreality.rules import flow
from vtt.games.newreality.words.chances import odds_line

FACES = range(1, 21)


def thrown_out(state, dice):
    """The share of throws that hit, a tie counting half, and the damage of a hit."""
    halves, damage = 0, set()
    for faces in product(FACES, repeat=dice):
        played, events = state, []
        for face in faces:
            played, more = dispatch.apply(played, c.Advance(face))
            events += more
        blow = next((event for event in events if isinstance(event, Attacked)), None)
        halves += 2 * blow.hit if blow else 1
        damage |= {blow.damage} if blow and blow.hit else set()
    return Fraction(halves, 2 * 20**dice), *damage


def told(state):
    [prospect] = odds.prospects(state, flow.next_command(state))
    return prospect.hit, prospect.damage


@pytest.mark.parametrize("adjustment", [Adjustment(roleplay=3), Adjustment(roleplay=-8, modifier=-20)])
def test_against_a_mob(adjustment):
    table = Table(KIRA, MOB)
    table.give("Mob", Effect("shield", 4))
    table.do(c.AdjustRoll(adjustment))
    assert told(table.state) == thrown_out(table.state, 1)


@pytest.mark.parametrize("double_critical", ["totals", "ladder"])
def test_against_a_hero_who_will_roll_too(double_critical):
    table = Table(KIRA, BORIN, double_critical=double_critical)
    table.do(c.ChooseAttack(SWORD))
    assert told(table.state) == thrown_out(table.state, 2)


@pytest.mark.parametrize("foe", [BORIN, replace(MOB, attack_cd=30)])
def test_for_an_attack_that_waits_for_its_defence(foe):
    table = Table(foe, KIRA)
    table.do(c.Attack(die=9 if foe is BORIN else None, end_turn=True), c.AdjustRoll(Adjustment(roleplay=2)))
    assert told(table.state) == thrown_out(table.state, 1)


def test_in_words():
    state = Table(KIRA, MOB).state
    assert odds_line(odds.prospects(state, flow.next_command(state))) == "→ Mob: 70% to hit, 20 damage"
