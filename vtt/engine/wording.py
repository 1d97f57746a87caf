"""Words that no one game owns: dates, chances, house rules, and writing in another language."""

import datetime
from collections.abc import Collection, Mapping
from fractions import Fraction

from msgspec import Struct

from vtt.platform.i18n import N_, _

_MONTHS = N_("January February March April May June July August September October November December")


def month_names() -> list[str]:
    return _(_MONTHS).split()


def date_words(date: datetime.date) -> str:
    return f"{date.day} {month_names()[date.month - 1]} {date.year}"


def percent_range(chances: Collection[Fraction]) -> str:
    """`40–78%`, for several who each have their own. Empty for nobody."""
    low, high = (percent(min(chances)), percent(max(chances))) if chances else ("", "")
    return high if low == high else f"{low.removesuffix('%')}–{high}"


def percent(chance: Fraction) -> str:
    """Rounding never turns a mere likelihood into a certainty, or a slim chance into none."""
    rounded = round(chance * 100)
    if rounded in (0, 100) and chance not in (0, 1):
        return ">99%" if rounded else "<1%"
    return f"{rounded}%"


class HouseRule(Struct, frozen=True):
    """The first choice is the rulebook's."""

    title: str
    explanation: str
    choices: dict[object, str]


def house_rule_changes(table: Mapping[str, HouseRule], before: Struct, after: Struct) -> str:
    changed = (name for name in table if getattr(before, name) != getattr(after, name))
    rules = ((table[name], getattr(after, name)) for name in changed)
    return "; ".join(f"{_(rule.title)}: {_(rule.choices[value])}" for rule, value in rules)


def sentences(*parts: str) -> str:
    """In a row, each closed by a full stop unless it has its own mark."""
    return " ".join(part if part[-1] in ".!?…" else f"{part}." for part in parts if part)
