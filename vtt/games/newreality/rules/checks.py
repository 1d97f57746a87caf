"""Rolls that are not attacks: against a CD, against someone, or for the master to judge."""

from functools import partial

from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.engine.commands import Command, Perform
from vtt.engine.errors import Refusal
from vtt.engine.events import Who, may_be_told
from vtt.engine.play import CommonWhy, require, require_between
from vtt.features.checks.model import Call, Task
from vtt.features.checks.outcomes import Unfit, conclude, require_brief, rival_of
from vtt.features.stage.presenting import Arranged
from vtt.features.stage.staging import BackToTable, Presented, back_to_table
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.cards import LARGEST, Foe
from vtt.games.newreality.model.events import Checked
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.skills import COMBAT_SKILLS, key_of
from vtt.games.newreality.model.state import Actor, OpenCall, State
from vtt.games.newreality.model.values import Adjustment, Forced, Roll, Strike
from vtt.games.newreality.rules import contests, slots, totals, turns
from vtt.games.newreality.rules.play import Play
from vtt.platform.i18n import Text


class CallCheck(Command, frozen=True):
    """Everyone's roll for one task, as one step. A seated player's is left for them to make."""

    checks: tuple[commands.Check, ...]
    task: Task


def _resistance(play: Play, task: Task, rival: Who, card: Card) -> Roll:
    """Of someone off the table."""
    assert isinstance(card, Foe)
    stand_in = Actor(id=rival.id, card=card, hit_points=card.hit_points)
    roll = totals.check_bonus(play.state, stand_in, task.opposed_by or task.skill)
    if stand_in.sheet:
        roll = totals.finished(roll, play.face(commands.ROLL), Adjustment())
        play.emit(Checked(rival, roll, None, None, False, task.attempt, secret=task.secret))
    return roll


def _is_for_a_seat(play: Play, one: commands.Check) -> bool:
    if one.actor not in play.seated or isinstance(one.die, int):
        return False
    adjustment = one.adjustment or play.state.adjustment
    return not (
        adjustment.secret or adjustment.forced or Play.refusal_in(play.state, partial(check, command=one))
    )


def _rolled(play: Play, call: OpenCall, one: commands.Check) -> OpenCall:
    state, first = play.state, len(play.events)
    check(play, one, call.task.attempt)
    rolled = (*call.rolled, *(event for event in play.events[first:] if isinstance(event, Checked)))
    told = tuple(filter(may_be_told, rolled))
    if len(rolled) > len(call.rolled):
        state.dice = replace(state.dice, group=rolled * (len(rolled) > 1), rival=call.rival)
        if may_be_told(rolled[-1]):
            state.public_dice = replace(state.public_dice, group=told * (len(told) > 1), rival=call.rival)
    return replace(call, rolled=rolled)


def call_checks(play: Play, command: CallCheck) -> None:
    task = command.task
    require(command.checks, CommonWhy.GONE)
    require(not task.horror, Unfit.NO_HORROR)
    require_brief(task)
    rival = rival_of(play.state, task)
    resisted = _resistance(play, task, *rival) if rival else None
    call = OpenCall(task, rival=resisted.die if resisted else None)
    for asked in command.checks:
        # They win a tie, as a defender does (NQ-4).
        one = replace(asked, cd=max(0, resisted.total + 1)) if resisted else asked
        if _is_for_a_seat(play, one):
            kept = replace(one, adjustment=play.take_adjustment(one.adjustment))
            call = replace(call, waiting=(*call.waiting, kept))
            play.emit(Arranged("awaited", hero=play.actor(one.actor).card.name))
        else:
            call = _rolled(play, call, one)
    play.state.calls += (call,)


def awaited(state: State, key: str = "") -> tuple[OpenCall, commands.Check] | None:
    """The first check that waits for that hero, or for anyone."""
    return next(((call, one) for call in state.calls for one in call.waiting if key in ("", one.actor)), None)


def answer_call(play: Play, command: commands.AnswerCall) -> None:
    state = play.state
    if not (due := awaited(state, command.actor)):
        raise Refusal(Why.NO_ROLL_DUE)
    (call, one), since = due, play.take_adjustment(command.adjustment)
    rest = replace(call, waiting=tuple(other for other in call.waiting if other is not one))
    adjustment = one.adjustment if since == Adjustment() else since
    answered = _rolled(play, rest, replace(one, die=command.die, adjustment=adjustment))
    state.calls = tuple(answered if other is call else other for other in state.calls)


def conclude_calls(play: Play, perform: Perform) -> None:
    """After every command, for those that wait for nobody who can still roll."""
    state = play.state
    able = {"", *(actor.id for actor in state.standing())}
    calls = [
        replace(call, waiting=tuple(one for one in call.waiting if {one.actor, one.opponent} <= able))
        for call in state.calls
    ]
    state.calls = tuple(call for call in calls if call.waiting)
    for call in (call for call in calls if not call.waiting):
        passed = tuple(one.who for one in call.rolled if one.success)
        failed = tuple(one.who for one in call.rolled if one.success is False)
        secret = not all(map(may_be_told, call.rolled))
        conclude(play, perform, Call(call.task, 0, passed, failed, secret), commands.Give)


def clear_table(play: Play, command: BackToTable) -> None:
    """Between fights, that also takes away the dice of a check that is over."""
    state = play.state
    lying = state.dice.last and state.has_master and not (state.fight or turns.due_attack(state))
    if lying and state.staging.cleared() == state.staging:
        play.clear_dice()
        play.emit(Presented("table"))
    else:
        back_to_table(play, command)


def check(play: Play, command: commands.Check, attempt: Text = "") -> None:
    # A hidden NPC may roll too, to sneak up on the party.
    actor, skill = play.actor(command.actor), command.skill.strip()
    play.sheet(actor)
    require(actor.standing, CommonWhy.DOWN, who=play.who(actor))
    require(skill, Why.NO_SKILL)
    if command.slot == "free" and turns.taking_turns(play.state):
        play.insist(key_of(skill) not in COMBAT_SKILLS, Why.NOT_FREE)
    slots.spend(play, actor, command.slot)
    adjustment = play.take_adjustment(command.adjustment)
    bonus = totals.check_bonus(play.state, actor, skill, command.statistic)
    roll = totals.finished(bonus, play.face(command.die), adjustment)
    with play.secrecy(adjustment.secret or actor.hidden):
        actor.answered += not play.in_secret
        if not command.opponent:
            _against_cd(play, actor, roll, command.cd, adjustment.forced, attempt)
            return
        opponent = play.able(command.opponent)
        require(opponent is not actor, CommonWhy.SELF_TARGET, who=play.who(actor))
        answer = (command.opposed_by.strip() or skill,)
        strike = Strike(
            attacker=play.who(actor),
            name=attempt,
            style="check",
            roll=roll,
            defences=answer,
            secret=play.in_secret,
        )
        contests.deliver(play, strike, opponent, adjustment.forced)


def measured(state: State, roll: Roll, difficulty: int) -> tuple[Roll, Roll, bool]:
    """The roll, the CD and whether it is met. An equal total is enough (NQ-4), and a natural 20 always is."""
    roll, cd = totals.with_merits(state, roll, totals.fixed_roll(difficulty))
    return roll, cd, roll.critical or roll.total >= cd.total


def _against_cd(
    play: Play, actor: Actor, roll: Roll, difficulty: int | None, forced: Forced, attempt: Text
) -> None:
    cd, success = None, True if roll.critical else None
    if difficulty is not None:
        require_between(difficulty, 0, LARGEST)
        roll, cd, success = measured(play.state, roll, difficulty)
    play.emit(
        Checked(play.who(actor), roll, cd, forced == "hit" if forced else success, bool(forced), attempt)
    )
