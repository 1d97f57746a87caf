"""The one way into a game's rules: a command and a state give a new state and its events."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

from vtt.engine.commands import Command, Handlers, Offer, Perform
from vtt.engine.errors import Refusal
from vtt.engine.play import BasePlay, CommonWhy, Copyable, sensible

S = TypeVar("S", bound=Copyable)


class Dispatcher(Generic[S]):
    """`nested` give the handlers that play other commands. `afterwards` is what follows from any command."""

    def __init__(
        self,
        play_type: type[BasePlay[S, Any]],
        handlers: Handlers,
        *,
        nested: Sequence[Callable[[Perform], Handlers]] = (),
        afterwards: Sequence[Callable[[Any], None]] = (),
    ) -> None:
        self._play_type, self._afterwards = play_type, afterwards
        self.handlers = dict(handlers)
        for more in nested:
            self.handlers |= more(self.perform)

    def perform(self, play: Any, command: Command) -> None:
        if (handler := self.handlers.get(type(command))) is None:
            raise Refusal(CommonWhy.NOT_IN_GAME)
        handler(play, command)
        for follow in self._afterwards:
            follow(play)

    def apply(self, state: S, command: Command, *, force: bool = False) -> tuple[S, list[Any]]:
        play = self._play_type(state, force=force)
        self.perform(play, sensible(command))
        return play.state, play.events

    def refusal_of(self, state: S, command: Command) -> Refusal | None:
        """Asks the rules themselves, so that no button has a second opinion."""
        try:
            self.apply(state, command)
        except Refusal as refusal:
            return refusal
        return None

    def offers(self, state: S, candidates: Iterable[Command]) -> list[Offer]:
        return [Offer(command, self.refusal_of(state, command)) for command in candidates]
