"""Which cards of a hand are hits (AQ-2, AQ-4)."""

from msgspec import Struct

from vtt.display import ACE, JOKER, Mark, PlayingCard
from vtt.games.angoli.model.events import Roll
from vtt.games.angoli.model.state import Draw, Specials


class Terms(Struct, frozen=True, cache_hash=True):
    """What a draw asks for, before the master's adjustments."""

    cards: int
    bonus: int = 0
    needs: int = 0


def score(cards: tuple[PlayingCard, ...], bonus: int, needs: int, specials: Specials) -> Roll:
    marks: list[Mark] = ["hit" if card.rank + bonus >= needs else "miss" for card in cards]
    if specials == "off":
        return Roll(cards, tuple(marks), bonus, needs, marks.count("hit"))

    aces, twos, jokers = (
        [i for i, card in enumerate(cards) if card.rank == rank] for rank in (ACE, 2, JOKER)
    )
    pairs = min(len(aces), len(twos))
    for index in aces[:pairs] + twos[:pairs]:
        marks[index] = "cancelled"
    for index in aces[pairs:] + jokers:
        marks[index] = "hit"
    for index in twos[pairs:]:
        marks[index] = "miss"
    failed = specials == "check" and len(twos) > pairs and not jokers
    if failed:
        marks = ["cancelled" if mark == "hit" else mark for mark in marks]
    return Roll(cards, tuple(marks), bonus, needs, marks.count("hit"), failed, spectacular=bool(jokers))


def roll_of(draw: Draw, terms: Terms, specials: Specials) -> Roll:
    """The score of a draw's hand, unless the master or a player with real cards gave the result."""
    roll = score(draw.hand, terms.bonus + draw.modifier, terms.needs, specials)
    hits = roll.hits
    if draw.given_hits is not None:
        hits = draw.given_hits
    elif draw.given_damage is not None:
        hits = 1
    elif not draw.forced:
        return roll
    hits = {"": hits, "hit": max(1, hits), "miss": 0}[draw.forced]
    marks = roll.marks if hits == roll.hits else tuple[Mark, ...](["plain"] * len(roll.cards))
    return Roll(roll.cards, marks, roll.bonus, roll.needs, hits, ruled=True)


def with_extra_hits(base: int, hits: int) -> int:
    """Each hit after the first adds one, to wounds and to horror alike."""
    return base + hits - 1 if hits else 0
