"""What the events of every game have in common."""

from typing import Literal

from msgspec import Struct

from vtt.engine.field_types import fields_holding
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


def named_in(value: object) -> list[Who]:
    """Everyone in it, however deep: a strike's attacker, or those inside an area."""
    found, parts = [], [value]
    while parts:
        part = parts.pop()
        if isinstance(part, Who):
            found.append(part)
        elif isinstance(part, Struct):
            parts += filter(None, map(part.__getattribute__, fields_holding(type(part), Who)))
        elif isinstance(part, (tuple, list)):
            parts += part
    return found[::-1]


def may_be_told(event: Event) -> bool:
    """The first test of a game's secrecy gate; its allow-list comes after."""
    return not event.secret and not any(who.hidden for who in named_in(event))
