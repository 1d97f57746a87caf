"""Plain values that can be drawn. They hold finished text, never a game's state."""

from vtt.display.cards import (
    ACE,
    JACK,
    JOKER,
    KING,
    QUEEN,
    RANKS,
    SUIT_SIGNS,
    SUITS,
    UNKNOWN_RANK,
    Back,
    DeckCard,
    Emblem,
    Front,
    Passage,
    PlayingCard,
    Stat,
    StatBlock,
    Suit,
    kind_name,
)
from vtt.display.maps import (
    Camera,
    Chip,
    Colour,
    DoorMark,
    Fog,
    Grip,
    Line,
    MapSpot,
    MapView,
    PinMark,
    Point,
    RoomMark,
    Shape,
    Stroke,
    centred,
)
from vtt.display.screens import LogLine, PublicView, Row, TableView
from vtt.display.shown import Board, Handout, Placard, Scenery, Shown, Synopsis, Track, Turn
from vtt.display.table import (
    BANK,
    DESTROYED,
    POT,
    RESERVE,
    Badge,
    Contest,
    Cue,
    Figure,
    Hand,
    Highlight,
    Mark,
    Meter,
    Piece,
    Playable,
    Seat,
    Spot,
    Throw,
    Tone,
)
from vtt.display.theme import HOME_THEME, Theme

__all__ = [
    "ACE", "BANK", "DESTROYED", "HOME_THEME", "JACK", "JOKER", "KING", "POT", "QUEEN", "RANKS", "RESERVE",
    "SUITS", "SUIT_SIGNS", "UNKNOWN_RANK", "Back", "Badge", "Board", "Camera", "Chip", "Colour", "Contest",
    "Cue", "DeckCard", "DoorMark", "Emblem", "Figure", "Fog", "Front", "Grip", "Hand", "Handout",
    "Highlight", "Line", "LogLine", "MapSpot", "MapView", "Mark", "Meter", "Passage", "Piece", "PinMark",
    "Placard", "Playable", "PlayingCard", "Point", "PublicView", "RoomMark", "Row", "Scenery", "Seat",
    "Shape", "Shown", "Spot", "Stat", "StatBlock", "Stroke", "Suit", "Synopsis", "TableView", "Theme",
    "Throw", "Tone", "Track", "Turn", "centred", "kind_name",
]  # fmt: skip
