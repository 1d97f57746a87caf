"""Laying out from one creature to dozens: like ones stack, and those in the action stay large."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF

from vtt.display import Figure, kind_name
from vtt.qt.scene import layout

# Below this height a name cannot be read across a room.
_READABLE = 300
_TALLEST, _MOST_ENLARGED = 620, 2


class Stack(Struct, frozen=True):
    figure: Figure
    count: int
    place: QRectF


def _stacked(figures: Sequence[Figure]) -> list[tuple[Figure, int]]:
    groups: dict[Figure, list[Figure]] = {}
    for figure in figures:
        # Alike means that nothing but the number tells them apart.
        name = kind_name(figure.front.name)
        groups.setdefault(replace(figure, key="", front=replace(figure.front, name=name)), []).append(figure)
    return [
        (replace(alike, key=group[0].key) if len(group) > 1 else group[0], len(group))
        for alike, group in groups.items()
    ]


def _splits(area: QRectF, active: int, others: int) -> Iterator[list[QRectF]]:
    """The ways to put the active cards beside the others, or above them."""
    for percent in range(10, 65, 5):
        across, down = area.width() * percent / 100, area.height() * percent / 100
        for front, rest in (
            (area.adjusted(0, 0, across - area.width(), 0), area.adjusted(across + 24, 0, 0, 0)),
            (area.adjusted(0, 0, 0, down - area.height()), area.adjusted(0, down + 24, 0, 0)),
        ):
            yield layout.card_grid(front, active, _TALLEST) + layout.card_grid(rest, others, _READABLE)


def _balance(places: Sequence[QRectF]) -> tuple[float, float]:
    """Best when the active cards are twice as tall as the others, and neither is starved."""
    active, other = places[0].height(), places[-1].height()
    return min(active, 2 * other), active + other


def arrange(figures: Sequence[Figure], area: QRectF) -> list[Stack]:
    places = layout.card_grid(area, len(figures), _TALLEST)
    if not places or places[0].height() >= min(_READABLE, area.height() * 0.85):
        return [Stack(figure, 1, place) for figure, place in zip(figures, places, strict=True)]
    active = [figure for figure in figures if figure.highlight][:_MOST_ENLARGED]
    piles = _stacked([figure for figure in figures if figure not in active])
    everyone = [*((figure, 1) for figure in active), *piles]
    places = layout.card_grid(area, len(everyone), _TALLEST)
    if active and piles and places[0].height() < _READABLE:
        places = max(_splits(area, len(active), len(piles)), key=_balance)
    return [Stack(figure, count, place) for (figure, count), place in zip(everyone, places, strict=True)]
