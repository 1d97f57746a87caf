"""Plain values that can be drawn. They hold finished text, never a game's state."""

import math
from typing import Literal

from msgspec import Struct

Suit = Literal["hearts", "diamonds", "clubs", "spades"]
SUITS: tuple[Suit, ...] = ("hearts", "diamonds", "clubs", "spades")
SUIT_SIGNS: dict[Suit, str] = {"hearts": "♥", "diamonds": "♦", "clubs": "♣", "spades": "♠"}

UNKNOWN_RANK, JACK, QUEEN, KING, ACE, JOKER = 0, 11, 12, 13, 14, 15
RANKS = range(2, ACE + 1)
_RANK_SIGNS = {UNKNOWN_RANK: "", JACK: "J", QUEEN: "Q", KING: "K", ACE: "A", JOKER: "Joker"}

# Where chips can lie, besides a hero's purse, which goes by the hero's key.
BANK, POT, RESERVE, DESTROYED = "bank", "pot", "reserve", "destroyed"


class PlayingCard(Struct, frozen=True, array_like=True):
    """A card called out from a physical deck may lack its suit or its rank."""

    rank: int
    suit: Suit | None = None

    @property
    def rank_sign(self) -> str:
        return _RANK_SIGNS.get(self.rank, str(self.rank))

    def __str__(self) -> str:
        return self.rank_sign + (SUIT_SIGNS[self.suit] if self.suit and self.rank != JOKER else "")


Emblem = Literal[
    "", "person", "clue", "handout", "blade", "bolt", "bomb", "bow", "eye", "flame", "frost", "heart", "key",
    "lantern", "potion", "purse", "ring", "scroll", "shield", "staff", "star", "wing",
]  # fmt: skip


class Front(Struct, frozen=True):
    name: str
    picture: str = ""
    # What is drawn for want of a picture, in place of the name's initial.
    emblem: Emblem = ""


def kind_name(name: str) -> str:
    """`Ghoul` for `Ghoul 2`."""
    return name.rstrip("0123456789").rstrip() or name


class Stat(Struct, frozen=True):
    value: str
    label: str = ""
    suit: Suit | None = None


class StatBlock(Struct, frozen=True):
    title: str
    stats: tuple[Stat, ...] = ()
    text: str = ""


class Back(Struct, frozen=True):
    name: str
    description: str
    special_rules: str = ""
    cost: int | None = None
    blocks: tuple[StatBlock, ...] = ()


class Passage(Struct, frozen=True):
    """An Event or a Malus Verbis. With no `name`, its place is left for the table to write in."""

    kind: str
    name: str = ""
    text: str = ""
    effect: str = ""


class DeckCard(Struct, frozen=True):
    card: PlayingCard
    passages: tuple[Passage, ...] = ()


class Meter(Struct, frozen=True):
    label: str
    value: int
    maximum: int


Mark = Literal["hit", "miss", "cancelled", "plain"]
Tone = Literal["plain", "good", "bad"]
Highlight = Literal["", "acting", "targeted"]


class Badge(Struct, frozen=True):
    """An effect on someone. Its tone is whether it helps or harms its bearer."""

    text: str
    tone: Tone = "plain"

    def __str__(self) -> str:
        return self.text


class Hand(Struct, frozen=True):
    """The open draw. `size` counts the cards still to come as well."""

    title: str
    cards: tuple[PlayingCard, ...]
    marks: tuple[Mark, ...]
    size: int
    verdict: str = ""
    text: str = ""
    tone: Tone = "plain"
    physical: bool = False
    # For the staging: a card that decides a fate, a fright, or the name of whoever is hit.
    drama: Literal["", "fate", "fright"] = ""
    struck: str = ""
    # In an opposed check, the opponent's best card, and the number that it makes.
    rival: PlayingCard | None = None
    to_beat: str = ""


class Throw(Struct, frozen=True):
    """One side of a contest. `face` is None for a die yet to be thrown, and for a fixed number."""

    label: str
    face: int | None = None
    total: str = ""
    sides: int = 20
    # In a check of the whole group, whether this hero passed.
    tone: Tone = "plain"


class Contest(Struct, frozen=True):
    """The dice on the table. `key` changes when a die is thrown anew, even onto the same face."""

    key: str
    title: str
    throws: tuple[Throw, ...]
    verdict: str = ""
    tone: Tone = "plain"
    # The name of whoever is hit.
    struck: str = ""


class Seat(Struct, frozen=True):
    """A hero's place at the table."""

    key: str
    front: Front
    meters: tuple[Meter, ...]
    tokens: int | None
    status: str = ""
    badges: tuple[Badge | str, ...] = ()
    highlight: Highlight = ""
    dead: bool = False
    # The one on the sheet. Without it, a short name is proposed.
    short_name: str = ""
    # A creature that stands with the heroes.
    ally: bool = False


class Figure(Struct, frozen=True):
    """A creature as players may see it: there is nowhere to put its back."""

    key: str
    front: Front
    down: bool = False
    ally: bool = False
    highlight: Highlight = ""
    badges: tuple[Badge | str, ...] = ()
    # A covered card, whose `front` is blank.
    face_down: bool = False
    # Only if the master has made creatures' Hit Points public.
    health: Meter | None = None


class Cue(Struct, frozen=True):
    """Something to animate on the way to a new view. An ability's `source` is the name of whoever has it."""

    kind: Literal["shuffle", "chips", "float", "deed", "ability"]
    target: str = ""
    source: str = ""
    amount: int = 0
    text: str = ""


class Scenery(Struct, frozen=True):
    """What the master has put on the players' screen: a backdrop or a handout, a line of text, or both."""

    picture: str = ""
    # A handout is shown whole and in front; a backdrop fills the screen behind everything.
    handout: bool = False
    text: str = ""


class Placard(Struct, frozen=True):
    """Any card, held up for the players, with what they may read of it. A hero's sheet has `blocks`."""

    front: Front
    # Such as "Clue", or "Clue · Nina has it".
    label: str = ""
    text: str = ""
    blocks: tuple[StatBlock, ...] = ()


class Handout(Struct, frozen=True):
    """A picture shown whole, or a text set in a style: letter, telegram or cutting."""

    name: str
    picture: str = ""
    text: str = ""
    style: str = ""


class Board(Struct, frozen=True):
    """The clues that the players have, the oldest first."""

    title: str
    clues: tuple[Placard, ...] = ()


class Synopsis(Struct, frozen=True):
    """The story so far, the oldest line first."""

    title: str
    lines: tuple[str, ...] = ()


Shown = Placard | Handout | Board | Synopsis


class Turn(Struct, frozen=True):
    """A place in the order of play."""

    front: Front
    acting: bool = False
    done: bool = False


class Track(Struct, frozen=True):
    """A scene's sound. It is read by its key, as a picture is. `volume` is from 0 to 100."""

    key: str
    name: str = ""
    volume: int = 70


# On a map, in its own units, from its top left corner.
Point = tuple[float, float]
Line = tuple[Point, ...]
Colour = Literal["ink", "red", "blue", "green", "white"]


def centred(at: Point, origin: Point, square: float, squares: int = 1) -> Point:
    """The nearest place on a grid for something that many squares wide."""
    half = max(1, squares) % 2 / 2
    x, y = (
        start + (round((one - start) / square - half) + half) * square
        for one, start in zip(at, origin, strict=True)
    )
    return x, y


class Fog(Struct, frozen=True):
    """A bit for each cell, row by row and the highest bit first, which is set where the map is clear."""

    # A multiple of 32.
    columns: int
    rows: int
    cell: float
    bits: bytes

    def is_clear(self, at: Point) -> bool:
        x, y = int(at[0] // self.cell), int(at[1] // self.cell)
        inside = 0 <= x < self.columns and 0 <= y < self.rows
        return inside and bool(self.bits[(y * self.columns + x) // 8] & 128 >> x % 8)


class Camera(Struct, frozen=True):
    """The part of a map that the TV shows, around `centre`."""

    centre: Point
    size: Point
    # In inches, of a screen that lies flat. A square is then an inch wide, whatever the `size`.
    diagonal: float = 0.0
    locked: bool = False

    def seen(self, width: float, height: float, square: float) -> tuple[float, float, float, float]:
        """Left, top, width and height, on a screen of these proportions."""
        unit = max(self.size[0] / width, self.size[1] / height)
        if self.diagonal:
            unit = square * self.diagonal / math.hypot(width, height)
        return (
            self.centre[0] - width * unit / 2,
            self.centre[1] - height * unit / 2,
            width * unit,
            height * unit,
        )


class Chip(Struct, frozen=True):
    key: str
    at: Point
    front: Front
    side: Literal["hero", "ally", "foe", "person"]
    size: float = 1
    health: Meter | None = None
    badges: tuple[Badge | str, ...] = ()
    highlight: Highlight = ""
    down: bool = False
    # Hidden or under the fog, and so only on the master's map.
    unseen: bool = False

    @property
    def spot(self) -> "Spot | None":
        return None if self.side == "person" else Spot("seat" if self.side == "hero" else "piece", self.key)


class Stroke(Struct, frozen=True, array_like=True):
    points: Line
    colour: Colour = "ink"
    width: float = 0.1


class DoorMark(Struct, frozen=True):
    key: str
    ends: tuple[Point, Point]
    open: bool = False
    # To the players it is a wall, until it opens.
    secret: bool = False


class RoomMark(Struct, frozen=True):
    key: str
    name: str
    outline: Line
    # A place inside it, for its name.
    at: Point
    revealed: bool = False


class PinMark(Struct, frozen=True):
    key: str
    at: Point
    name: str
    kind: Literal["note", "clue", "encounter"] = "note"
    # Its note, and the names of what it holds.
    text: str = ""
    # Its encounter has been sprung, or its clues given.
    spent: bool = False


class Grip(Struct, frozen=True):
    does: Literal["move", "turn"]
    at: Point


class Shape(Struct, frozen=True):
    """What a game lays on a map, such as an area's reach."""

    key: str
    outline: Line
    label: str = ""
    tone: Tone = "plain"
    # If not, it only measures a distance.
    filled: bool = True
    # The master's. A `loose` one can be taken anywhere inside, as by the first of them.
    grips: tuple[Grip, ...] = ()
    loose: bool = False


class MapView(Struct, frozen=True, kw_only=True):
    """The players' holds nothing that lies under the fog, but for the picture."""

    key: str
    # Empty for a blank sheet.
    picture: str
    size: Point
    # A square of the grid: its side, a corner of one, and its length in the story.
    square: float = 1
    origin: Point = (0, 0)
    metres: float = 1.5
    grid: bool = False
    fog: Fog
    camera: Camera
    chips: tuple[Chip, ...] = ()
    strokes: tuple[Stroke, ...] = ()
    walls: tuple[Line, ...] = ()
    doors: tuple[DoorMark, ...] = ()
    shapes: tuple[Shape, ...] = ()
    # Those at the table who are not on the map. The players' has only the creatures that they see.
    waiting: tuple[Chip, ...] = ()
    # The rest is the master's.
    name: str = ""
    rooms: tuple[RoomMark, ...] = ()
    pins: tuple[PinMark, ...] = ()
    on_air: bool = False
    # Heroes clear the fog as they move.
    sight: bool = False
    # How far. Zero is as far as the walls.
    reach: float = 0

    def snapped(self, at: Point, size: float = 0) -> Point:
        """Where a chip of that size fills whole squares, if there is a grid."""
        return centred(at, self.origin, self.square, round(size / self.square)) if self.grid else at


class MapSpot(Struct, frozen=True):
    """What lies under the pointer on a map."""

    kind: Literal["ground", "chip", "door", "room", "pin", "shape"]
    key: str = ""
    at: Point = (0, 0)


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


class Piece(Struct, frozen=True):
    """A creature as the master sees it."""

    figure: Figure
    back: Back
    hidden: bool
    # None while a solo player has not earned its numbers.
    health: Meter | None
    caption: str
    badges: tuple[Badge | str, ...] = ()
    # What players see of it, if that is not simply nothing or its front.
    exposure: str = ""
    # The rest is for solo play: how hurt it looks, from 0 to 4 and in words, and whom it will go for.
    hurt: int = 0
    look: str = ""
    plan: str = ""
    # It lies with its back up.
    beaten: bool = False


class Playable(Struct, frozen=True):
    """A card in a solo player's hand. A spell or a talent is a `power`."""

    key: str
    name: str
    kind: Literal["item", "power", "weakness"]
    effect: str
    cost: str
    count: int = 1
    # The rounds until it is ready again.
    wait: int = 0
    why_not: str = ""
    odds: str = ""
    shortcut: str = ""
    # Play has stopped to propose it.
    urged: bool = False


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
    weight: Literal["heading", "normal", "minor", "quiet"] = "normal"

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


class Spot(Struct, frozen=True):
    """What lies under the pointer. `number` is a card's place in the hand, or a chip's value.

    In a game with a die, the die is the `deck`.
    """

    kind: Literal["felt", "deck", "discards", "hand", "held", "pot", "purse", "seat", "piece"]
    key: str = ""
    number: int = 0

    @property
    def actor(self) -> str:
        return self.key if self.kind in ("purse", "seat", "piece") else ""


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
