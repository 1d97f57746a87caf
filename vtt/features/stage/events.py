"""The events that mean the same in every game, and their lines in the master's log."""

from typing import Literal

from vtt.display import LogLine
from vtt.engine.events import Event, RuleWaived, Who, kind_of
from vtt.features.checks.model import CheckEnded
from vtt.features.journal import Role
from vtt.features.rewards.model import Rewarded
from vtt.features.stage.staging import Presented, presented_words
from vtt.platform.i18n import N_, Text, _, localise

Entrance = Literal["joined", "revealed", "called", "returned", "revived"]
Exit = Literal["hidden", "removed", "absent", "bystander"]
Turning = Literal["ended", "passed", "delayed", "lost", "moved", "fled", "again", "kept"]


class Staged(Event, frozen=True, tag="staged"):
    name: Text
    count: int


class Entered(Event, frozen=True, tag="entered"):
    who: Who
    how: Entrance


class Left(Event, frozen=True, tag="left"):
    who: Who
    how: Exit


class FightBegan(Event, frozen=True, tag="fight"):
    name: Text = ""


class RoundBegan(Event, frozen=True, tag="round"):
    number: int


class TurnChanged(Event, frozen=True, tag="turn"):
    who: Who
    how: Turning


class Prepared(Event, frozen=True, tag="prepared"):
    what: Literal[
        "encounter_saved", "encounter_deleted", "omen", "status", "prices", "worsening", "chat_on", "chat_off"
    ]
    name: Text = ""


StageEvent = (
    Staged | Entered | Left | FightBegan | RoundBegan | TurnChanged | Prepared | Presented | RuleWaived
)

_COMINGS_AND_GOINGS: dict[Entrance | Exit, str] = {
    "joined": N_("{who} joins the party"),
    "revealed": N_("{who} appears"),
    "called": N_("{who} comes to help"),
    "returned": N_("{who} is back at the table"),
    "revived": N_("{who} is back on their feet"),
    "hidden": N_("{who} is out of sight"),
    "removed": N_("{who} leaves the table"),
    "absent": N_("{who} is absent"),
    "bystander": N_("{who} stays out of it and leaves"),
}
_TURNS: dict[Turning, str] = {
    "ended": N_("{who} ends the turn"),
    "passed": N_("{who} passes"),
    "delayed": N_("{who} waits until the end of the round"),
    "lost": N_("{who} loses a turn"),
    "fled": N_("{who} flees"),
    "moved": N_("{who} changes place in the order"),
    "again": N_("{who} acts again"),
    "kept": N_("{who} has just lost a turn, and does not lose the next"),
}
_PREPARED = {
    "encounter_saved": N_("Encounter saved: {name}"),
    "encounter_deleted": N_("Encounter deleted: {name}"),
    "omen": N_("Card text changed: {name}"),
    "status": N_("Status changed: {name}"),
    "prices": N_("Growth prices changed"),
    "worsening": N_("Days before a wound worsens: {name}"),
    "chat_on": N_("Play by chat: Gettone rolls only when asked"),
    "chat_off": N_("Play at the table: Gettone rolls the dice"),
}


def stage_line(event: StageEvent) -> LogLine:
    kind = kind_of(event)
    match event:
        case Staged():
            wording = _("Behind the screen: {name} × {count}")
            return LogLine(kind, wording.format(name=localise(event.name), count=event.count))
        case Entered() | Left():
            return LogLine(kind, _(_COMINGS_AND_GOINGS[event.how]).format(who=event.who))
        case FightBegan():
            return LogLine(kind, _("The fight begins"), localise(event.name), "heading")
        case RoundBegan():
            return LogLine(kind, _("Round {number}").format(number=event.number), weight="heading")
        case TurnChanged(how=how):
            text = _(_TURNS[how]).format(who=event.who)
            return LogLine(kind, text, weight="quiet" if how == "ended" else "normal")
        case Prepared():
            return LogLine(kind, _(_PREPARED[event.what]).format(name=localise(event.name)))
        case Presented():
            return LogLine(
                kind, presented_words(event), weight="quiet" if event.what == "table" else "normal"
            )
        case RuleWaived():
            return LogLine(kind, _("Rule waived"), localise(event.reason), "minor")


def stage_role(event: Event) -> Role | None:
    """Its part in the journal's story."""
    match event:
        case FightBegan():
            return "fight"
        case RoundBegan():
            return "round"
        case Rewarded(what="loot"):
            return None
        case Entered(how="joined") | CheckEnded() | Rewarded():
            return "deed"
    return None
