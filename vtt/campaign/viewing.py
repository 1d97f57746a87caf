"""What one viewer may know of a state and of the library, and what the rules say to them."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from enum import Enum
from functools import cached_property
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec import Struct, to_builtins
from msgspec.structs import asdict, replace

from vtt.engine.actions import Action, Ask, Menu, Outcome, Steps
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.engine.errors import Refusal
from vtt.engine.events import named_in
from vtt.engine.play import CommonWhy, explain
from vtt.features.printing import TwoSided
from vtt.features.rewards.catalogue import Catalogue, Ware
from vtt.features.solo.known_back import known_back
from vtt.features.table.figures import plain_front
from vtt.features.table.viewpoint import Objection, Seating, Viewer, Views
from vtt.games.record import Game
from vtt.packs.library import Library
from vtt.packs.nesting import refreshed
from vtt.platform.i18n import N_, language, speaking

C = TypeVar("C", bound=Card)
P = ParamSpec("P")
T = TypeVar("T")


class Denied(Enum):
    NOT_YOURS = N_("That is not yours to do now.")
    WAIT = N_("Wait for the master.")
    STALE = N_("The table has changed meanwhile. Look again.")


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(part)


def _unnamed(value: Any, keys: Collection[str]) -> Any:
    """With a key that nobody has in place of each of these."""
    if isinstance(value, Struct) and not isinstance(value, Card):
        return replace(value, **{name: _unnamed(part, keys) for name, part in asdict(value).items()})
    if isinstance(value, tuple):
        return tuple(_unnamed(part, keys) for part in value)
    return f"no {value}" if isinstance(value, str) and value in keys else value


class Viewing(ABC):
    """It is the `Viewpoint` that views are given."""

    def __init__(self, game: Game, library: Library, viewer: Viewer) -> None:
        self.game, self.library, self.viewer = game, library, viewer
        self.selected = ""
        self._last_concealed: tuple[object, frozenset[str]] = (None, frozenset())

    @property
    @abstractmethod
    def state(self) -> Any: ...

    @property
    def views(self) -> Views[Any]:
        return self.game.views

    @property
    def solo(self) -> bool:
        return self.viewer.role == "solo"

    @property
    def has_oracle(self) -> bool:
        return self.game.oracle is not None

    @property
    def seating(self) -> Seating:
        return Seating()

    @property
    def _at_window(self) -> bool:
        return self.viewer.role in ("master", "solo")

    # Refusing

    def _check_known(self, command: Command) -> None:
        """To a player, a hidden creature is as one that is not there, whatever the rules say to that."""
        if self.viewer.role == "master":
            return
        hidden = {creature.id for creature in self.state.creatures if creature.hidden}
        if hidden and (blind := _unnamed(command, hidden)) != command:
            self.game.apply(self.state, blind)
            raise Refusal(CommonWhy.GONE)

    def _worded(self, refusal: Refusal, command: Command) -> Objection:
        role = self.viewer.role
        if role != "master" and any(who.hidden for who in named_in(tuple(refusal.values.values()))):
            refusal = Refusal(CommonWhy.GONE)
        elif role != "master" and refusal.code is CommonWhy.OUT_OF_RANGE:
            # The limit may be a creature's Hit Points.
            named = set(_texts_in(to_builtins(command)))
            creatures = (one for one in self.state.creatures if one.id in named and not one.hidden)
            if not all(self.solo and self.shows(creature.card) for creature in creatures):
                refusal = Refusal(Denied.NOT_YOURS)
        return Objection(explain(refusal), command, refusal.waivable and self._at_window)

    def objection(self, command: Command) -> Objection | None:
        """What the rules would say to a command, without doing it."""
        try:
            self._check_known(command)
            self.game.apply(self.state, command)
        except Refusal as refusal:
            with speaking(self.viewer.language):
                return self._worded(refusal, command)
        return None

    def allows(self, command: Command) -> bool:
        return self.objection(command) is None

    # Offering

    def ask(self, view: Callable[Concatenate[Any, P], T], *about: P.args, **named: P.kwargs) -> T:
        with speaking(self.viewer.language):
            return view(self, *about, **named)

    def resolve(self, outcome: Outcome) -> Outcome:
        """Works out what was left for later. A menu comes back as a list, with what the rules say to it."""
        with speaking(self.viewer.language):
            while isinstance(outcome, Ask):
                outcome = outcome.view(self, *outcome.about)
            return self._gated(outcome) if isinstance(outcome, Iterable) else outcome

    def _gated(self, menu: Menu, path: str = "") -> list[Action | None]:
        # Two items, or two attacks to defend against, can have the same words.
        namesakes = Counter[str]()

        def gated(action: Action) -> Action:
            namesakes[action.label] += 1
            return self.gate(action, f"{path}/{namesakes[action.label]}")

        return [action and gated(action) for action in menu]

    def gate(self, action: Action, path: str = "") -> Action:
        """What the rules refuse outright has a `why_not`. What can be waived stays, with a hint."""
        does, key = action.does, f"{path}/{action.label}"
        if isinstance(does, Iterable):
            return replace(action, id=key, does=self._gated(does, key))
        first = does.outcomes[0] if isinstance(does, Steps) else does
        if not (isinstance(first, Command) and (objection := self.objection(first))):
            return replace(action, id=key)
        return replace(
            action, id=key, hint=objection.reason, why_not="" if objection.waivable else objection.reason
        )

    # The library

    def concealed(self) -> frozenset[str]:
        """The ids of the cards that no list may show."""
        solo = self.state.solo
        if not solo.veiled:
            return frozenset()
        # Every step asks, and finding out goes through the whole library.
        since = self.library.revision, [(one.card.id, one.card.name) for one in solo.bestiary]
        if since != self._last_concealed[0]:
            self._last_concealed = since, self.library.concealed(self.game.id, solo.has_met)
        return self._last_concealed[1]

    def cards(self, card_type: type[C]) -> list[C]:
        return self.library.of_type(self.game.id, card_type, self.concealed())

    def catalogue(self) -> Catalogue:
        from vtt.packs.rewards import catalogue_of

        rows, secret = catalogue_of(self.library, self.game.id).rows, self.concealed()
        return Catalogue([row for row in rows if not (isinstance(row, Ware) and row.card.id in secret)])

    def encounters(self) -> list[Any]:
        saved = [
            refreshed(one, self.library.originals(self.game.id, one.id)) for one in self.state.encounters
        ]
        taken = {encounter.id for encounter in saved}
        return [
            *saved,
            *(card for card in self.cards(self.game.card_types["encounter"]) if card.id not in taken),
        ]

    def shows(self, card: Card) -> bool:
        return bool(self.state.solo.shows(card))

    def sides_of(self, card: Card) -> TwoSided | None:
        """Of a card from the library, as this viewer may read it."""
        front = plain_front(card)
        back = self.game.back(card)
        return TwoSided(front, known_back(self.state.solo, card, back, self.game.abilities)) if back else None


class NoCampaign(Viewing):
    """For the workshop of the home screen, whose editors offer what a new campaign would."""

    def __init__(self, game: Game, library: Library, concealed: frozenset[str]) -> None:
        super().__init__(game, library, Viewer("master", language()))
        self._concealed = concealed

    @cached_property
    def state(self) -> Any:
        return self.game.new(0, self.library.cards(self.game.id))[0]

    def concealed(self) -> frozenset[str]:
        return self._concealed
