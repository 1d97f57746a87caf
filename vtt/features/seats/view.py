"""All that a phone is given: finished values in its own language, with no command and no secret key."""

from typing import Literal

from msgspec import Struct

from vtt.display import Front, Handout, Placard, PublicView, Seat, Stat


class Tap(Struct, frozen=True):
    """Something to press. It sends its `id`, or opens its `choices`; with neither, it is only read."""

    label: str
    id: str = ""
    hint: str = ""
    why_not: str = ""
    chosen: bool = False
    choices: tuple["Tap", ...] = ()


class Gesture(Struct, frozen=True):
    """The one thing that the table waits for: a card off the deck, a throw of the die, or a plain press."""

    kind: Literal["card", "die", "press"]
    tap: Tap
    sides: int = 20


class Target(Struct, frozen=True):
    front: Front
    tap: Tap


class Moment(Struct, frozen=True, kw_only=True):
    """What is going on, from the top of the page to the thumb."""

    # Whether the table waits for this player.
    yours: bool = False
    title: str = ""
    text: str = ""
    targets: tuple[Target, ...] = ()
    # The weapons or the moves, one of them chosen.
    options: tuple[Tap, ...] = ()
    # The usual one first. There are several where a defence is chosen.
    gestures: tuple[Gesture, ...] = ()
    # For each card of the hand on the table, what replaces it; or none at all.
    cards: tuple[Tap, ...] = ()
    buttons: tuple[Tap, ...] = ()


class Entry(Struct, frozen=True):
    name: str
    value: str = ""
    note: str = ""
    taps: tuple[Tap, ...] = ()


class Group(Struct, frozen=True):
    title: str
    entries: tuple[Entry, ...]
    # What the entries' values are.
    unit: str = ""


class Sheet(Struct, frozen=True):
    description: str = ""
    scores: tuple[Stat, ...] = ()
    numbers: tuple[Stat, ...] = ()
    groups: tuple[Group, ...] = ()
    growth: tuple[Tap, ...] = ()


class Page(Struct, frozen=True, kw_only=True):
    """A game's part of the view."""

    now: Moment = Moment()
    sheet: Sheet = Sheet()
    gear: tuple[Group, ...] = ()


class Keepsake(Struct, frozen=True):
    shown: Placard | Handout
    # Such as "For your eyes only".
    aside: str = ""


class Letter(Struct, frozen=True):
    text: str
    from_master: bool


class SeatView(Struct, frozen=True, kw_only=True):
    # With the purse. None once the hero has left the campaign.
    hero: Seat | None
    # Empty behind the curtain.
    table: PublicView
    now: Moment
    sheet: Sheet
    gear: tuple[Group, ...]
    # People too. In these three the newest is last.
    clues: tuple[Keepsake, ...]
    handouts: tuple[Keepsake, ...]
    messages: tuple[Letter, ...]
    # The keys of every picture in this view, sorted. No other may be fetched.
    pictures: tuple[str, ...] = ()
