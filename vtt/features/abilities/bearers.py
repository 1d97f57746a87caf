"""Someone in play, and the table that they are at, as abilities see them in any game."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar, cast

from msgspec import Struct, msgpack
from msgspec.structs import replace

from vtt.engine.derived import Watched, derived, until_changed
from vtt.engine.events import Who
from vtt.features.abilities.memory import Memory, NamedCondition
from vtt.features.abilities.model import BaseAbility, BaseEffect
from vtt.features.abilities.tags import tag_key
from vtt.platform.i18n import Text, localise

F = TypeVar("F", bound=Callable[..., Any])

# Marks, for an ability that is in force only while something holds, and one that waits to be chosen.
WAVERS, REACTS = "wavers", "reacts"
GUARDS = "immune", "vulnerable", "ignore_armour"
_MOST_ANSWERS = 2048


class Carrier(Protocol):
    """A card that can have abilities."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> Text: ...
    @property
    def abilities(self) -> Sequence[BaseAbility]: ...


class Held(Struct, frozen=True, dict=True):
    """An ability, with the card that it is on."""

    card: Carrier
    ability: Any

    @derived
    def key(self) -> str:
        return f"{self.card.id or localise(self.card.name, 'en')}:{self.ability.key}"

    @derived
    def takes_blow(self) -> bool:
        return bool(self.ability.has("take_blow"))

    @property
    def private(self) -> bool:
        return getattr(self.card, "private", False)

    def name_for(self, actor: "Bearer") -> Text:
        """Empty for an unnamed one on the actor's own card."""
        return self.ability.name or ("" if self.card is actor.card else self.card.name)


class Repertoire:
    """The abilities of some cards. A card keeps its own, so that finding that none applies takes one look."""

    def __init__(self, cards: Iterable[Carrier]) -> None:
        self.carriers = tuple(card for card in cards if card.abilities)
        self.held = tuple(Held(card, ability) for card in self.carriers for ability in card.abilities)
        self.by_moment: dict[str, tuple[Held, ...]] = {}
        marks = set[str]()
        for one in self.held:
            ability = one.ability
            self.by_moment[ability.when] = (*self.by_moment.get(ability.when, ()), one)
            if ability.optional or one.takes_blow:
                marks.add(REACTS)
            if ability.when == "always" and (ability.half or ability.unless or ability.unless_condition):
                marks.add(WAVERS)
        self.marks = frozenset(marks.union(self.by_moment))


class Body(Carrier, Protocol):
    @property
    def hit_points(self) -> int: ...
    @property
    def repertoire(self) -> Repertoire:
        """Of itself and the cards in it."""


class Steady(Struct, frozen=True):
    """An effect in force. It comes from a named condition if it has no `source`."""

    effect: BaseEffect | NamedCondition
    name: Text
    source: Held | None = None

    @property
    def secret(self) -> bool:
        return self.source.private if self.source else getattr(self.effect, "secret", False)


class Bearer(Watched, kw_only=True):
    """The base of a game's actors, which add a `card`, a `condition` and `in_play`."""

    FLEETING: ClassVar[frozenset[str]] = frozenset({"last_attacker"})

    id: str
    hit_points: int
    last_attacker: str = ""
    memory: Memory = Memory()

    if TYPE_CHECKING:

        @property
        def card(self) -> Body: ...
        @property
        def condition(self) -> str: ...
        @property
        def in_play(self) -> bool: ...

    @derived
    def standing(self) -> bool:
        return self.condition == "standing"

    def suffered(self) -> tuple[Carrier, ...]:
        """The cards whose abilities it has, other than its own."""
        return ()

    def alterations(self) -> Sequence[object]:
        """All of the game's own that makes its numbers differ from its card's, as values to encode."""
        return ()

    def bears(self, name: Text) -> bool:
        """A named condition, or whatever else the game counts as one."""
        return self.memory.bears(name)

    def changing(self, name: str, value: Any) -> None:
        if name not in ("hit_points", "memory"):
            super().changing(name, value)
        elif WAVERS in self.marks or (name == "memory" and value.conditions is not self.memory.conditions):
            self.forget_numbers()

    def forget_numbers(self) -> None:
        """For a change that leaves its abilities, and its place at the table, as they were."""
        self.forget("steady", "guards", "form")

    @derived
    def repertoire(self) -> Repertoire:
        own, others = self.card.repertoire, self.suffered()
        return Repertoire(own.carriers + others) if others else own

    @derived
    def marks(self) -> frozenset[str]:
        """The moments of its abilities, with `WAVERS` and `REACTS`."""
        return self.repertoire.marks

    @derived
    def steady(self) -> Sequence[Steady]:
        found = []
        for one in self.repertoire.by_moment.get("always", ()):
            if holds(self, one.ability):
                found += [Steady(effect, one.name_for(self), one) for effect in one.ability.effects]
        for condition in self.memory.conditions:
            found.append(Steady(condition, condition.name))
        return found

    @derived
    def guards(self) -> Sequence[Steady]:
        return self.steady and [one for one in self.steady if one.effect.kind in GUARDS]

    @derived
    def form(self) -> Hashable:
        """Equal for any two, in any fight, who have one card and bear the same."""
        changes: tuple[object, ...] = (*self.alterations(), *self.memory.conditions)
        if WAVERS in self.marks:
            changes += tuple(holds(self, one.ability) for one in self.repertoire.by_moment["always"])
        return (self.repertoire, msgpack.encode(changes)) if changes else self.repertoire


class Table(Protocol):
    """A state, which is `Watched`."""

    @property
    def fight(self) -> object: ...
    @property
    def solo(self) -> Any: ...

    def everyone(self) -> Sequence[Bearer]:
        """In play or not, in any order."""

    def find(self, actor_id: str) -> Bearer | None: ...
    def allied(self, one: Any, other: Any) -> bool: ...
    def who(self, actor: Any) -> Who: ...
    def working_copy(self) -> Any: ...


def remember(actor: Bearer, **changes: object) -> None:
    actor.memory = replace(actor.memory, **changes)


def is_able(actor: Bearer) -> bool:
    return actor.standing and actor.in_play


def is_halved(actor: Bearer) -> bool:
    return 2 * actor.hit_points <= actor.card.hit_points


def holds(actor: Bearer, ability: BaseAbility) -> bool:
    """Whether the conditions that are about the bearer are met."""
    if ability.half and not is_halved(actor):
        return False
    if ability.unless:
        memory = actor.memory
        struck = memory.struck_since_turn if ability.when == "turn_start" else memory.struck_in_round
        if tag_key(ability.unless) in struck:
            return False
    return not (ability.unless_condition and actor.bears(ability.unless_condition))


@until_changed
def able_by_mark(state: Table) -> Mapping[str, Sequence[Any]]:
    found: dict[str, list[Bearer]] = {}
    for actor in state.everyone():
        if actor.marks and is_able(actor):
            for mark in actor.marks:
                found.setdefault(mark, []).append(actor)
    return found


class Answers(dict[Hashable, Any]):
    """What a rule has said about some forms. Trial fights ask the same things thousands of times."""

    def keep(self, question: Hashable, answer: Any) -> Any:
        if len(self) >= _MOST_ANSWERS:
            self.clear()
        self[question] = answer
        return answer


def _kept_by(token: str, work: F) -> F:
    known = Answers()

    @wraps(work)
    def kept(actor: Bearer, *about: Hashable) -> Any:
        question = getattr(actor, token), about
        answer = known.get(question, known)
        return known.keep(question, work(actor, *about)) if answer is known else answer

    return cast(F, kept)


def by_form(work: F) -> F:
    """For a function of an actor's card and effects, and of values. What it gives must not be changed."""
    return _kept_by("form", work)


def by_card(work: F) -> F:
    """The same, for one that reads only the actor's card."""
    return _kept_by("repertoire", work)
