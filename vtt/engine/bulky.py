"""Large parts of a state that change seldom, or a little at a time."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar

from msgspec import Struct

P = ParamSpec("P")
T = TypeVar("T")


class Bulky(Struct, frozen=True, dict=True):
    """It is checked and stored once, as a card is. A field that holds others needs a default."""


class _Itself:
    def __init__(self, value: object) -> None:
        self.value = value

    def __hash__(self) -> int:
        return id(self.value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Itself) and other.value is self.value


def by_identity(size: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """A cache for frozen arguments that would take too long to hash. Texts and numbers go by their value."""

    def decorate(function: Callable[..., T]) -> Callable[..., T]:
        @lru_cache(size)
        def cached(*keys: object) -> T:
            return function(*(key.value if isinstance(key, _Itself) else key for key in keys))

        @wraps(function)
        def call(*values: object) -> T:
            return cached(*(one if isinstance(one, str | int | float) else _Itself(one) for one in values))

        return call

    return decorate
