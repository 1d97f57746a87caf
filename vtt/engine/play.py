"""Playing one command in any game: a working copy of the state, its events, and saying no."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from enum import Enum
from functools import cache
from typing import Any, Generic, Protocol, Self, TypeVar, cast

import msgspec

from vtt.engine.cards import BadField, Card, build_card, convert_fields, kept_for
from vtt.engine.commands import Command
from vtt.engine.errors import Refusal
from vtt.engine.events import Event, RuleWaived, Who
from vtt.platform.i18n import N_, in_every_language, localise


class Copyable(Protocol):
    def working_copy(self) -> Self: ...


T = TypeVar("T")
K = TypeVar("K", bound=Command)
S = TypeVar("S", bound=Copyable)
E = TypeVar("E", bound=Event)

_IN_THE_OPEN = nullcontext()


class CommonWhy(Enum):
    """Reasons for a refusal that belong to no game. Each game has its own `Why` for the rest."""

    GONE = N_("That is no longer on the table.")
    BAD_FIELD = N_("{field}: {problem}.")
    OUT_OF_RANGE = N_("The number must be between {low} and {high}.")
    NO_CHANGE = N_("That is how it already stands.")
    TOO_LONG = N_("That text has {length} characters, and there is room for {limit}.")
    TOO_MANY = N_("The table holds at most {limit}.")
    HEROES_ONLY = N_("That is for heroes only.")
    WRONG_CARD = N_("That kind of card cannot be used here.")
    NOT_IN_GAME = N_("This game has no such action.")
    REVEAL_FIRST = N_("Every creature is still hidden. Reveal one first.")
    NO_FIGHT = N_("No fight is under way.")
    IN_FIGHT = N_("That has to wait until the fight is over.")
    NOT_IN_PLAY = N_("{who} is not in play.")
    DOWN = N_("{who} is down.")
    SELF_TARGET = N_("{who} needs a target other than themselves.")
    NO_TARGET = N_("There is nobody to use it on.")
    NOT_THEIR_TURN = N_("It is not the turn of {who}.")
    LAST_TO_ACT = N_("{who} is already the last to act in this round.")


def sentence(why: Enum, values: Mapping[str, object]) -> dict[str, str]:
    """In every language, so that a waived rule in an old log follows the language setting."""
    return {
        code: template.format_map({key: _spoken(value, code) for key, value in values.items()})
        for code, template in in_every_language(why.value).items()
    }


def _spoken(value: object, code: str) -> object:
    if isinstance(value, dict):
        return localise(value, code)
    return value.called(code) if isinstance(value, Who) else value


def explain(refusal: Refusal) -> str:
    return localise(sentence(refusal.code, refusal.values))


def require(condition: object, why: Enum, **values: object) -> None:
    """For what makes no sense; compare `BasePlay.insist`."""
    if not condition:
        raise Refusal(why, waivable=False, **values)


def require_between(value: int, low: int, high: int) -> None:
    require(low <= value <= high, CommonWhy.OUT_OF_RANGE, low=low, high=high)


def require_room(text: str, limit: int) -> None:
    require(len(text) <= limit, CommonWhy.TOO_LONG, length=len(text), limit=limit)


def pick(things: Sequence[T], index: int) -> T:
    require(0 <= index < len(things), CommonWhy.GONE)
    return things[index]


def without(things: tuple[T, ...], index: int) -> tuple[T, ...]:
    return things[:index] + things[index + 1 :]


def swapped(things: tuple[T, ...], index: int, thing: T) -> tuple[T, ...]:
    return (*things[:index], thing, *things[index + 1 :])


def checked(value: T) -> T:
    """A card or any other struct from an editor meets the same limits as one from a pack."""
    try:
        if isinstance(value, Card):
            return cast(T, kept_for(value, _rebuilt))
        return convert_fields(msgspec.to_builtins(value), type(value))
    except BadField as bad:
        raise Refusal(CommonWhy.BAD_FIELD, field=bad.field, problem=bad.problem) from None


def _rebuilt(card: Any) -> Any:
    return build_card(type(card), msgspec.to_builtins(card))


def checked_as(card: object, kind: Any) -> Any:
    """For a card in a shared command, which may be of any kind and any game."""
    require(isinstance(card, kind), CommonWhy.WRONG_CARD)
    return checked(card)


@cache
def _untyped(kind: type[Command]) -> list[str]:
    """In a shared command these hold a game's own card, which its handler checks."""
    return [field.name for field in msgspec.structs.fields(kind) if field.type is Any]


def sensible(command: K) -> K:
    """Types and limits are checked once for every command, so no handler meets a value that is not one."""
    try:
        converted = convert_fields(msgspec.to_builtins(command), type(command))
        return msgspec.structs.replace(
            converted, **{name: getattr(command, name) for name in _untyped(type(command))}
        )
    except BadField as bad:
        # An editor knows a card's fields, not the command that carries it.
        field = bad.field.partition(".")[2] or bad.field
        raise Refusal(CommonWhy.BAD_FIELD, field=field, problem=bad.problem) from None


class BasePlay(Generic[S, E]):
    # The heroes whose players draw and roll for themselves, so that nothing is dealt for them unasked.
    seated: Collection[str] = ()
    # How many of its events solo play has taken note of.
    noted = 0

    def __init__(self, state: S, *, force: bool = False) -> None:
        self.before = state
        self.state = state.working_copy()
        self.events: list[E | RuleWaived] = []
        self.in_secret = False
        self.force = force

    def emit(self, event: E | RuleWaived) -> None:
        self.events.append(msgspec.structs.replace(event, secret=True) if self.in_secret else event)

    def secrecy(self, secret: bool) -> AbstractContextManager[None]:
        return self._in_secret() if secret else _IN_THE_OPEN

    @contextmanager
    def _in_secret(self) -> Iterator[None]:
        before, self.in_secret = self.in_secret, True
        try:
            yield
        finally:
            self.in_secret = before

    def insist(self, condition: object, why: Enum, **values: object) -> None:
        """For a rule that the master may waive."""
        if condition:
            return
        if not self.force:
            raise Refusal(why, waivable=True, **values)
        self.emit(RuleWaived(sentence(why, values)))
