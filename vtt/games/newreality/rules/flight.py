"""Leaving a fight: bystanders, and the three cases of flight (NQ-7, NQ-37)."""

from vtt.engine.play import CommonWhy, require
from vtt.features.abilities.bearers import is_halved
from vtt.features.stage.events import Left
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.cards import HeroCard
from vtt.games.newreality.model.events import FlightTried
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.rules import compulsion, modifiers, slots, turns
from vtt.games.newreality.rules.play import Play


def leave_scene(play: Play, command: commands.LeaveScene) -> None:
    require(play.state.fight, CommonWhy.NO_FIGHT)
    actor = play.able(command.actor)
    play.insist(not actor.engaged, Why.NOT_A_BYSTANDER, who=play.who(actor))
    play.emit(Left(play.who(actor), "bystander"))
    actor.away = True


def flee(play: Play, command: commands.Flee) -> None:
    """From a self-run fight it always works, at once. Elsewhere it waits for a decision."""
    fight, actor = play.fight, turns.acting(play, command.actor)
    if play.state.mode == "self_run":
        play.emit(FlightTried(play.who(actor), True))
        actor.away = True
        return
    if other := play.state.find(fight.fleeing):
        require(False, Why.FLIGHT_OPEN, who=play.who(other))
    slots.spend_last_metres(play, actor)
    fight.fleeing = actor.id
    play.emit(FlightTried(play.who(actor), None))


def loses_heart(actor: Actor) -> bool:
    timid = not isinstance(actor.card, HeroCard) and actor.card.tactic == "flees"
    hurt = timid and is_halved(actor)
    return hurt and slots.can_move(actor) and modifiers.movement(actor) > 0


def runs_now(state: State, actor: Actor) -> bool:
    """Whether its tactic has it flee in this turn. Aiming it at someone keeps it fighting."""
    wants_to = loses_heart(actor) and not actor.aimed and not compulsion.compulsion_of(state, actor)
    return wants_to and not Play.refusal_in(state, lambda play: flee(play, commands.Flee(actor.id)))


def decide_flight(play: Play, command: commands.DecideFlight) -> None:
    fight = play.fight
    require(fight.fleeing, Why.NO_FLIGHT)
    actor, fight.fleeing = play.actor(fight.fleeing), ""
    play.emit(FlightTried(play.who(actor), command.escapes, command.eased, command.note.strip()))
    actor.away = command.escapes
