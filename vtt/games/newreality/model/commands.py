"""What can be asked of the rules. Actors go by id, and cards travel whole.

An empty `actor` is whoever's turn it is. An `adjustment` of None takes the one left by `AdjustRoll`.
"""

import datetime
from typing import Final, Literal

from msgspec import Struct

from vtt.display import Point
from vtt.engine.commands import Command as Command
from vtt.engine.commands import Intent
from vtt.engine.prepared import Preparation
from vtt.features.abilities.commands import UseAbility
from vtt.features.maps.footprint import Heading
from vtt.games.newreality.model.cards import (
    ActorCard,
    Amount,
    Effect,
    HazardCard,
    ItemCard,
    Statistic,
    StatusCard,
    TalentCard,
)
from vtt.games.newreality.model.values import Adjustment, Easing, HouseRules, Mode, Move, Wound

ROLL: Final = "roll"
# A typed face; ROLL to have the program throw; None to have it throw unless play is by chat.
Die = int | Literal["roll"] | None
# The defence of one who takes the blow.
NO_DEFENCE = "none"


# Dice


class Advance(Command, frozen=True):
    """The next thing. With a die, it goes on to the next roll and uses the die for that."""

    die: Die = None
    adjustment: Adjustment | None = None


class ThrowAt(Command, frozen=True):
    """The die dropped on someone: the defence that is due, or else the chosen move at them."""

    target: str
    die: Die = ROLL


class Aim(Intent, frozen=True):
    """With `toggle`, the target joins or leaves those already aimed at."""

    target: str
    toggle: bool = False
    actor: str = ""


class AimArea(Intent, frozen=True):
    """On the open map. An area that starts at its user takes only the `heading`."""

    at: Point
    heading: Heading = 0
    move: Move | None = None
    actor: str = ""


class ChooseAttack(Command, frozen=True):
    move: Move
    actor: str = ""


class AdjustRoll(Command, frozen=True):
    adjustment: Adjustment


class Attack(Command, frozen=True):
    """Any move, helpful ones too. Without targets or a move it takes the remembered ones."""

    targets: tuple[str, ...] = ()
    move: Move | None = None
    die: Die = None
    adjustment: Adjustment | None = None
    actor: str = ""
    # Targets of a helpful move who do not want it.
    refused_by: tuple[str, ...] = ()
    private: bool = False
    end_turn: bool = False
    # Whoever else stands in its area on the map is left out.
    only: bool = False


class Defend(Command, frozen=True):
    """An empty `defence` is the best legal one. `attack` is an attack's id, or 0 for the first it fits."""

    defence: str = ""
    die: Die = None
    adjustment: Adjustment | None = None
    attack: int = 0
    # The defender's own account of the outcome.
    note: str = ""


class CallAttack(Command, frozen=True):
    """Decides a tie, or forces the outcome of any waiting attack."""

    hit: bool
    attack: int = 0


class RollOff(Command, frozen=True):
    """The d100 contest. One side's die alone is kept until the other's comes."""

    attacker: Die = None
    defender: Die = None


class AmendAttack(Command, frozen=True):
    """Corrects a waiting attack. What is left at None stays as it is."""

    attack: int
    roleplay: int | None = None
    modifier: int | None = None
    damage: int | None = None


class Check(Command, frozen=True):
    """`skill` may be a bare statistic. An opponent answers with `opposed_by`, or the same skill."""

    actor: str
    skill: str
    cd: int | None = None
    die: Die = None
    adjustment: Adjustment | None = None
    statistic: Literal["", Statistic] = ""
    slot: Literal["free", "extra", "main"] = "free"
    opponent: str = ""
    opposed_by: str = ""


class AnswerCall(Command, frozen=True):
    """The check that was left for a hero's own player to roll."""

    actor: str
    die: Die = None
    adjustment: Adjustment | None = None


class TryWeakness(Command, frozen=True):
    """A weakness, with the die for its check."""

    use: UseAbility
    die: Die = None
    adjustment: Adjustment | None = None


class Correction(Struct, frozen=True):
    """The master's word on one row of a paste's preview. What is left empty stays as it was read."""

    key: str
    use: bool | None = None
    who: str = ""
    role: Literal["", "attack", "defence", "check", "initiative"] = ""
    move: Move | None = None
    skill: str = ""
    # For a defence, whose attack it answers.
    targets: tuple[str, ...] = ()
    cd: Amount = 0
    roleplay: int = 0
    metres: Amount = 0


LONGEST_PASTE = 100_000


class Paste(Command, frozen=True):
    text: str
    corrections: tuple[Correction, ...] = ()
    # The ways of writing a roll that the master has taught.
    shapes: tuple[str, ...] = ()
    # The rows that were dealt with before this text stopped for an outcome.
    done: tuple[str, ...] = ()
    # For a round that was over before the paste.
    outcome: str = ""


# The rest of a turn


class Walk(Command, frozen=True):
    metres: int
    actor: str = ""


class TradeMain(Command, frozen=True):
    slot: Literal["movement", "extra"]


class DrawWeapons(Command, frozen=True):
    weapons: tuple[int, ...]
    actor: str = ""


class Sheathe(Command, frozen=True):
    weapon: int
    actor: str = ""


class StandUp(Command, frozen=True):
    actor: str = ""


class TakeAction(Command, frozen=True):
    """Whatever is only told: a manoeuvre, a search, a menu function, a few words."""

    slot: Literal["main", "extra", "free"]
    note: str = ""
    actor: str = ""


class EndTurn(Command, frozen=True):
    """Also skips the turn of one who has done nothing."""


# Fights


class StartFight(Command, frozen=True):
    aggressor: str = ""


class RollInitiative(Command, frozen=True):
    actor: str
    die: Die = ROLL


class EndRound(Command, frozen=True):
    outcome: str = ""
    # So that closing a round and the next one's first move are one gesture and one undo.
    then_advance: bool = False


class Flee(Command, frozen=True):
    actor: str = ""


class DecideFlight(Command, frozen=True):
    escapes: bool
    eased: Easing = ""
    note: str = ""


class LeaveScene(Command, frozen=True):
    actor: str


# Effects


class AddEffect(Command, frozen=True):
    actor: str
    effect: Effect
    source: str = ""
    endless: bool = False


class EditEffect(Command, frozen=True):
    """What is left at None stays as it is."""

    actor: str
    index: int
    rounds: int | None = None
    amount: int | None = None
    private: bool | None = None


class RemoveEffect(Command, frozen=True):
    actor: str
    index: int


class AddHazard(Command, frozen=True):
    """Everyone is inside, latecomers too, unless `inside` says who or it is put `at` a place of the map."""

    card: HazardCard
    inside: tuple[str, ...] | None = None
    at: Point | None = None


class EditArea(Command, frozen=True):
    area: int
    inside: tuple[str, ...] | None = None
    rounds: int | None = None


class MoveArea(Command, frozen=True):
    area: int
    at: Point
    heading: Heading = 0


class EndArea(Command, frozen=True):
    area: int


# Harm and time


class FinishingBlow(Command, frozen=True):
    target: str
    actor: str = ""


class Revive(Command, frozen=True):
    """Back to 1 hit point from any condition. From death it takes an item or procedure, named in `means`."""

    actor: str
    means: str = ""


class SetWound(Command, frozen=True):
    """A new one unless `index` names one already borne."""

    actor: str
    wound: Wound
    index: int | None = None


class WorsenWound(Command, frozen=True):
    actor: str
    index: int


class Treat(Command, frozen=True):
    """First aid restores hit points; a treatment scene also closes a wound."""

    patient: str
    hit_points: int = 0
    wound: int | None = None
    healer: str = ""


class PassTime(Command, frozen=True):
    days: int = 0
    hours: int = 0


class SetClock(Command, frozen=True):
    now: datetime.datetime


# Who is at the table


class AddMob(Command, frozen=True):
    """`Lupo 21 20 8 36`: a name, attack CD, defence CD, damage and hit points, then perhaps `x3`."""

    line: str
    reveal: bool = False


class EditCard(Command, frozen=True):
    actor: str
    card: ActorCard


class Give(Command, frozen=True):
    actor: str
    card: TalentCard | ItemCard


class SetParty(Command, frozen=True):
    actor: str
    party: str


class SetNumber(Command, frozen=True):
    actor: str
    number: Literal["hit_points", "initiative"]
    value: int
    relative: bool = False


# Preparation


class SetMode(Command, frozen=True):
    mode: Mode


class SetChat(Command, frozen=True):
    chat: bool


class SetHouseRules(Command, frozen=True):
    rules: HouseRules


class SetWorseningPeriod(Command, frozen=True):
    days: int


class EditStatus(Preparation, frozen=True):
    """Replaces the status with the same id or name, or adds a new one."""

    card: StatusCard
