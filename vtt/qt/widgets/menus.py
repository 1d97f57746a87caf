"""A menu drawn from the actions on offer."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QMenu

from vtt.engine.actions import Menu, Outcome
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.widgets.basics import literal


def submenu(menu: QMenu, title: str) -> QMenu:
    """Its title may be users' text."""
    made = QMenu(literal(title), menu)
    made.setToolTipsVisible(True)
    menu.addMenu(made)
    return made


def _take_lit_entry(menu: QMenu) -> None:
    if (entry := menu.activeAction()) and not entry.menu():
        menu.close()
        entry.trigger()


def add_actions(menu: QMenu, actions: Menu, do: Callable[[Outcome], object]) -> None:
    for action in actions:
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
