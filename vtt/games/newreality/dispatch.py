"""The one way in: a command and a state give a new state and its events."""

from collections.abc import Callable
from typing import Any

from vtt.engine.errors import Refusal
from vtt.engine.play import sensible
from vtt.features.stage import staging
from vtt.features.stage.commands import (
    AddCreatures,
    AddHero,
    DelayTurn,
    EndFight,
    Hide,
    MoveInOrder,
    Remove,
    Reveal,
    SetAbsent,
    StartEncounter,
    StartSession,
)
from vtt.games.newreality.auto import adventure, solo
from vtt.games.newreality.chat import paste
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.events import AnyEvent
from vtt.games.newreality.model.state import State
from vtt.games.newreality.rules import (
    aiming,
    areas,
    checks,
    contests,
    downtime,
    effects,
    fights,
    flight,
    flow,
    oracle,
    preparation,
    roster,
    slots,
    turns,
    wounds,
)
from vtt.games.newreality.rules.play import Play, refusal_in
from vtt.games.newreality.rules.upkeep import settle


def perform(play: Play, command: c.Command) -> None:
    HANDLERS[type(command)](play, command)
    settle(play)
    solo.keep_records(play)
    adventure.follow(play)


HANDLERS: dict[type[c.Command], Callable[[Play, Any], None]] = {
    c.Advance: flow.advance,
    c.ThrowAt: flow.throw_at,
    c.Aim: aiming.aim,
    c.ChooseAttack: aiming.choose_attack,
    c.AdjustRoll: aiming.adjust_roll,
    c.Attack: aiming.attack,
    c.Defend: contests.defend,
    c.CallAttack: contests.call_attack,
    c.RollOff: contests.roll_off,
    c.AmendAttack: contests.amend_attack,
    c.Check: checks.check,
    c.Paste: paste.paste,
    c.Walk: slots.walk,
    c.TradeMain: slots.trade_main,
    c.DrawWeapons: slots.draw_weapons,
    c.Sheathe: slots.sheathe,
    c.StandUp: slots.stand_up,
    c.TakeAction: slots.take_action,
    c.EndTurn: turns.end_turn,
    DelayTurn: turns.delay_turn,
    c.RollInitiative: turns.roll_initiative,
    MoveInOrder: turns.move_in_order,
    c.StartFight: fights.start_fight,
    StartEncounter: fights.start_encounter,
    c.EndRound: flow.end_round,
    EndFight: fights.end_fight,
    c.Flee: flight.flee,
    c.DecideFlight: flight.decide_flight,
    c.LeaveScene: flight.leave_scene,
    c.AddEffect: effects.add_effect,
    c.EditEffect: effects.edit_effect,
    c.RemoveEffect: effects.remove_effect,
    c.AddHazard: areas.add_hazard,
    c.EditArea: areas.edit_area,
    c.EndArea: areas.end_area,
    c.FinishingBlow: wounds.finishing_blow,
    c.Revive: wounds.revive,
    c.SetWound: wounds.set_wound,
    c.WorsenWound: wounds.worsen_wound,
    c.Treat: wounds.treat,
    c.PassTime: downtime.pass_time,
    c.SetClock: downtime.set_clock,
    StartSession: downtime.start_session,
    AddHero: roster.add_hero,
    **staging.HANDLERS,
    **oracle.HANDLERS,
    **adventure.handlers(perform),
    **solo.handlers(perform),
    staging.ShowAs: roster.show_as,
    AddCreatures: roster.add_creatures,
    c.AddMob: roster.add_mob,
    Reveal: roster.reveal,
    Hide: roster.hide,
    c.EditCard: roster.edit_card,
    c.Give: roster.give,
    c.SetParty: roster.set_party,
    SetAbsent: roster.set_absent,
    Remove: roster.remove,
    c.SetNumber: roster.set_number,
    c.SetMode: preparation.set_mode,
    c.SetChat: preparation.set_chat,
    c.SetHouseRules: preparation.set_house_rules,
    c.SetWorseningPeriod: preparation.set_worsening_period,
    c.EditStatus: preparation.edit_status,
    c.SaveEncounter: preparation.save_encounter,
    c.DeleteEncounter: preparation.delete_encounter,
}


def apply(state: State, command: c.Command, *, force: bool = False) -> tuple[State, list[AnyEvent]]:
    play = Play(state, force=force)
    perform(play, sensible(command))
    return play.state, play.events


def refusal_of(state: State, command: c.Command) -> Refusal | None:
    return refusal_in(state, lambda play: HANDLERS[type(command)](play, command))
