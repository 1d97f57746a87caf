"""What the shop stocks, what loot holds and where a fight happens.

All of it comes from the campaign's seed, so undo draws the same again, and no card or die is used up.
"""

from collections.abc import Collection, Sequence
from typing import Any, TypeVar

from vtt.engine.randomness import Chance
from vtt.features.rewards.catalogue import Occasion, Ware
from vtt.features.rewards.model import Find, Rewards

T = TypeVar("T", Ware, Occasion)

STOCK, PICKS = 10, 3
# A case's loot is picked from so many of the dearest wares that it can hold.
_BEST = 8


def _shuffled(chance: Chance, question: object, rows: Sequence[T]) -> list[T]:
    return sorted(rows, key=lambda row: chance.aside((question, row.id), 2**32))


def stock_number(state: Any) -> int:
    return int(state.rewards.cases + state.session)


def stock(state: Any, goods: Sequence[Ware]) -> list[Ware]:
    """The staples, then the next hand off a deck of all the rest, so that every ware comes round."""
    deck = _shuffled(state.chance, "stock", [ware for ware in goods if not ware.staple])
    top = stock_number(state) * STOCK
    hand = [deck[(top + place) % len(deck)] for place in range(min(STOCK, len(deck)))]
    return [*(ware for ware in goods if ware.staple), *sorted(hand, key=lambda ware: ware.cost)]


def sold(state: Any) -> tuple[str, ...]:
    rewards: Rewards = state.rewards
    return rewards.sold if rewards.sold_from == stock_number(state) else ()


def picks(chance: Chance, find: Find, goods: Sequence[Ware]) -> list[Ware]:
    by_price = sorted(goods, key=lambda ware: ware.cost)
    within = by_price[: max(PICKS, sum(ware.cost <= find.worth for ware in goods))]
    return _shuffled(chance, ("loot", find.number), within[-_BEST:] if find.of_a_case else within)[:PICKS]


def occasion_for(state: Any, occasions: Sequence[Occasion], foes: Collection[str]) -> Occasion | None:
    """Somewhere else than last time, the longest unread, and if possible written for these foes."""
    rewards: Rewards = state.rewards
    suited = [one for one in occasions if not one.foes or any(foe in foes for foe in one.foes)]

    def staleness(one: Occasion) -> tuple[bool, int, bool]:
        read = rewards.occasions.index(one.id) if one.id in rewards.occasions else -1
        return bool(one.picture) and one.picture == rewards.backdrop, read, not one.foes

    return min(_shuffled(state.chance, ("occasion", state.arrivals), suited), key=staleness, default=None)
