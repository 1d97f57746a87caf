"""Making one pasted roll, with the master's corrections to its CD and its roleplay."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace

from vtt.games.newreality.chat.meaning import Rolled
from vtt.games.newreality.chat.posts import Post
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import CreatureCard
from vtt.games.newreality.model.values import Roll, sum_of
from vtt.games.newreality.rules import abilities, aiming, checks, contests, totals, turns
from vtt.games.newreality.rules.play import Play


@contextmanager
def _defending_at(play: Play, cd: int) -> Iterator[None]:
    """For this roll only, every mob has that CD."""
    cards = [(mob, mob.card) for mob in play.state.actors if cd and isinstance(mob.card, CreatureCard)]
    for mob, card in cards:
        mob.card = replace(card, defence_cd=cd)
    yield
    for mob, card in cards:
        mob.card = card


def _attacked_at(play: Play, attack: int, cd: int) -> None:
    defender, strike = contests.waiting(play.state, attack)
    if cd and strike.roll.fixed:
        terms = tuple(replace(term, amount=cd) if term.kind == "cd" else term for term in strike.roll.terms)
        changed = replace(strike, roll=replace(strike.roll, terms=terms))
        defender.incoming = tuple(changed if other is strike else other for other in defender.incoming)


def throw(play: Play, command: Rolled, post: Post, fix: c.Correction) -> None:
    start = len(play.events)
    adjustment = replace(play.state.adjustment, roleplay=fix.roleplay) if fix.roleplay else None
    match command:
        case c.Attack():
            with _defending_at(play, fix.cd):
                aiming.attack(play, replace(command, adjustment=adjustment))
        case c.Defend():
            _attacked_at(play, command.attack, fix.cd)
            contests.defend(play, replace(command, adjustment=adjustment))
        case c.Check():
            checks.check(play, replace(command, adjustment=adjustment))
        case c.TryWeakness():
            abilities.try_weakness(play, replace(command, adjustment=adjustment))
        case c.RollOff():
            contests.roll_off(play, command)
        case c.RollInitiative():
            turns.roll_initiative(play, command)
    roll, _against = rolls_of(command, play.events[start:])
    if roll and _disagrees(roll, post.reading.total):
        play.emit(e.ChatNoted(post.line.text[:200], post.reading.total, roll.total))


def rolls_of(command: c.Command | None, events: Sequence[e.AnyEvent]) -> tuple[Roll | None, Roll | None]:
    """The roll that the command made, and what it met."""
    for event in events:
        match command, event:
            case c.Attack(), e.Clash():
                return event.strike.roll, event.defence if isinstance(event, e.Settled) else None
            case c.Defend(), e.Settled():
                return event.defence, event.strike.roll
            case c.Defend(), e.Tied():
                return event.strike.tied_with, event.strike.roll
            case _, e.Checked():
                return event.roll, event.cd
            case c.RollInitiative(), e.InitiativeRolled():
                return event.roll, None
    return None, None


def _disagrees(roll: Roll, claimed: int | None) -> bool:
    """A chat may or may not have counted effects and the table's bonuses, so each way agrees."""
    if claimed is None or roll.die is None:
        return False
    table = sum_of(term for term in roll.terms if term.kind in ("roleplay", "modifier"))
    return claimed not in (roll.die + totals.from_sheet(roll), roll.total - table, roll.total)
