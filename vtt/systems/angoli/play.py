"""One command being played: a working copy of the state, and the events so far."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

import msgspec

from vtt.core.cards import BadField, Card, build_card, convert_fields
from vtt.core.errors import Refusal
from vtt.systems.angoli.events import AnyEvent, RuleWaived, Who
from vtt.systems.angoli.refusals import Why, sentence
from vtt.systems.angoli.state import Actor, Creature, Draw, Fight, Hero, State

T = TypeVar("T")
C = TypeVar("C", bound=Card)


def actor_in(state: State, actor_id: str) -> Actor:
    if actor := state.find(actor_id):
        return actor
    raise Refusal(Why.GONE)


def hero_in(state: State, hero_id: str) -> Hero:
    if isinstance(hero := actor_in(state, hero_id), Hero):
        return hero
    raise Refusal(Why.HEROES_ONLY)


def creature_in(state: State, creature_id: str) -> Creature:
    if isinstance(creature := actor_in(state, creature_id), Creature):
        return creature
    raise Refusal(Why.GONE)


def who(actor: Actor) -> Who:
    if isinstance(actor, Hero):
        return Who(actor.id, actor.card.name, "hero")
    return Who(actor.id, actor.card.name, actor.side, actor.number, actor.hidden)


def require(condition: object, why: Why, **values: object) -> None:
    """For what makes no sense; compare `Play.insist`."""
    if not condition:
        raise Refusal(why, waivable=False, **values)


def require_between(value: int, low: int, high: int) -> None:
    require(low <= value <= high, Why.OUT_OF_RANGE, low=low, high=high)


def require_able(actor: Actor) -> None:
    require(actor.in_play, Why.NOT_IN_PLAY, who=who(actor))
    require(actor.standing, Why.DOWN, who=who(actor))


def pick(things: Sequence[T], index: int) -> T:
    require(0 <= index < len(things), Why.GONE)
    return things[index]


def without(things: tuple[T, ...], index: int) -> tuple[T, ...]:
    return things[:index] + things[index + 1 :]


def checked(card: C) -> C:
    """A card from an editor meets the same limits as one from a pack."""
    try:
        return build_card(type(card), msgspec.to_builtins(card))
    except BadField as bad:
        raise Refusal(Why.BAD_FIELD, field=bad.field, problem=bad.problem) from None


def sensible(command: T) -> T:
    """Types and limits are checked once for every command, so no handler meets a value that is not one."""
    try:
        return convert_fields(msgspec.to_builtins(command), type(command))
    except BadField as bad:
        # An editor knows a card's fields, not the command that carries it.
        field = bad.field.partition(".")[2] or bad.field
        raise Refusal(Why.BAD_FIELD, field=field, problem=bad.problem) from None


class Play:
    def __init__(self, state: State, *, force: bool = False) -> None:
        self.state = state.working_copy()
        self.events: list[AnyEvent] = []
        self.in_secret = False
        self._force = force

    def emit(self, event: AnyEvent) -> None:
        self.events.append(msgspec.structs.replace(event, secret=True) if self.in_secret else event)

    @contextmanager
    def secrecy(self, secret: bool) -> Iterator[None]:
        before, self.in_secret = self.in_secret, self.in_secret or secret
        yield
        self.in_secret = before

    def insist(self, condition: object, why: Why, **values: object) -> None:
        """For a rule that the master may waive."""
        if condition:
            return
        if not self._force:
            raise Refusal(why, waivable=True, **values)
        self.emit(RuleWaived(sentence(why, values)))

    def actor(self, actor_id: str) -> Actor:
        return actor_in(self.state, actor_id)

    def hero(self, hero_id: str) -> Hero:
        return hero_in(self.state, hero_id)

    def living_hero(self, hero_id: str) -> Hero:
        hero = self.hero(hero_id)
        require(hero.condition != "dead", Why.DEAD, who=who(hero))
        return hero

    @property
    def fight(self) -> Fight:
        if self.state.fight is None:
            raise Refusal(Why.NO_FIGHT)
        return self.state.fight

    @property
    def draw(self) -> Draw:
        if self.state.draw is None:
            raise Refusal(Why.NO_DRAW)
        return self.state.draw

    def interrupt_with(self, draw: Draw) -> Draw:
        """Opens `draw` now. The one that was open waits, with its cards."""
        self.state.agenda = (draw, *self.state.agenda)
        return draw
