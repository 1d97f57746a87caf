"""What a trial needs from a game."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, Protocol

from msgspec import Struct

from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.features.solo.tactics import Choice, EventPolicy
from vtt.features.stage.commands import StartEncounter


class Outcome(Struct, frozen=True):
    """How one fight went for the heroes, who go by id."""

    result: Literal["victory", "defeat", "stalemate"]
    rounds: int
    # The percentage that they lost of all the Hit Points they had, counting those regained on the way.
    toll: int
    fallen: frozenset[str]
    dead: frozenset[str]
    # Those who took a Malus Verbis.
    marked: frozenset[str]


class Arena(Protocol):
    # Whether the game has Events, Malus Verbis, and death without a deliberate blow.
    grim: bool
    # How many fights the window plays unless told: some seconds' worth.
    usual_fights: int
    # Both are first guesses for drawing encounters: the menace that adds one unit of danger for each
    # hero and Hit Point, and how many turns a second of trials plays.
    even_match: float
    turns_per_second: int
    # The game's own `Play`, `Encounter` and `Placement`.
    play: Callable[[Any], Any]
    encounter_card: Callable[..., Any]
    placement: Callable[[Any, int], Any]

    def party_alone(self, state: Any) -> Any:
        """A copy with the heroes and their allies as they stand, and nothing else going on."""

    def heroes(self, state: Any) -> Sequence[Any]:
        """Those at the table, standing or not."""
        return [hero for hero in state.heroes if hero.in_play]

    def allies(self, state: Any) -> Sequence[Any]: ...

    def foes(self, cards: Sequence[Card]) -> list[Any]:
        """The cards that can be fought."""

    def is_unique(self, card: Any) -> bool:
        """It is somebody, not one of a kind that comes in numbers."""

    def menace(self, card: Any) -> tuple[float, float]:
        """A rough guess at the harm it does in a turn, and at the harm it takes to beat it."""

    def encounter(self, foes: Sequence[tuple[Any, int]], **fields: Any) -> Any:
        return self.encounter_card(foes=tuple(self.placement(*foe) for foe in foes), **fields)

    def begin(self, state: Any, encounter: Any) -> Any:
        """A `Play`, on a copy of `state`, in which the fight has begun."""
        self.perform(play := self.play(state), StartEncounter(encounter))
        return play

    def perform(self, play: Any, command: Command) -> None: ...

    def choose(self, state: Any, events: EventPolicy) -> Choice[Command] | None:
        """The fight, and then whatever it leaves to be settled."""

    def healing(self, events: Sequence[Any]) -> int:
        """The Hit Points that heroes regained."""

    def casualties(self, events: Sequence[Any]) -> tuple[set[str], set[str], set[str]]:
        """Who fell, who died and who took a Malus Verbis."""
