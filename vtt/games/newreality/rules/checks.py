"""Rolls that are not attacks: against a CD, against someone, or for the master to judge."""

from functools import partial

from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.engine.commands import Command, Handlers, Perform
from vtt.engine.events import Who, may_be_told
from vtt.engine.play import CommonWhy, require, require_between
from vtt.features.checks.model import Call, Task
from vtt.features.checks.outcomes import Unfit, conclude, require_brief, rival_of
from vtt.features.stage.staging import BackToTable, Presented, back_to_table
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.cards import LARGEST, Foe
from vtt.games.newreality.model.events import Checked
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.skills import COMBAT_SKILLS, key_of
from vtt.games.newreality.model.state import Actor
from vtt.games.newreality.model.values import Adjustment, Forced, Roll, Strike
from vtt.games.newreality.rules import contests, slots, totals, turns
from vtt.games.newreality.rules.play import Play
from vtt.platform.i18n import Text


class CallCheck(Command, frozen=True):
    """Everyone's roll for one task, as one step."""

    checks: tuple[commands.Check, ...]
    task: Task


def _resistance(play: Play, task: Task, rival: Who, card: Card) -> Roll:
    """Of someone off the table."""
    assert isinstance(card, Foe)
    stand_in = Actor(id=rival.id, card=card, hit_points=card.hit_points)
    roll = totals.bonus(play.state, stand_in, task.opposed_by or task.skill, "checks")
    if stand_in.sheet:
        roll = totals.finished(roll, play.face(commands.ROLL), Adjustment())
        play.emit(Checked(rival, roll, None, None, False, task.attempt, secret=task.secret))
    return roll


def _call(perform: Perform, play: Play, command: CallCheck) -> None:
    state, task = play.state, command.task
    require(command.checks, CommonWhy.GONE)
    require(not task.horror, Unfit.NO_HORROR)
    require_brief(task)
    rival = rival_of(state, task)
    resisted, first = _resistance(play, task, *rival) if rival else None, len(play.events)
    for one in command.checks:
        # They win a tie, as a defender does (NQ-4).
        check(play, replace(one, cd=max(0, resisted.total + 1)) if resisted else one, task.attempt)
    rolled = tuple(event for event in play.events[first:] if isinstance(event, Checked))
    told = tuple(filter(may_be_told, rolled))
    theirs = resisted.die if resisted else None
    if rolled:
        state.dice = replace(state.dice, group=rolled * (len(rolled) > 1), rival=theirs)
    if told:
        state.public_dice = replace(state.public_dice, group=told * (len(told) > 1), rival=theirs)
    passed = tuple(one.who for one in rolled if one.success)
    failed = tuple(one.who for one in rolled if one.success is False)
    conclude(play, perform, Call(task, 0, passed, failed, secret=told != rolled), commands.Give)


def _back_to_table(play: Play, command: BackToTable) -> None:
    """Between fights, that also takes away the dice of a check that is over."""
    state = play.state
    lying = state.dice.last and state.has_master and not (state.fight or turns.due_attack(state))
    if lying and state.staging.cleared() == state.staging:
        play.clear_dice()
        play.emit(Presented("table"))
    else:
        back_to_table(play, command)


def handlers(perform: Perform) -> Handlers:
    return {CallCheck: partial(_call, perform), BackToTable: _back_to_table}


def check(play: Play, command: commands.Check, attempt: Text = "") -> None:
    # A hidden NPC may roll too, to sneak up on the party.
    actor, skill = play.actor(command.actor), command.skill.strip()
    play.sheet(actor)
    require(actor.standing, Why.DOWN, who=play.who(actor))
    require(skill, Why.NO_SKILL)
    if command.slot == "free" and turns.taking_turns(play.state):
        play.insist(key_of(skill) not in COMBAT_SKILLS, Why.NOT_FREE)
    slots.spend(play, actor, command.slot)
    adjustment = play.take_adjustment(command.adjustment)
    bonus = totals.bonus(play.state, actor, skill, "checks", command.statistic)
    roll = totals.finished(bonus, play.face(command.die), adjustment)
    with play.secrecy(adjustment.secret or actor.hidden):
        if not command.opponent:
            _against_cd(play, actor, roll, command.cd, adjustment.forced, attempt)
            return
        opponent = play.able(command.opponent)
        require(opponent is not actor, Why.SELF_TARGET, who=play.who(actor))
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


def _against_cd(
    play: Play, actor: Actor, roll: Roll, difficulty: int | None, forced: Forced, attempt: Text
) -> None:
    """An equal total is enough (NQ-4), and a natural 20 always is."""
    cd, success = None, True if roll.critical else None
    if difficulty is not None:
        require_between(difficulty, 0, LARGEST)
        roll, cd = totals.with_merit(play.state, roll, totals.fixed_roll(difficulty))
        success = roll.critical or roll.total >= cd.total
    play.emit(
        Checked(play.who(actor), roll, cd, forced == "hit" if forced else success, bool(forced), attempt)
    )
