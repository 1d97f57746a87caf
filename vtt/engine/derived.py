"""Keeping what is worked out from a state or an actor, until a write to a field makes it doubtful.

Most steps only move cards, dice and hit points, and leave who is at the table as it was.
"""

from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

T = TypeVar("T")

__all__ = ["Watched", "derived", "until_changed"]

# A new one at each write that matters. It is one for all states, since an actor does not know its own.
_era = object()
_NEVER = None, None


class Watched(Struct, dict=True):
    """A mutable struct that notices its writes. Nothing that is kept may read a `FLEETING` field."""

    FLEETING: ClassVar[frozenset[str]] = frozenset()

    def __setattr__(self, name: str, value: object) -> None:
        if name not in self.FLEETING and value is not getattr(self, name):
            self.changing(name, value)
        force_setattr(self, name, value)

    def changing(self, name: str, value: Any) -> None:
        """Forgets everything. A subclass may know that some change needs less."""
        global _era
        self.__dict__.clear()
        _era = object()

    def forget(self, *names: str) -> None:
        for name in names:
            self.__dict__.pop(name, None)

    def twin(self) -> Self:
        """A copy that starts with what is `derived`."""
        twin: Self = self.__copy__()  # type: ignore[attr-defined]
        twin.__dict__.update(self.__dict__)
        return twin


if TYPE_CHECKING:
    from functools import cached_property as derived
else:

    class derived:
        """A property that reads only its own struct: `cached_property`, without Python 3.11's lock."""

        def __init__(self, work: Callable[[Any], object]) -> None:
            self._work, self._name = work, work.__name__

        def __get__(self, owner: object, _kind: object = None) -> object:
            if owner is None:
                return self
            value = owner.__dict__[self._name] = self._work(owner)
            return value


def until_changed(work: Callable[[Any], T]) -> Callable[[Any], T]:
    """For a function of who is at a `Watched` state's table, with what abilities, and whether they stand.

    It must not read their numbers or their effects, and the caller must not change what it gets.
    """

    @wraps(work)
    def kept(state: Any) -> T:
        found: tuple[object, Any] = state.__dict__.get(work, _NEVER)
        if found[0] is not _era:
            found = state.__dict__[work] = _era, work(state)
        return found[1]  # type: ignore[no-any-return]

    return kept
