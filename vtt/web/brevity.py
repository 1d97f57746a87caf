"""Heroes go by the short names that the TV uses, since a whole one can take three lines of a phone."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from vtt.display import Front
from vtt.features.seats.view import SeatView
from vtt.platform.short_names import abridgements, with_short

_WORDS = ("title", "text", "label", "hint", "why_not", "verdict")


def _shortened(value: Any, short: Mapping[str, str]) -> Any:
    if isinstance(value, tuple):
        return tuple(_shortened(one, short) for one in value)
    if not isinstance(value, Struct) or isinstance(value, Front):
        return value
    fields = {
        name: with_short(one, short) if name in _WORDS else _shortened(one, short)
        for name, one in asdict(value).items()
    }
    return replace(value, **fields)


def brief(view: SeatView) -> SeatView:
    """Only what is going on: cards, clues and messages keep their words, and namesakes their names."""
    table = view.table
    names = abridgements([(seat.front.name, seat.short_name) for seat in table.seats])
    short = {name: one for name, one in names.items() if name != one}
    if not short:
        return view
    now, gear, hand, contest = _shortened((view.now, view.gear, table.hand, table.contest), short)
    return replace(view, now=now, gear=gear, table=replace(table, hand=hand, contest=contest))
