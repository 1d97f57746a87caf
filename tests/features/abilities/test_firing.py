import random

import msgspec
import pytest

from tests.features.abilities import toy
from tests.features.abilities.toy import Attack, EndFight, Fight, NewRound, NewTurn, SetHitPoints, creature
from tests.support.abilities import random_abilities, random_tags
from vtt.engine.errors import Refusal
from vtt.features.abilities import passives, words
from vtt.features.abilities.commands import EndCondition, PutCondition, SkipAbilities
from vtt.features.abilities.events import (
    AbilityEvent,
    AbilityFired,
    LoopStopped,
    ability_line,
    foreseen,
    public_ability_line,
)
from vtt.features.abilities.firing import MOST_FIRINGS
from vtt.features.abilities.summons import with_summons


def ability(when, *effects, **fields):
    return {"when": when, "effects": effects, **fields}


def effect(kind, amount=1, **fields):
    return {"kind": kind, "amount": amount, **fields}


GRAB = ability("hits", effect("lose_turn"), name="Grab", hits=3, target="victim")
THORNS = ability("struck", effect("damage"), target="attacker")


def told(events):
    return [str(line) for event in events if (line := public_ability_line(event))]


@pytest.mark.parametrize(
    ("guards", "tags", "left"),
    [
        ([("immune", "bullet")], ["Proiettili"], 10),
        ([("immune", "bullet")], ["fire"], 8),
        ([("vulnerable", "fuoco")], ["fire"], 5),
        ([("ignore_armour", "Ectoplàsma")], ["ectoplasma"], 7),
        ([("immune", "bullet"), ("vulnerable", "silver")], ["bullet", "silver"], 5),
        ([("immune", "melee"), ("vulnerable", "fire")], ["melee", "fire"], 10),
    ],
)
def test_a_tag_decides_what_a_blow_does(guards, tags, left):
    fight = Fight(creature("Foe", ability("always", *(effect(kind, tag=tag) for kind, tag in guards))))
    fight.do(Attack("Ada", "Foe", 2, tuple(tags), hits=2))
    assert fight["Foe"].hit_points == left


def test_an_ability_is_secret_until_it_shows_and_its_numbers_stay_so():
    fight = Fight(creature("Foe", ability("always", effect("immune", tag="bullet")), GRAB, THORNS))
    assert passives.shown_abilities(fight["Foe"]) == ()
    assert told(fight.do(Attack("Ada", "Foe", tags=("bullet",)))) == ["Foe is immune to bullets"]
    (grab,) = fight.do(Attack("Foe", "Ada", hits=3))
    assert str(ability_line(grab)) == "Foe: Grab → Ada (on a hit with at least 3 cards)"
    assert told([grab]) == ["Foe: Grab → Ada"]
    assert passives.shown_abilities(fight["Foe"]) == fight["Foe"].card.abilities[:2]


@pytest.mark.parametrize(("when", "moment"), [("round_start", NewRound()), ("turn_start", NewTurn("Foe"))])
def test_fire_stops_one_regeneration_and_the_fallen_stay_down(when, moment):
    fight = Fight(creature("Foe", ability(when, effect("heal", 2), unless="fire")))
    assert fight.do(moment) == []
    seen = []
    burn, fell = Attack("Ada", "Foe", tags=("fuoco",)), SetHitPoints("Foe", 0)
    for command in (SetHitPoints("Foe", 4), moment, burn, moment, moment, fell, moment):
        fight.do(command)
        seen.append(fight["Foe"].hit_points)
    assert seen == [4, 6, 5, 5, 7, 0, 0]


def test_a_secret_card_guards_without_telling():
    fight = Fight(creature("Foe", ability("always", effect("immune", tag="fire")), THORNS, private=True))
    assert told(fight.do(Attack("Ada", "Foe", tags=("fire",)))) == told(fight.do(Attack("Ada", "Foe"))) == []
    assert (fight["Foe"].hit_points, fight["Ada"].hit_points, fight["Foe"].memory.shown) == (9, 9, ())


def test_a_second_phase_attacks_twice():
    fight = Fight(creature("Foe", ability("always", effect("attacks"), half=True)))
    turns = []
    for command in (SetHitPoints("Foe", 6), SetHitPoints("Foe", 5)):
        fight.do(command)
        fight.do(NewTurn("Foe"))
        turns.append(0)
        while fight.state.turn:
            fight.do(Attack("Foe", "Ada"))
            turns[-1] += 1
    assert turns == [1, 2]


def test_a_grab_needs_its_hits_and_can_be_previewed_and_skipped():
    fight = Fight(creature("Foe", GRAB))
    assert fight.do(Attack("Foe", "Ada", hits=2)) == []
    blow = Attack("Foe", "Ada", hits=3)
    assert foreseen(toy.RULES.apply(fight.state, blow)[1]) == ["Foe: Grab → Ada"]
    assert told(fight.do(SkipAbilities(blow))) == []
    assert (fight["Ada"].hit_points, fight["Ada"].lost_turns) == (5, 0)
    fight.do(blow)
    assert fight["Ada"].lost_turns == 1


def test_rats_come_once_a_fight():
    king = creature("King", ability("half", effect("summon", 2, card="rat"), once="fight"))
    fight = Fight(with_summons(king, {"rat": creature("Rat")}.get))
    for value in (5, 10, 5):
        fight.do(SetHitPoints("King", value))
    assert [actor.side for actor in fight.state.actors[2:]] == ["foe", "foe"]


def test_once_a_round_comes_back_with_the_round():
    fight = Fight(creature("Foe", THORNS | {"once": "round"}))
    for command in (Attack("Ada", "Foe"), Attack("Ada", "Foe"), NewRound(), Attack("Ada", "Foe")):
        fight.do(command)
    assert fight["Ada"].hit_points == 8


def test_a_loop_stops_and_names_its_cards():
    fight = Fight(creature("Foe", THORNS), heroes=[creature("Ada", THORNS)])
    events = fight.do(Attack("Ada", "Foe"))
    assert (fight["Ada"].hit_points, fight["Foe"].hit_points) == (9, 8)
    assert "Foe and Ada keep setting each other off" in str(ability_line(events[-1]))


def test_a_crowd_that_all_answer_each_other_is_cut_short():
    blast = THORNS | {"target": "everyone"}
    events = Fight(*(creature(f"F{n}", blast, hit_points=9999) for n in range(12))).do(Attack("Ada", "F0"))
    assert sum(isinstance(event, AbilityFired) for event in events) == MOST_FIRINGS
    assert isinstance(events[-1], LoopStopped)


def test_abilities_fire_in_the_order_of_play():
    fight = Fight(creature("Foe", THORNS), heroes=[creature("Ada", GRAB)])
    assert [event.who.id for event in fight.do(Attack("Ada", "Foe", hits=3))] == ["Ada", "Foe"]


def test_falling_sets_off_an_explosion_and_leaves_a_coward_alone():
    bomb = creature("Bomb", ability("falls", effect("damage", 3), target="enemies"), THORNS)
    coward = creature("Coward", ability("alone", effect("flee")))
    assert Fight(coward)["Coward"].in_play
    fight = Fight(bomb, coward)
    fight.do(Attack("Ada", "Bomb", 20))
    assert (fight["Ada"].hit_points, fight["Coward"].in_play) == (7, False)


def test_it_gets_back_up_once():
    fight = Fight(creature("Foe", ability("falls", effect("heal", 4), once="fight")))
    fight.do(Attack("Ada", "Foe", 20))
    assert fight["Foe"].hit_points == 4
    fight.do(Attack("Ada", "Foe", 20))
    assert fight["Foe"].hit_points == 0


def test_a_net_grounds_a_harpy_for_a_while():
    flies = ability("always", effect("immune", tag="melee"), unless_condition="grounded")
    net = ability("weakness", effect("condition", name="Grounded", rounds=1), name="Net", check=20)
    fight, reach = Fight(creature("Harpy", flies, net)), []
    for lucky in (False, True):
        fight.state.lucky = lucky
        fight.do(NewTurn("Ada"))
        (choice,) = fight.choices()
        fight.do(choice.command)
        reach.append(not passives.guard(fight["Harpy"], ["melee"]).out_of_reach)
        assert fight.state.turn == ""
    assert reach == [False, True]
    assert told(fight.do(NewRound())) == ["Harpy: Grounded ends"]
    assert passives.guard(fight["Harpy"], ["melee"]).out_of_reach


def test_taking_a_blow_is_offered_while_it_is_open():
    guard = creature("Guard", ability("friend_struck", effect("take_blow"), once="round"))
    fight = Fight(creature("Foe"), heroes=[creature("Ada"), guard])
    assert fight.choices() == []
    fight.state.aimed = ("Foe", "Ada")
    (choice,) = fight.choices()
    fight.do(choice.command)
    assert (fight.state.aimed, fight.state.turn) == (("Foe", "Guard"), "Ada")
    fight.state.aimed = ("Foe", "Ada")
    with pytest.raises(Refusal):
        fight.do(choice.command)


@pytest.mark.parametrize(("turns", "offered"), [(1, 1), (2, 0)])
def test_an_optional_reaction_waits_for_one_turn(turns, offered):
    fight = Fight(creature("Foe", THORNS | {"optional": True}))
    assert told(fight.do(Attack("Ada", "Foe"))) == []
    for _ in range(turns):
        fight.do(NewTurn("Ada"))
    for choice in fight.choices():
        fight.do(choice.command)
    assert (fight["Ada"].hit_points, fight.choices()) == (10 - offered, [])


def test_an_action_is_offered_for_each_enemy_and_takes_the_turn():
    spit = ability("action", effect("damage", 3), target="victim")
    fight = Fight(creature("A"), creature("B"), heroes=[creature("Ada", spit)])
    assert [choice.command.target for choice in fight.choices()] == ["A", "B"]
    fight.do(fight.choices()[1].command)
    assert (fight["B"].hit_points, fight.choices()) == (7, [])


def test_the_masters_conditions_count_and_end():
    fight = Fight(creature("Foe"))
    fight.do(PutCondition("Foe", "Cracked", 2, "armour", -1))
    assert told(fight.do(PutCondition("Foe", "Cursed", secret=True))) == []
    badges = [words.condition_words(one, toy.VOCABULARY) for one in fight["Foe"].memory.conditions]
    assert badges == ["Cracked: −1 Armour (2)", "Cursed"]
    fight.do(Attack("Ada", "Foe", 3))
    fight.do(EndFight())
    assert (fight["Foe"].hit_points, fight["Foe"].bears("cracked"), fight["Foe"].bears("cursed")) == (
        7,
        False,
        True,
    )
    fight.do(EndCondition("Foe", "cursed"))
    assert fight["Foe"].memory.conditions == ()
    with pytest.raises(Refusal):
        fight.do(PutCondition("Foe", " "))


@pytest.mark.parametrize("seed", range(20))
def test_random_abilities_end_are_stored_whole_and_leave_the_old_state_alone(seed):
    rng = random.Random(seed)
    rat = toy.Creature(name="Rat", abilities=random_abilities(rng, toy.VOCABULARY))
    cards = [
        toy.Creature(name=name, abilities=random_abilities(rng, toy.VOCABULARY, [rat], 5))
        for name in ("Ada", *"BCD")
    ]
    fight = Fight(*cards[2:], heroes=cards[:2])
    for _ in range(40):
        one, other = (rng.choice(fight.state.actors).id for _ in range(2))
        blow = Attack(one, other, 1, random_tags(rng), rng.randint(1, 3))
        before, stored = fight.state, msgspec.json.encode(fight.state)
        events = fight.do(rng.choice([blow, NewRound(), NewTurn(one), *(c.command for c in fight.choices())]))
        assert msgspec.json.decode(stored, type=toy.State) == before
        assert msgspec.json.decode(msgspec.json.encode(events), type=list[AbilityEvent]) == events
        assert all(ability_line(event).text for event in events)
        assert all(0 <= actor.hit_points <= actor.card.hit_points for actor in fight.state.actors)
