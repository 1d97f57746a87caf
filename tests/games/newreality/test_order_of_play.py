"""Durations, areas and the status ban do not depend on who acts first, nor on being a mob or a hero."""

import random
from itertools import product

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import BORIN, CORA, KIRA, MOB, TALENT, Table, malus, status, with_talent
from vtt.features.stage.commands import AddHero
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import Effect, HazardCard
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.values import sum_of
from vtt.games.newreality.rules import modifiers, turns
from vtt.games.newreality.words.badges import badges

SMOKE = Effect("note", text="smoke", material=True)
HOUSE_RULES = [
    {"resolve_at_once": at_once, "tick": tick} for at_once, tick in product((False, True), ("round", "turn"))
]
under_any_house_rules = pytest.mark.parametrize("rules", HOUSE_RULES, ids=str)


def storm(card, *effects, rounds=3):
    return with_talent(card, *effects, attack="magic", target="area", rounds=rounds)


def fail_defences(table):
    while turns.due_attack(table.state):
        table.do(c.Defend(die=1))


def play(table, victim, last_round, casts=()):
    """Every defence fails. `casts` has (round, caster, talent). Gives the victim at each own turn."""
    seen = []
    while True:
        fail_defences(table)
        if table.state.fight.round > last_round:
            return seen
        if table.acting == victim:
            seen.append(table[victim])
        for number, caster, talent in casts:
            if (number, caster) == (table.state.fight.round, table.acting):
                table.do(c.Attack(table.ids(victim), replace(TALENT, talent=talent), 19))
                fail_defences(table)
        table.do(c.EndTurn() if table.acting else c.EndRound())


def penalty(actor):
    return sum_of(modifiers.terms_on(actor, "rolls"))


def strikes_on(table, name):
    return sum(isinstance(event, e.Attacked) and str(event.target) == name for event in table.events)


def out_and_back(table, name):
    area = table.state.areas[0]
    table.do(c.EditArea(area.id, tuple(key for key in area.inside if key != table[name].id)))
    table.do(c.EditArea(area.id, area.inside))


@under_any_house_rules
def test_an_area_cast_second_strikes_three_times(rules):
    table = Table(KIRA, storm(BORIN, Effect("damage", 6)), MOB, **rules)
    table.attack("Borin", "Kira, Mob", TALENT, 19)
    play(table, "Kira", 6)
    assert (strikes_on(table, "Kira"), strikes_on(table, "Mob")) == (3, 3)
    assert (table["Kira"].hit_points, table["Mob"].hit_points, table.state.areas) == (60 - 18, 40 - 18, ())


@under_any_house_rules
def test_the_malus_of_a_one_round_area_lasts_one_turn(rules):
    table = Table(KIRA, storm(BORIN, malus(-2), rounds=1), MOB, **rules)
    assert [penalty(kira) for kira in play(table, "Kira", 3, [(1, "Borin", 0)])] == [0, -2, 0]
    assert [event.how for event in table.events if isinstance(event, e.AreaChanged)] == ["began", "ended"]


@pytest.mark.parametrize("victim", [MOB, replace(KIRA, party="foes")], ids=["mob", "hero"])
@pytest.mark.parametrize("victim_first", [False, True])
def test_leaving_and_returning_adds_nothing(victim, victim_first):
    caster = storm(BORIN, Effect("damage", 6), Effect("damage", 1, material=True), malus(-2))
    table = Table(*((victim, caster) if victim_first else (caster, victim)), mode="quest")
    table.attack("Borin", victim.name, TALENT, 19)
    while table.state.areas:
        fail_defences(table)
        before = table[victim.name]
        out_and_back(table, victim.name)
        after = table[victim.name]
        assert (after.hit_points, after.incoming) == (before.hit_points, before.incoming)
        assert badges(after) == badges(before)
        table.do(c.EndTurn() if table.acting else c.EndRound())
    assert table[victim.name].hit_points == victim.hit_points - 21


def test_whoever_stayed_out_for_a_round_is_struck_on_coming_back():
    table = Table(MOB, storm(BORIN, Effect("damage", 6), rounds=4))
    table.attack("Borin", "Mob", TALENT, 19)
    area = table.state.areas[0].id
    table.do(c.EditArea(area, ()))
    table.next_round()
    table.next_round()
    assert table["Mob"].hit_points == 34
    table.do(c.EditArea(area, table.ids("Mob")))
    assert table["Mob"].hit_points == 28


def test_an_area_whose_time_is_up_reaches_nobody_new():
    table = Table(KIRA, MOB)
    table.turn_of("Mob")
    table.do(c.AddHazard(HazardCard(name="Fog", effects=(malus(-2),), rounds=1)))
    table.next_round()
    table.do(AddHero(BORIN))
    assert [penalty(table[name]) for name in ("Kira", "Mob", "Borin")] == [-2, 0, 0]
    table.do(c.EditArea(table.state.areas[0].id, table.ids("Kira", "Borin")))
    assert penalty(table["Borin"]) == 0


def test_the_last_defence_against_an_area_still_frees_from_its_effects():
    table = Table(KIRA, storm(BORIN, Effect("damage", 6), malus(-2), SMOKE, rounds=2))
    table.attack("Borin", "Kira", TALENT, 10)
    table.defend("Kira", "dispel", 1)
    table.next_round()
    table.defend("Kira", "dispel", 20)
    assert badges(table["Kira"]) == ("smoke (1)",)


def test_the_last_strike_of_an_area_may_be_settled_after_a_skipped_turn():
    table = Table(KIRA, storm(BORIN, malus(-2), rounds=1))
    table.attack("Borin", "Kira", TALENT, 10)
    table.next_round()
    table.do(c.EndTurn(), c.CallAttack(True), force=True)
    assert badges(table["Kira"]) == ("all rolls −2 (1)",)


@under_any_house_rules
def test_a_mob_that_has_acted_loses_its_next_turn(rules):
    table = Table(MOB, with_talent(KIRA, status("CONTROLLO", 1), attack="magic"), **rules)
    table.attack("Kira", "Mob", TALENT, 20)
    table.turn_of("Mob")
    assert (table.why(c.Attack()), badges(table["Mob"])) == (Why.DENIED, ("CONTROL (1)",))
    table.next_round()
    table.do(c.Attack())


def test_what_the_master_gives_with_the_outcome_counts_from_the_next_round():
    table = Table()
    table.turn_of(None)
    table.give("Kira", malus(-2, rounds=1))
    table.next_round()
    assert [penalty(kira) for kira in play(table, "Kira", 3)] == [-2, 0]


@under_any_house_rules
@pytest.mark.parametrize(("first", "second"), [("Kira", "Cora"), ("Cora", "Kira")])
@pytest.mark.parametrize(("again", "landings"), [(2, 1), (3, 2)])
def test_the_ban_counts_the_rounds_of_casting(rules, first, second, again, landings):
    kira, cora = (with_talent(card, status("CECITÀ"), attack="magic") for card in (KIRA, CORA))
    table = Table(kira, BORIN, cora, **rules)
    play(table, "Borin", 4, [(1, first, 0), (again, second, 0)])
    assert sum(isinstance(event, e.EffectLanded) for event in table.events) == landings
    assert sum(isinstance(event, e.Spared) for event in table.events) == 2 - landings


def with_random_talent(card, chance, name):
    rounds = chance.randint(1, 3)
    pool = [
        Effect("damage", 2),
        malus(-chance.randint(1, 3), rounds=rounds),
        Effect("lasting_damage", 1, rounds),
        status(chance.choice(("CECITÀ", "APPIEDAMENTO")), rounds),
        replace(SMOKE, rounds=rounds),
    ]
    area = {"target": "area", "rounds": rounds} if chance.random() < 0.5 else {}
    return with_talent(card, *chance.sample(pool, 3), name=name, attack="magic", bonus=20, **area)


@pytest.mark.parametrize("seed", range(12))
def test_the_victim_fares_alike_whoever_acts_first_and_as_a_mob_or_a_hero(seed):
    chance = random.Random(seed)
    caster = with_random_talent(with_random_talent(BORIN, chance, "First"), chance, "Second")
    casts = [(number, "Borin", chance.randrange(2)) for number in chance.sample(range(1, 5), 3)]
    rules, fates = HOUSE_RULES[seed % len(HOUSE_RULES)], []
    for victim, victim_first in product((MOB, KIRA), (False, True)):
        victim = replace(victim, name="Victim", hit_points=99, party="foes")
        table = Table(*((victim, caster) if victim_first else (caster, victim)), mode="quest", **rules)
        # Whoever acts first has had one turn before anything is cast.
        own_turns = play(table, "Victim", 7 + victim_first, casts)[victim_first:]
        fates.append([(one.hit_points, penalty(one), sorted(badges(one))) for one in own_turns])
    assert any(borne for _left, _penalty, borne in fates[0])
    assert fates == [fates[0]] * 4
