"""How long one question of odds takes, from an everyday one to the hardest that a table will ask."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from statistics import median
from typing import get_args

from tests.benchmarks.figures import Figure, clock, report
from vtt.games.angoli.model.state import Specials
from vtt.games.angoli.rules import deck
from vtt.games.angoli.rules.odds import hit_spread
from vtt.games.newreality.model.values import HouseRules, Roll, Term
from vtt.games.newreality.rules.chances import hit_chance

LIMIT_MS = 5


def slowest(what: str, questions: Sequence[Callable[[], object]]) -> Figure:
    """Each is asked once, so that no cache can answer."""
    taken = []
    for question in questions:
        start = clock()
        question()
        taken.append((clock() - start) * 1000)
    figure = f"{max(taken):.1f} ms, the slowest of {len(taken)}"
    return Figure(
        what, figure, f"{median(taken):.1f} ms median", f"under {LIMIT_MS} ms", max(taken) < LIMIT_MS
    )


def measure() -> Iterator[Figure]:
    cards = (*deck.STANDARD_DECK, *deck.JOKERS)
    cases = product(range(1, 11), (-2, 0, 3), (6, 9, 12), get_args(Specials))
    yield slowest("Odds of 1 to 10 cards, Angoli Oscuri", [partial(hit_spread, (), cards, *c) for c in cases])
    rolls = [Roll(None, (Term("skill", bonus),), rank=bonus) for bonus in range(0, 12, 2)]
    contests = [partial(hit_chance, *pair, HouseRules()) for pair in product(rolls, rolls)]
    yield slowest("Odds of a contest, New Reality", contests)


if __name__ == "__main__":
    report(measure())
