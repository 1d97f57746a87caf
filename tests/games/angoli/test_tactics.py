"""The automatic players of Angoli Oscuri, and flight."""

import contextlib

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.angoli import ADA, ANGOLI, BRUNO, CARLA, CULTIST, TAME_GHOUL, Table
from tests.support.random_play import RandomMaster
from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy
from vtt.features.solo.tactics import choice_line
from vtt.features.stage.commands import AddCreatures
from vtt.games.angoli.auto.tactics import aftercare, choose, deadlocked
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model import events as e
from vtt.games.angoli.model.cards import AllyCard, Effect, EventCard, ItemCard, SpellCard, Weapon
from vtt.games.angoli.model.state import Modifier
from vtt.packs.library import Library

COWARD = replace(CULTIST, tactic="flees", cost=2)
STATUE = replace(CULTIST, name="Statue", armour=20, athletics=8, attack_bonus=-20)


def said(table):
    return choice_line(choose(table.state).why).text


def play_out(table, events="never"):
    for _step in range(2000):
        if (choice := choose(table.state, events)) is None:
            return table
        table.do(choice.command)
    raise AssertionError("the fight never ends")


def test_a_foe_goes_for_the_weakest_and_says_so():
    table = Table(ADA, BRUNO).fight(TAME_GHOUL).set("h2", hit_points=4).pass_until("c1")
    assert choose(table.state).command == c.DealAt("h2")
    assert said(table) == "Ghoul goes for Bruno, who is the weakest"


def test_a_foe_turns_on_its_last_attacker_even_after_a_miss():
    table = Table(ADA, BRUNO).fight(replace(TAME_GHOUL, tactic="last_attacker")).set("h2", hit_points=1)
    table.pass_until("h1").play("2♥ 3♥ 4♥")
    assert choose(table.state).command == c.DealAt("h1")
    assert said(table) == "Ghoul turns on Ada, the last to attack"


def test_a_random_target_varies_with_the_seed_and_not_with_the_reserves():
    targets = set()
    for seed in range(12):
        wild = replace(TAME_GHOUL, tactic="random")
        plain = Table(ADA, BRUNO, seed=seed).fight(wild).pass_until("c1")
        reserves = Table(ADA, BRUNO, seed=seed).do(AddCreatures(CULTIST, 3)).fight(wild).pass_until("c4")
        assert choose(plain.state).command == choose(reserves.state).command
        targets.add(choose(plain.state).command.target)
    assert targets == {"h1", "h2"}


@pytest.mark.parametrize("picked", ["h1", "h3"])
def test_a_target_that_a_person_picked_is_kept(picked):
    table = Table(ADA, BRUNO, CARLA).fight(TAME_GHOUL).set("h2", hit_points=1).pass_until("c1")
    table.do(c.Aim(picked))
    table.do(choose(table.state).command)
    table.do(choose(table.state).command)
    assert table.last(e.Attacked).target.id == picked


def test_heroes_join_on_one_foe():
    table = Table(ADA, BRUNO).fight(CULTIST, TAME_GHOUL).play("2♥ 3♥ 4♥", c.DealAt("c2"))
    assert said(table) == "Ada joins the attack on Ghoul"


def test_a_hurt_coward_flees_and_leaves_its_cost_in_the_pot():
    table = Table(ADA).fight(COWARD, TAME_GHOUL).set("c1", hit_points=3).pass_until("c1")
    assert said(table) == "Cultist is badly hurt, and tries to get away"
    table.do(choose(table.state).command)
    assert (table.state.pot, table.state.find("c1")) == (COWARD.cost + TAME_GHOUL.cost, None)
    assert "Cultist flees" in table.public_log()
    assert not table.all(e.ConditionChanged)


def test_flight_takes_the_creatures_own_turn_and_leaves_what_an_ally_cost():
    table = Table(ADA).fight(CULTIST).set("h1", tokens=5).do(c.CallAlly("h1", AllyCard(name="Dog", cost=2)))
    assert table.refuses(c.Flee("c2"), CommonWhy.NOT_THEIR_TURN).waivable
    assert table.do(c.Flee("c2"), force=True).state.pot == 3


def test_a_dying_friend_is_rescued_in_the_fight_or_before_the_ally_leaves():
    table = Table(ADA, CARLA).fight(CULTIST).set("h1", hit_points=0).pass_until("h2")
    assert choose(table.state).command == c.Rescue("h2", "h1")
    table = Table(ADA).fight(CULTIST, AllyCard(name="Nurse", first_aid=True))
    play_out(table.set("h1", hit_points=0).set("c1", hit_points=0))
    assert (table["h1"].condition, table.state.result) == ("stable", "victory")


def test_the_death_draws_go_on_after_a_defeat():
    table = play_out(Table(ADA).fight(CULTIST).set("h1", hit_points=0))
    while choice := aftercare(table.state):
        table.do(choice.command)
    assert (table.state.result, table["h1"].condition) == ("defeat", "dead")


def test_free_gear_is_used_and_tokens_and_nerve_are_spared():
    heal, blast = (Effect("heal", 3),), (Effect("damage", 5),)
    items = (
        ItemCard(name="Leech", stake=1, single_use=True, target="hero", effects=heal),
        ItemCard(name="Dressing", single_use=True, target="hero", effects=heal),
    )
    spells = tuple(SpellCard(name=str(n), nerve_cost=n, target="foe", effects=blast) for n in (2, 1))
    table = Table(replace(ADA, items=items, spells=spells)).fight(CULTIST).set("h1", hit_points=2, tokens=9)
    assert choose(table.state).command == c.UseItem("h1", 1, "h1")
    assert choose(table.do(choose(table.state).command).pass_until("h1").state).command == c.CastSpell(
        "h1", 1, "c1"
    )


def test_the_event_policy_sets_how_often_the_foes_buy_one():
    bought = dict.fromkeys(("never", "sometimes", "often"), 0)
    for seed in range(90):
        state = Table(ADA, seed=seed).fight(CULTIST).state
        state.event_table = (EventCard(name="Fog", card="2H"),)
        for policy in bought:
            bought[policy] += choose(state, policy).command == c.BuyEvent()
    assert bought["never"] == 0
    assert 18 < bought["sometimes"] < 42 < 48 < bought["often"] < 72


def test_a_fight_in_which_nobody_can_be_hurt_stops_and_says_so():
    table = Table(ADA).fight(STATUE)
    assert deadlocked(table.state)
    assert said(table) == "Nobody can hurt anybody, so this fight cannot end"
    assert play_out(table).state.result == "retreat"


def test_a_house_rule_another_weapon_or_a_passing_effect_is_no_deadlock():
    assert not deadlocked(Table(ADA, minimum_damage=1).fight(STATUE).state)
    assert not deadlocked(Table(ADA, specials="card").fight(STATUE).state)
    gunner = Table(replace(ADA, weapons=(*ADA.weapons, Weapon("Cannon", "shooting", 22)))).fight(STATUE)
    assert not deadlocked(gunner.state)
    assert choose(gunner.state).command == c.ChooseWeapon("h1", 1)
    warded = Table(ADA).fight(replace(STATUE, armour=0))
    warded["c1"].modifiers = (Modifier("armour", 20, 2, "Ward"),)
    assert not deadlocked(warded.state)


@pytest.mark.parametrize("seed", range(4))
def test_from_any_state_of_play_the_rules_accept_every_choice(seed):
    cards = Library().cards("angoli")
    master, state, finished = RandomMaster(seed, cards), ANGOLI.new(seed, cards)[0], 0
    for command in master.opening():
        state = ANGOLI.apply(state, command, force=True)[0]
    for step in range(150):
        with contextlib.suppress(Refusal):
            state = ANGOLI.apply(state, master.command(state), force=True)[0]
        ahead, frozen = state, msgspec.json.encode(state)
        hidden = {creature.id for creature in state.creatures if creature.hidden}
        for _step in range(3 if step % 15 else 2000):
            if (choice := choose(ahead, "often")) is None:
                finished += ahead is not state
                break
            ahead = ANGOLI.apply(ahead, choice.command)[0]
            assert not any(creature.in_play for creature in ahead.creatures if creature.id in hidden)
        assert step % 15 or ahead.fight is None
        assert msgspec.json.encode(state) == frozen
    assert finished
