"""Numbers as people type them."""

import re
from collections.abc import Collection
from itertools import chain

from vtt.engine.errors import UserError
from vtt.platform.i18n import _, fold

_COUNTED = (r"(?P<name>.*?)\s+[x×*]\s*(?P<count>\d{0,4})", r"(?P<count>\d{1,4})\s*[x×]?\s+(?P<name>.*)")


def read_change(typed: str) -> tuple[int, bool]:
    """The number, and whether it had a sign: `7` is a value, `+1` and `-3` are changes."""
    number = re.fullmatch(r"\s*([-+−–]?)\s*(\d{1,9})\s*", typed)
    if not number:
        if not typed.strip():
            raise UserError(_("Type a whole number here."))
        raise UserError(_("“{text}” is not a whole number.").format(text=typed.strip()[:40]))
    return int(number[2]) * (1 if number[1] in ("", "+") else -1), bool(number[1])


def read_number(typed: str, low: int, high: int) -> int:
    value, _signed = read_change(typed)
    if not low <= value <= high:
        raise UserError(_("The number must be between {low} and {high}.").format(low=low, high=high))
    return value


def read_count(typed: str, names: Collection[str] = ()) -> tuple[str, int]:
    """`ghoul x3` and `3 ghoul` are three of `ghoul`, unless one of the folded `names` has the number."""
    matches = (re.fullmatch(pattern, typed.strip(), re.IGNORECASE) for pattern in _COUNTED)
    counted = [(match["name"], int(match["count"] or 1)) for match in matches if match]
    readings = [(typed.strip(), 1), *counted]
    exact = (one for one in readings if fold(one[0]) in names)
    partial = (one for one in readings if any(fold(one[0]) in name for name in names))
    return next(chain(exact, partial, counted, readings)) if counted else readings[0]
