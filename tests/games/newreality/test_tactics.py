"""The automatic players of New Reality."""

import contextlib
import random

import msgspec
import pytest
from msgspec.structs import replace

from tests.games.newreality.table import BORIN, KIRA, MOB, NEW_REALITY, POTION, Table, status, with_talent
from tests.games.newreality.test_random_play import next_command
from vtt.engine.errors import Refusal
from vtt.features.solo.tactics import choice_line
from vtt.features.stage.commands import EndFight
from vtt.games.newreality.auto.tactics import choose, deadlocked
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import Effect, HazardCard, Stack
from vtt.games.newreality.model.values import Move

HARMLESS = replace(MOB, damage=0)


def said(table):
    return choice_line(choose(table.state).why).text


def hurt(table, name, hit_points):
    table.do(c.SetNumber(table[name].id, "hit_points", hit_points))


def test_a_mob_goes_for_the_weakest_of_those_it_can_hit():
    table = Table(MOB, KIRA, BORIN)
    assert said(table) == "Mob goes for Kira, who is the weakest"
    table.give("Kira", Effect("modifier", 30, on="dodge"))
    assert choose(table.state).command.targets == table.ids("Borin")


def test_a_mob_turns_on_its_last_attacker():
    table = Table(KIRA, BORIN, replace(MOB, tactic="last_attacker"))
    table.attack("Borin", "Mob", Move("brawl"), 1)
    table.turn_of("Mob")
    assert said(table) == "Mob turns on Borin, the last to attack"


def test_an_aim_holds_for_one_turn():
    table = Table(MOB, KIRA, BORIN)
    table.do(c.Aim(table["Borin"].id))
    assert (choose(table.state).command.targets, choose(table.state).why) == (table.ids("Borin"), None)
    while table.state.fight.round == 1:
        table.do(choose(table.state).command)
    hurt(table, "Kira", 5)
    assert choose(table.state).command.targets == table.ids("Kira")
    table.do(c.Aim(table["Borin"].id))
    assert choose(table.state).command.targets == table.ids("Borin")


@pytest.mark.parametrize("mode", ["quest", "self_run"])
def test_a_hurt_coward_gets_away_unless_it_is_held(mode):
    table = Table(replace(MOB, tactic="flees"), KIRA, mode=mode)
    hurt(table, "Mob", 20)
    free = table.state
    table.give("Mob", status("immobility"))
    assert isinstance(choose(table.state).command, c.Attack)
    table.state = free
    while not table["Mob"].away:
        table.do(choose(table.state).command)
    assert choose(table.state).command == EndFight("victory")


def test_a_hero_defends_drinks_and_then_uses_the_better_talent():
    slash = with_talent(KIRA, Effect("normal_damage", 4), attack="melee", cooldown=2)
    table = Table(MOB, replace(slash, items=(Stack(POTION),)))
    hurt(table, "Kira", 25)
    commands = []
    while table.acting:
        commands.append(choose(table.state).command)
        table.do(commands[-1])
    assert commands[1].defence == "dodge"
    assert [command.move for command in commands[2:]] == [Move(item=0), Move(talent="Talent")]


def test_a_fallen_friend_comes_before_the_attack():
    table = Table(with_talent(KIRA, Effect("heal", 5)), BORIN, MOB)
    hurt(table, "Borin", 0)
    assert said(table) == "Kira runs to Borin, who is down"


def test_the_reason_for_a_private_power_is_secret():
    table = Table(with_talent(MOB, Effect("damage", 30), private=True), KIRA)
    assert choose(table.state).why.secret


def test_a_fight_in_which_nobody_can_be_hurt_stops_and_says_so():
    table = Table(KIRA, HARMLESS)
    assert not deadlocked(table.state)
    shield = Effect("shield", 50)
    timed = NEW_REALITY.apply(table.state, c.AddEffect(table["Mob"].id, shield))[0]
    assert not deadlocked(timed)
    table.do(c.AddEffect(table["Mob"].id, shield, endless=True))
    assert deadlocked(table.state)
    assert choose(table.state).command == EndFight("retreat")
    assert said(table) == "Nobody can hurt anybody, so this fight cannot end"
    table.do(c.AddHazard(HazardCard(name="Fire", effects=(Effect("damage", 2),))))
    assert not deadlocked(table.state)


@pytest.mark.parametrize("seed", range(3))
def test_from_any_state_of_play_the_rules_accept_every_choice(library, seed):
    cards, chance = library.cards("newreality"), random.Random(seed)
    state, finished = NEW_REALITY.new(seed, cards)[0], 0
    for command in NEW_REALITY.sample(cards):
        state = NEW_REALITY.apply(state, command)[0]
    for step in range(120):
        with contextlib.suppress(Refusal):
            state = NEW_REALITY.apply(state, next_command(chance, state, cards, set()), force=True)[0]
        ahead, frozen = state, msgspec.json.encode(state)
        hidden = {creature.id for creature in state.creatures if creature.hidden}
        for _step in range(3 if step % 15 else 2000):
            if (choice := choose(ahead)) is None:
                finished += ahead is not state
                break
            ahead = NEW_REALITY.apply(ahead, choice.command)[0]
            assert not any(creature.in_play for creature in ahead.creatures if creature.id in hidden)
        assert step % 15 or ahead.fight is None
        assert msgspec.json.encode(state) == frozen
    assert finished
