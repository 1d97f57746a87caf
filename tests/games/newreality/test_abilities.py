"""The worked examples of abilities, and what the pack's texts promise."""

import msgspec
import pytest
from msgspec.structs import replace

from tests.games.newreality.table import (
    BORIN,
    KIRA,
    MOB,
    NEW_REALITY,
    SWORD,
    TALENT,
    Table,
    status,
    with_talent,
)
from tests.games.newreality.test_odds import thrown_out, told
from tests.support.chat import outcome_text
from vtt.features.abilities.commands import AbilityWhy, PutCondition, SkipAbilities
from vtt.features.abilities.events import LoopStopped
from vtt.features.stage.commands import ActAgain, EndFight
from vtt.games.newreality.auto import tactics
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import Ability, AbilityEffect, Effect, HeroCard, Weapon
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import FOES, State
from vtt.games.newreality.model.values import Move
from vtt.games.newreality.rules import flow, turns
from vtt.games.newreality.rules.abilities import ABILITIES
from vtt.games.newreality.views import abilities as view

ADA = HeroCard(
    name="Ada",
    strength=0,
    dexterity=1,
    will=0,
    weapons=(Weapon("Revolver", "ranged", 3, tags=("bullet",)), Weapon("Torch", "melee", 2, tags=("fuoco",))),
)
REVOLVER, TORCH = Move("ranged", weapon=0), Move("melee", weapon=1)


def ability(kind, amount=1, made_of="", card="", **fields):
    return Ability(effects=(AbilityEffect(kind, amount, tag=made_of, card=card),), **fields)


def beast(*abilities):
    return replace(MOB, hit_points=10, defence_cd=10, damage=2, abilities=(ability("armour"), *abilities))


def shipped(library, key):
    return next(card for card in library.cards("newreality") if card.id.endswith(f"/{key}"))


def test_a_bullet_does_nothing_the_odds_say_so_and_automatic_ada_takes_the_torch():
    table = Table(ADA, beast(ability("immune", made_of="bullet")))
    assert tactics.choose(table.state).command.move == TORCH
    table.do(c.ChooseAttack(REVOLVER))
    assert told(table.state)[1] == 0
    table.do(c.Advance(19))
    assert table["Mob"].hit_points == 10
    assert "Mob is immune to bullets" in table.log(public=True)


def test_fire_is_doubled_before_armour_and_the_odds_equal_every_throw():
    table = Table(ADA, beast(ability("vulnerable", made_of="fire")))
    table.do(c.ChooseAttack(TORCH))
    assert told(table.state) == thrown_out(table.state, 1)
    table.do(c.Advance(19))
    assert table["Mob"].hit_points == 10 - 5


def test_it_regenerates_unless_burnt_and_stays_down():
    table = Table(
        ADA, beast(ability("heal", 2, when="round_start", unless="fire")), replace(MOB, name="Other")
    )
    table.do(c.SetNumber("c1", "hit_points", 4))
    table.next_round()
    assert table["Mob"].hit_points == 6
    table.attack("Ada", "Mob", TORCH, 19)
    table.next_round()
    assert table["Mob"].hit_points == 4
    table.do(c.SetNumber("c1", "hit_points", 0))
    table.next_round()
    assert table["Mob"].condition == "defeated"


def test_two_attacks_have_a_target_each_and_none_follows_the_last_hero():
    table = Table(beast(ability("attacks")), KIRA, BORIN)
    table.do(c.Aim("h1"), c.Advance(), c.Aim("h2"), c.Advance())
    assert ([len(hero.incoming) for hero in table.state.heroes], table.acting) == ([1, 1], "Kira")
    table = Table(beast(ability("attacks")), replace(ADA, hit_points=1), resolve_at_once=True)
    table.do(c.Advance(), c.Advance(1))
    assert flow.next_command(table.state) == EndFight("defeat")


@pytest.mark.parametrize(
    ("command", "held"), [(c.Advance(1), True), (c.Advance(20), False), (SkipAbilities(c.Advance(1)), False)]
)
def test_a_grab_is_previewed_and_costs_a_turn_unless_it_misses_or_is_skipped(command, held):
    table = Table(beast(ability("lose_turn", name="Grab", when="hits", target="victim")), KIRA)
    table.do(c.Advance())
    assert view.preview(table.state, flow.next_command(table.state)) == "On a hit, Mob: Grab → Kira"
    events = table.do(command)
    assert isinstance(flow.next_command(table.state), c.EndTurn) == held
    assert ("Mob: Grab → Kira (on a hit)" in outcome_text(table.state, events, "en")) == held


def test_two_rats_are_summoned_once():
    table = Table(ADA, beast(ability("summon", 2, card=replace(MOB, name="Rat"), when="half", once="fight")))
    table.do(*(c.SetNumber("c1", "hit_points", value) for value in (5, 10, 5)))
    assert [str(table.state.who(one)) for one in turns.turn_order(table.state)] == [
        "Ada",
        "Mob",
        "Rat 1",
        "Rat 2",
    ]


def test_two_that_strike_back_come_to_a_stop():
    thorns = ability("damage", 2, when="struck", target="attacker")
    table = Table(replace(ADA, abilities=(thorns,)), beast(thorns))
    table.attack("Ada", "Mob", TORCH, 19)
    assert {str(who) for who in table.last(LoopStopped).cards} == {"Ada", "Mob"}


def test_a_sword_is_refused_the_net_grounds_the_harpy_and_the_sword_hits(library):
    table = Table(KIRA, shipped(library, "harpy"))
    assert table.why(c.Attack(("c1",), SWORD, 19)) == AbilityWhy.OUT_OF_REACH
    (net,) = ABILITIES.choices(table.state)
    table.do(c.TryWeakness(net.command, 9))
    assert (table["Harpy"].bears("Grounded"), table.acting) == (False, "Harpy")
    table.next_round()
    table.do(c.TryWeakness(net.command, 10))
    table.attack("Kira", "Harpy", SWORD, 19)
    assert table["Harpy"].hit_points == table["Harpy"].card.hit_points - 20


def test_a_pasted_roll_throws_the_net(library):
    table = Table(KIRA, shipped(library, "harpy"))
    table.do(c.Paste("21:03 Kira lancia la rete sull'arpia\n21:04 Kira tira D20: 15"))
    assert table["Harpy"].bears("Grounded")


def test_a_guard_takes_a_waiting_blow_and_steps_in_before_one_on_a_mob():
    guards = (ability("take_blow", when="friend_struck", once="round"),)
    table = Table(MOB, KIRA, replace(BORIN, abilities=guards), replace(MOB, name="Guard", abilities=guards))
    table.do(c.Attack(("h1",), end_turn=True))
    table.do(ABILITIES.choices(table.state)[0].command)
    assert [len(hero.incoming) for hero in table.state.heroes] == [0, 1]
    table.do(ABILITIES.choices(table.state)[0].command)
    assert table.why(c.Attack(("c1",), SWORD, 19)) == Why.DIVERTED
    table.do(c.Advance(19))
    assert [one.hit_points for one in table.state.creatures] == [40, 20]


def test_taunt_control_and_cage_do_what_they_say():
    table = Table(with_talent(BORIN, status("TAUNT"), attack="magic"), MOB, KIRA, replace(MOB, name="Other"))
    table.attack("Borin", "Mob", TALENT, 20, end_turn=True)
    assert table.why(c.Attack(("h2",))) == Why.COMPELLED
    table.do(c.Advance())
    assert len(table["Borin"].incoming) == 1
    table.give("Mob", status("CAGE"))
    assert table.why(c.Attack(("c1",), SWORD, 19)) == AbilityWhy.OUT_OF_REACH
    table.give("Kira", status("CONTROL"))
    assert table.why(c.Attack(("c2",), SWORD, 19)) == Why.COMPELLED
    table.do(c.Advance(19))
    assert len(table["Borin"].incoming) == 2


@pytest.mark.parametrize("warned", [False, True])
def test_a_mimic_surprises_whoever_is_not_warned(library, warned):
    table = Table(replace(KIRA, abilities=(ability("warn"),) * warned), shipped(library, "mimic"))
    table.do(*[c.Advance(12)] * (not warned))
    assert isinstance(flow.next_command(table.state), c.Attack) == warned


def test_a_night_long_rite_is_refused_in_a_fight(library):
    table = Table(replace(KIRA, talents=(shipped(library, "phoenix-rite"),)), BORIN, MOB)
    table.do(c.SetNumber("h2", "hit_points", 0), c.FinishingBlow("h2"))
    table.next_round()
    rite = c.Attack(("h2",), TALENT, actor="h1")
    assert table.why(rite) == Why.TAKES_HOURS
    table.do(EndFight("retreat"))
    before = table.state.now
    table.do(rite)
    assert (table["Borin"].standing, (table.state.now - before).seconds) == (True, 8 * 3600)


def test_every_creature_has_an_ability_and_each_boss_a_phase_and_a_weakness(library):
    assert all(card.abilities for card in library.cards("newreality") if card.kind in ("creature", "npc"))
    for key in ("ember-drake", "glitch-wraith", "red-duelist"):
        assert {"half", "weakness"} <= {one.when for one in shipped(library, key).abilities}


def test_a_cooldown_follows_its_talent_also_from_a_campaign_that_stored_its_place():
    card = with_talent(with_talent(KIRA, Effect("damage", 1), name="A"), Effect("damage", 1), name="B")
    table = Table(card, MOB)
    stored = msgspec.to_builtins(table.state)
    stored["actors"][0].update({"cooldowns": [[1, 3]], "move": {"talent": 1}})
    table.state = msgspec.convert(stored, State)
    table.do(c.EditCard("h1", replace(card, talents=card.talents[::-1])))
    assert table["Kira"].move == Move(talent="B")
    assert table.why(c.Attack(move=Move(talent="B"), die=9)) == Why.COOLING_DOWN


@pytest.mark.parametrize("order", [(KIRA, MOB), (MOB, KIRA)])
def test_a_named_condition_lasts_one_turn_whoever_acts_first(order):
    table = Table(*order)
    table.turn_of("Kira")
    table.do(PutCondition("c1", "Soaked", 1, "modifier", -3, "defences"))
    table.turn_of("Mob")
    assert [str(badge) for badge in NEW_REALITY.public_view(table.state).figures[0].badges] == ["Soaked (1)"]
    table.next_round()
    assert not table["Mob"].bears("Soaked")


def test_acting_again_comes_before_the_others():
    table = Table(KIRA, BORIN, MOB)
    table.do(c.EndTurn(), c.EndTurn(), ActAgain("h2"))
    assert [actor.id for actor in turns.still_to_act(table.state)] == ["h2", "c1"]


def test_a_hero_who_changes_side_makes_no_ally_of_a_foe():
    table = Table(KIRA, BORIN, MOB)
    table.do(c.SetParty("h2", FOES), c.SetNumber("h1", "hit_points", 0))
    assert (table.state.side_of(table["Mob"]), turns.decided(table.state)) == ("foe", "defeat")


def test_a_weakness_opens_the_fight_as_an_attack_does(library):
    table = Table(KIRA, shipped(library, "harpy"), fight=False)
    table.do(c.Paste("21:03 Kira lancia la rete sull'arpia\n21:04 Kira tira D20: 15"))
    assert table.state.fight
    assert table["Harpy"].bears("Grounded")
