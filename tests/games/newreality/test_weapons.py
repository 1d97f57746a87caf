"""Which weapons are in hand, and which of them add to a blow."""

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import BOW, KIRA, MOB, SWORD, TALENT, Table, with_talent
from vtt.games.newreality import odds
from vtt.games.newreality.auto import tactics
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import Effect, Weapon
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.values import Move
from vtt.games.newreality.rules import threats
from vtt.games.newreality.views import panel

BOWS = (Weapon("Bow", "ranged", 5), Weapon("Crossbow", "ranged", 7))
DAGGERS = (Weapon("Dagger"),) * 3


def armed_with(*weapons):
    return Table(with_talent(replace(KIRA, weapons=weapons), Effect("normal_damage"), attack="ranged"), MOB)


def damage(table, move):
    """What the blow deals, which every forecast of it must have said."""
    state, kira = table.state, table["Kira"]
    (prospect,) = odds.prospects(state, c.Attack(move=move, actor=kira.id))
    table.attack("Kira", "Mob", move, 19)
    dealt = table.last(e.Attacked).damage
    assert (prospect.damage, threats.damage_of(kira, move)) == (dealt, dealt)
    for option in panel.attack_options(state, kira):
        if option.move == move and move != TALENT:
            assert option.summary.endswith(f"{dealt} damage")
    return dealt


@pytest.mark.parametrize(
    ("move", "dealt"),
    [(Move("ranged", weapon=0), 19), (Move("ranged", weapon=1), 21), (BOW, 21), (TALENT, 21)],
)
def test_a_ranged_weapon_is_used_alone(move, dealt):
    assert damage(armed_with(*BOWS), move) == dealt


def test_two_of_three_daggers_are_wielded():
    table = armed_with(*DAGGERS)
    assert table.why(c.DrawWeapons((2,))) is Why.HANDS_FULL
    assert damage(table, SWORD) == 20


def test_one_handed_ranged_weapons_add_up_but_not_to_a_bow():
    pistol = Weapon("Pistol", "ranged", 2, one_handed=True)
    assert damage(armed_with(pistol, pistol), Move("ranged", weapon=0)) == 18
    assert damage(armed_with(pistol, BOWS[0]), Move("ranged", weapon=0)) == 16
    assert damage(armed_with(pistol, BOWS[0]), Move("ranged", weapon=1)) == 19


def test_sheathing_one_of_too_many_does_not_draw_the_next():
    table = armed_with(*DAGGERS)
    table.do(c.Sheathe(0))
    assert damage(table, SWORD) == 17


def test_attacking_with_a_third_weapon_sheathes_the_one_that_would_not_help():
    table = armed_with(Weapon("Knife", damage=1), BOWS[0], Weapon("Sword", damage=6))
    assert damage(table, Move("melee", weapon=2)) == 14 + 1 + 6
    assert [weapon.wielded for weapon in table["Kira"].card.weapons] == [True, False, True]
    assert table.state.fight.turn.spent == ("extra", "main")


def test_an_automatic_player_shoots_the_better_bow_alone():
    table = armed_with(*BOWS)
    table.do(replace(tactics.choose(table.state).command, die=19))
    assert table.last(e.Attacked).damage == 21


@pytest.mark.parametrize(
    ("line", "dealt"),
    [("Kira rolls d20: 19", 21), ("Kira uses Ranged Weapons, with her bow: die 19", 19)],
)
def test_a_pasted_attack_uses_the_weapon_that_it_names(line, dealt):
    table = armed_with(*BOWS)
    table.do(c.Paste(line))
    assert table.last(e.Attacked).damage == dealt
