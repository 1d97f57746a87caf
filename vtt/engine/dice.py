"""Dice thrown from the state's own `Chance`, so that undo is never a reroll."""

import random

from vtt.engine.randomness import Chance


def thrown(chance: Chance, sides: int) -> tuple[int, Chance]:
    face = random.Random(f"{chance.seed}/{chance.uses}").randint(1, sides)
    return face, Chance(chance.seed, chance.uses + 1)
