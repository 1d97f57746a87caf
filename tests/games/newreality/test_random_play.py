"""Random play through a real campaign file, with undo and reopening."""

import datetime
import random
from typing import get_args

import msgspec
from msgspec.structs import replace

from tests.games.newreality.table import NEW_REALITY, malus, status
from tests.support.chat import outcome_text, preview
from tests.support.maps import HALL, HOUSE, KEY, map_commands, map_steps
from tests.support.offers import offers_in
from tests.support.offers.newreality import candidates
from tests.support.random_play import (
    commands_of,
    evening_command,
    fleeting_command,
    reward_commands,
    reward_steps,
    scene_fight_steps,
    staging_command,
    story_commands,
    untried_command,
    with_places,
)
from vtt.campaign.campaign import Campaign
from vtt.campaign.files.catalogue import create_sample
from vtt.engine.commands import Intent
from vtt.engine.errors import Refusal
from vtt.engine.play import explain
from vtt.engine.prepared import Preparation, Retrace
from vtt.features.abilities.commands import PutCondition, SkipAbilities
from vtt.features.adventure.progress import Choose, LeaveAdventure, Visit
from vtt.features.adventure.running import SaveScenario, StartSceneFight
from vtt.features.adventure.storyteller import ChooseAfresh, GoOn
from vtt.features.checks.model import Task
from vtt.features.maps.commands import OpenMap, PlaceParty, SaveMap
from vtt.features.maps.footprint import Form
from vtt.features.oracle.model import AskOracle, DrawPrompt
from vtt.features.solo.options import PlayOn, SetSolo, SoloOptions
from vtt.features.stage.arrivals import public_key
from vtt.features.stage.commands import (
    AddCreatures,
    AddHero,
    DeleteEncounter,
    EndFight,
    MoveInOrder,
    Remove,
    SaveEncounter,
    StartEncounter,
)
from vtt.features.table.viewpoint import Seating
from vtt.games.newreality.auto.adventure import BeginAdventure
from vtt.games.newreality.dispatch import RULES
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import growth
from vtt.games.newreality.model.cards import Effect, EffectKind, HazardCard
from vtt.games.newreality.model.values import Adjustment, Grade, HouseRules, Mode, Move, Wound
from vtt.games.newreality.rules import contests, turns
from vtt.games.newreality.rules.checks import CallCheck
from vtt.games.newreality.views import master, solo_view
from vtt.games.newreality.views.panel import turn_panel
from vtt.platform.i18n import LANGUAGES

FEWEST_GAMES, MOST_GAMES, STEPS = 3, 12, 200
MARKER = "XYZZY"
REQUESTS_TO_ROLL = PlayOn | AskOracle | DrawPrompt | Choose | ChooseAfresh


def typed_commands(chance, state, cards):
    """What `offers` leaves to the editors, filled in at random."""
    pick, flip = chance.choice, lambda: chance.random() < 0.5

    def card(*kinds):
        return pick([card for card in cards if card.kind in kinds])

    def someone():
        return pick(state.actors).id if state.actors else "nobody"

    actor, die = state.find(someone()), chance.randint(1, 20)
    adjustment = Adjustment(
        chance.randint(-8, 8), chance.randint(-3, 3), pick(["", "", "hit", "miss"]), flip()
    )
    effect = Effect(
        pick(get_args(EffectKind)), chance.randint(-4, 9), chance.randint(0, 3), status=card("status").name
    )
    rules = HouseRules(
        pick(["totals", "ladder"]), flip(), pick([0, -5]), pick(["round", "turn"]), flip(), flip(), flip()
    )
    yield from (
        c.Advance(die),
        c.AdjustRoll(adjustment),
        c.Paste(str(die)),
        c.Walk(die),
        c.TakeAction("extra"),
    )
    yield from (
        AddHero(card("hero")),
        c.AddMob("Lupo 21 20 8 36", flip()),
        c.SetChat(chance.random() < 0.2),
    )
    anyone = pick([one.id for one in state.actors] or ["nobody"])
    yield PutCondition(anyone, "Grounded", chance.randint(0, 2))
    yield CallCheck((c.Check(anyone, "will", 12, 10),), Task(attempt="Hold on", skill="will", difficulty=12))
    yield from story_commands(chance, "newreality", cards)
    yield from reward_commands(chance, state, cards)
    raises, name = pick([("skill", "Juggling"), ("statistic", "will"), ("hit_points", ""), ("skill", "will")])
    yield from (
        growth.Award(pick(("", anyone)), die, die),
        growth.LevelUp(anyone, growth.Advancement(id="", level=2, experience=1, points=2, hit_points=die)),
        growth.Train(anyone, growth.Training(id="", raises=raises, up_to=die * 3, price=die % 2), name),
        growth.LearnTalent(anyone, card("talent"), die % 2, chance.randint(1, 4)),
    )
    yield from (evening_command(chance, state, cards) for _each in range(4))
    yield from chance.sample(on_map := map_commands(chance, state, cards), min(6, len(on_map)))
    yield staging_command(chance, chance.choice([one.id for one in state.creatures] or ["nobody"]))
    yield AddCreatures(replace(card("creature", "npc"), description=MARKER, special_rules=MARKER), 1, flip())
    yield from (
        c.SetMode(pick(get_args(Mode))),
        c.SetHouseRules(rules),
        c.SetWorseningPeriod(chance.randint(1, 3)),
    )
    yield from (
        SaveEncounter(card("encounter")),
        DeleteEncounter(card("encounter").id),
        c.AddHazard(card("hazard")),
    )
    yield c.EditStatus(replace(card("status"), rounds=chance.randint(1, 5)))
    yield c.SetClock(state.now + datetime.timedelta(days=chance.randint(-9, 9)))
    yield from (c.EditArea(area.id, (someone(), someone()), chance.randint(1, 3)) for area in state.areas)
    yield from area_commands(chance, state, card("hazard"))
    for _defender, strike in turns.waiting_attacks(state):
        yield c.AmendAttack(strike.id, chance.randint(-8, 8), damage=die)
    if actor:
        yield from (
            c.Check(actor.id, "stealth", die),
            c.Check(actor.id, "tenacity", die=10, opponent=someone()),
        )
        yield from (
            MoveInOrder(actor.id, chance.randint(0, 3)),
            c.SetParty(actor.id, pick(["", "heroes", "red"])),
        )
        yield from (c.AddEffect(actor.id, effect), c.AddEffect(actor.id, malus(-1, private=True), MARKER))
        yield from (c.EditEffect(actor.id, 0, rounds=die), c.Give(actor.id, card("talent", "item")))
        yield c.SetNumber(actor.id, pick(["hit_points", "initiative"]), chance.randint(-40, 9), relative=True)
        yield from (
            c.SetWound(actor.id, Wound(pick(get_args(Grade)))),
            c.Treat(actor.id, die, healer=someone()),
        )
        yield c.EditCard(actor.id, replace(actor.card, hit_points=die * 3, talents=actor.card.talents[1:]))
        yield c.Attack((someone(), someone()), actor.move, die, actor=actor.id, refused_by=(someone(),))
        yield c.Paste(f"21:{die:02} {state.who(actor)} tira D20: {die}")
        yield c.AddEffect(actor.id, status("knockdown"))
    yield from (c.StandUp(one.id) for one in state.standing() if one.effects)


def area_commands(chance, state, hazard):
    at, heading = (chance.uniform(0, 20), chance.uniform(0, 10)), chance.uniform(-180, 180)
    shaped = replace(
        hazard, shape=chance.choice(get_args(Form)), effects=(*hazard.effects, Effect("pull", 3))
    )
    yield c.AddHazard(shaped, at=chance.choice((at, None)))
    yield from (c.MoveArea(area.id, at, heading) for area in state.areas)
    for actor in state.standing() if state.atlas.open else ():
        shaped = [key for key, talent in actor.card.talents_by_id.items() if talent.shape]
        yield from (c.AimArea(at, heading, Move(talent=key), actor.id) for key in shaped)


def tying_defence(state):
    """Dice alone would almost never reach the top of the tie ladder."""
    due = turns.due_attack(state)
    if due and not due[1].tied_with and not due[1].roll.fixed:
        defender, strike = due
        bonus = contests.defence_bonus(state, defender, strike, strike.defences[0])
        if bonus.rank == strike.roll.rank:
            return c.Defend(strike.defences[0], 10, Adjustment(modifier=strike.roll.total - bonus.total - 10))
    return None


def towards_the_untried(chance, state, cards, succeeded):
    """These take several steps in a row to set up, which blind play may never make."""
    due, heroes = turns.due_attack(state), [actor.id for actor in state.standing() if actor.is_hero]
    if c.RollOff not in succeeded and due and due[1].tied_with:
        return c.RollOff(c.ROLL, c.ROLL)
    if c.RollOff not in succeeded and len(heroes) > 1:
        return c.Check(heroes[0], "tenacity", die=10, opponent=heroes[1])
    if state.fight:
        return None if {GoOn, c.StartFight} <= succeeded else EndFight("victory")
    if c.StartFight not in succeeded:
        return c.StartFight() if turns.contested(state) else c.AddMob("Lupo 21 20 8 36", reveal=True)
    if GoOn not in succeeded:
        return BeginAdventure(chance.choice([card for card in cards if card.kind == "adventure"]))
    return None


def next_command(chance, state, cards, succeeded):
    """Space keeps the fight moving; otherwise the kinds that have not yet worked come first."""
    if (defence := tying_defence(state)) and chance.random() < 0.8:
        return defence
    if command := fleeting_command(chance, "newreality", state):
        return command
    if chance.random() < 0.3 and (command := towards_the_untried(chance, state, cards, succeeded)):
        return command
    if chance.random() < 0.3:
        return c.Advance(c.ROLL)
    if len(state.heroes) > 1 and chance.random() < 0.02:
        return Remove(chance.choice(state.heroes).id)
    commands = [
        offer.command
        for offer in offers_in("newreality", state)
        if not offer.refusal or offer.refusal.waivable
    ]
    commands += typed_commands(chance, state, cards)
    kinds = sorted({type(command) for command in commands}, key=lambda kind: kind.__name__)
    fresh = [kind for kind in kinds if kind not in succeeded]
    kind = chance.choice(fresh if fresh and chance.random() < 0.7 else kinds)
    return chance.choice([command for command in commands if type(command) is kind])


def guesses(chance, state, cards):
    yield from candidates(state)
    for _round in range(3):
        yield from typed_commands(chance, state, cards)
    yield from (PlayOn(), StartEncounter(chance.choice([one for one in cards if one.kind == "encounter"])))
    yield from (c.EditEffect(one.id, 0, rounds=chance.randint(1, 9)) for one in state.actors if one.effects)


def preparations(state, cards, succeeded):
    """Steps towards the states that the rarest kinds need."""
    if c.AnswerCall not in succeeded and not state.calls:
        yield CallCheck((c.Check("h1", "will", 12, c.ROLL),), Task(skill="will"))
    yield from map_steps(state, succeeded)
    if not {c.AimArea, c.MoveArea} <= succeeded:
        yield from (SaveMap(HOUSE), OpenMap(KEY), PlaceParty(KEY, HALL))
    if c.MoveArea not in succeeded and not any(area.footprint for area in state.areas):
        yield c.AddHazard(HazardCard(name="Bog", shape="circle"))
    yield from reward_steps("newreality", state, succeeded)
    if growth.LevelUp not in succeeded:
        yield growth.Award("", 1)
    if StartSceneFight not in succeeded and GoOn in succeeded:
        yield from scene_fight_steps(state, cards)
    if Visit not in succeeded and not (state.adventure and state.adventure.scene.spread):
        story = with_places(next(card for card in cards if card.kind == "adventure"))
        yield (
            EndFight("victory")
            if state.fight
            else LeaveAdventure()
            if state.adventure
            else BeginAdventure(story)
        )
    if c.StandUp not in succeeded and (actor := turns.current_actor(state)):
        yield c.AddEffect(actor.id, status("knockdown", 2))
    for hero in state.heroes:
        if not {c.EditEffect, c.RemoveEffect} <= succeeded and not hero.effects:
            yield c.AddEffect(hero.id, malus(-1, rounds=3))
        if c.WorsenWound not in succeeded and not hero.wounds:
            yield c.SetWound(hero.id, Wound("moderate"))
    if not {c.FinishingBlow, c.Revive} <= succeeded and all(one.condition != "ko" for one in state.actors):
        yield from (c.SetNumber(one.id, "hit_points", 0) for one in state.heroes[1:])
    if PlayOn not in succeeded:
        yield SetSolo(SoloOptions(on=True))
    if c.DecideFlight not in succeeded:
        yield from (c.SetMode(mode) for mode in get_args(Mode) if state.mode == "self_run")
        yield c.Flee()
    if not {PlayOn, c.DecideFlight, c.FinishingBlow, c.StandUp} <= succeeded and not state.fight:
        yield c.StartFight() if turns.contested(state) else c.AddMob("Lupo 21 20 8 36", reveal=True)


def eager_command(chance, state, cards, succeeded):
    """Half of the time, it looks for a kind that has not worked yet and would work here."""
    if chance.random() < 0.5:
        if command := untried_command(chance, RULES, state, succeeded, guesses(chance, state, cards)):
            return command
        steps = preparations(state, cards, succeeded) if chance.random() < 0.5 else ()
        if command := untried_command(chance, RULES, state, set(), steps):
            return command
    return next_command(chance, state, cards, succeeded)


def check_what_is_shown(state, events):
    assert NEW_REALITY.faults(state) == []
    assert events
    assert all(NEW_REALITY.describe(event).text for event in events)
    players = NEW_REALITY.public_view(state, events)
    assert (players.back is not None) == bool(state.staging.back)
    assert MARKER not in repr(replace(players, back=None)) + outcome_text(state, events, "en")
    for language in LANGUAGES:
        pasted_back = preview(state, outcome_text(state, events, language))
        assert [line.text for line in pasted_back if line.status in ("roll", "refused")] == []
    face_up = [figure for figure in players.figures if not figure.face_down]
    if not any(one.fogged for one in state.creatures):
        assert len(face_up) == sum(not piece.hidden for piece in master.table_view(state, events).pieces)
        assert len(solo_view.table_view(state, events).pieces) == len(face_up)
    else:
        assert not {one.key for one in face_up} & {public_key(one) for one in state.creatures if one.fogged}
    assert solo_view.prompt(state).title
    assert bool(master.next_step(state)) or not state.fight
    assert len(turn_panel(state).waiting) == sum(len(actor.incoming) for actor in state.actors)


def test_every_command_succeeds_and_the_invariants_hold(library):
    cards, succeeded = library.cards("newreality"), set()
    for seed in range(MOST_GAMES):
        if seed >= FEWEST_GAMES and succeeded == set(RULES.handlers):
            break
        chance, campaign = random.Random(seed), create_sample(NEW_REALITY, library, seed=seed)
        for _step in range(STEPS):
            campaign.seating = Seating(frozenset({"h1"} if seed % 2 else ()))
            before, frozen = campaign.state, msgspec.json.encode(campaign.state)
            command, force = eager_command(chance, before, cards, succeeded), chance.random() < 0.5
            try:
                events = campaign.submit(command, force=force)
            except Refusal as refusal:
                events, explained = None, explain(refusal) and not (force and refusal.waivable)
            assert msgspec.json.encode(before) == frozen
            if events is None:
                assert explained
                continue
            succeeded.add(type(command))
            after = campaign.state
            check_what_is_shown(after, events)
            inner = command.command if isinstance(command, SkipAbilities) else command
            parts = (
                part for one in getattr(inner, "checks", (inner,)) for part in msgspec.structs.astuple(one)
            )
            asked = c.ROLL in parts or isinstance(inner, REQUESTS_TO_ROLL)
            if before.chat and after.chat and not asked:
                assert after.chance == before.chance, command
            # An aim taken again after an undo is no step of its own, since it keeps the redo.
            if chance.random() < 0.1 and not isinstance(command, Intent):
                if isinstance(command, Preparation):
                    kinds = {c.EditStatus: "statuses", SaveScenario: "scenarios"}
                    other = "maps" if after.maps != before.maps else "encounters"
                    campaign.submit(Retrace(kinds.get(type(command), other)))
                else:
                    campaign.undo()
                assert campaign.state == before
                assert (campaign.submit(command, force=force), campaign.state) == (events, after)
            if chance.random() < 0.02:
                campaign.close()
                campaign = Campaign(campaign.path, library.pictures)
                assert campaign.state == after
        campaign.verify()
        campaign.close()
    assert set(RULES.handlers) == commands_of(c)
    assert set(RULES.handlers) - succeeded == set()
