"""The exact chance that an attack hits, from putting every pair of faces to the rules."""

from fractions import Fraction
from itertools import product

from msgspec.structs import replace

from vtt.systems.newreality.contests import judge
from vtt.systems.newreality.values import D20, HouseRules, Roll


def _throws(bonus: Roll) -> list[Roll]:
    if any(term.kind == "cd" for term in bonus.terms):
        return [bonus]
    return [replace(bonus, die=face) for face in range(1, D20 + 1)]


def hit_chance(attack: Roll, defence: Roll, rules: HouseRules) -> Fraction:
    """Both are rolls without their die, or CDs. A tie that reaches the d100 counts half."""
    verdicts = [judge(*pair, rules) for pair in product(_throws(attack), _throws(defence))]
    return Fraction(sum(1 if verdict is None else 2 * verdict[0] for verdict in verdicts), 2 * len(verdicts))
