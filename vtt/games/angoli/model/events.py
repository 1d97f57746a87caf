"""What happened. Events carry their own names and numbers, feed the log, and never rebuild state."""

import datetime
from typing import Literal

from msgspec import Struct

from vtt.display import Mark, PlayingCard, Suit
from vtt.engine.events import Event, Who
from vtt.features.abilities.passives import UNGUARDED, Guard
from vtt.features.edits import Change
from vtt.features.stage.commands import Result
from vtt.features.story_events import SharedEvent
from vtt.games.angoli.model.cards import Effect, TimedKind
from vtt.games.angoli.model.commands import Growth, Number
from vtt.games.angoli.model.state import Care, Condition, DrawKind, Forced, HouseRules
from vtt.platform.i18n import Text

TokenReason = Literal[
    "creature",
    "treasure",
    "event",
    "loot",
    "share",
    "remainder",
    "lost",
    "award",
    "by_hand",
    "extra_card",
    "replacement",
    "item",
    "ally",
    "wage",
    "spell",
    "growth",
    "shop",
    "effect",
    "adventure",
    "start",
    "left",
]


class Roll(Struct, frozen=True):
    """A hand scored against a number: a card hits when it reaches `needs` with `bonus` added."""

    cards: tuple[PlayingCard, ...]
    marks: tuple[Mark, ...]
    bonus: int
    needs: int
    hits: int
    failed: bool = False
    spectacular: bool = False
    # The result was given or forced rather than read from the cards.
    ruled: bool = False


class SessionBegan(Event, frozen=True, tag="session"):
    number: int
    date: datetime.date


class DateSet(Event, frozen=True, tag="date"):
    date: datetime.date


class RulesChanged(Event, frozen=True, tag="house_rules"):
    before: HouseRules
    after: HouseRules


class Edited(Event, frozen=True, tag="edited"):
    who: Who
    what: Literal["card", "effects"]
    changes: tuple[Change, ...] = ()


class NumberSet(Event, frozen=True, tag="correction"):
    who: Who
    number: Number
    before: int
    after: int


class SideChanged(Event, frozen=True, tag="side"):
    who: Who
    hostile: bool


class Warned(Event, frozen=True, tag="warned"):
    who: Who


class FightEnded(Event, frozen=True, tag="fight_end"):
    result: Result


class Shuffled(Event, frozen=True, tag="shuffle"):
    automatic: bool = True


class Dealt(Event, frozen=True, tag="deal"):
    draw: DrawKind
    who: Who | None
    cards: tuple[PlayingCard, ...]


class Aimed(Event, frozen=True, tag="aim"):
    target: Who


class WeaponChosen(Event, frozen=True, tag="weapon"):
    who: Who
    weapon: Text


class DrawAdjusted(Event, frozen=True, tag="override"):
    modifier: int | None = None
    extra_cards: int | None = None
    forced: Forced | None = None
    hidden: bool | None = None
    hits: int | None = None
    damage: int | None = None


class DrawCancelled(Event, frozen=True, tag="cancelled"):
    draw: DrawKind
    who: Who | None


class CardBought(Event, frozen=True, tag="extra_card"):
    who: Who


class CardReplaced(Event, frozen=True, tag="replacement"):
    who: Who
    old: PlayingCard
    new: PlayingCard | None


class Attacked(Event, frozen=True, tag="attack"):
    who: Who
    target: Who
    weapon: Text
    roll: Roll
    base: int
    armour: int
    damage: int
    before: int
    damage_given: bool = False
    guard: Guard = UNGUARDED


class ConditionChanged(Event, frozen=True, tag="condition"):
    who: Who
    condition: Condition


class HorrorFaced(Event, frozen=True, tag="horror"):
    who: Who
    creature: Who | None
    roll: Roll
    base: int
    loss: int
    before: int
    # What is seen, if it is no creature.
    sight: Text = ""


class OmenDrawn(Event, frozen=True):
    card: PlayingCard
    name: Text
    text: Text
    ignored: bool


class EventHappened(OmenDrawn, frozen=True, tag="event"):
    pass


class MalusTaken(OmenDrawn, frozen=True, tag="malus"):
    who: Who


class DeathDrawn(Event, frozen=True, tag="death_draw"):
    who: Who
    card: PlayingCard
    fatal: bool


class Rescued(Event, frozen=True, tag="rescue"):
    who: Who
    patient: Who


class Treated(Event, frozen=True, tag="healing"):
    who: Who
    patient: Who
    roll: Roll
    healed: int
    before: int


class Checked(Event, frozen=True, tag="check"):
    who: Who
    suit: Suit
    skill: str
    roll: Roll
    attempt: Text = ""
    against: Who | None = None
    resisting: bool = False


class Affected(Event, frozen=True, tag="effect"):
    who: Who
    effect: Effect
    doubled: bool = False
    # Its numbers are those of an ability on a creature's back.
    from_back: bool = False


class EffectEnded(Event, frozen=True, tag="effect_end"):
    who: Who
    source: Text
    changed: TimedKind


class TreasureMoved(Event, frozen=True, tag="treasure"):
    name: Text
    how: Literal["swapped", "revealed", "given", "used", "learned", "cast"]
    who: Who | None = None


class Grew(Event, frozen=True, tag="growth"):
    who: Who
    growth: Growth
    skill: str
    value: int


class CareSet(Event, frozen=True, tag="care"):
    who: Who
    care: Care


class WeeksPassed(Event, frozen=True, tag="weeks"):
    weeks: int
    date: datetime.date


class Recovered(Event, frozen=True, tag="recovery"):
    who: Who
    hit_points: int
    nerve: int


class PotShared(Event, frozen=True, tag="share"):
    total: int


class Account(Struct, frozen=True):
    """One end of a token movement, with what it holds afterwards."""

    id: str
    balance: int
    name: Text = ""


class TokensMoved(Event, frozen=True, tag="tokens"):
    source: Account
    destination: Account
    amount: int
    reason: TokenReason
    note: Text = ""
    # What all the creatures that were paid in together cost, on the first of their lines.
    total: int = 0


AnyEvent = (
    SessionBegan
    | DateSet
    | RulesChanged
    | SharedEvent
    | SideChanged
    | Warned
    | Edited
    | NumberSet
    | FightEnded
    | Shuffled
    | Dealt
    | Aimed
    | WeaponChosen
    | DrawAdjusted
    | DrawCancelled
    | CardBought
    | CardReplaced
    | Attacked
    | ConditionChanged
    | HorrorFaced
    | EventHappened
    | MalusTaken
    | DeathDrawn
    | Rescued
    | Treated
    | Checked
    | Affected
    | EffectEnded
    | TreasureMoved
    | Grew
    | CareSet
    | WeeksPassed
    | Recovered
    | PotShared
    | TokensMoved
)
