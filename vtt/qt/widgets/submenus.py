"""Submenus whose titles may be users' text."""

from PySide6.QtWidgets import QMenu

from vtt.qt.widgets.basics import literal


def submenu(menu: QMenu, title: str) -> QMenu:
    made = QMenu(literal(title), menu)
    made.setToolTipsVisible(True)
    menu.addMenu(made)
    return made
