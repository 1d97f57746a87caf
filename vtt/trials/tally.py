"""Many outcomes added up, with how sure each figure is. The order in which they came never matters."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import accumulate
from math import sqrt

from msgspec import Struct

from vtt.features.arena import Outcome
from vtt.features.solo import difficulty

# Every interval is a 95% one.
Z = 1.96


class Share(Struct, frozen=True):
    value: Fraction
    low: float
    high: float


def share(count: int, total: int) -> Share:
    """Wilson's interval, which stays honest near 0 and 1."""
    if not total:
        return Share(Fraction(), 0, 1)
    middle = (count + Z**2 / 2) / (total + Z**2)
    reach = Z * sqrt(count * (total - count) / total + Z**2 / 4) / (total + Z**2)
    return Share(
        Fraction(count, total), middle - reach if count else 0, middle + reach if count < total else 1
    )


class Tally:
    def __init__(self, outcomes: Iterable[Outcome] = ()) -> None:
        self.outcomes = Counter(outcomes)
        self.fights = self.outcomes.total()

    def plus(self, outcomes: Iterable[Outcome]) -> "Tally":
        more = self.outcomes.copy()
        more.update(outcomes)
        return Tally(more)

    def how_often(self, happened: Callable[[Outcome], object]) -> Share:
        return share(sum(times for one, times in self.outcomes.items() if happened(one)), self.fights)

    @property
    def wins(self) -> Share:
        return self.how_often(lambda one: one.result == "victory")

    @property
    def stalemates(self) -> Share:
        return self.how_often(lambda one: one.result == "stalemate")

    @property
    def falls(self) -> Share:
        return self.how_often(lambda one: one.fallen)

    @property
    def deaths(self) -> Share:
        return self.how_often(lambda one: one.dead)

    @property
    def malus(self) -> Share:
        return self.how_often(lambda one: one.marked)

    @property
    def disasters(self) -> Share:
        return self.how_often(lambda one: one.dead or one.result != "victory")

    @property
    def toll(self) -> Share:
        if not self.fights:
            return share(0, 0)
        total, squares = (sum(one.toll**n * times for one, times in self.outcomes.items()) for n in (1, 2))
        mean = Fraction(total, 100 * self.fights)
        reach = Z * sqrt((Fraction(squares, 100**2 * self.fights) - mean**2) / self.fights)
        return Share(mean, max(0, mean - reach), min(1, mean + reach))

    @property
    def rounds(self) -> dict[int, int]:
        """How many fights lasted each number of rounds, the shortest first."""
        lengths = Counter[int]()
        for one, times in self.outcomes.items():
            lengths[one.rounds] += times
        return dict(sorted(lengths.items()))

    def rounds_within(self, part: float) -> int:
        """The length that this part of the fights does not exceed."""
        lengths = self.rounds
        so_far = zip(lengths, accumulate(lengths.values()), strict=True)
        return next((rounds for rounds, fights in so_far if fights >= part * self.fights), 0)

    @property
    def danger(self) -> float:
        return difficulty.danger(float(self.toll.value), float(self.disasters.value))

    @property
    def danger_range(self) -> tuple[float, float]:
        toll, disasters = self.toll, self.disasters
        return difficulty.danger(toll.low, disasters.low), difficulty.danger(toll.high, disasters.high)

    @property
    def difficulty(self) -> difficulty.Difficulty:
        return difficulty.difficulty_of(self.danger)
