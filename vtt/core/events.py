"""What the events of every game have in common."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from vtt.i18n import Text, localise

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


def may_be_told(event: Event) -> bool:
    """The first test of a game's secrecy gate; its allow-list comes after."""
    return not event.secret and not any(isinstance(part, Who) and part.hidden for part in astuple(event))
