"""Finding things on a sheet as a person does."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QPushButton


def add_button(master, rows):
    """The Add button that lies nearest above that list, in its column."""

    def above(button):
        corner = rows.mapFromGlobal(button.mapToGlobal(QPoint()))
        return corner.y() < 0 and 0 <= corner.x() < rows.width()

    return [one for one in master.visible(QPushButton) if one.text() in ("Add", "Add ▾") and above(one)][-1]
