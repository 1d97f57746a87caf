"""Exact chances. Hands are counted by class of card, and one hand of each shape is scored by the rules."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import comb

from msgspec.structs import replace

from vtt.display import ACE, JOKER, PlayingCard
from vtt.games.angoli.model.state import Draw, Specials, State
from vtt.games.angoli.rules import combat, draws, horror
from vtt.games.angoli.rules.scoring import score

Cards = tuple[PlayingCard, ...]
# The chance of each number of hits, or of each amount of damage.
Spread = dict[int, Fraction]


def _hands(classes: Sequence[list[PlayingCard]], count: int) -> Iterator[tuple[Cards, int]]:
    """One hand of each shape, with how many hands have that shape."""
    if len(classes) <= 1:
        last = classes[0] if classes else []
        if count <= len(last):
            yield tuple(last[:count]), comb(len(last), count)
        return
    first = classes[0]
    for taken in range(min(count, len(first)) + 1):
        for rest, ways in _hands(classes[1:], count - taken):
            yield (*first[:taken], *rest), ways * comb(len(first), taken)


def hit_spread(held: Cards, source: Cards, count: int, bonus: int, needs: int, specials: Specials) -> Spread:
    """For `count` more cards from a shuffled `source`."""

    def hits(cards: Cards) -> int:
        return score(cards, bonus, needs, specials).hits

    count, ranks = min(count, len(source)), () if specials == "off" else (ACE, 2, JOKER)
    classes = [[card for card in source if card.rank == rank] for rank in ranks]
    plain = [card for card in source if card.rank not in ranks]
    hitting = [card for card in plain if hits((card,))]
    ways = Counter[int]()
    for special_count in range(min(count, len(source) - len(plain)) + 1):
        rest = count - special_count
        for hand, many in _hands(classes, special_count):
            # Plain cards never act on each other, so every hit among them is worth what the first is.
            base = hits(held + hand)
            worth = hits((*held, *hand, *hitting[:1])) - base
            for lucky in range(rest + 1):
                ways[base + worth * lucky] += (
                    many * comb(len(hitting), lucky) * comb(len(plain) - len(hitting), rest - lucky)
                )
    total = ways.total()
    return {amount: Fraction(ways[amount], total) for amount in sorted(ways) if ways[amount]}


def regrouped(spread: Spread, outcome: Callable[[int], int]) -> Spread:
    result: Spread = {}
    for hits, chance in spread.items():
        key = outcome(hits)
        result[key] = result.get(key, Fraction()) + chance
    return dict(sorted(result.items()))


def any_hit(hits: Spread) -> Fraction:
    return 1 - hits.get(0, Fraction())


def can_be_told(state: State, draw: Draw) -> bool:
    """Not for someone's own deck, whose cards are unknown, or for a result that the master has set."""
    ruled = draw.forced or draw.given
    return draws.is_scored(draw) and not ruled and not draws.expects_real_cards(state, draw)


def hits_of(state: State, draw: Draw, *, extra: int = 0, without: int | None = None) -> Spread:
    """Once the hand is whole, with `extra` cards bought or the card at `without` replaced."""
    held = tuple(card for place, card in enumerate(draw.hand) if place != without)
    count = max(len(draw.hand), draws.hand_size(state, draw)) + extra - len(held)
    source = state.pile
    if count > len(source):
        # The pile runs out, so all of it is drawn and the discards are shuffled for the rest.
        held, count, source = held + source, count - len(source), state.discards
    terms = draws.terms_of(state, draw)
    return hit_spread(held, source, count, terms.bonus + draw.modifier, terms.needs, state.rules.specials)


def damage_of(state: State, draw: Draw, hits: Spread) -> Spread:
    return regrouped(hits, lambda count: combat.attack_outcome(state, replace(draw, given_hits=count)).damage)


def nerve_lost(state: State, draw: Draw, hits: Spread) -> Spread:
    return regrouped(hits, lambda count: horror.horror_outcome(state, replace(draw, given_hits=count)).loss)
