"""Wounds, their treatment, the finishing blow and revival (NQ-23 to NQ-25)."""

import datetime
from typing import get_args

from msgspec.structs import replace

from vtt.engine.play import CommonWhy, checked, pick, require, require_between, swapped, without
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.cards import LARGEST
from vtt.games.newreality.model.events import FinishingBlowDealt, WoundChanged
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import State
from vtt.games.newreality.model.values import Grade, Wound
from vtt.games.newreality.rules import harm, slots, turns
from vtt.games.newreality.rules.play import Play

GRADES: tuple[Grade, ...] = get_args(Grade)
USUAL_PENALTY: dict[Grade, int] = {"light": 0, "moderate": 0, "severe": 2, "crippling": 4}


def wounds_apply(state: State) -> bool:
    return state.has_master or state.rules.wounds_without_master


def _period(state: State) -> datetime.timedelta:
    return datetime.timedelta(days=state.worsening_days)


def _aged(state: State, wound: Wound) -> bool:
    return state.now - (wound.since or state.now) >= _period(state)


def is_overdue(state: State, wound: Wound) -> bool:
    """It is due to worsen, and waits for the master to confirm."""
    return wound.grade in ("moderate", "severe") and _aged(state, wound)


def set_wound(play: Play, command: commands.SetWound) -> None:
    actor, wound = play.actor(command.actor), checked(command.wound)
    play.sheet(actor)
    old = None if command.index is None else pick(actor.wounds, command.index)
    play.insist(old or wounds_apply(play.state), Why.ONLY_HIT_POINTS)
    penalty = USUAL_PENALTY[wound.grade] if wound.penalty is None else wound.penalty
    play.insist(wound.grade != "light" or not penalty, Why.LIGHT_WOUND)
    play.insist(penalty or not USUAL_PENALTY[wound.grade], Why.SEVERE_WOUND)
    wound = replace(wound, penalty=penalty, since=old.since if old else play.state.now)
    require(wound != old, CommonWhy.NO_CHANGE)
    actor.wounds = swapped(actor.wounds, len(actor.wounds) if command.index is None else command.index, wound)
    play.emit(WoundChanged(play.who(actor), wound, "edited" if old else "taken"))


def worsen_wound(play: Play, command: commands.WorsenWound) -> None:
    state, actor = play.state, play.actor(command.actor)
    wound = pick(actor.wounds, command.index)
    require(wound.grade != GRADES[-1], Why.WORST_GRADE)
    play.insist(is_overdue(state, wound), Why.NOT_OVERDUE)
    grade = GRADES[GRADES.index(wound.grade) + 1]
    # Counting on from the old date lets a long neglect cost one grade for each period.
    since = min(state.now, (wound.since or state.now) + _period(state))
    wound = replace(wound, grade=grade, penalty=max(wound.penalty or 0, USUAL_PENALTY[grade]), since=since)
    actor.wounds = swapped(actor.wounds, command.index, wound)
    play.emit(WoundChanged(play.who(actor), wound, "worsened"))


def age_wounds(play: Play) -> None:
    """Light wounds heal by themselves; the others are only reported."""
    state = play.state
    for actor in filter(harm.can_be_healed, state.actors):
        healed = [wound for wound in actor.wounds if wound.grade == "light" and _aged(state, wound)]
        for wound in actor.wounds:
            if wound in healed or is_overdue(state, wound):
                play.emit(WoundChanged(play.who(actor), wound, "healed" if wound in healed else "overdue"))
        actor.wounds = tuple(wound for wound in actor.wounds if wound not in healed)


def treat(play: Play, command: commands.Treat) -> None:
    patient = play.actor(command.patient)
    require(harm.can_be_healed(patient), Why.PAST_HELP, who=play.who(patient))
    require_between(command.hit_points, 0, LARGEST)
    heals = command.hit_points and patient.hit_points < patient.card.hit_points
    require(heals or command.wound is not None, CommonWhy.NO_CHANGE)
    if command.healer:
        slots.spend(play, play.able(command.healer), "main")
    if command.wound is not None:
        wound = pick(patient.wounds, command.wound)
        play.insist(wound.grade == "light" or not turns.taking_turns(play.state), CommonWhy.IN_FIGHT)
        patient.wounds = without(patient.wounds, command.wound)
        play.emit(WoundChanged(play.who(patient), wound, "treated"))
    harm.heal(
        play, patient, command.hit_points, play.actor(command.healer).card.name if command.healer else ""
    )


def finishing_blow(play: Play, command: commands.FinishingBlow) -> None:
    actor, target = turns.acting(play, command.actor), play.seen(command.target)
    require(target.condition == "ko", Why.NOT_KNOCKED_OUT, who=play.who(target))
    play.insist(wounds_apply(play.state), Why.ONLY_HIT_POINTS)
    slots.spend(play, actor, "main")
    play.emit(FinishingBlowDealt(play.who(actor), play.who(target)))
    harm.set_condition(play, target, "dead")
    target.effects = ()


def revive(play: Play, command: commands.Revive) -> None:
    actor = play.actor(command.actor)
    require(not actor.standing, CommonWhy.NO_CHANGE)
    if actor.condition == "dead":
        play.insist(command.means.strip(), Why.NEEDS_MEANS, who=play.who(actor))
        harm.resurrect(play, actor, command.means.strip())
    else:
        harm.set_hit_points(play, actor, 1)
