"""The starter pack's cards do what they say."""

import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, BRUNO, Table
from tests.support.trials import card, starter_cards
from vtt.features.abilities.passives import guard
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import CreatureCard, HeroCard, ItemCard, MalusCard
from vtt.games.angoli.rules import combat, threats
from vtt.games.angoli.rules.roster import ROSTER

BOSS_COST = 7


def of_kind(kind):
    return [one for one in starter_cards("angoli") if isinstance(one, kind)]


def test_no_two_creatures_have_the_same_abilities_and_none_has_none():
    plays = [repr([replace(rule, name="") for rule in one.abilities]) for one in of_kind(CreatureCard)]
    assert "[]" not in plays
    assert len(set(plays)) == len(plays)


def test_each_boss_has_a_second_phase_and_a_weakness():
    bosses = [one for one in of_kind(CreatureCard) if one.cost >= BOSS_COST]
    assert bosses
    assert [
        one.id for one in bosses if not {"half", "weakness"} <= {rule.when for rule in one.abilities}
    ] == []


def test_weapons_and_items_have_tags_and_every_malus_lasts():
    weapons = [weapon for hero in of_kind(HeroCard) for weapon in hero.weapons]
    assert all(thing.tags for thing in (*weapons, *of_kind(ItemCard)))
    assert all(any(rule.when != "used" for rule in malus.abilities) for malus in of_kind(MalusCard))


@pytest.mark.parametrize("sheet", of_kind(HeroCard), ids=lambda sheet: sheet.id)
def test_each_ready_hero_has_a_weapon_that_gets_past_every_immunity(sheet):
    armed = list(threats.arms(ROSTER.new_hero("h1", sheet)))[: len(sheet.weapons)]
    for foe in (ROSTER.new_creature("c1", one) for one in of_kind(CreatureCard)):
        assert not all(guard(foe, combat.attack_tags(hero)).immune for hero in armed), foe.card.id


def test_the_plague_doctors_three_hits_cost_a_turn():
    table = Table(ADA, BRUNO).fight(
        replace(card("angoli", "plague-doctor"), horror_cards=0, hearts=0, clubs=0)
    )
    assert table.pass_until("c1").play("K♠ Q♠ J♠", c.DealAt("h1"))["h1"].lost_turns == 1
