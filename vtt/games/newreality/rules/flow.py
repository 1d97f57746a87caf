"""The gestures that move play along: Space, a typed die, and the die dropped on someone."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from vtt.engine.dispatch import handlers_in
from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy, require
from vtt.features.seats.fog import fog_gives_way
from vtt.features.stage.commands import DelayTurn, EndFight
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import State
from vtt.games.newreality.model.values import D20, D100, Adjustment
from vtt.games.newreality.rules import aiming, checks, contests, fights, flight, moves, turns
from vtt.games.newreality.rules.play import Play
from vtt.games.newreality.rules.upkeep import settle

RollingStep = c.RollOff | c.Defend | c.Attack | c.AnswerCall
Step = RollingStep | c.Flee | c.DecideFlight | c.EndTurn | c.EndRound | EndFight | c.StartFight
_STEPS = handlers_in(contests, aiming, checks, flight, turns, fights)
_STEPS[c.EndRound] = lambda play, step: fights.end_round(play, step.outcome)


def next_command(state: State) -> Step | None:
    """What Space does. It never reveals a creature or deals a finishing blow: those are deliberate."""
    if due := turns.due_attack(state):
        defender, strike = due
        if strike.tied_with:
            return c.RollOff()
        best = next(iter(contests.open_defences(state, defender, strike)), c.NO_DEFENCE)
        return c.Defend(best, attack=strike.id)
    if state.calls and (called := checks.awaited(state)):
        return c.AnswerCall(called[1].actor)
    if state.fight is None:
        return c.StartFight() if turns.contested(state) else None
    if state.fight.fleeing:
        return c.DecideFlight(True)
    if result := turns.decided(state):
        return EndFight(result)
    actor = turns.current_actor(state)
    if actor is None:
        return c.EndRound()
    if flight.runs_now(state, actor):
        return c.Flee(actor.id)
    move = aiming.usable_move(state, actor)
    return c.Attack(move=move, actor=actor.id, end_turn=True) if move else c.EndTurn()


def die_for(state: State, step: Step | None) -> int | None:
    """How many sides the step's die has; None if it takes no roll."""
    match step:
        case c.RollOff():
            return D100
        case c.AnswerCall():
            return D20
        case c.Defend() if step.defence != c.NO_DEFENCE and not state.adjustment.forced:
            return D20
        case c.Attack(move=move) if move and (actor := state.find(step.actor)):
            return D20 if moves.needs_die(state, actor, move) else None
    return None


def with_die(state: State, step: RollingStep, die: c.Die) -> RollingStep:
    """A typed d100 is the attacker's, unless that one is already known."""
    if not isinstance(step, c.RollOff):
        return replace(step, die=die)
    attackers, defenders = contests.open_tie(state)[1].hundreds
    if isinstance(die, int):
        return c.RollOff(die, None) if attackers is None else c.RollOff(None, die)
    return c.RollOff(die if attackers is None else None, die if defenders is None else None)


def take(play: Play, step: Step, die: c.Die = None, adjustment: Adjustment | None = None) -> None:
    if isinstance(step, RollingStep):
        step = with_die(play.state, step, die)
    if isinstance(step, c.Defend | c.Attack | c.AnswerCall):
        step = replace(step, adjustment=adjustment)
    _STEPS[type(step)](play, step)
    settle(play)


def _due(state: State) -> Step:
    if step := next_command(state):
        return step
    hidden = any(creature.hidden for creature in state.creatures)
    raise Refusal(CommonWhy.REVEAL_FIRST if hidden else Why.NOTHING_DUE)


def patience(state: State) -> int:
    """How many steps without a roll are played on the way to one: about two rounds' worth."""
    return 4 * len(state.on_table()) + 2


@contextmanager
def adjustment_kept(play: Play) -> Iterator[None]:
    """What was set for the next roll must not be used up by a mob on the way to it."""
    adjustment = play.take_adjustment(None)
    yield
    play.state.adjustment = adjustment


@contextmanager
def past_secrets(play: Play, command: c.Command, hero: str) -> Iterator[None]:
    """A defence comes first, so one that is due in secret is rolled as Space would, and betrays nothing."""
    if isinstance(command, c.Aim | c.ChooseAttack):
        yield
        return
    state = play.state
    under_way = (turn := turns.current_turn(state)) and turn.spent
    with fog_gives_way(state, () if under_way else turns.still_to_act(state), hero, lambda: settle(play)):
        with adjustment_kept(play):
            while (due := turns.due_attack(state)) and due[1].secret:
                take(play, _due(state), c.ROLL)
        if isinstance(command, c.EndTurn | DelayTurn):
            # They name nobody, and a secret may have made the turn someone else's.
            require(turns.acting(play).id == hero, CommonWhy.NOT_THEIR_TURN, who=play.who(play.actor(hero)))
        yield


def next_roll(play: Play) -> RollingStep:
    """Plays on through the steps that take neither a die nor a decision."""
    with adjustment_kept(play):
        for _step in range(patience(play.state)):
            step = _due(play.state)
            if isinstance(step, RollingStep) and die_for(play.state, step):
                return step
            if isinstance(step, EndFight | c.DecideFlight):
                break
            take(play, step)
    raise Refusal(Why.NO_ROLL_DUE)


def advance(play: Play, command: c.Advance) -> None:
    step = next_roll(play) if isinstance(command.die, int) else _due(play.state)
    take(play, step, command.die, command.adjustment)


def end_round(play: Play, command: c.EndRound) -> None:
    take(play, command)
    if command.then_advance:
        advance(play, c.Advance())


def throw_at(play: Play, command: c.ThrowAt) -> None:
    state, target = play.state, play.seen(command.target)
    step = _due(state)
    while isinstance(step, c.StartFight | c.EndRound) or (
        isinstance(step, c.EndTurn) and turns.main_spent(state)
    ):
        take(play, step)
        step = _due(state)
    if isinstance(step, c.AnswerCall):
        take(play, step, command.die)
        return
    if isinstance(step, c.Defend | c.RollOff):
        defender = contests.waiting(state, 0)[0]
        if not state.allied(defender, target):
            defender.targets, defender.aimed = (target.id,), True
        take(play, step, command.die)
        return
    actor = turns.acting(play)
    move = aiming.intended_move(state, actor, (target.id,))
    whole_group = moves.reaches_many(moves.power_of(actor, move)) and target.id in actor.targets
    group = tuple(other.id for other in state.standing() if other.id in actor.targets)
    take(play, c.Attack(group if whole_group else (target.id,), move, end_turn=True), command.die)
