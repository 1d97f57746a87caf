"""What every kind of draw shares: its size, dealing, and applying it."""

from collections.abc import Callable, Collection
from functools import cache, partial

from msgspec import Struct

from vtt.display import JOKER, PlayingCard
from vtt.engine.events import Who
from vtt.engine.play import require
from vtt.features.abilities import triggers
from vtt.features.stage.presenting import Arranged
from vtt.games.angoli.model.events import AnyEvent, Dealt
from vtt.games.angoli.model.refusals import Why
from vtt.games.angoli.model.state import Draw, DrawKind, Hero, State
from vtt.games.angoli.rules import checks, combat, deck, horror, omens, wounds
from vtt.games.angoli.rules.play import Play, who
from vtt.games.angoli.rules.scoring import Terms

LARGEST_HAND = 16
_ONE_CARD = Terms(cards=1)


class Procedure(Struct, frozen=True):
    # The preview and the log show the same outcome: the event that applying the draw emits.
    outcome: Callable[[State, Draw], AnyEvent]
    resolve: Callable[[Play, Draw], None]
    # None for the draws that turn a single card and read it.
    terms: Callable[[State, Draw], Terms] | None = None


def _resolve_check(play: Play, draw: Draw) -> None:
    passed = bool(draw.weakness and checks.check_outcome(play.state, draw).roll.hits)
    checks.resolve_check(play, draw)
    if draw.weakness:
        triggers.weakness_tried(
            play, play.actor(draw.actor), play.actor(draw.target), draw.weakness, passed=passed
        )


PROCEDURES: dict[DrawKind, Procedure] = {
    "attack": Procedure(combat.attack_outcome, combat.resolve_attack, combat.attack_terms),
    "horror": Procedure(horror.horror_outcome, horror.resolve_horror, horror.horror_terms),
    "check": Procedure(checks.check_outcome, _resolve_check, checks.check_terms),
    "healing": Procedure(checks.healing_outcome, checks.resolve_healing, checks.check_terms),
    "death": Procedure(wounds.death_outcome, wounds.resolve_death),
    "event": Procedure(omens.event_outcome, omens.resolve_event),
    "malus": Procedure(omens.malus_outcome, omens.resolve_malus),
}


def is_scored(draw: Draw) -> bool:
    return PROCEDURES[draw.kind].terms is not None


def terms_of(state: State, draw: Draw) -> Terms:
    terms = PROCEDURES[draw.kind].terms
    return terms(state, draw) if terms else _ONE_CARD


@cache
def size_for(terms: Terms, extra: int = 0, bought: int = 0) -> int:
    return min(LARGEST_HAND, max(1, terms.cards + extra) + bought)


def hand_size(state: State, draw: Draw) -> int:
    return size_for(terms_of(state, draw), draw.extra_cards, draw.bought_cards)


def is_complete(state: State, draw: Draw) -> bool:
    return (bool(draw.hand) and len(draw.hand) >= hand_size(state, draw)) or draw.given


def outcome_of(state: State, draw: Draw) -> AnyEvent | None:
    """What applying the draw would do, as far as its cards go."""
    return PROCEDURES[draw.kind].outcome(state, draw) if draw.begun else None


def drawer(state: State, draw: Draw) -> Who | None:
    actor = state.find(draw.actor)
    return who(actor) if actor else None


def expects_real_cards(state: State, draw: Draw) -> bool:
    actor = state.find(draw.actor)
    return draw.physical or (not draw.hand and isinstance(actor, Hero) and actor.card.physical_deck)


def counts(state: State, draw: Draw, card: PlayingCard) -> bool:
    if is_scored(draw):
        return True
    return card.rank != JOKER and not (draw.kind == "malus" and omens.malus_is_held(state, draw, card))


def deal_cards(play: Play, draw: Draw, count: int) -> tuple[PlayingCard, ...]:
    return deck.deal_into(play, draw, count, None if is_scored(draw) else partial(counts, play.state, draw))


def deal(play: Play, draw: Draw, most: int = LARGEST_HAND) -> None:
    """Deals what the hand still lacks from the virtual deck."""
    size = hand_size(play.state, draw)
    require(not (draw.physical and draw.hand), Why.HAND_SHORT, have=len(draw.hand), size=size)
    draw.physical = False
    with play.secrecy(draw.secret):
        cards = deal_cards(play, draw, min(most, size - len(draw.hand)))
        play.emit(Dealt(draw.kind, drawer(play.state, draw), cards))


def is_for_a_seat(draw: Draw, seated: Collection[str]) -> bool:
    return draw.actor in seated and not (draw.secret or draw.physical)


def begin(play: Play, draw: Draw, *, for_them: bool = False) -> None:
    """Deals a draw that has just come up, or leaves it waiting for a player's own cards or their phone."""
    if is_complete(play.state, draw):
        return
    if is_for_a_seat(draw, play.seated) and not for_them:
        play.emit(Arranged("awaited", hero=play.actor(draw.actor).card.name))
    elif expects_real_cards(play.state, draw):
        draw.physical = True
        play.emit(Dealt(draw.kind, drawer(play.state, draw), ()))
    else:
        deal(play, draw)


def apply(play: Play, draw: Draw) -> None:
    if not is_complete(play.state, draw):
        size = hand_size(play.state, draw)
        require(draw.hand or (draw.forced and is_scored(draw)), Why.HAND_SHORT, have=0, size=size)
        play.insist(draw.forced, Why.HAND_SHORT, have=len(draw.hand), size=size)
    used_deck = draw.hand and not draw.physical
    with play.secrecy(draw.secret):
        PROCEDURES[draw.kind].resolve(play, draw)
        deck.close_draw(play, draw)
        if used_deck and play.state.rules.shuffle_every_check:
            deck.shuffle(play)
