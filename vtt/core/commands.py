"""The base of every game's commands."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct


class Command(Struct, frozen=True, tag=True, tag_field="do"):
    pass


Handlers = dict[type[Command], Callable[[Any, Any], None]]
# Plays a command inside another, with all that follows from it, so that the two are one step.
Perform = Callable[[Any, Command], None]
