"""The base of every game's commands."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct


class Command(Struct, frozen=True, tag=True, tag_field="do"):
    pass


class Intent(Command, frozen=True):
    """Only says what a later command will be aimed at, so it never costs what could be redone."""


Handlers = dict[type[Command], Callable[[Any, Any], None]]
# Plays a command inside another, with all that follows from it, so that the two are one step.
Perform = Callable[[Any, Command], None]
