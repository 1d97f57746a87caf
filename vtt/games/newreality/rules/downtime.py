"""The calendar and game sessions."""

import datetime

from vtt.engine.play import CommonWhy, require, require_between
from vtt.features.stage.commands import StartSession
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.events import ClockSet, SessionBegan
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.rules import effects, turns, wounds
from vtt.games.newreality.rules.play import Play

MOST_DAYS = 3650
# Room is left on both sides for the sums that rounds, wounds and revival make.
FIRST_YEAR, LAST_YEAR = 2, 8999


def _move_clock(play: Play, now: datetime.datetime) -> None:
    require(now != play.state.now, CommonWhy.NO_CHANGE)
    require_between(now.year, FIRST_YEAR, LAST_YEAR)
    play.state.now = now
    play.emit(ClockSet(now))


def pass_time(play: Play, command: commands.PassTime) -> None:
    state = play.state
    require_between(command.days, 0, MOST_DAYS)
    require_between(command.hours, 0, MOST_DAYS * 24)
    require(not state.fight, CommonWhy.IN_FIGHT)
    if due := turns.due_attack(state):
        require(False, Why.DEFEND_FIRST, who=play.who(due[0]))
    _move_clock(play, state.now + datetime.timedelta(days=command.days, hours=command.hours))
    state.ending = None
    play.clear_dice()
    effects.drop_timed(state)
    wounds.age_wounds(play)


def set_clock(play: Play, command: commands.SetClock) -> None:
    """Only sets the clock: unlike passing time, it ends no effect and heals no wound."""
    _move_clock(play, command.now.replace(tzinfo=None))


def start_session(play: Play, _command: StartSession) -> None:
    play.state.session += 1
    play.emit(SessionBegan(play.state.session, play.state.now))
