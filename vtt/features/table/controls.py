"""The controls under the table."""

from msgspec import Struct

from vtt.engine.actions import Action, Ask, Outcome


class Chooser(Struct, frozen=True):
    """The weapon or the move."""

    name: str
    options: tuple[Action, ...]
    chosen: int


class Dial(Struct, frozen=True):
    """`turn` is asked with the new number."""

    name: str
    value: int
    limit: int
    turn: Ask


class Entry(Struct, frozen=True):
    """The line for real cards or dice. `read`, and any button's `Ask`, are asked with what is typed."""

    name: str
    placeholder: str
    hint: str
    read: Ask
    buttons: tuple[Action, ...] = ()
    # What it holds so far, if it has the keyboard because more is awaited.
    awaited: str | None = None


class Controls(Struct, frozen=True, kw_only=True):
    title: str = ""
    terms: str = ""
    text: str = ""
    odds: str = ""
    # What Space does. With no label it has no button, and the rules say why nothing is due.
    next: Action = Action("")
    # Why Space does not do it after all. It then has a key of its own.
    not_space: str = ""
    # The kind of choice at which solo play has stopped, and its answers, the best first.
    stop: str = ""
    choices: tuple[Action, ...] = ()
    beside_next: Action | None = None
    # What W does.
    series: Outcome = None
    chooser: Chooser | None = None
    dial: Dial | None = None
    overrides: Action | None = None
    entry: Entry | None = None
    # Only as many of these are shown as fit, so a menu must have them too.
    suggestions: tuple[Action, ...] = ()
    options: tuple[Action, ...] = ()
