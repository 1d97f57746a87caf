"""The players' screens skip the turn of a foe under the fog, and so call a hero early."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import takewhile
from typing import Any


@contextmanager
def fog_gives_way(
    state: Any, waiting: Sequence[Any], hero: str, settle: Callable[[], None]
) -> Iterator[None]:
    """The hero whom the players' screens call acts first, and the fogged who were ahead act straight after.

    `waiting` are those still to act, in order, or nobody if a turn is under way.
    """
    ahead = tuple(one.id for one in takewhile(lambda one: getattr(one, "fogged", False), waiting))
    if not (ahead and [one.id for one in waiting[len(ahead) :][:1]] == [hero]):
        yield
        return
    already = state.fight.acted
    state.fight.acted += ahead
    settle()
    yield
    if state.fight:
        state.fight.acted = tuple(key for key in state.fight.acted if key in already or key not in ahead)
