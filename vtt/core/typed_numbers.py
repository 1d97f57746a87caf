"""Numbers as people type them."""

import re

from vtt.core.errors import UserError
from vtt.i18n import _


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


def read_count(typed: str) -> tuple[str, int]:
    """`ghoul x3` and `3 ghoul` are three of `ghoul`."""
    if match := re.fullmatch(
        r"\s*(?P<name>.*?)\s+[x×*]\s*(?P<count>\d{0,4})\s*", typed, re.IGNORECASE
    ) or re.fullmatch(r"\s*(?P<count>\d{1,4})\s*[x×]?\s+(?P<name>.*?)\s*", typed, re.IGNORECASE):
        return match["name"], int(match["count"] or 1)
    return typed.strip(), 1
