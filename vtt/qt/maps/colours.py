"""The colours of what lies on a map."""

from PySide6.QtGui import QColor

from vtt.display import Colour, Theme

PENS: dict[Colour, str] = {
    "ink": "#1f1812",
    "red": "#d8402f",
    "blue": "#3b8fe0",
    "green": "#4caf50",
    "white": "#fff6e0",
}
SHEET, WALL, DOOR = "#e9dab4", "#ffb347", "#6fd3ff"


def fog_colour(colours: Theme, light: float = 0.1) -> QColor:
    """From its darkest hollows at 0 to its palest wisps."""
    dark, pale = QColor(colours.felt_edge).darker(150), QColor("#a9b7c4")
    parts = ((dark.red(), pale.red()), (dark.green(), pale.green()), (dark.blue(), pale.blue()))
    return QColor(*(round(low + (high - low) * light) for low, high in parts))
