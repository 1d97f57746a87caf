"""How those who play themselves choose, in any game."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

from vtt.core.events import Event, Who, kind_of
from vtt.display import LogLine

C = TypeVar("C")

EventPolicy = Literal["never", "sometimes", "often"]


class Chose(Event, frozen=True, tag="choice"):
    who: Who | None


class Choice(Struct, Generic[C], frozen=True):
    command: C
    # None for a step that leaves nothing to choose.
    why: Chose | None = None


def choice_line(event: Chose) -> LogLine:
    return LogLine(kind_of(event), str(event.who), weight="minor")
