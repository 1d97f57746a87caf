"""The exact chance that an attack hits, from putting every pair of faces to the rules."""

from fractions import Fraction
from itertools import product

from msgspec.structs import replace

from vtt.games.newreality.model.values import D20, HouseRules, Roll
from vtt.games.newreality.rules import contests


def throws(bonus: Roll) -> list[Roll]:
    if bonus.die or any(term.kind == "cd" for term in bonus.terms):
        return [bonus]
    return [replace(bonus, die=face) for face in range(1, D20 + 1)]


def hit_chance(attack: Roll, defence: Roll, house_rules: HouseRules) -> Fraction:
    """Each is a roll, with or without its die, or a CD. A tie that reaches the d100 counts half."""
    verdicts = [contests.judge(*pair, house_rules) for pair in product(throws(attack), throws(defence))]
    return Fraction(sum(1 if verdict is None else 2 * verdict[0] for verdict in verdicts), 2 * len(verdicts))
