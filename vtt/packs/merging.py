"""Joining two versions of a card that began as one."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from vtt.engine.cards import BadField, Card

# What stands for each field when versions are compared; for a list, a list with one thing for each part.
Marks = Mapping[str, Any]


class Merged(NamedTuple):
    card: Card
    # Whether both changed one thing in different ways. There, the card has the first one's.
    clash: bool


class Version(NamedTuple):
    card: Card
    marks: Marks


def as_it_is(card: Card) -> Version:
    """For versions that were read from the same folder."""
    fields = asdict(card).items()
    return Version(card, {name: list(one) if isinstance(one, tuple) else one for name, one in fields})


def merge(base: Marks, first: Version, second: Version) -> Merged:
    """The first, with what the second has changed since `base`."""
    (ours, mine), (theirs, other) = first, second
    taken, clash = {}, False
    for name in mine:
        if other[name] in (mine[name], base.get(name)):
            continue
        if mine[name] == base.get(name):
            taken[name] = getattr(theirs, name)
        elif isinstance(base.get(name), list) and isinstance(getattr(ours, name), tuple):
            sides = [(mine[name], getattr(ours, name)), (other[name], getattr(theirs, name))]
            taken[name], overlap = _merged_lists(base[name], sides)
            clash |= overlap
        else:
            clash = True
    card = replace(ours, **taken)
    try:
        card.check()
    except BadField:
        return Merged(ours, True)
    return Merged(card, clash)


def _merged_lists(
    base: list[Any], sides: Sequence[tuple[list[Any], tuple[Any, ...]]]
) -> tuple[tuple[Any, ...], bool]:
    """The first side's parts, with the second's changes wherever the first left the list alone."""
    (first_marks, first), (second_marks, second) = sides
    before, own, other = ([repr(mark) for mark in marks] for marks in (base, first_marks, second_marks))
    own_steps, steps = (
        SequenceMatcher(None, before, one, autojunk=False).get_opcodes() for one in (own, other)
    )
    made = [(start, end, own[low:high]) for _kind, start, end, low, high in own_steps]
    parts, clash = list(first), False
    for kind, start, end, low, high in reversed(steps):
        if kind == "equal" or (start, end, other[low:high]) in made:
            continue
        if (place := _place_after(own_steps, start, end)) is None:
            clash = True
        else:
            parts[place : place + end - start] = second[low:high]
    return tuple(parts), clash


def _place_after(steps: Sequence[tuple[str, int, int, int, int]], start: int, end: int) -> int | None:
    """Where a stretch of a list is after those steps, unless they touched it. An empty one is a gap."""
    for kind, first, last, low, high in reversed(steps):
        if kind == "equal" and first <= start and end <= last:
            return low + start - first
        if start == end and start in (first, last):
            return high if start == last else low
    return None if steps else 0
