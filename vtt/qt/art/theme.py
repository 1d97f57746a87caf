"""Each game's colours. One campaign is open at a time, so one theme is in use."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtGui import QColor


class Theme(Struct, frozen=True):
    # Windows
    ground: str
    panel: str
    field: str
    line: str
    text: str
    muted: str
    accent: str
    bright: str
    good: str
    bad: str
    # The table
    felt: str
    felt_edge: str
    backdrop: str
    # Cards
    frame: str
    paper: str
    band: str
    ink: str
    # To save a printer's ink: outlines in place of filled grounds, and paler pictures.
    outlined: bool = False


THEMES = {
    "angoli": Theme(
        ground="#14110e",
        panel="#1e1914",
        field="#0e0c0a",
        line="#463922",
        text="#e9dab4",
        muted="#a39676",
        accent="#a9843f",
        bright="#f2cd7a",
        good="#9fd58b",
        bad="#f28b74",
        felt="#27493a",
        felt_edge="#0d1b15",
        backdrop="city",
        frame="#1b1612",
        paper="#e9dab4",
        band="#5a1d1a",
        ink="#1f1812",
    ),
    "newreality": Theme(
        ground="#080d1c",
        panel="#0f1830",
        field="#060a16",
        line="#24406e",
        text="#dcebff",
        muted="#8aa2c8",
        accent="#3aa7d9",
        bright="#8be6ff",
        good="#7fe8b0",
        bad="#ff8a9a",
        felt="#17305e",
        felt_edge="#050a18",
        backdrop="skylands",
        frame="#0a1226",
        paper="#dbe9f7",
        band="#1b4580",
        ink="#0c1630",
    ),
}

RED_SUIT = "#a3201d"
BLOOD = "#c8402f"

_current = THEMES["angoli"]


def theme() -> Theme:
    return _current


def use_theme(system: str) -> None:
    global _current
    _current = THEMES[system]


def ink_saving(colours: Theme) -> Theme:
    return replace(colours, frame="#ffffff", paper="#ffffff", text=colours.ink, outlined=True)


@contextmanager
def borrowed(colours: Theme) -> Iterator[None]:
    """For painting on paper. The windows share the theme, so no event may be handled meanwhile."""
    global _current
    before, _current = _current, colours
    try:
        yield
    finally:
        _current = before


def faded(colour: str, opacity: float) -> QColor:
    translucent = QColor(colour)
    translucent.setAlphaF(opacity)
    return translucent
