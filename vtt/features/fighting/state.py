"""The part of a campaign's state that is the same in every game."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any, Generic, TypeVar

from vtt.engine.derived import Watched, derived, until_changed
from vtt.engine.errors import Refusal
from vtt.engine.events import Who
from vtt.engine.play import CommonWhy
from vtt.engine.randomness import Chance
from vtt.features.adventure.casebook import Casebook
from vtt.features.maps.model import Atlas, Plans
from vtt.features.rewards.model import Rewards
from vtt.features.stage.staging import Staging

A = TypeVar("A", bound=Any)


class BaseState(Watched, Generic[A], kw_only=True):
    """Only a `Play` changes a state, and only its own copy. That copy is shallow: the rest is frozen."""

    chance: Chance
    staging: Staging = Staging()
    casebook: Casebook = Casebook()
    rewards: Rewards = Rewards()
    session: int = 1
    ended_session: int = 0
    heroes_made: int = 0
    creatures_made: int = 0
    arrivals: int = 0
    maps: Plans = ()
    atlas: Atlas = Atlas()

    def everyone(self) -> Sequence[A]:
        raise NotImplementedError

    def who(self, actor: Any) -> Who:
        who: Who = actor.who
        return who

    @derived
    def by_id(self) -> Mapping[str, A]:
        return {actor.id: actor for actor in self.everyone()}

    def find(self, actor_id: str) -> A | None:
        return self.by_id.get(actor_id)

    def actor(self, actor_id: str) -> A:
        if actor := self.by_id.get(actor_id):
            return actor
        raise Refusal(CommonWhy.GONE)

    @until_changed
    def _on_table(self) -> list[A]:
        return sorted([actor for actor in self.everyone() if actor.in_play], key=attrgetter("arrival"))

    def on_table(self) -> list[A]:
        """Those whom the players can see: the heroes, then the creatures in order of arrival."""
        return self._on_table().copy()

    def party(self) -> list[A]:
        """The heroes and allies among them who are not dead."""
        return [one for one in self._on_table() if self.who(one).side != "foe" and one.condition != "dead"]

    def reserves(self) -> tuple[str, ...]:
        """The creatures that stand behind the screen."""
        return tuple(one.id for one in self.everyone() if getattr(one, "hidden", False) and one.standing)

    def attending(self) -> list[Any]:
        """The heroes who are neither dead nor absent."""
        heroes = (one for one in self.everyone() if one.card.kind == "hero")
        return [hero for hero in heroes if hero.condition != "dead" and not hero.absent]

    def able_heroes(self) -> list[str]:
        return [one.id for one in self._on_table() if one.standing and self.who(one).side == "hero"]

    def anyone_alive(self) -> bool:
        return any(one.condition != "dead" for one in self.everyone() if self.who(one).side == "hero")
