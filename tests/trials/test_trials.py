"""Trial fights: the real rules, the party as it stands, and the workers."""

import multiprocessing
from fractions import Fraction

import msgspec
import pytest
from msgspec.structs import replace

from tests.support.trials import card, foes, party, played
from vtt.engine.errors import UserError
from vtt.engine.randomness import Chance
from vtt.features.arena import Outcome
from vtt.features.stage.commands import AddCreatures, StartEncounter
from vtt.games import GAMES
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import CreatureCard, Encounter, Placement
from vtt.games.angoli.model.state import HouseRules
from vtt.games.newreality.model import commands as n
from vtt.trials import words, workers
from vtt.trials.tally import Tally, share
from vtt.trials.trial import MOST_ROUNDS, arena_of, fight, prepare

CASTS = [("angoli", {"ghoul": 3}), ("newreality", {"stone_golem": 4})]
STATUE = CreatureCard(name="Statue", armour=20, attack_bonus=-20)


def against(creature):
    return Encounter(name="Trial", foes=(Placement(creature),))


@pytest.mark.parametrize(("system", "cast"), CASTS)
def test_a_trial_fight_is_the_fight_that_a_campaign_would_play(system, cast):
    game, arena, trial = GAMES[system], arena_of(system), prepare(system, party(system), foes(system, **cast))
    start = StartEncounter(trial.encounter)
    for number in range(3):
        state, rounds = game.apply(replace(party(system), chance=Chance(number)), start)[0], 0
        while choice := arena.choose(state, "never"):
            rounds = state.fight.round if state.fight else rounds
            state = game.apply(state, choice.command)[0]
            assert game.faults(state) == []
        outcome = fight(trial, 0, number)
        assert outcome.rounds == rounds
        assert outcome.dead == {hero.id for hero in state.heroes if hero.condition == "dead"}
        assert outcome.fallen >= {hero.id for hero in state.heroes if not hero.standing}


@pytest.mark.parametrize(("system", "cast"), CASTS)
def test_a_fight_under_way_is_neither_touched_nor_counted(system, cast):
    game, encounter = GAMES[system], foes(system, **cast)
    busy = game.apply(party(system), StartEncounter(encounter))[0]
    frozen = msgspec.json.encode(busy)
    trial = prepare(system, busy, encounter)
    assert played(trial, 5).fights == 5
    assert msgspec.json.encode(busy) == frozen
    assert (trial.party.fight, list(trial.party.creatures), game.faults(busy)) == (None, [], [])


def test_wounds_allies_events_and_reserves_all_count():
    encounter = foes("angoli", ghoul=2)

    def toll(*setup, encounter=encounter, **options):
        return played(prepare("angoli", party("angoli", 2, *setup), encounter, **options), 40).toll.value

    usual = toll()
    assert toll(c.SetNumber("h2", "hit_points", 2)) > usual
    assert toll(AddCreatures(card("angoli", "constable"), 2, reveal=True)) < usual
    assert toll(events="often") != usual
    ambush = replace(encounter, foes=(*encounter.foes, Placement(card("angoli", "ghoul"), hidden=True)))
    assert toll(encounter=ambush) > usual == toll(encounter=ambush, reserves=False)


def test_reserves_come_in_even_if_the_others_fall_at_once():
    doom = Placement(replace(card("angoli", "sleeper-below"), hit_points=999), hidden=True)
    encounter = Encounter(name="Trap", foes=(Placement(CreatureCard(name="Bait", hit_points=1)), doom))
    assert played(prepare("angoli", party("angoli"), encounter), 3).wins.value == 0


def test_a_fight_that_cannot_end_says_so_unless_a_house_rule_ends_it():
    tally = played(prepare("angoli", party("angoli"), against(STATUE)), 3)
    assert (words.verdict(tally)[0], tally.rounds) == ("This fight cannot end", {1: 3})
    gritty = party("angoli", 4, c.SetHouseRules(HouseRules(minimum_damage=1)))
    assert played(prepare("angoli", gritty, against(STATUE)), 3).wins.value == 1
    endless = fight(prepare("angoli", gritty, against(replace(STATUE, hit_points=999))), 1, 0)
    assert (endless.result, endless.rounds) == ("stalemate", MOST_ROUNDS)


def test_heroes_who_duel_each_other_face_an_encounter_together():
    state = party("newreality", 4, n.SetMode("unrefereed_pvp"), n.SetChat(True))
    tally = played(prepare("newreality", state, foes("newreality", slime=1)), 3)
    assert (tally.wins.value, tally.falls.value) == (1, 0)


@pytest.mark.parametrize(
    ("size", "encounter", "cause"),
    [
        (0, against(STATUE), "needs a hero"),
        (1, Encounter(name="Empty"), "no creatures"),
        (1, Encounter(name="Unseen", foes=(Placement(STATUE, hidden=True),)), "hidden reserve"),
        (1, Encounter(name="Horde", foes=(Placement(STATUE, 30),) * 3), "at most 60"),
    ],
)
def test_a_fight_that_cannot_begin_names_the_cause(size, encounter, cause):
    with pytest.raises(UserError, match=cause):
        prepare("angoli", party("angoli", size), encounter)


def test_a_seed_gives_one_result_however_many_workers_there_are():
    trial = prepare("angoli", party("angoli"), foes("angoli", ghoul=3))
    *earlier, last = workers.run(trial, 45, seed=7, workers=2)
    assert 0 < earlier[0].fights < last.fights == 45
    assert last.outcomes == played(trial, 45, seed=7).outcomes != played(trial, 45, seed=8).outcomes


def test_cancelling_ends_the_workers_and_a_lost_worker_is_reported():
    trial = prepare("angoli", party("angoli"), foes("angoli", ghoul=3))
    tallies = workers.run(trial, 10**6, seed=1, workers=1)
    next(tallies)
    (worker,) = multiprocessing.active_children()
    tallies.close()
    assert not worker.is_alive()

    tallies = workers.run(trial, 10**6, seed=1, workers=1)
    next(tallies)
    multiprocessing.active_children()[0].kill()
    with pytest.raises(UserError, match="stopped"):
        list(tallies)


def test_the_figures_of_a_tally():
    nobody, ada = frozenset(), frozenset({"h1"})
    won, lost = Outcome("victory", 3, 20, nobody, nobody, ada), Outcome("defeat", 6, 100, ada, ada, nobody)
    tally = Tally([won] * 30).plus([lost] * 10)
    assert (tally.wins.value, tally.deaths.value, tally.toll.value) == (0.75, 0.25, Fraction(2, 5))
    assert (tally.rounds_within(0.5), tally.rounds_within(0.95), tally.difficulty) == (3, 6, "deadly")
    assert (tally.toll.low, tally.toll.high) == pytest.approx((0.2926, 0.5074), abs=1e-4)
    assert (share(5, 10).low, share(5, 10).high) == pytest.approx((0.2366, 0.7634), abs=1e-4)
    assert (share(0, 20).low, share(0, 20).high) == pytest.approx((0, 0.1611), abs=1e-4)
