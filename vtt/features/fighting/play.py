"""The look-ups that every rule needs, and the changes to the order of play that every game allows."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Self, TypeVar

from vtt.engine.errors import Refusal
from vtt.engine.events import Event, Who
from vtt.engine.play import CommonWhy, require, require_between
from vtt.features.abilities.bearers import Bearer
from vtt.features.abilities.triggers import AbilityPlay

S = TypeVar("S", bound=Any)
E = TypeVar("E", bound=Event)
A = TypeVar("A", bound=Bearer)
F = TypeVar("F")


class FightPlay(AbilityPlay[S, E], Generic[S, E, A, F]):
    @classmethod
    def refusal_in(cls, state: S, action: Callable[[Self], object]) -> Refusal | None:
        """A dry run, so that no default and no button has a second opinion on the rules."""
        try:
            action(cls(state))
        except Refusal as refusal:
            return refusal
        return None

    @property
    def fight(self) -> F:
        fight: F | None = self.state.fight
        if fight is None:
            raise Refusal(CommonWhy.NO_FIGHT)
        return fight

    def actor(self, actor_id: str) -> A:
        actor: A = self.state.actor(actor_id)
        return actor

    def seen(self, actor_id: str) -> A:
        if not (actor := self.actor(actor_id)).in_play:
            raise Refusal(CommonWhy.NOT_IN_PLAY, who=self.who(actor))
        return actor

    def able(self, actor_id: str) -> A:
        if not (actor := self.seen(actor_id)).standing:
            raise Refusal(CommonWhy.DOWN, who=self.who(actor))
        return actor

    def who(self, actor: A) -> Who:
        who: Who = self.state.who(actor)
        return who


def moved(order: Sequence[Bearer], actor: Bearer, position: int) -> tuple[str, ...]:
    """The ids in `order`, with this one at `position`."""
    require_between(position + 1, 1, len(order))
    require(order[position] is not actor, CommonWhy.NO_CHANGE)
    others = [other.id for other in order if other is not actor]
    return (*others[:position], actor.id, *others[position:])
