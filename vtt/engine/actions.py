"""What a viewer may do now, as data. Menus, keys, buttons and drops all come from these."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import Any, Concatenate, ParamSpec

from msgspec import Struct

from vtt.engine.commands import Command

P = ParamSpec("P")


class Request(Struct, frozen=True):
    """Something that only a window can do, such as opening an editor. It changes nothing by itself."""


class Use(Enum):
    """A control of the page on show."""

    NEXT = auto()
    SERIES = auto()
    ENTRY = auto()
    # The page itself, which takes the keyboard back.
    PAGE = auto()
    LIBRARY = auto()
    SELECTION = auto()
    NEXT_TARGET = auto()
    PREVIOUS_TARGET = auto()
    ENLARGE = auto()
    ORACLE = auto()


class GoTo(Request, frozen=True):
    page: str


class Select(Request, frozen=True):
    key: str


class Say(Struct, frozen=True):
    """Why nothing happens. In a question, it points at `field`."""

    text: str
    field: str = ""


class Ask(Struct, frozen=True):
    """Worked out only when it is wanted, as `view(viewpoint, *about)`."""

    view: Callable[..., "Outcome"]
    about: tuple[object, ...] = ()


class Submenu(Ask, frozen=True):
    """One that is known to give a menu."""


class Steps(Struct, frozen=True):
    """In order, as far as the first that fails."""

    outcomes: tuple["Outcome", ...]


class Paced(Struct, frozen=True):
    """`first`, and then whatever `then` gives, with a pause to read each, until it gives nothing."""

    first: Command
    then: Ask
    milliseconds: int
    # What the same key is called, and does besides stopping them, while they run.
    label: str
    hurry: Command | None = None


class Action(Struct, frozen=True):
    """With nothing to do, it is a caption. With a menu, it is a submenu."""

    label: str
    does: "Outcome" = None
    key: str = ""
    hint: str = ""
    checked: bool | None = None
    # It is lit when its menu opens.
    usual: bool = False
    # Its key also works on pages where no game is being played.
    anywhere: bool = False
    # Both are filled in by the gate.
    id: str = ""
    why_not: str = ""


# None is a separator.
Menu = Iterable[Action | None]
Outcome = Command | Request | Enum | Say | Ask | Steps | Paced | Menu | None


def later(view: Callable[Concatenate[Any, P], Outcome], *about: P.args, **_none: P.kwargs) -> Ask:
    return Ask(view, about)


def menu_of(view: Callable[Concatenate[Any, P], Menu], *about: P.args, **_none: P.kwargs) -> Submenu:
    return Submenu(view, about)


def steps(*outcomes: Outcome) -> Steps:
    return Steps(outcomes)
