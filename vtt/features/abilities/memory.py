"""What someone in play remembers of abilities, and what abilities read of any game's state."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.events import Who
from vtt.features.abilities.model import BaseAbility
from vtt.platform.i18n import Text, spellings

# The mark of an ability that is in force only while something holds.
WAVERS = "wavers"


class NamedCondition(Struct, frozen=True, omit_defaults=True):
    name: Text
    # Zero has no count.
    rounds: int = 0
    # What it changes, as in an effect. Without a `kind` it is only a name.
    kind: str = ""
    amount: int = 0
    tag: str = ""
    on: str = ""
    # Without a count, it outlasts the fight.
    lasting: bool = False
    secret: bool = False


class Opening(Struct, frozen=True):
    """An optional ability whose moment has come. It lapses when a second turn begins."""

    key: str
    attacker: str = ""
    victim: str = ""
    stale: bool = False


class Memory(Struct, frozen=True, omit_defaults=True):
    conditions: tuple[NamedCondition, ...] = ()
    # The keys of the abilities that players have seen.
    shown: tuple[str, ...] = ()
    spent_in_round: tuple[str, ...] = ()
    spent_in_fight: tuple[str, ...] = ()
    struck_in_round: tuple[str, ...] = ()
    struck_since_turn: tuple[str, ...] = ()
    # How it stood when last looked at, so that falling or being left alone fires once, whatever the cause.
    stood: tuple[str, ...] = ()
    openings: tuple[Opening, ...] = ()
    attacks_made: int = 0

    def bears(self, name: Text) -> bool:
        return any(spellings(name) & spellings(one.name) for one in self.conditions)


class Carrier(Protocol):
    """A card that can have abilities."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> Text: ...
    @property
    def abilities(self) -> Sequence[BaseAbility]: ...


class Body(Carrier, Protocol):
    @property
    def hit_points(self) -> int: ...


class Bearer(Protocol):
    id: str
    hit_points: int
    last_attacker: str
    memory: Memory

    @property
    def card(self) -> Body: ...
    @property
    def carriers(self) -> Iterable[Carrier]:
        """Its own card, and those that it holds or suffers."""

    @property
    def marks(self) -> frozenset[str]:
        """`marks_of` its carriers."""

    @property
    def standing(self) -> bool: ...
    @property
    def in_play(self) -> bool: ...

    def bears(self, name: Text) -> bool:
        """A named condition, or whatever else the game counts as one."""


class Table(Protocol):
    @property
    def fight(self) -> object: ...
    @property
    def solo(self) -> Any: ...

    def everyone(self) -> Sequence[Bearer]:
        """In play or not, in any order. It is asked after every command."""

    def find(self, actor_id: str) -> Bearer | None: ...
    def allied(self, one: Any, other: Any) -> bool: ...
    def who(self, actor: Any) -> Who: ...
    def working_copy(self) -> Any: ...


def marks_of(carriers: Iterable[Carrier]) -> frozenset[str]:
    """The moments of their abilities, and the kinds of effect that are always in force.

    A card keeps its own, so that the usual answer, that nothing applies, takes one look.
    """
    marks = set[str]()
    for ability in (ability for card in carriers for ability in card.abilities):
        marks.add(ability.when)
        if ability.when == "always":
            marks.update(effect.kind for effect in ability.effects)
            marks.update([WAVERS] if ability.half or ability.unless or ability.unless_condition else ())
    return frozenset(marks)


def remember(actor: Bearer, **changes: object) -> None:
    actor.memory = replace(actor.memory, **changes)


def adding(known: tuple[str, ...], more: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*known, *more)))
