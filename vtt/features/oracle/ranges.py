"""The dice of a random table, and the ranges such as `01–05` that share out their results."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from vtt.engine.cards import BadField
from vtt.platform.i18n import _

DASH = r"(?:[-−–—‐‑‒]+|\.\.+|…)"
RANGE = rf"([0-9]{{1,5}})(?:\s*{DASH}\s*([0-9]{{1,5}}))?"
_THROW = r"[0-9]{0,2}[dD](?:[0-9]{1,5}|%)"
DICE = rf"({_THROW}(?: ?\+ ?{_THROW}){{0,3}})(?:\s*([-+]\s*[0-9]{{1,4}}))?"
MOST_SIDES = 10_000

_OPEN = re.compile(r"([0-9]{1,5})\+|≤([0-9]{1,5})")
_MOST_DICE, _MOST_SIDES_OF_SEVERAL, _MOST_NAMED = 10, 100, 6
_D66 = [tens * 10 + units for tens in range(1, 7) for units in range(1, 7)]


@lru_cache(maxsize=64)
def ways_of(dice: str) -> dict[int, int]:
    """In how many ways each result can come up, from the lowest result."""
    if dice.strip().lower() == "d66":
        return dict.fromkeys(_D66, 1)
    if found := re.fullmatch(DICE, dice.strip()):
        throws = [throw.strip().split("d") for throw in found[1].lower().replace("%", "100").split("+")]
        each = [int(sides) for count, sides in throws for _die in range(int(count or 1))]
        most = MOST_SIDES if len(each) == 1 else _MOST_SIDES_OF_SEVERAL
        if 1 <= len(each) <= _MOST_DICE and all(1 <= sides <= most for sides in each):
            ways = [1] * each[0]
            for sides in each[1:]:
                ways = [sum(ways[max(0, at - sides + 1) : at + 1]) for at in range(len(ways) + sides - 1)]
            return dict(enumerate(ways, start=len(each) + int("".join((found[2] or "0").split()))))
    raise BadField("dice", _("“{dice}” is not a roll such as d20, d100, 2d6 or d66").format(dice=dice))


def _closed(roll: str, dice: str) -> str:
    """`16+` goes up to the dice's highest result, and `≤5` down to their lowest."""
    if not (found := _OPEN.fullmatch(roll)):
        return roll
    if not dice:
        message = _("“{roll}” has an open end, so the table must name its dice, such as d20")
        raise BadField("dice", message.format(roll=roll))
    ends = (int(found[1] or found[2]), (max if found[1] else min)(ways_of(dice)))
    return f"{ends[0]}-{max(ends)}" if found[1] else f"{min(ends)}-{ends[0]}"


def read_ranges(rolls: Sequence[str], dice: str = "") -> list[range]:
    """As on percentile dice, 00 is the highest result, unless the table starts with it."""
    ends = []
    for position, roll in enumerate(rolls, start=1):
        if not (found := re.fullmatch(RANGE, _closed(roll.strip(), dice))):
            message = (
                _("“{roll}” in entry {number} is not a number or a range such as 1-5")
                if roll
                else _("entry {number} has no number, though others have")
            )
            raise BadField("entries", message.format(roll=roll, number=position))
        ends.append((found[1], found[2] or found[1]))
    top = 10 ** max((len(end) for pair in ends for end in pair), default=1)
    ranges: list[range] = []
    for roll, (first, last) in zip(rolls, ends, strict=True):
        low, high = int(first), int(last)
        if high == 0 and (low or ranges):
            low, high = low or top, top
        if low > high:
            raise BadField("entries", _("the range “{roll}” runs backwards").format(roll=roll))
        ranges.append(range(low, high + 1))
    return ranges


def one_die(sides: int) -> str:
    """Plain “d66” is two six-sided dice read as tens and units."""
    return "1d66" if sides == 66 else f"d{sides}"


def likeliest_dice(ranges: Sequence[range]) -> str:
    low, high = min(one.start for one in ranges), max(one[-1] for one in ranges)
    if (low, high) == (11, 66):
        return "d66"
    if low == 0:
        return f"d{high + 1}-1"
    if 2 <= low <= 4 and high / low in (4, 6, 8, 10, 12, 20):
        return f"{low}d{high // low}"
    # Ranges that stop just short of a hundred have lost their last line.
    return "d100" if 90 <= high < 100 and len(ranges) < high / 2 else one_die(high)


def range_words(numbers: range, dash: str = "–") -> str:
    return str(numbers.start) if len(numbers) == 1 else f"{numbers.start}{dash}{numbers[-1]}"


def runs_of(numbers: Iterable[int]) -> list[range]:
    runs: list[range] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1].stop == number:
            runs[-1] = range(runs[-1].start, number + 1)
        else:
            runs.append(range(number, number + 1))
    return runs


def listed(numbers: Iterable[int]) -> str:
    runs = runs_of(numbers)
    return ", ".join(map(range_words, runs[:_MOST_NAMED])) + "…" * (len(runs) > _MOST_NAMED)


def share_out(dice: str, ranges: Sequence[range]) -> dict[int, int]:
    """The position of the one range that each result falls in. Gaps and overlaps raise `BadField`."""
    ways, owners, twice = ways_of(dice), dict[int, int](), list[int]()
    for position, numbers in enumerate(ranges):
        if beyond := [end for end in (numbers.start, numbers[-1]) if end not in ways]:
            raise BadField("entries", _("{dice} cannot give {number}").format(dice=dice, number=beyond[0]))
        for number in numbers if len(twice) < MOST_SIDES else ():
            if number in ways and owners.setdefault(number, position) != position:
                twice.append(number)
    faults = []
    if gaps := [number for number in ways if number not in owners]:
        faults.append(_("no entry covers {numbers} on {dice}").format(numbers=listed(gaps), dice=dice))
    if twice:
        faults.append(_("more than one entry covers {numbers}").format(numbers=listed(twice)))
    if faults:
        raise BadField("entries", "; ".join(faults))
    return owners
