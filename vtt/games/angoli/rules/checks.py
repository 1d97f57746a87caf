"""Draws against a difficulty or an opponent: checks, and stabilising the wounded (AQ-14)."""

from typing import Literal

from msgspec.structs import replace

from vtt.display import PlayingCard, Suit
from vtt.engine.cards import Card
from vtt.engine.commands import Command, Perform
from vtt.engine.events import Who
from vtt.engine.play import CommonWhy, require, require_between
from vtt.features.checks.model import Call, Horror, Task
from vtt.features.checks.outcomes import Unfit, conclude, require_brief, rival_of
from vtt.games.angoli.model import commands
from vtt.games.angoli.model.cards import CreatureCard, Skill
from vtt.games.angoli.model.events import Checked, Roll, Treated
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.skills import (
    FIRST_AID,
    KNOWN_SKILLS,
    MEDICINE,
    SUIT_SPELLINGS,
    skill_key,
    skill_of,
)
from vtt.games.angoli.model.state import Actor, Creature, Draw, Hero, State
from vtt.games.angoli.rules import deck
from vtt.games.angoli.rules.combat import effort
from vtt.games.angoli.rules.play import Play, who
from vtt.games.angoli.rules.scoring import Terms, roll_of, score
from vtt.games.angoli.rules.wounds import set_hit_points
from vtt.platform.i18n import fold


class CallCheck(Command, frozen=True):
    """Each draws in turn, after the opponent if there is one. `suit` overrules the skill's own."""

    actors: tuple[str, ...]
    task: Task
    suit: Literal["", Suit] = ""


def request(actor: Actor, name: str, difficulty: int) -> commands.StartCheck:
    """A check names a skill, which has its suit on the sheet, or a bare suit."""
    if suit := SUIT_SPELLINGS.get(fold(name)):
        return commands.StartCheck(actor.id, suit, "", difficulty)
    usual = KNOWN_SKILLS[key][1] if (key := skill_key(name)) in KNOWN_SKILLS else "diamonds"
    suit = skill_of(actor.card, name).suit if isinstance(actor, Hero) else usual
    return commands.StartCheck(actor.id, suit, name, difficulty)


def open_check(play: Play, command: commands.StartCheck) -> Draw:
    actor = play.actor(command.actor)
    require(actor.standing, CommonWhy.DOWN, who=who(actor))
    require_between(command.difficulty, 1, 99)
    return Draw(
        kind="check",
        actor=actor.id,
        suit=command.suit,
        skill=command.skill,
        difficulty=command.difficulty,
        secret=command.secret or who(actor).hidden,
    )


def _draw_for(play: Play, key: str, task: Task, skill: str, suit: Literal["", Suit] = "") -> Draw:
    if task.horror:
        play.able(play.hero(key).id)
        return Draw(kind="horror", actor=key, secret=task.secret)
    asked = request(play.actor(key), skill, task.difficulty)
    return open_check(play, replace(asked, suit=suit or asked.suit, secret=task.secret))


def _to_beat(roll: Roll) -> int:
    """A tie goes to whoever resists. One who botches it is beaten by any card."""
    return max(1, roll.needs + 1) if roll.hits else 1


def _best(roll: Roll) -> PlayingCard | None:
    return max(roll.cards, key=lambda card: card.rank, default=None)


def _resist_unseated(play: Play, task: Task, rival: Who, card: Card) -> Roll:
    """Someone with no place at the table draws at once."""
    assert isinstance(card, CreatureCard)
    stand_in = Creature(id=rival.id, card=card, hit_points=card.hit_points, nerve=card.nerve)
    asked, draw = request(stand_in, task.opposed_by or task.skill, task.difficulty), Draw(kind="check")
    with play.secrecy(task.secret):
        play.interrupt_with(draw)
        deck.deal_into(play, draw, max(1, card.level(asked.suit)))
        roll = score(draw.hand, 0, max(one.rank for one in draw.hand), play.state.rules.specials)
        play.emit(Checked(rival, asked.suit, asked.skill, roll, task.attempt, None, True))
        deck.close_draw(play, draw)
    return roll


def open_call(play: Play, command: CallCheck) -> Draw:
    """Puts all its draws on the agenda, and gives the first."""
    state, task, actors = play.state, command.task, dict.fromkeys(command.actors)
    require(actors, CommonWhy.GONE)
    require_brief(task)
    best = None
    if not task.horror and (rival := rival_of(state, task)):
        resisted = _resist_unseated(play, task, *rival)
        task, best = replace(task, difficulty=_to_beat(resisted)), _best(resisted)
    due = [_draw_for(play, key, task, task.skill, command.suit) for key in actors]
    if task.opponent and not task.horror:
        require(task.opponent not in actors, Unfit.OWN_OPPONENT)
        play.able(task.opponent)
        # Resisting someone unseen would give them away.
        unseen = replace(task, secret=any(draw.secret for draw in due))
        due.insert(0, _draw_for(play, task.opponent, unseen, task.opposed_by or task.skill))
    number = 1 + max((call.number for call in state.calls), default=0)
    for draw in due:
        draw.call = number
    state.calls += (Call(task, number, rival=best),)
    state.agenda = (*due, *state.agenda)
    return due[0]


def call_of(state: State, draw: Draw) -> Call:
    return next((call for call in state.calls if call.number == draw.call), Call(Task()))


def task_of(state: State, draw: Draw) -> Task:
    return call_of(state, draw).task


def _amend(state: State, call: Call) -> None:
    state.calls = tuple(call if one.number == call.number else one for one in state.calls)


def sight_of(state: State, draw: Draw) -> Horror | None:
    """What a horror check with no creature is made against."""
    return task_of(state, draw).horror if draw.call else None


def note_result(play: Play, draw: Draw, *, passed: bool) -> None:
    one, call = (who(play.actor(draw.actor)),), call_of(play.state, draw)
    call = replace(call, passed=call.passed + one) if passed else replace(call, failed=call.failed + one)
    _amend(play.state, replace(call, secret=call.secret or draw.secret))


def conclude_calls(play: Play, perform: Perform) -> None:
    """After every command, for those whose last draw has been applied, cancelled or dropped."""
    state = play.state
    waiting = {draw.call for draw in state.agenda}
    over = [call for call in state.calls if call.number not in waiting]
    state.calls = tuple(call for call in state.calls if call.number in waiting)
    for call in over:
        conclude(play, perform, call, commands.GiveTreasure)


def _resists(state: State, draw: Draw) -> bool:
    return bool(draw.call) and task_of(state, draw).opponent == draw.actor


def terms_for(actor: Actor, suit: Suit, skill: str, difficulty: int) -> Terms:
    rank = skill_of(actor.card, skill).rank if skill and isinstance(actor, Hero) else 0
    return effort(actor, max(1, actor.card.level(suit)), rank, difficulty)


def check_terms(state: State, draw: Draw) -> Terms:
    terms = terms_for(state.actor(draw.actor), draw.suit, draw.skill, draw.difficulty)
    if draw.hand and _resists(state, draw):
        # Whoever resists has no number to reach: their best card sets the one to beat.
        return replace(terms, needs=max(card.rank for card in draw.hand) + terms.bonus + draw.modifier)
    return terms


def check_outcome(state: State, draw: Draw) -> Checked:
    roll = roll_of(draw, check_terms(state, draw), state.rules.specials)
    task, resisting = task_of(state, draw), _resists(state, draw)
    opponent = None if resisting else state.find(task.opponent)
    against = who(opponent) if opponent else None
    drawer = who(state.actor(draw.actor))
    return Checked(drawer, draw.suit, draw.skill, roll, task.attempt, against, resisting)


def resolve_check(play: Play, draw: Draw) -> None:
    play.emit(outcome := check_outcome(play.state, draw))
    if not outcome.resisting:
        note_result(play, draw, passed=bool(outcome.roll.hits))
        return
    if not draw.secret:
        _amend(play.state, replace(call_of(play.state, draw), rival=_best(outcome.roll)))
    for other in play.state.agenda:
        if other.call == draw.call:
            other.difficulty = _to_beat(outcome.roll)


def healing_skill(healer: Hero) -> Skill:
    skills = (skill_of(healer.card, name) for name in (FIRST_AID, MEDICINE))
    return max(skills, key=lambda skill: (skill.rank, healer.card.level(skill.suit)))


def healing_difficulty(patient: Actor) -> int:
    return 8 + (patient.card.hit_points - patient.hit_points) // 3


def open_healing(play: Play, command: commands.Stabilise) -> Draw:
    healer, patient = play.hero(command.healer), play.living_hero(command.patient)
    require(healer.standing, CommonWhy.DOWN, who=who(healer))
    require(patient.condition != "dying", Why.STILL_DYING, who=who(patient))
    require(patient.hit_points < patient.card.hit_points, Why.UNHURT, who=who(patient))
    require(not any(d.kind == "healing" and d.target == patient.id for d in play.state.agenda), Why.DRAW_OPEN)
    skill = healing_skill(healer)
    play.insist(not play.state.fight, CommonWhy.IN_FIGHT)
    play.insist(skill.rank >= 1, Why.NEEDS_HEALER, who=who(healer))
    play.insist(not patient.treated, Why.TREATED, who=who(patient))
    return Draw(
        kind="healing",
        actor=healer.id,
        target=patient.id,
        suit=skill.suit,
        skill=skill.name,
        difficulty=healing_difficulty(patient),
    )


def healing_outcome(state: State, draw: Draw) -> Treated:
    healer, patient = state.actor(draw.actor), state.actor(draw.target)
    roll = roll_of(draw, check_terms(state, draw), state.rules.specials)
    healed = 0 if roll.failed else min(1 + roll.hits, patient.card.hit_points - patient.hit_points)
    return Treated(who(healer), who(patient), roll, healed, patient.hit_points)


def resolve_healing(play: Play, draw: Draw) -> None:
    patient, outcome = play.hero(draw.target), healing_outcome(play.state, draw)
    play.emit(outcome)
    patient.treated = True
    set_hit_points(play, patient, patient.hit_points + outcome.healed)
