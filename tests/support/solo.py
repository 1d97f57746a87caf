"""A solo player at the window."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox, QMenu, QWidget

from tests.support.window import Master
from vtt.games import GAMES
from vtt.games.angoli.model import commands as angoli
from vtt.games.newreality.model import commands as newreality

COMMANDS = {"angoli": angoli, "newreality": newreality}
_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole)
_TEXTS = ("text", "toPlainText", "toolTip", "accessibleName", "accessibleDescription", "placeholderText")


def start_solo(master: Master, system: str) -> Master:
    master.start().click("New campaign")
    master.choose("Game", GAMES[system].name)
    master.choose("Way of playing", "Solo")
    master.click("Create")
    return master


def every_text() -> str:
    """Of every widget that exists, shown or not: its words, tooltips, rows and menu entries."""
    found = []
    for widget in QApplication.allWidgets():
        parts = (getattr(widget, name, "") for name in _TEXTS)
        found += (part() if callable(part) and not isinstance(part, QWidget) else part for part in parts)
        if isinstance(widget, QMenu):
            found += (f"{entry.text()} {entry.toolTip()}" for entry in widget.actions())
        if isinstance(widget, QAbstractItemView | QComboBox) and (model := widget.model()):
            cells = (model.index(row, column) for row in range(model.rowCount()) for column in range(3))
            found += (cell.data(role) for cell in cells for role in _ROLES)
    return "\n".join(text for text in found if isinstance(text, str))
