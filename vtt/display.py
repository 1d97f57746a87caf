"""Plain values that can be drawn. They hold finished text, never a game's state."""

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


Emblem = Literal["", "person", "clue", "handout"]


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
    # Only by the master's deliberate act. It is shown alone.
    back: Back | None = None
    # In front of the table. An open draw or contest is seen over it.
    shown: Shown | None = None
    # Beside the table, if the master asks for them.
    order: tuple[Turn, ...] = ()
    clocks: tuple[Meter, ...] = ()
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

    kind: Literal["felt", "deck", "discards", "hand", "pot", "purse", "seat", "piece"]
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
