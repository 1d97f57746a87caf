"""A menu drawn from the actions on offer."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QMenu

from vtt.engine.actions import Action, Menu, Outcome
from vtt.engine.cards import Card
from vtt.platform.i18n import localise
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import literal

T = TypeVar("T")

_LONGEST, _LONGEST_PART, _LETTERS = 120, 30, 24


def submenu(menu: QMenu, title: str) -> QMenu:
    """Its title may be users' text."""
    made = QMenu(literal(title), menu)
    made.setToolTipsVisible(True)
    menu.addMenu(made)
    return made


def add_in_parts(
    menu: QMenu, things: Sequence[T], name: Callable[[T], str], add: Callable[[QMenu, T], object]
) -> None:
    """Too many to read, or to lay out at once, go in submenus that are filled as they open."""
    if len(things) <= _LONGEST:
        for thing in things:
            add(menu, thing)
        return
    size = max(_LONGEST_PART, math.isqrt(len(things)))
    for part in (things[start : start + size] for start in range(0, len(things), size)):
        inner = submenu(menu, f"{name(part[0])[:_LETTERS]} – {name(part[-1])[:_LETTERS]}")
        fill = partial(add_in_parts, inner, part, name, add)
        inner.aboutToShow.connect(fill, Qt.ConnectionType.SingleShotConnection)


def add_cards(
    menu: QMenu,
    cards: Sequence[Card],
    take: Callable[[Card], object],
    hint: Callable[[Card], str] = lambda _card: "",
) -> None:
    def add(place: QMenu, card: Card) -> None:
        entry = place.addAction(literal(localise(card.name)), partial(take, card))
        entry.setToolTip(plain_tooltip(hint(card)))

    add_in_parts(menu, cards, lambda card: localise(card.name), add)


def _take_lit_entry(menu: QMenu) -> None:
    if (entry := menu.activeAction()) and not entry.menu():
        menu.close()
        entry.trigger()


def add_actions(menu: QMenu, actions: Menu, do: Callable[[Outcome], object]) -> None:
    add_in_parts(menu, list(actions), lambda action: action.label if action else "", partial(_add_action, do))


def _add_action(do: Callable[[Outcome], object], menu: QMenu, action: Action | None) -> None:
    if action is None:
        menu.addSeparator()
    elif isinstance(action.does, Iterable):
        add_actions(submenu(menu, action.label), action.does, do)
    else:
        entry = menu.addAction(literal(action.label), partial(do, action.does))
        entry.setEnabled(action.does is not None and not action.why_not)
        entry.setToolTip(plain_tooltip(action.hint))
        entry.setCheckable(action.checked is not None)
        entry.setChecked(bool(action.checked))
        if action.usual:
            menu.setActiveAction(entry)
            # The key that opened it also takes the choice that is lit.
            QShortcut(Qt.Key.Key_Space, menu, partial(_take_lit_entry, menu)).setAutoRepeat(False)
