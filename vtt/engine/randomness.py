"""Randomness that lives inside the state, so that undo is never a reroll."""

import random
from collections.abc import Iterable
from hashlib import blake2b
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")


class Chance(Struct, frozen=True):
    seed: int
    uses: int = 0

    def shuffled(self, things: Iterable[T]) -> tuple[tuple[T, ...], "Chance"]:
        mixed = list(things)
        self._source().shuffle(mixed)
        return tuple(mixed), Chance(self.seed, self.uses + 1)

    def thrown(self, sides: int) -> tuple[int, "Chance"]:
        return self._source().randint(1, sides), Chance(self.seed, self.uses + 1)

    def _source(self) -> random.Random:
        return random.Random(f"{self.seed}/{self.uses}")

    def aside(self, question: object, options: int) -> int:
        """One of `options`, always the same for one question. No shuffle or die is used up or foretold."""
        digest = blake2b(f"{self.seed}?{question}".encode(), digest_size=8).digest()
        return int.from_bytes(digest, "big") % options
