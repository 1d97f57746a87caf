"""The moments at which abilities fall due. They only join the queue here; `firing` empties it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.derived import until_changed
from vtt.engine.events import Event
from vtt.engine.play import BasePlay
from vtt.features.abilities.bearers import (
    Bearer,
    Carrier,
    Held,
    Table,
    able_by_mark,
    holds,
    is_able,
    is_halved,
    remember,
)
from vtt.features.abilities.events import AbilityFired, Conditioned, Guarded
from vtt.features.abilities.memory import Memory, adding
from vtt.features.abilities.model import When
from vtt.features.abilities.passives import guarding, held, is_spent
from vtt.features.abilities.tags import has_tag, tag_key

S = TypeVar("S", bound=Table)
E = TypeVar("E", bound=Event)


class Due(Struct, frozen=True):
    """An ability about to fire. The actors are the game's own."""

    actor: Any
    held: Held
    attacker: Any = None
    victims: tuple[Any, ...] = ()
    hits: int = 0
    # Someone has chosen it, so it is not offered again.
    chosen: bool = False
    secret: bool = False
    # What set it off, and what set that off.
    causes: tuple["Due", ...] = ()

    def event(self, state: Table, targets: Iterable[Bearer] = (), how: Any = "fired") -> AbilityFired:
        ability = self.held.ability
        return AbilityFired(
            who=state.who(self.actor),
            name=self.held.name_for(self.actor),
            effect=ability.effects[0].kind,
            when=ability.when,
            hits=ability.hits,
            tag=ability.tag,
            half=ability.half,
            targets=tuple(map(state.who, targets)),
            by=state.who(self.attacker) if ability.when == "weakness" else None,
            how=how,
        )


class AbilityPlay(BasePlay[S, E]):
    """The queue lasts for one command. Its defaults are on the class, so that it costs nothing until used."""

    queue: tuple[Due, ...] = ()
    causes: tuple[Due, ...] = ()
    fired = 0
    skipping = False


Play = AbilityPlay[Any, Any]


def friends_of(state: Table, actor: Bearer) -> Iterator[Bearer]:
    for one in state.everyone():
        if one is not actor and one.standing and one.in_play and state.allied(one, actor):
            yield one


def is_ready(actor: Bearer, one: Held, hits: int = 0, tags: Sequence[str] = ()) -> bool:
    ability = one.ability
    if hits < ability.hits or (ability.tag and not has_tag(tags, ability.tag)):
        return False
    return holds(actor, ability) and not is_spent(actor, one)


def enqueue(play: Play, due: Due) -> None:
    secret = due.secret or play.in_secret or due.held.private
    play.queue += (replace(due, secret=secret, causes=play.causes),)


def _call(
    play: Play,
    actor: Bearer,
    when: When,
    attacker: Bearer | None = None,
    victims: tuple[Bearer, ...] = (),
    hits: int = 0,
    tags: Sequence[str] = (),
    also: Carrier | None = None,
) -> None:
    found = held(actor, when)
    if also and not any(one.card is also for one in found):
        found = (*found, *(Held(also, ability) for ability in also.abilities if ability.when == when))
    for one in found:
        # Taking a blow is offered before it lands.
        if is_ready(actor, one, hits, tags) and not one.takes_blow:
            enqueue(play, Due(actor, one, attacker, victims, hits))


def show(play: Play, actor: Bearer, keys: Iterable[str]) -> None:
    if not play.in_secret:
        remember(actor, shown=adding(actor.memory.shown, keys))


def struck(
    play: Play,
    attacker: Bearer | None,
    victim: Bearer,
    tags: Sequence[str] = (),
    *,
    hits: int = 1,
    attack: bool = True,
    card: Carrier | None = None,
) -> None:
    """A blow lands, before its damage is taken. `card` is what dealt it, if the attacker may not hold it.

    Damage that is no `attack`, such as an ability's, sets off only the victim's side.
    """
    state = play.state
    if victim.memory.conditions or victim.marks:
        if victim.guards and (guards := guarding(victim, tags)):
            for how, one in {one.effect.kind: one for one in guards}.items():
                play.emit(Guarded(state.who(victim), how, tag_key(one.effect.tag), secret=one.secret))
            show(play, victim, (one.source.key for one in guards if one.source and not one.secret))
            if any(one.effect.kind == "immune" for one in guards):
                return
        memory, keys = victim.memory, [*map(tag_key, tags)] if state.fight else []
        remember(
            victim,
            struck_in_round=adding(memory.struck_in_round, keys),
            struck_since_turn=adding(memory.struck_since_turn, keys),
        )
        if "struck" in victim.marks:
            _call(play, victim, "struck", attacker, (victim,), hits, tags)
    if attack and attacker and (card or "hits" in attacker.marks):
        _call(play, attacker, "hits", attacker, (victim,), hits, tags, card)
    for other in able_by_mark(state).get("friend_struck", ()):
        if other is not victim and state.allied(other, victim):
            _call(play, other, "friend_struck", attacker, (victim,), hits, tags)


def used(play: Play, actor: Bearer, card: Carrier, targets: Iterable[Bearer] = ()) -> None:
    """An item, a spell or a talent is used, a status lands, or an Event or a Malus Verbis is drawn."""
    for ability in card.abilities:
        if ability.when == "used" and is_ready(actor, one := Held(card, ability)):
            enqueue(play, Due(actor, one, actor, tuple(targets)))


def weakness_tried(play: Play, hero: Bearer, owner: Bearer, key: str, *, passed: bool) -> None:
    for one in [one for one in held(owner, "weakness") if one.key == key][:1]:
        due = Due(owner, one, hero, (owner,), chosen=True)
        if passed:
            enqueue(play, due)
        else:
            play.emit(due.event(play.state, how="failed"))


def round_began(play: Play, *, first: bool = False) -> None:
    """What fires now still remembers the blows of the round before."""
    for actor in play.state.everyone():
        if actor.memory.conditions and actor.in_play and not first:
            _count_down(play, actor)
        if actor.memory.spent_in_round:
            remember(actor, spent_in_round=())
        if "round_start" in actor.marks and is_able(actor):
            _call(play, actor, "round_start")
        if actor.memory.struck_in_round:
            remember(actor, struck_in_round=())


def _count_down(play: Play, actor: Bearer) -> None:
    conditions = actor.memory.conditions
    for one in conditions:
        if one.rounds == 1:
            play.emit(Conditioned(play.state.who(actor), one, ended=True, secret=one.secret))
    left = (replace(one, rounds=max(0, one.rounds - 1)) for one in conditions if one.rounds != 1)
    remember(actor, conditions=tuple(left))


def turn_began(play: Play, actor: Bearer) -> None:
    for other in play.state.everyone():
        if openings := other.memory.openings:
            remember(other, openings=tuple(replace(one, stale=True) for one in openings if not one.stale))
    if "turn_start" in actor.marks:
        _call(play, actor, "turn_start")
    if actor.memory.struck_since_turn or actor.memory.attacks_made:
        remember(actor, struck_since_turn=(), attacks_made=0)


def fight_ended(play: Play) -> None:
    for actor in play.state.everyone():
        # A reserve keeps what the master has prepared on it.
        kept = (one for one in actor.memory.conditions if one.lasting or not actor.in_play)
        actor.memory = Memory(tuple(kept), actor.memory.shown)


_WATCHED = frozenset({"revealed", "half", "falls", "alone"})


@until_changed
def _watched(state: Table) -> list[tuple[Bearer, tuple[str, ...], tuple[str, ...]]]:
    """Each with how it stands while it has over half of its Hit Points, and when it has not."""
    found: list[tuple[Bearer, tuple[str, ...], tuple[str, ...]]] = []
    for actor in state.everyone():
        if _WATCHED.isdisjoint(actor.marks) or not actor.in_play:
            continue
        if actor.standing:
            company = ("together",) if "alone" in actor.marks and any(friends_of(state, actor)) else ()
            found.append((actor, ("seen", "up", *company), ("seen", "up", "half", *company)))
        else:
            found.append((actor, ("seen",), ("seen",)))
    return found


def notice_changes(play: Play) -> None:
    """Appearing, being halved, falling and being left alone have many causes, so they are looked for."""
    for actor, whole, halved in _watched(play.state) if play.state.fight else ():
        if (now := halved if is_halved(actor) else whole) != actor.memory.stood:
            _notice(play, actor, now)


def _notice(play: Play, actor: Bearer, now: tuple[str, ...]) -> None:
    before = actor.memory.stood
    remember(actor, stood=now)
    moments: dict[When, bool] = {
        "revealed": not before and actor.standing,
        "half": "half" in now and "half" not in before,
        "falls": "up" in before and not actor.standing,
        "alone": "together" in before and "together" not in now and actor.standing,
    }
    for when, happened in moments.items():
        if happened and when in actor.marks:
            _call(play, actor, when, play.state.find(actor.last_attacker))
