"""Which rule plays each command."""

from vtt.engine.commands import Handlers
from vtt.engine.dispatch import Dispatcher
from vtt.engine.errors import Refusal
from vtt.features.abilities import firing
from vtt.features.stage.commands import (
    DelayTurn,
    EndFight,
    MoveInOrder,
    StartEncounter,
    StartSession,
)
from vtt.features.stage.sessions import EndSession, end_session
from vtt.features.stage.staging import BackToTable
from vtt.games.newreality.auto import adventure, solo
from vtt.games.newreality.chat import way_in
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.state import State
from vtt.games.newreality.rules import (
    abilities,
    aiming,
    areas,
    checks,
    contests,
    downtime,
    effects,
    fights,
    flight,
    flow,
    ground_moves,
    oracle,
    preparation,
    roster,
    slots,
    turns,
    wounds,
)
from vtt.games.newreality.rules.play import Play, refusal_in
from vtt.games.newreality.rules.rewards import QUARTERMASTER

_HANDLERS: Handlers = {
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
    checks.CallCheck: checks.call_checks,
    c.AnswerCall: checks.answer_call,
    c.Paste: way_in.paste,
    c.Walk: slots.walk,
    c.TradeMain: slots.trade_main,
    c.DrawWeapons: slots.draw_weapons,
    c.Sheathe: slots.sheathe,
    c.StandUp: slots.stand_up,
    c.TakeAction: slots.take_action,
    c.EndTurn: turns.end_turn,
    c.ActAgain: turns.act_again,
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
    EndSession: end_session,
    StartSession: downtime.start_session,
    **oracle.HANDLERS,
    **roster.ROSTER.handlers(),
    BackToTable: checks.clear_table,
    c.AddMob: roster.add_mob,
    c.EditCard: roster.edit_card,
    c.Give: roster.give,
    c.SetParty: roster.set_party,
    c.SetNumber: roster.set_number,
    c.SetMode: preparation.set_mode,
    c.SetChat: preparation.set_chat,
    c.SetHouseRules: preparation.set_house_rules,
    c.SetWorseningPeriod: preparation.set_worsening_period,
    c.EditStatus: preparation.edit_status,
}


def _conclude_calls(play: Play) -> None:
    if play.state.calls:
        checks.conclude_calls(play, perform)


RULES: Dispatcher[State] = Dispatcher(
    Play,
    _HANDLERS,
    nested=(
        ground_moves.handlers,
        adventure.handlers,
        solo.handlers,
        QUARTERMASTER.handlers,
        abilities.handlers,
    ),
    afterwards=(
        ground_moves.settle,
        _conclude_calls,
        solo.keep_records,
        adventure.follow,
        QUARTERMASTER.follow,
        firing.rest,
    ),
    past_secrets=flow.past_secrets,
)
apply, perform = RULES.apply, RULES.perform


def refusal_of(state: State, command: c.Command) -> Refusal | None:
    """Without the upkeep, since the turn panel asks this of every move."""
    return refusal_in(state, lambda play: RULES.handlers[type(command)](play, command))
