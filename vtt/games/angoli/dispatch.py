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
from vtt.games.angoli.auto import adventure, solo
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.events import AnyEvent
from vtt.games.angoli.model.state import State
from vtt.games.angoli.rules import (
    deck,
    downtime,
    fights,
    flow,
    hands,
    oracle,
    preparation,
    roster,
    tokens,
    treasure,
    turns,
    wounds,
)
from vtt.games.angoli.rules.play import Play
from vtt.games.angoli.rules.upkeep import settle


def perform(play: Play, command: c.Command) -> None:
    HANDLERS[type(command)](play, command)
    settle(play)
    solo.keep_records(play)
    adventure.follow(play)


HANDLERS: dict[type[c.Command], Callable[[Play, Any], None]] = {
    c.Advance: flow.advance,
    c.ApplyDraw: flow.apply_draw,
    c.DrawCard: flow.draw_card,
    c.DealAt: flow.deal_at,
    c.Aim: flow.aim,
    c.StartCheck: flow.start_check,
    c.Stabilise: flow.stabilise,
    c.BuyEvent: flow.buy_event,
    c.DrawMalus: flow.draw_malus,
    c.Shuffle: deck.shuffle_on_request,
    c.ChooseWeapon: hands.choose_weapon,
    c.EnterCards: hands.enter_cards,
    c.EnterResult: hands.enter_result,
    c.AdjustDraw: hands.adjust_draw,
    c.CancelDraw: hands.cancel_draw,
    c.BuyCard: hands.buy_card,
    c.ReplaceCard: hands.replace_card,
    c.PassTurn: turns.pass_turn,
    DelayTurn: turns.delay_turn,
    MoveInOrder: turns.move_in_order,
    c.StartFight: fights.start_fight,
    StartEncounter: fights.start_encounter,
    c.Flee: fights.flee,
    EndFight: fights.end_fight,
    **staging.HANDLERS,
    **oracle.HANDLERS,
    **adventure.handlers(perform),
    **solo.handlers(perform),
    staging.ShowAs: roster.show_as,
    AddCreatures: roster.add_creatures,
    Reveal: roster.reveal,
    Hide: roster.hide,
    c.EditCreature: roster.edit_creature,
    AddHero: roster.add_hero,
    c.EditHero: roster.edit_hero,
    SetAbsent: roster.set_absent,
    Remove: roster.remove,
    c.Revive: roster.revive,
    c.SetNumber: roster.set_number,
    c.ClearEffects: roster.clear_effects,
    c.MoveTokens: tokens.move_by_hand,
    c.SharePot: tokens.share_pot,
    c.SwapLoot: treasure.swap_loot,
    c.RevealTreasure: treasure.reveal_treasure,
    c.GiveLoot: treasure.give_loot,
    c.PassItem: treasure.pass_item,
    c.GiveTreasure: treasure.give_treasure,
    c.UseItem: treasure.use_item,
    c.LearnSpell: treasure.learn_spell,
    c.CastSpell: treasure.cast_spell,
    c.CallAlly: treasure.call_ally,
    c.Grow: treasure.grow,
    c.Rescue: wounds.rescue,
    c.SetCare: downtime.set_care,
    c.PassWeeks: downtime.pass_weeks,
    c.SetDate: downtime.set_date,
    StartSession: downtime.start_session,
    c.SetHouseRules: preparation.set_house_rules,
    c.SetPrices: preparation.set_prices,
    c.SaveEncounter: preparation.save_encounter,
    c.DeleteEncounter: preparation.delete_encounter,
    c.EditOmen: preparation.edit_omen,
}


def apply(state: State, command: c.Command, *, force: bool = False) -> tuple[State, list[AnyEvent]]:
    play = Play(state, force=force)
    perform(play, sensible(command))
    return play.state, play.events


def refusal_of(state: State, command: c.Command) -> Refusal | None:
    """Asks the rules themselves, so that no button has a second opinion."""
    try:
        apply(state, command)
    except Refusal as refusal:
        return refusal
    return None
