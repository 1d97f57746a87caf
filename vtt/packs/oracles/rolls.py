"""The ways in which people write an entry's numbers and a table's dice."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, product

from vtt.engine.cards import BadField
from vtt.features.oracle import ranges
from vtt.platform.i18n import _

_NUMBER = r"[0-9]{1,5}"
_MORE = r" ?\+(?![0-9])| (?:or|and|o|e|ed) (?:more|higher|above|over|up|greater|pi[uù]|oltre|superiore)\b"
_LESS = r" (?:or|and|o) (?:less|lower|below|under|meno|inferiore)\b|[-–−](?=:|$)"


def _grammar(to: str, also: str) -> str:
    span = rf"{_NUMBER}(?:(?: ?{ranges.DASH} ?| (?:{to}) ){_NUMBER})?%?"
    return rf"(?i:{_NUMBER}(?:{_MORE}|{_LESS})|(?:[<>]=?|[≤≥]) ?{_NUMBER}|{span}(?:(?:{also}){span})*)"


# A line allows less than a cell: “1 a 10 foot pole” and “1/2 a loaf” are not ranges.
ROLL = _grammar("to", ", ?| or ")
_CELL = _grammar("to|a", " ?[,/&] ?| (?:or|and|o|e) ")
_WHOLE_CELL = re.compile(rf"[(\[]?({_CELL}(?: ?; ?{_CELL}){{0,2}})[.):\]]?")


def roll_in(cell: str) -> str:
    """Spreadsheets write 5 as 5.0, and guard 1-5 from becoming a date with an apostrophe or a formula."""
    if guarded := re.fullmatch(r"""(?:'|=")([^"]+)"?|([0-9]+)[.,]00?""", cell):
        cell = guarded[1] or guarded[2]
    found = _WHOLE_CELL.fullmatch(cell)
    return found[1] if found else ""


def numbers_in(roll: str) -> list[int]:
    return [int(number) for number in re.findall(_NUMBER, roll)]


def stretches(roll: str) -> list[str]:
    """As a pack writes them: `1, 2, 5` is `1-2` and `5`, and `16 or more` is `16+`."""
    first, *_others = numbers_in(roll)
    if roll[0] in ">≥" or re.search(_MORE, roll, re.IGNORECASE):
        return [f"{first + bool(re.match('>[^=]', roll))}+"]
    if roll[0] in "<≤" or re.search(_LESS, roll, re.IGNORECASE):
        return [f"≤{first - bool(re.match('<[^=]', roll))}"]
    found: list[list[str]] = []
    for part in re.split(r"(?i)[,/&]| (?:or|and|o|e) ", roll):
        ends = re.findall(_NUMBER, part)
        if found and int(ends[0]) == int(found[-1][-1]) + 1:
            found[-1][1:] = ends[-1:]
        else:
            found.append(ends)
    return ["-".join(ends) for ends in found]


def dice_in(text: str) -> str:
    """In a heading such as `Rumours (2d6)`. Dice that are read one after the other are `d6;d6`."""
    found = re.search(rf"(?<!\w){ranges.DICE}(?: ?; ?{ranges.DICE})*(?!\w)", text)
    return re.sub(r"\b1d(?!66)", "d", found[0].lower().replace(" ", "")) if found else ""


def _faces(rolls: Sequence[str], die: str) -> tuple[list[int], list[list[int]]]:
    """All of one die's faces, and those that each roll stands for."""
    parts = [stretches(roll.strip()) for roll in rolls]
    spans = ranges.read_ranges([one for part in parts for one in part], die)
    die = die or f"d{max(span[-1] for span in spans)}"
    ways, each = ranges.ways_of(die), iter(spans)
    if len(set(ways.values())) > 1:
        raise BadField("dice", _("{dice} cannot be one of two dice").format(dice=die))
    if beyond := [end for span in spans for end in (span[0], span[-1]) if end not in ways]:
        raise BadField("entries", _("{dice} cannot give {number}").format(dice=die, number=beyond[0]))
    return list(ways), [[face for _one in part for face in next(each) if face in ways] for part in parts]


def on_one_die(rolls: Sequence[str], dice: str) -> tuple[str, list[list[str]]]:
    """Rolls such as `2;1-6` as stretches of one die that gives the same chances."""
    split = [roll.split(";") for roll in rolls]
    if len({len(one) for one in split}) > 1:
        raise BadField("entries", _("some entries have a number for each die, and some do not"))
    columns, named = list(zip(*split, strict=True)), dice.split(";")
    named = named if len(named) == len(columns) else [""] * len(columns)
    faces, covered = zip(*map(_faces, columns, named), strict=True)
    size = math.prod(map(len, faces))
    total = sum(math.prod(map(len, entry)) for entry in zip(*covered, strict=True))
    if max(size, total) > ranges.MOST_SIDES:
        raise BadField("dice", _("its dice have more than {limit} results").format(limit=ranges.MOST_SIDES))
    die = "d66" if list(map(len, faces)) == [6, 6] else ranges.one_die(size)
    place, results = {one: at for at, one in enumerate(product(*faces))}, list(ranges.ways_of(die))
    return die, [
        [_stretch(results[run[0]], results[run[-1]]) for run in ranges.runs_of(place[one] for one in both)]
        for both in (product(*entry) for entry in zip(*covered, strict=True))
    ]


def _stretch(low: int, high: int) -> str:
    return ranges.range_words(range(low, high + 1), "-")


def weight_in(cell: str) -> Fraction | None:
    """`3`, `x3`, `2,5`, `25%` or `1 in 6`. `1.000` may be one or a thousand, so it is neither."""
    if share := re.fullmatch(rf"({_NUMBER}) ?(?:/|in|su) ?([1-9][0-9]{{0,4}})", cell):
        return Fraction(int(share[1]), int(share[2]))
    found = re.fullmatch(r"[x×]? ?([0-9]{1,6}(?:[.,][0-9]{1,6})?(?:[eE][-+]?0?[0-9])?) ?[%x×]?", cell)
    if not found or re.fullmatch(r"[1-9][0-9]*[.,][0-9]{3}", found[1]):
        return None
    return Fraction(found[1].replace(",", "."))


def weighted(weights: Sequence[Fraction]) -> tuple[str, list[str]]:
    """A die, and a stretch of it for each weight."""
    scale = math.lcm(*(weight.denominator for weight in weights))
    sizes = [int(weight * scale) for weight in weights]
    if sum(sizes) > ranges.MOST_SIDES:
        common = math.gcd(*sizes)
        sizes = [size // common for size in sizes]
    if sum(sizes) > ranges.MOST_SIDES:
        raise BadField(
            "dice", _("its weights need a die of over {limit} faces").format(limit=ranges.MOST_SIDES)
        )
    ends = zip(accumulate(sizes), sizes, strict=True)
    return ranges.one_die(sum(sizes)), [_stretch(end - size + 1, end) for end, size in ends]
