"""The one way into a game's rules: a command and a state give a new state and its events."""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager, nullcontext
from types import FunctionType, ModuleType
from typing import Any, Generic, TypeVar

from vtt.engine.commands import Command, Handlers, Perform
from vtt.engine.errors import Refusal
from vtt.engine.play import BasePlay, CommonWhy, Copyable, sensible

S = TypeVar("S", bound=Copyable)


def handlers_in(*modules: ModuleType) -> Handlers:
    """Each public function `(play, command) -> None` plays the command that its annotation names."""
    found: Handlers = {}
    for module in modules:
        for name, function in vars(module).items():
            if type(function) is FunctionType and function.__module__ == module.__name__ and name[0] != "_":
                hints = function.__annotations__
                if (kind := hints.get("command") or hints.get("_command")) and hints["return"] is None:
                    assert kind not in found, kind
                    found[kind] = function
    return found


class Dispatcher(Generic[S]):
    """`nested` give the handlers that play other commands. `afterwards` is what follows from any command.

    `by_seat` is the hero whose player sends a command. It is handled within `past_secrets`, which clears its
    way of what they cannot see.
    """

    def __init__(
        self,
        play_type: type[BasePlay[S, Any]],
        handlers: Handlers,
        *,
        nested: Sequence[Callable[[Perform], Handlers]] = (),
        afterwards: Sequence[Callable[[Any], None]] = (),
        past_secrets: Callable[[Any, Command, str], AbstractContextManager[None]] = lambda *_about: (
            nullcontext()
        ),
    ) -> None:
        self._play_type, self._afterwards, self._past_secrets = play_type, afterwards, past_secrets
        self.handlers = dict(handlers)
        for more in nested:
            self.handlers |= more(self.perform)

    def perform(self, play: Any, command: Command, *, by_seat: str = "") -> None:
        if (handler := self.handlers.get(type(command))) is None:
            raise Refusal(CommonWhy.NOT_IN_GAME)
        if by_seat:
            with self._past_secrets(play, command, by_seat):
                handler(play, command)
        else:
            handler(play, command)
        for follow in self._afterwards:
            follow(play)

    def apply(
        self,
        state: S,
        command: Command,
        *,
        force: bool = False,
        seated: Collection[str] = (),
        by_seat: str = "",
    ) -> tuple[S, list[Any]]:
        play = self._play_type(state, force=force)
        play.seated = seated
        self.perform(play, sensible(command), by_seat=by_seat)
        return play.state, play.events
