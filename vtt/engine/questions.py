"""An action that needs a few answers first. Any screen can draw one."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from vtt.engine.actions import Action, Outcome, Request

Answers = Mapping[str, Any]


class Field(Struct, frozen=True, kw_only=True):
    enabled: bool = True
    visible: bool = True
    # On the line of the field before it.
    beside: bool = False


class Number(Field, frozen=True):
    label: str
    low: int
    high: int
    value: int = 0


class Words(Field, frozen=True):
    label: str
    hint: str = ""
    value: str = ""


class Pick(Field, frozen=True):
    """With a `value` that is not among the options, the first is picked."""

    label: str
    options: Mapping[Any, str]
    value: Any = None


class Buttons(Pick, frozen=True, kw_only=True):
    """Every option is on show. With a `value` that is not among them, none is picked."""

    columns: int = 4
    # A click also answers the whole question.
    final: bool = False


class Tick(Field, frozen=True):
    label: str
    value: bool = False


class Note(Field, frozen=True):
    label: str
    tone: str = "muted"


AnyField = Number | Words | Pick | Tick | Note
Fields = Mapping[str, AnyField]


class Question(Request, frozen=True):
    """`make` gets the answers by their fields' names."""

    title: str
    fields: Fields
    make: Callable[..., Outcome]
    verb: str = ""
    # Given the name of the field just edited, or none at first, it returns those that change with it.
    revise: Callable[[str, Answers], Fields] | None = None
    # Another question that may have been meant, which takes this one's place.
    instead: Action | None = None
