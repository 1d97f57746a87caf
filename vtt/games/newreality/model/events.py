"""What happened. Events carry their own names and numbers, feed the log, and never rebuild state."""

import datetime
from typing import Literal

from vtt.engine.events import Event, Who
from vtt.features.edits import Change
from vtt.features.stage.commands import Result
from vtt.features.story_events import SharedEvent
from vtt.games.newreality.model.cards import Slot
from vtt.games.newreality.model.values import (
    Adjustment,
    Condition,
    Easing,
    HouseRules,
    Lasting,
    Mode,
    Roll,
    Strike,
    Term,
    Wound,
)
from vtt.platform.i18n import Text

Reason = Literal["total", "critical", "cd_tie", "rank", "d100", "call", "forced", "undefended"]
Deed = Literal["other", "walked", "traded", "drew", "sheathed", "stood"]

# The campaign


class SessionBegan(Event, frozen=True, tag="session"):
    number: int
    now: datetime.datetime


class ClockSet(Event, frozen=True, tag="date"):
    now: datetime.datetime


class RulesChanged(Event, frozen=True, tag="house_rules"):
    before: HouseRules
    after: HouseRules


class ModeSet(Event, frozen=True, tag="mode"):
    mode: Mode


# Who is at the table


class Edited(Event, frozen=True, tag="edited"):
    who: Who
    what: Literal["card", "party", "given", "effect", "move"]
    name: Text = ""
    changes: tuple[Change, ...] = ()


class NumberSet(Event, frozen=True, tag="number"):
    who: Who
    number: Literal["hit_points", "initiative"]
    before: int | None
    after: int


# Fights and turns


class FightEnded(Event, frozen=True, tag="fight_ended"):
    result: Result
    # Named only when heroes fought each other.
    winners: tuple[Who, ...] = ()


class OutcomeGiven(Event, frozen=True, tag="outcome"):
    text: str


class InitiativeRolled(Event, frozen=True, tag="initiative"):
    who: Who
    roll: Roll


class Acted(Event, frozen=True, tag="action"):
    who: Who
    deed: Deed
    slot: Slot
    names: tuple[Text, ...] = ()
    metres: float = 0


class FlightTried(Event, frozen=True, tag="flight"):
    who: Who
    # None until someone decides.
    escaped: bool | None
    eased: Easing = ""
    note: str = ""


# Dice


class Aimed(Event, frozen=True, tag="aimed"):
    targets: tuple[Who, ...]


class RollAdjusted(Event, frozen=True, tag="adjusted"):
    adjustment: Adjustment


class Clash(Event, frozen=True):
    strike: Strike
    target: Who


class Declared(Clash, frozen=True, tag="declared"):
    pass


class Amended(Clash, frozen=True, tag="amended"):
    pass


class Tied(Clash, frozen=True, tag="tie"):
    pass


class Settled(Clash, frozen=True):
    defence: Roll | None
    hit: bool
    reason: Reason
    shields: tuple[Term, ...] = ()
    damage: int = 0
    before: int = 0
    note: str = ""


class Attacked(Settled, frozen=True, tag="attack"):
    pass


class Opposed(Settled, frozen=True, tag="opposed"):
    pass


class Checked(Event, frozen=True, tag="check"):
    who: Who
    roll: Roll
    cd: Roll | None
    # None when there is no number to reach and the master judges the total.
    success: bool | None
    forced: bool = False
    attempt: Text = ""


class ChatNoted(Event, frozen=True, tag="chat"):
    """A pasted line that was not understood, or whose total is not the sheet's."""

    line: str
    claimed: int | None = None
    total: int | None = None


# Effects


class Used(Event, frozen=True, tag="used"):
    who: Who
    name: Text
    targets: tuple[Who, ...]


class AlliesEndangered(Event, frozen=True, tag="friendly_fire"):
    allies: tuple[Who, ...]


class EffectLanded(Event, frozen=True, tag="effect"):
    who: Who
    lasting: Lasting


class EffectEnded(Event, frozen=True, tag="effect_ended"):
    who: Who
    lasting: Lasting


class Spared(Event, frozen=True, tag="spared"):
    who: Who
    name: Text
    why: Literal["repeated", "immune", "warned"]


class AreaChanged(Event, frozen=True, tag="area"):
    name: Text
    how: Literal["began", "changed", "ended"]
    inside: tuple[Who, ...] = ()
    rounds: int | None = None


class Crossed(Event, frozen=True, tag="crossed"):
    """The edge of an area, on a map."""

    who: Who
    name: Text
    entering: bool


class Shoved(Event, frozen=True, tag="shoved"):
    who: Who
    source: Text
    metres: float
    pulled: bool


# Harm


class HitPointsChanged(Event, frozen=True, tag="hit_points"):
    who: Who
    source: Text
    before: int
    after: int
    shields: tuple[Term, ...] = ()


class ConditionChanged(Event, frozen=True, tag="condition"):
    who: Who
    condition: Condition


class FinishingBlowDealt(Event, frozen=True, tag="finishing_blow"):
    who: Who
    target: Who


class Revived(Event, frozen=True, tag="revived"):
    who: Who
    means: Text
    forgotten: tuple[datetime.datetime, datetime.datetime]


class WoundChanged(Event, frozen=True, tag="wound"):
    who: Who
    wound: Wound
    how: Literal["taken", "edited", "overdue", "worsened", "treated", "healed"]


Thrown = Declared | Amended | Tied | Attacked | Opposed | Checked
AnyEvent = (
    Thrown
    | SharedEvent
    | SessionBegan
    | ClockSet
    | RulesChanged
    | ModeSet
    | Edited
    | NumberSet
    | FightEnded
    | OutcomeGiven
    | InitiativeRolled
    | Acted
    | FlightTried
    | Aimed
    | RollAdjusted
    | ChatNoted
    | Used
    | AlliesEndangered
    | EffectLanded
    | EffectEnded
    | Spared
    | AreaChanged
    | Crossed
    | Shoved
    | HitPointsChanged
    | ConditionChanged
    | FinishingBlowDealt
    | Revived
    | WoundChanged
)
