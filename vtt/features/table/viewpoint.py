"""Who is looking, what a view is worked out from, and the views that each game supplies."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, Protocol, TypeVar

from msgspec import Struct

from vtt.display import Back, Row, Spot, TableView
from vtt.engine.actions import Action, Menu, Outcome
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.engine.randomness import Chance
from vtt.features.abilities.vocabulary import Vocabulary
from vtt.features.adventure.progress import Journey
from vtt.features.checks.model import Task
from vtt.features.maps.hooks import MapViews
from vtt.features.rewards.catalogue import Catalogue
from vtt.features.solo.autoplay import Autoplay
from vtt.features.solo.options import Solo
from vtt.features.stage.staging import Creature, Staging

if TYPE_CHECKING:
    from vtt.features.seats.offering import Offering
    from vtt.features.seats.view import Page

C = TypeVar("C", bound=Card)


class Viewer(Struct, frozen=True):
    role: Literal["master", "solo", "seat", "tv"]
    language: str
    # Whose seat it is.
    hero: str = ""


class Seating(Struct, frozen=True):
    """The heroes whose players have a phone. It is no part of the state, so undo leaves it alone."""

    heroes: frozenset[str] = frozenset()
    read_only: bool = False

    @property
    def playing(self) -> frozenset[str]:
        return frozenset() if self.read_only else self.heroes


class Objection(Struct, frozen=True):
    """A refusal, in words that its viewer may read."""

    reason: str
    command: Command
    waivable: bool


class Actor(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def card(self) -> Card: ...
    @property
    def condition(self) -> str: ...
    @property
    def standing(self) -> bool: ...
    @property
    def in_play(self) -> bool: ...


class GameState(Protocol):
    """What shared code reads of any game's state."""

    chance: Chance
    staging: Staging
    solo: Solo[Any]
    session: int
    # The number of the last one that was ended.
    ended_session: int
    arrivals: int

    @property
    def adventure(self) -> Journey[Any] | None: ...
    @property
    def fight(self) -> object: ...
    @property
    def heroes(self) -> Sequence[Actor]: ...
    @property
    def creatures(self) -> Sequence[Creature]: ...

    def find(self, actor_id: str) -> Actor | None: ...


S = TypeVar("S", bound=GameState)
S_co = TypeVar("S_co", bound=GameState, covariant=True)


class Viewpoint(Protocol[S_co]):
    """The first argument of every view. Widgets never hold one."""

    viewer: Viewer
    # Whose card is beside the table.
    selected: str

    @property
    def state(self) -> S_co: ...
    @property
    def views(self) -> "Views[Any]": ...
    @property
    def solo(self) -> bool: ...
    @property
    def has_oracle(self) -> bool: ...
    @property
    def seating(self) -> Seating: ...

    def cards(self, card_type: type[C]) -> list[C]:
        """Those of the library that the viewer may know of."""

    def catalogue(self) -> Catalogue:
        """What the packs have to sell and to teach, as far as the viewer may know."""

    def encounters(self) -> list[Any]:
        """The campaign's own, then the packs' that it has not made its own."""

    def recent(self, limit: int, after: int = 0) -> list[list[Any]]:
        """The events of each of the last steps, the newest first, as far back as the step `after`."""

    def objection(self, command: Command) -> Objection | None: ...

    def allows(self, command: Command) -> bool: ...


At = Viewpoint[GameState]
# The menus of the menu bar, by title.
Keys = Mapping[str, Sequence[Action | None]]


def _nothing(*_about: object) -> None:
    return None


def _unchanged(state: S) -> S:
    return state


def _no_entries(*_about: object) -> list[Any]:
    return []


def _no_check(*_about: object) -> Action:
    return Action("")


class SoloViews(Struct, Generic[S], frozen=True, kw_only=True):
    autoplay: Autoplay
    table: Callable[[S, Sequence[Any]], TableView]
    # The game's own part of them; `solo.controls` adds the rest.
    controls: Callable[[Viewpoint[S]], Any]
    # The game's own keys in a fight.
    keys: Callable[[], Sequence[Action]]
    free_check: Callable[[Viewpoint[S]], Outcome]
    vocabulary: Vocabulary | None = None


class Views(Struct, Generic[S], frozen=True, kw_only=True):
    """A game's part of the table. What takes a state is the master's, and `sections` veils it for others."""

    # The kinds of card that the library lists, and the columns of the turn order, untranslated.
    kinds: Mapping[str, str]
    columns: Sequence[str]
    table: Callable[[S, Sequence[Any]], TableView]
    order: Callable[[S], Sequence[Row]]
    back: Callable[[Any], Back]
    # Whoever the action is about, whose back comes beside the table.
    subject: Callable[[S], str]
    # Where the story stands, and its date in full.
    calendar: Callable[[S], tuple[str, str]]
    # `Controls`, unless the game has a panel of its own.
    controls: Callable[[Viewpoint[S]], Any]
    keys: Callable[[], Keys]
    # What makes someone the target, if it suits them; and who is the target now.
    aim: Callable[[S, str], Command | None]
    target: Callable[[S], str]
    # Given a key, a column of the turn order, the number typed, and whether it is a change.
    set_number: Callable[[str, int, int, bool], Command]
    improvise: Callable[[Viewpoint[S], str, int], Outcome]
    # A card from the library, how many, and where it was dropped. Without an outcome its menu opens.
    take: Callable[[Viewpoint[S], Card, int, Spot | None], Outcome]
    card_menu: Callable[[Viewpoint[S], Card], Menu] = _no_entries
    actor_menu: Callable[[Viewpoint[S], str], Menu] = _no_entries
    # These are for anything on the table but an actor.
    spot_menu: Callable[[Viewpoint[S], Spot], Menu] = _no_entries
    click: Callable[[Viewpoint[S], Spot], Outcome] = _nothing
    drop: Callable[[Viewpoint[S], Spot, Spot], Outcome] = _nothing
    # What makes a prepared check for those heroes, labelled with their chances; and other ways to make it.
    check: Callable[[Viewpoint[S], Task, tuple[str, ...]], Action] = _no_check
    more_checks: Callable[[Viewpoint[S], Task], Menu] = _no_entries
    # What the calendar offers besides a new session.
    dates: Callable[[], Sequence[Action]] = _no_entries
    # What a hero's own player may do, as plain buttons; or else their whole page.
    seat: Callable[[Viewpoint[S], str], Menu] = _no_entries
    seat_page: "Callable[[Viewpoint[S], str, Offering], Page] | None" = None
    # The state from which a seat's sheet, actions and refusals are worked out.
    without_secrets: Callable[[S], S] = _unchanged
    # The cards whose texts are printed on the deck.
    deck_texts: Callable[[Viewpoint[S]], Sequence[Card]] = _no_entries
    on_map: MapViews = MapViews()
    search_hint: str = ""
    solo: SoloViews[S] | None = None
