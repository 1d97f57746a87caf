"""Which rule plays each command."""

from vtt.engine.commands import Handlers
from vtt.engine.dispatch import Dispatcher
from vtt.features.abilities import firing
from vtt.features.maps.chips import MapRules
from vtt.features.stage.commands import (
    DelayTurn,
    EndFight,
    MoveInOrder,
    StartEncounter,
    StartSession,
)
from vtt.features.stage.sessions import EndSession, end_session
from vtt.games.angoli.auto import adventure, solo
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.state import State
from vtt.games.angoli.rules import (
    checks,
    deck,
    downtime,
    fights,
    flow,
    hands,
    omens,
    oracle,
    preparation,
    roster,
    seats,
    tokens,
    treasure,
    turns,
    wounds,
)
from vtt.games.angoli.rules.abilities import ABILITIES
from vtt.games.angoli.rules.play import Play
from vtt.games.angoli.rules.rewards import QUARTERMASTER
from vtt.games.angoli.rules.upkeep import settle

_HANDLERS: Handlers = {
    c.Advance: flow.advance,
    c.ApplyDraw: flow.apply_draw,
    c.DrawCard: flow.draw_card,
    c.DealAt: flow.deal_at,
    c.Aim: flow.aim,
    c.StartCheck: flow.start_check,
    checks.CallCheck: flow.call_check,
    EndSession: end_session,
    c.Stabilise: flow.stabilise,
    c.BuyEvent: flow.buy_event,
    c.DrawMalus: flow.draw_malus,
    c.TellMalus: omens.tell_malus,
    c.Shuffle: deck.shuffle_on_request,
    c.ChooseWeapon: hands.choose_weapon,
    c.EnterCards: hands.enter_cards,
    c.EnterResult: hands.enter_result,
    c.AdjustDraw: hands.adjust_draw,
    c.CancelDraw: hands.cancel_draw,
    c.BuyCard: hands.buy_card,
    c.ReplaceCard: hands.replace_card,
    c.PassTurn: turns.pass_turn,
    c.ActAgain: turns.act_again,
    c.ChangeSide: turns.change_side,
    DelayTurn: turns.delay_turn,
    MoveInOrder: turns.move_in_order,
    c.StartFight: fights.start_fight,
    StartEncounter: fights.start_encounter,
    c.Flee: fights.flee,
    EndFight: fights.end_fight,
    **oracle.HANDLERS,
    **roster.ROSTER.handlers(),
    c.EditCreature: roster.edit_creature,
    c.EditHero: roster.edit_hero,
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
    c.EditOmen: preparation.edit_omen,
}


def _conclude_calls(play: Play) -> None:
    if play.state.calls:
        checks.conclude_calls(play, perform)


_MAPS = MapRules(roster.ROSTER)
RULES: Dispatcher[State] = Dispatcher(
    Play,
    _HANDLERS,
    nested=(_MAPS.handlers, adventure.handlers, solo.handlers, QUARTERMASTER.handlers, ABILITIES.handlers),
    afterwards=(
        _MAPS.follow,
        settle,
        _conclude_calls,
        solo.keep_records,
        adventure.follow,
        QUARTERMASTER.follow,
        firing.rest,
    ),
    past_secrets=seats.past_secrets,
)
apply, perform = RULES.apply, RULES.perform
