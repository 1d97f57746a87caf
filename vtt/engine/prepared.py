"""What is prepared rather than played. Rules read it in the state, but it is saved beside the timeline."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct

from vtt.engine.commands import Command

T = TypeVar("T")


class Preparation(Command, frozen=True):
    """It changes only what is prepared, which no other command may. It is no step of the game."""


class Retrace(Command, frozen=True):
    """Undoes the last edit of one kind, or redoes the next. The campaign does it, and no rule takes part."""

    kind: str
    redo: bool = False


class PreparedKind(Struct, frozen=True):
    # The state's field, a tuple of them. The file calls the kind so too.
    field: str
    id_of: Callable[[Any], str] = attrgetter("id")

    def by_id(self, things: Iterable[T]) -> dict[str, T]:
        return {self.id_of(thing): thing for thing in things}

    def with_one(self, things: Iterable[T], thing: T) -> tuple[T, ...]:
        """In the place of the one with its id, or else last."""
        return tuple(self.by_id((*things, thing)).values())
