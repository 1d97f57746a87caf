"""What lies on a table: draws, dice, seats and creatures."""

from typing import Literal

from msgspec import Struct

from vtt.display.cards import Back, Front, PlayingCard

# Where chips can lie, besides a hero's purse, which goes by the hero's key.
BANK, POT, RESERVE, DESTROYED = "bank", "pot", "reserve", "destroyed"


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
    badges: tuple[Badge, ...] = ()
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
    badges: tuple[Badge, ...] = ()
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


class Piece(Struct, frozen=True):
    """A creature as the master sees it."""

    figure: Figure
    back: Back
    hidden: bool
    # None while a solo player has not earned its numbers.
    health: Meter | None
    caption: str
    badges: tuple[Badge, ...] = ()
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
