"""The frozen values that the state, the commands and the events all carry."""

import datetime
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, Literal

from msgspec import Meta, Struct

from vtt.display import Point
from vtt.engine.events import Who
from vtt.features.maps.footprint import Footprint
from vtt.games.newreality.model.cards import Effect, ItemCard, Shift, StatusCard, Style
from vtt.platform.i18n import Text

D20, D100 = 20, 100
MOST_ROLEPLAY = 8

Mode = Literal["quest", "self_run", "refereed_pvp", "unrefereed_pvp"]
Condition = Literal["standing", "ko", "dead", "defeated"]
Forced = Literal["", "hit", "miss"]
Grade = Literal["light", "moderate", "severe", "crippling"]
Easing = Literal["", "petty_cause", "level_gap"]
TermKind = Literal[
    "cd",
    "statistic",
    "skill",
    "untrained",
    "named",
    "bonus",
    "roleplay",
    "modifier",
    "wound",
    "damage",
    "shield",
]


class HouseRules(Struct, frozen=True, cache_hash=True):
    double_critical: Literal["totals", "ladder"] = "totals"
    resolve_at_once: bool = False
    untrained: Literal[0, -5] = 0
    tick: Literal["round", "turn"] = "round"
    friendly_fire: bool = True
    wounds_without_master: bool = False
    rewards: bool = False


class Adjustment(Struct, frozen=True):
    """What the table adds to one roll. A forced hit is the attack's, whoever rolls, or a check's success."""

    roleplay: int = 0
    modifier: Shift = 0
    forced: Forced = ""
    secret: bool = False


class Move(Struct, frozen=True, cache_hash=True):
    """A talent by its id, an item or a weapon by its place on the sheet, or a basic attack of one style."""

    style: Literal["", Style] = ""
    unarmed: bool = False
    weapon: int | None = None
    # Older campaigns hold its place instead.
    talent: str | int | None = None
    item: int | None = None


class Placed(Struct, frozen=True):
    """Where the area of a move that is yet to be made has been put by hand."""

    move: Move
    map: str
    at: Point
    heading: float


class Term(Struct, frozen=True, omit_defaults=True):
    """One addend of a total, kept so that the log can explain it."""

    kind: TermKind
    amount: int
    name: Text = ""
    private: bool = False


def sum_of(terms: Iterable[Term]) -> int:
    total = 0
    for term in terms:
        total += term.amount
    return total


class Roll(Struct, frozen=True):
    """A CD is a roll without a die. `rank` is the unmodified one that breaks ties (NQ-3)."""

    die: int | None
    terms: tuple[Term, ...]
    skill: str = ""
    rank: int = 0

    @property
    def total(self) -> int:
        return (self.die or 0) + sum_of(self.terms)

    @property
    def fixed(self) -> bool:
        return self.die is None

    @property
    def critical(self) -> bool:
        return self.die == D20


class Strike(Struct, frozen=True, kw_only=True):
    """A declared attack, with its roll and damage frozen (NQ-6). An opposed check waits in the same way."""

    id: int = 0
    # Nobody, for a hazard.
    attacker: Who | None
    # The talent, item or hazard; empty for a basic attack.
    name: Text = ""
    style: Literal[Style, "hazard", "check"]
    roll: Roll
    defences: tuple[str, ...]
    damage: tuple[Term, ...] = ()
    effects: tuple[Effect, ...] = ()
    # What the blow is made of. A check has none, and neither has help that is refused.
    tags: tuple[str, ...] = ()
    # An item with abilities, which is no longer in the bag when it lands.
    thrown: ItemCard | None = None
    area: int = 0
    # What it pushes from or pulls towards, on a map.
    origin: Footprint | None = None
    # The round in which it was cast, which may be over before it is answered. Zero if unknown.
    round: int = 0
    # Players see a private strike without its name and effects, and a secret one not at all.
    private: bool = False
    secret: bool = False
    # The defence that tied with it, and each side's d100 so far.
    tied_with: Roll | None = None
    hundreds: tuple[int | None, int | None] = (None, None)


class Lasting(Struct, frozen=True, kw_only=True):
    """An effect that someone bears. It has no end when `rounds` is None."""

    source: Text
    effect: Effect
    status: StatusCard | None = None
    rounds: int | None
    area: int = 0
    private: bool = False
    # What its shield has taken in this round.
    absorbed: int = 0
    # It landed after its bearer's turn, so its time runs from the next round (NQ-34).
    waits: bool = False
    # It took the place of one that was running, whose damage or healing for this round is still due.
    renewed: bool = False
    # Who put it on, for a status that binds its bearer to them.
    by: str = ""

    @property
    def parts(self) -> tuple[Effect, ...]:
        return self.status.effects if self.status else (self.effect,)


class Wound(Struct, frozen=True):
    grade: Grade
    nature: str = ""
    place: str = ""
    hindrance: str = ""
    # Taken off every roll. None asks for the grade's usual one.
    penalty: Annotated[int, Meta(ge=0, le=MOST_ROLEPLAY)] | None = None
    since: datetime.datetime | None = None


class Prospect(Struct, frozen=True):
    attacker: Who | None
    target: Who
    hit: Fraction
    # After shields. None for what does no damage at all.
    damage: int | None
