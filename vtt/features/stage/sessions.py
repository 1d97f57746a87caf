"""Ending a game session. Only `StartSession` begins the next."""

from enum import Enum
from typing import Any

from vtt.display import LogLine
from vtt.engine.commands import Command
from vtt.engine.events import Event, kind_of
from vtt.engine.play import BasePlay, require
from vtt.platform.i18n import N_, _


class Over(Enum):
    ALREADY = N_("This session has already ended.")


class EndSession(Command, frozen=True):
    pass


class SessionEnded(Event, frozen=True, tag="session_end"):
    number: int


def end_session(play: BasePlay[Any, Any], _command: EndSession) -> None:
    """The table stays as it is, even in the middle of a fight."""
    state = play.state
    require(state.ended_session != state.session, Over.ALREADY)
    state.ended_session = state.session
    play.emit(SessionEnded(state.session))


def session_end_line(event: SessionEnded) -> LogLine:
    return LogLine(kind_of(event), _("End of session {number}").format(number=event.number), weight="heading")
