"""Playing cards, and the two sides of any other card."""

from typing import Literal

from msgspec import Struct

Suit = Literal["hearts", "diamonds", "clubs", "spades"]
SUITS: tuple[Suit, ...] = ("hearts", "diamonds", "clubs", "spades")
SUIT_SIGNS: dict[Suit, str] = {"hearts": "♥", "diamonds": "♦", "clubs": "♣", "spades": "♠"}

UNKNOWN_RANK, JACK, QUEEN, KING, ACE, JOKER = 0, 11, 12, 13, 14, 15
RANKS = range(2, ACE + 1)
_RANK_SIGNS = {UNKNOWN_RANK: "", JACK: "J", QUEEN: "Q", KING: "K", ACE: "A", JOKER: "Joker"}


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


def stats(*values: tuple[object, str]) -> tuple[Stat, ...]:
    """Each is a value and its label."""
    return tuple(Stat(str(value), label) for value, label in values)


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
