"""Laying out from one creature to dozens: like ones stack, and those in the action stay large."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF

from vtt.display import Figure, Front
from vtt.qt.art.cards import ASPECT
from vtt.qt.table import layout

# Below this height a name cannot be read across a room.
_READABLE = 300
_TALLEST, _MOST_ENLARGED = 620, 2


class Stack(Struct, frozen=True):
    figure: Figure
    count: int
    place: QRectF


def kind_name(front: Front) -> str:
    """`Ghoul` for `Ghoul 2`."""
    return front.name.rstrip("0123456789").rstrip() or front.name


def _stacked(figures: Sequence[Figure]) -> list[tuple[Figure, int]]:
    groups: dict[Figure, list[Figure]] = {}
    for figure in figures:
        # Alike means that nothing but the number tells them apart.
        name = kind_name(figure.front)
        groups.setdefault(replace(figure, key="", front=replace(figure.front, name=name)), []).append(figure)
    return [
        (replace(alike, key=group[0].key) if len(group) > 1 else group[0], len(group))
        for alike, group in groups.items()
    ]


def arrange(figures: Sequence[Figure], area: QRectF) -> list[Stack]:
    places = layout.card_grid(area, len(figures), _TALLEST)
    if not places or places[0].height() >= min(_READABLE, area.height() * 0.7):
        return [Stack(figure, 1, place) for figure, place in zip(figures, places, strict=True)]
    active = [figure for figure in figures if figure.highlight][:_MOST_ENLARGED]
    piles = _stacked([figure for figure in figures if figure not in active])
    everyone = [*((figure, 1) for figure in active), *piles]
    places = layout.card_grid(area, len(everyone), _TALLEST)
    if active and places[0].height() < _READABLE:
        front, rest = QRectF(area), QRectF(area)
        if area.width() > 1.5 * area.height():
            front.setWidth(len(active) * area.height() * (ASPECT + 0.06))
            rest.setLeft(front.right() + 24)
        else:
            front.setHeight(area.height() * 0.45)
            rest.setTop(front.bottom() + 24)
        places = layout.card_grid(front, len(active), _TALLEST) + layout.card_grid(
            rest, len(piles), _READABLE
        )
    return [Stack(figure, count, place) for (figure, count), place in zip(everyone, places, strict=True)]
