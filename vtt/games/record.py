"""What a game must provide. There is no shared combat model."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from vtt.display import Back, LogLine, PublicView
from vtt.engine.cards import Card
from vtt.engine.errors import Refusal

S = TypeVar("S")
C = TypeVar("C")
E = TypeVar("E")


class Offer(Struct, Generic[C], frozen=True):
    """A command that makes sense now, with the reason if the rules would refuse it."""

    command: C
    refusal: Refusal | None = None


class RuleSystem(Protocol[S, C, E]):
    id: str
    name: str
    state_type: type[S]
    # A union of tagged structs, for decoding the log.
    event_type: Any
    # By the table name in a pack, in loading order: later kinds may refer to earlier ones.
    card_types: Mapping[str, type[Card]]

    def __hash__(self) -> int: ...

    def new(self, seed: int, cards: Sequence[Card]) -> tuple[S, list[E]]:
        """An empty campaign; `cards` is the library, for tables that a campaign copies at once."""

    def sample(self, cards: Sequence[Card]) -> list[C]:
        """The commands that turn an empty campaign into the sample fight."""

    def apply(self, state: S, command: C, *, force: bool = False) -> tuple[S, list[E]]:
        """Leaves `state` untouched. Raises `Refusal`; `force` waives the waivable ones."""

    def offers(self, state: S) -> list[Offer[C]]: ...

    def public_view(self, state: S, events: Sequence[E] = ()) -> PublicView: ...

    def describe(self, event: E, *, public: bool = False) -> LogLine | None: ...

    def recount(self, state: S, event: E) -> LogLine | None:
        """For the main window: everything for a master, and what they have earned for a solo player."""

    def explain(self, refusal: Refusal) -> str: ...

    def summary(self, state: S) -> str:
        """One line on where the campaign stands, for the home screen."""

    def faults(self, state: S) -> list[str]:
        """The invariants that a state breaks."""

    def pictures(self, state: S) -> Iterable[str]: ...

    def begins_session(self, event: E) -> bool: ...

    def back(self, card: Card) -> Back | None:
        """None for entries that are not two-sided cards, such as encounters."""

    def flat_fields(self, card: Card) -> dict[str, object]: ...

    def link(self, kind: str, fields: dict[str, Any], find: Callable[[str], object]) -> dict[str, Any]:
        """Replaces a pack entry's references to other cards with what `find` gives for them."""
