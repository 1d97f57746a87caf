"""A game's colours."""

from msgspec import Struct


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


# Of the home screen and the playing cards, and of any game that likes it.
HOME_THEME = Theme(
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
)
