"""The whole of the players' screen and of the master's table, and the lists beside it."""

from typing import Literal

from msgspec import Struct

from vtt.display.cards import Back, Front, PlayingCard
from vtt.display.maps import MapView
from vtt.display.shown import Scenery, Shown, Track, Turn
from vtt.display.table import Contest, Cue, Figure, Hand, Meter, Piece, Playable, Seat

Weight = Literal["heading", "normal", "minor", "quiet"]


class PublicView(Struct, frozen=True):
    """All that the players' window ever receives."""

    heading: str = ""
    turn: str = ""
    upcoming: str = ""
    pot: int | None = None
    loot: tuple[str, ...] = ()
    figures: tuple[Figure, ...] = ()
    seats: tuple[Seat, ...] = ()
    hand: Hand | None = None
    contest: Contest | None = None
    # Whether the game has a deck on the table.
    deck: bool = True
    announcement: str = ""
    scenery: Scenery = Scenery()
    # In front of the backdrop, and behind a handout.
    map: MapView | None = None
    # Only by the master's deliberate act. It is shown alone.
    back: Back | None = None
    # In front of the table. An open draw or contest is seen over it.
    shown: Shown | None = None
    # Beside the table, if the master asks for them.
    order: tuple[Turn, ...] = ()
    clocks: tuple[Meter, ...] = ()
    # The scene's title, while a fight has the heading.
    place: str = ""
    track: Track | None = None
    cues: tuple[Cue, ...] = ()


class TableView(Struct, frozen=True):
    """The master's table, secrets included."""

    pieces: tuple[Piece, ...] = ()
    seats: tuple[Seat, ...] = ()
    hand: Hand | None = None
    contest: Contest | None = None
    deck: bool = True
    # One that the master can pick up and throw.
    die: bool = False
    pile: int = 0
    discards: tuple[PlayingCard, ...] = ()
    pot: int | None = None
    pot_note: str = ""
    advice: str = ""
    # A solo player's hand, and the word over a fight that is won.
    held: tuple[Playable, ...] | None = None
    triumph: str = ""
    # The picture of the scene that the players are in.
    backdrop: str = ""
    cues: tuple[Cue, ...] = ()


class LogLine(Struct, frozen=True):
    kind: str
    text: str
    detail: str = ""
    # Headings open a part of the log; minor lines never name an undo step; quiet ones only do that.
    weight: Weight = "normal"

    def __str__(self) -> str:
        return f"{self.text} ({self.detail})" if self.detail else self.text


class Row(Struct, frozen=True):
    key: str
    front: Front
    # Every column after the name.
    cells: tuple[str, ...]
    editable: tuple[int, ...] = ()
    note: str = ""
    active: bool = False
    done: bool = False
    out: bool = False
    hidden: bool = False
    # A hero's, as on a seat; None for anyone else.
    short_name: str | None = None
