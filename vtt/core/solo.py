"""Play without a master: its settings, and the bestiary that says which backs the player has earned."""

from typing import Generic, TypeVar

from msgspec import Struct

from vtt.core.cards import Card
from vtt.core.commands import Command
from vtt.core.events import Event, kind_of
from vtt.core.tactics import EventPolicy
from vtt.display import LogLine
from vtt.i18n import Text, localise

C = TypeVar("C", bound=Card)


class SoloOptions(Struct, frozen=True):
    on: bool = False
    lifted: bool = False
    events: EventPolicy = "sometimes"


class Sighting(Struct, Generic[C], frozen=True):
    card: C


class Solo(Struct, Generic[C], frozen=True):
    options: SoloOptions = SoloOptions()
    bestiary: tuple[Sighting[C], ...] = ()


class SetSolo(Command, frozen=True):
    options: SoloOptions


class Learned(Event, frozen=True, tag="bestiary"):
    name: Text


SoloEvent = Learned


def solo_line(event: SoloEvent) -> LogLine:
    return LogLine(kind_of(event), localise(event.name))
