"""Applying a paste line by line. The preview is the same work, done on a copy."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.errors import Refusal
from vtt.engine.events import Who
from vtt.engine.play import require
from vtt.games.newreality.chat import meaning
from vtt.games.newreality.chat.reading import Reading, is_outcome, read_line
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import Adjustment, Roll, sum_of
from vtt.games.newreality.rules import aiming, checks, contests, flow, totals, turns
from vtt.games.newreality.rules.play import Play, refusal_in
from vtt.games.newreality.rules.upkeep import settle
from vtt.platform.i18n import fold

REMEMBERED_LINES, LONGEST_LINE = 500, 4000

Status = Literal["roll", "prose", "unclear", "stranger", "seen", "outcome", "dropped", "refused"]
Role = Literal["", "attack", "defence", "check", "d100", "initiative"]


class PastedLine(Struct, frozen=True, kw_only=True):
    """One line of a paste and what comes of it. `number` counts from 0, blank lines included."""

    number: int
    text: str
    status: Status
    who: Who | None = None
    role: Role = ""
    die: int | None = None
    # What the line claims, and what the sheet and the table make of the die.
    claimed: int | None = None
    roll: Roll | None = None
    disagrees: bool = False
    refusal: Refusal | None = None
    events: tuple[e.AnyEvent, ...] = ()


class _Line(Struct, frozen=True):
    number: int
    text: str
    reading: Reading
    digest: str
    choice: c.LineChoice


def _lines(command: c.Paste) -> Iterator[_Line]:
    choices = {choice.number: choice for choice in command.choices}
    times: Counter[str] = Counter()
    for number, raw in enumerate(command.text.splitlines()):
        if text := raw.strip():
            # Two equal lines in one paste are two rolls, such as two defences in the same minute.
            times[fold(text)] += 1
            digest = hashlib.blake2s(
                ascii((fold(text), times[fold(text)])).encode(), digest_size=6
            ).hexdigest()
            reading = read_line(text) if len(text) <= LONGEST_LINE else Reading("unclear")
            yield _Line(number, text, reading, digest, choices.get(number, c.LineChoice(number)))


def _status(state: State, line: _Line) -> Status:
    shape = line.reading.shape
    if is_outcome(line.reading) and not line.choice.use:
        return "outcome" if shape == "roll" else "prose"
    if shape in ("prose", "unclear"):
        return "prose" if shape == "prose" else "unclear"
    if line.choice.use is False:
        return "dropped"
    if shape == "roll" and not meaning.people_in(state, line.reading.words):
        return "stranger"
    return "seen" if line.digest in state.seen_lines and not line.choice.use else "roll"


def paste(play: Play, command: c.Paste) -> None:
    """All of it or none: a line that the rules refuse stops the paste, unless it is dropped or waived."""
    lines = [(line, _status(play.state, line)) for line in _lines(command)]
    statuses = {status for _line, status in lines}
    require(statuses & {"roll", "seen"}, Why.NOT_UNDERSTOOD)
    play.insist("roll" in statuses, Why.ALREADY_SEEN)
    for line, status in lines:
        if status == ("roll" if "roll" in statuses else "seen"):
            _apply(play, line)
        elif status in ("unclear", "stranger"):
            play.emit(e.ChatNoted(line.text[:200]))


def preview(state: State, text: str, choices: tuple[c.LineChoice, ...] = ()) -> list[PastedLine]:
    """What `Paste(text, choices)` would do. Past a refusal, it goes on as if the master had waived it."""
    found = []
    for line, status in [(line, _status(state, line)) for line in _lines(c.Paste(text, choices))]:
        result = PastedLine(number=line.number, text=line.text, status=status, die=line.reading.die or None)
        if status == "roll":
            result, state = _rehearse(state, line, result)
        found.append(result)
    return found


def _rehearse(state: State, line: _Line, unplayed: PastedLine) -> tuple[PastedLine, State]:
    play = Play(state, force=True)
    try:
        result = _apply(play, line)
    except Refusal as hard:
        return replace(unplayed, status="refused", refusal=hard), state
    refusal = refusal_in(state, lambda strict: _apply(strict, line))
    return replace(result, status="refused", refusal=refusal) if refusal else result, play.state


def _apply(play: Play, line: _Line) -> PastedLine:
    state, reading, start = play.state, line.reading, len(play.events)
    if reading.shape == "bare":
        step = flow.next_roll(play)
        if isinstance(step, c.Attack) and line.choice.target:
            step = replace(step, targets=(line.choice.target,))
        command: meaning.Rolled = flow.with_die(state, step, reading.die)
    else:
        command = _understand(play, line)
        state.seen_lines = (*state.seen_lines, line.digest)[-REMEMBERED_LINES:]
    own_start = len(play.events)
    role = _carry_out(play, command, line.choice.adjustment)
    who, roll = _roll_made(role, play.events[own_start:], command)
    disagrees = roll is not None and _disagrees(roll, reading.total)
    if roll and disagrees:
        play.emit(e.ChatNoted(line.text[:200], reading.total, roll.total))
    settle(play)
    return PastedLine(
        number=line.number,
        text=line.text,
        status="roll",
        who=who,
        role=role,
        die=reading.die,
        claimed=reading.total,
        roll=roll,
        disagrees=disagrees,
        events=tuple(play.events[start:]),
    )


def _understand(play: Play, line: _Line) -> meaning.Rolled:
    people = meaning.people_in(play.state, line.reading.words)
    if people is None:
        raise Refusal(Why.NOT_UNDERSTOOD)
    actor, other, words = people
    play.sheet(actor)
    if meaning.takes_a_turn(actor, line.reading, words):
        _make_way(play, actor)
    # An ally who is named in passing is not a target.
    named = other.id if other and not play.state.allied(actor, other) else ""
    return meaning.command_for(play.state, actor, line.choice.target or named, line.reading, words)


def _make_way(play: Play, actor: Actor) -> None:
    """A chat never says "end of turn": the next player's roll does. Mobs need no die, and act on the way."""
    state = play.state
    with flow.adjustment_kept(play):
        for _step in range(flow.patience(state)):
            turn, step = turns.current_turn(state), flow.next_command(state)
            if not turns.taking_turns(state) or turns.due_attack(state):
                return
            if fugitive := state.find(play.fight.fleeing):
                play.insist(False, Why.FLIGHT_OPEN, who=play.who(fugitive))
                return
            if step is None or (turn and turn.actor == actor.id and not turns.main_spent(state)):
                return
            if turn and turn.spent:
                step = c.EndTurn()
            elif flow.die_for(state, step):
                return
            flow.take(play, step)


def _carry_out(play: Play, command: meaning.Rolled, adjustment: Adjustment | None) -> Role:
    match command:
        case c.Attack():
            aiming.attack(play, replace(command, adjustment=adjustment))
            return "attack"
        case c.Defend():
            contests.defend(play, replace(command, adjustment=adjustment))
            return "defence"
        case c.Check():
            checks.check(play, replace(command, adjustment=adjustment))
            return "check"
        case c.RollOff():
            contests.roll_off(play, command)
            return "d100"
        case c.RollInitiative():
            turns.roll_initiative(play, command)
            return "initiative"


def _roll_made(
    role: Role, events: list[e.AnyEvent], command: meaning.Rolled
) -> tuple[Who | None, Roll | None]:
    for event in events:
        match event:
            case e.Clash() if isinstance(command, c.RollOff):
                return event.strike.attacker if command.attacker else event.target, None
            case e.Clash() if role == "attack":
                return event.strike.attacker, event.strike.roll
            case e.Settled():
                return event.target, event.defence
            case e.Tied():
                return event.target, event.strike.tied_with
            case e.Checked():
                return event.who, event.roll
            case e.InitiativeRolled() if role == "initiative":
                return event.who, event.roll
    return None, None


def _disagrees(roll: Roll, claimed: int | None) -> bool:
    """A chat may or may not have counted effects and the table's bonuses, so each way agrees."""
    if claimed is None or roll.die is None:
        return False
    table = sum_of(term for term in roll.terms if term.kind in ("roleplay", "modifier"))
    return claimed not in (roll.die + totals.from_sheet(roll), roll.total - table, roll.total)
