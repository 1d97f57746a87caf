"""What the events of every game have in common."""

from collections.abc import Iterator
from functools import cache
from typing import Any, Literal, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields

from vtt.platform.i18n import Text, localise

Side = Literal["hero", "ally", "foe"]


class Who(Struct, frozen=True):
    id: str
    name: Text
    side: Side
    number: int = 0
    hidden: bool = False

    def called(self, language: str | None = None) -> str:
        name = localise(self.name, language)
        return f"{name} {self.number}" if self.number else name

    def __str__(self) -> str:
        return self.called()


class Event(Struct, frozen=True, kw_only=True, tag_field="kind"):
    secret: bool = False


class RuleWaived(Event, frozen=True, tag="waived"):
    reason: Text


def kind_of(event: Event) -> str:
    return str(event.__struct_config__.tag)


def named_in(value: object) -> Iterator[Who]:
    """Everyone in it, however deep: a strike's attacker, or those inside an area."""
    if isinstance(value, Who):
        yield value
    elif isinstance(value, Struct):
        for name in _naming_fields(type(value)):
            yield from named_in(getattr(value, name))
    elif isinstance(value, tuple | list):
        for part in value:
            yield from named_in(part)


@cache
def _naming_fields(kind: type) -> tuple[str, ...]:
    """Trial fights look through every throw, and most of a throw is numbers."""
    return tuple(field.name for field in fields(kind) if _may_name(field.type, ()))


def _may_name(hint: Any, outer: tuple[type, ...]) -> bool:
    if hint in (Who, Any, object):
        return True
    if isinstance(hint, type) and issubclass(hint, Struct):
        return hint not in outer and any(_may_name(field.type, (*outer, hint)) for field in fields(hint))
    return any(_may_name(part, outer) for part in (get_origin(hint), *get_args(hint)) if part)


def may_be_told(event: Event) -> bool:
    """The first test of a game's secrecy gate; its allow-list comes after."""
    return not event.secret and not any(who.hidden for who in named_in(event))
