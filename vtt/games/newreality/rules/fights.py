"""How a fight begins, goes from round to round, and ends."""

import datetime

from msgspec.structs import replace

from vtt.engine.play import CommonWhy, require
from vtt.features.abilities import triggers
from vtt.features.abilities.bearers import remember
from vtt.features.checks.outcomes import Unfit
from vtt.features.stage.commands import EndFight, StartEncounter
from vtt.features.stage.events import FightBegan, RoundBegan
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.events import FightEnded, OutcomeGiven
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import Actor, Fight, State
from vtt.games.newreality.rules import areas, effects, turns
from vtt.games.newreality.rules.play import Play
from vtt.games.newreality.rules.rewards import QUARTERMASTER
from vtt.games.newreality.rules.roster import ROSTER
from vtt.platform.i18n import Text

ROUND_LENGTH = datetime.timedelta(seconds=20)


def why_no_fight(state: State) -> CommonWhy | Why:
    return CommonWhy.REVEAL_FIRST if any(creature.hidden for creature in state.creatures) else Why.NO_ENEMIES


def start_fight(play: Play, command: commands.StartFight) -> None:
    _begin(play, [], aggressor=play.able(command.aggressor) if command.aggressor else None)


def begin_by_aggression(play: Play, aggressor: Actor) -> None:
    if not play.state.fight and turns.contested(play.state):
        _begin(play, [], aggressor=aggressor)


def start_encounter(play: Play, command: StartEncounter) -> None:
    require(not play.state.fight, CommonWhy.IN_FIGHT)
    encounter, opening = ROSTER.stage_encounter(play, command)
    _begin(play, opening, encounter.name)
    for hazard in encounter.hazards:
        areas.add_hazard(
            play, commands.AddHazard(hazard, at=play.sprung_at if hazard.shape else None), for_one_fight=True
        )


def _begin(play: Play, opening: list[Actor], name: Text = "", aggressor: Actor | None = None) -> None:
    state = play.state
    require(not state.fight, CommonWhy.IN_FIGHT)
    checking = any(strike.style == "check" for actor in state.actors for strike in actor.incoming)
    # A blow that is struck meanwhile waits its turn behind the check.
    require(aggressor or not checking, Unfit.STILL_OPEN)
    play.emit(FightBegan(name))
    ROSTER.show(play, opening)
    require(turns.contested(state), why_no_fight(state))
    state.fight, state.ending = Fight(aggressor=aggressor.id if aggressor else ""), None
    play.clear_dice()
    turns.keep_order(play)
    if aggressor and all(actor.initiative is None for actor in state.on_table() if actor.sheet):
        # With no initiative rolled, the order in which the fight opened is the only one there is.
        state.fight.order = tuple(actor.id for actor in turns.turn_order(state))
    play.emit(RoundBegan(1))
    # The blow that opens a fight may fell someone, who has to have been seen standing.
    triggers.notice_changes(play)
    triggers.round_began(play, first=True)
    turns.begin_turn(play)


def round_is_over(state: State) -> bool:
    return turns.taking_turns(state) and not turns.still_to_act(state) and not turns.due_attack(state)


def end_round(play: Play, outcome: str = "") -> None:
    """The master's outcome, and then every duration drops by one (NQ-15)."""
    state, fight = play.state, play.fight
    if waiting := turns.still_to_act(state):
        play.insist(False, Why.ROUND_OPEN, who=play.who(waiting[0]))
    elif due := turns.due_attack(state):
        play.insist(False, Why.DEFEND_FIRST, who=play.who(due[0]))
    if outcome.strip():
        play.emit(OutcomeGiven(outcome.strip()))
    areas.reach_the_late(play, round_over=True)
    for actor in state.on_table():
        if state.rules.tick == "round" or actor.id not in fight.acted + fight.repeated:
            effects.tick(play, actor)
    for actor in state.actors:
        effects.begin_round(actor)
    areas.tick(play)
    areas.keep_effects(state)
    state.now += ROUND_LENGTH
    state.fight = Fight(fight.round + 1, order=fight.order, fleeing=fight.fleeing)
    play.emit(RoundBegan(state.fight.round))
    _spare_late_conditions(state, fight)
    triggers.round_began(play)
    areas.renew(play)


def _spare_late_conditions(state: State, ended: Fight) -> None:
    """They are about to be counted down with the rest."""
    for actor in state.on_table() if ended.late else ():
        conditions = (
            replace(one, rounds=one.rounds + 1) if one.rounds and (actor.id, one) in ended.late else one
            for one in actor.memory.conditions
        )
        remember(actor, conditions=tuple(conditions))


def end_fight(play: Play, command: EndFight) -> None:
    state = play.state
    require(state.fight, CommonWhy.NO_FIGHT)
    one_side_left = command.result == "victory" and not turns.contested(state)
    state.ending = FightEnded(
        command.result, play.named(state.standing() if state.pvp and one_side_left else ())
    )
    play.emit(state.ending)
    if command.result == "victory":
        QUARTERMASTER.reward_fight(play)
    state.fight = None
    leave_foes_behind(play)
    state.areas = tuple(area for area in state.areas if not area.for_one_fight)
    effects.drop_timed(state)
    play.clear_dice()
    for actor in state.actors:
        actor.incoming = actor.targets = actor.landings = actor.cooldowns = ()
        actor.initiative, actor.engaged, actor.away = None, False, False
        actor.aimed, actor.last_attacker, actor.placed = False, "", None
    triggers.fight_ended(play)


def leave_foes_behind(play: Play) -> None:
    state = play.state
    state.actors = tuple(actor for actor in state.actors if _stays(state, actor))
    for actor in state.actors:
        actor.leftover = actor.hidden


def _stays(state: State, actor: Actor) -> bool:
    if actor.summoned:
        return False
    if actor.hidden:
        return actor.standing
    return actor.is_hero or (state.side_of(actor) == "ally" and actor.condition != "defeated")
