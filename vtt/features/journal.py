"""What the journal needs to know of a game. Each game's `views/journal.py` provides it."""

import datetime
from typing import Any, Literal, Protocol

from msgspec import Struct

from vtt.engine.events import Event, Who
from vtt.platform.i18n import Text

# An event's part in the story. A deed or a fall is told by itself only outside a fight.
Role = Literal["session", "date", "fight", "round", "fight_end", "deed", "fall"]


class Vitals(Struct, frozen=True, array_like=True):
    """A hero's numbers, in the order of the game's `MEASURES`."""

    hero: str
    name: Text
    values: tuple[int, ...]


class Face(Struct, frozen=True, array_like=True):
    who: Who
    picture: str = ""


def faces_in(state: Any) -> tuple[Face, ...]:
    """The creatures whose fronts players can see."""
    return tuple(Face(state.who(one), one.card.picture) for one in state.creatures if one.in_play)


class Returned(Event, frozen=True, tag="checkpoint"):
    """The campaign's own event: no rule takes part in a return to a checkpoint."""

    name: str


class GameChronicle(Protocol):
    @property
    def MEASURES(self) -> tuple[str, ...]: ...

    def role(self, event: Any) -> Role | None: ...

    def vitals(self, state: Any) -> tuple[Vitals, ...]: ...

    def today(self, state: Any) -> datetime.date: ...
