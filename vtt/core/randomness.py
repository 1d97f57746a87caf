"""Randomness that lives inside the state, so that undo is never a reroll."""

import random
from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")


class Chance(Struct, frozen=True):
    seed: int
    uses: int = 0

    def shuffled(self, things: Iterable[T]) -> tuple[tuple[T, ...], "Chance"]:
        mixed = list(things)
        random.Random(f"{self.seed}/{self.uses}").shuffle(mixed)
        return tuple(mixed), Chance(self.seed, self.uses + 1)
