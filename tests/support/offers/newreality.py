"""The commands of New Reality that random play may try."""

from collections.abc import Iterator

from tests.support.offers.shared import shared_candidates
from vtt.features.abilities.commands import EndCondition, SkipAbilities
from vtt.features.stage.commands import ActAgain, SetAbsent
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import hands
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.rules import abilities, moves, turns


def candidates(state: State) -> Iterator[c.Command]:
    yield from (c.Advance(), c.Advance(c.ROLL), c.RollOff(c.ROLL, c.ROLL), c.EndTurn())
    yield from (c.TradeMain("movement"), c.TradeMain("extra"), c.StandUp(), c.Flee(), c.EndRound())
    yield from (c.DecideFlight(True), c.DecideFlight(False), c.StartFight(), c.PassTime(1))
    yield from shared_candidates(state)
    yield SkipAbilities(c.Advance(c.ROLL))
    yield from map(abilities.rolled, abilities.ABILITIES.choices(state))
    yield from (c.AnswerCall(one.actor, c.ROLL) for call in state.calls for one in call.waiting)
    yield from (c.EndArea(area.id) for area in state.areas)
    for _defender, strike in turns.waiting_attacks(state):
        yield from (c.Defend(name, c.ROLL, attack=strike.id) for name in (*strike.defences, c.NO_DEFENCE))
        yield from (c.CallAttack(True, strike.id), c.CallAttack(False, strike.id))
    for actor in state.actors:
        yield from _about(actor)
    if actor_now := turns.current_actor(state):
        yield from _for_turn(actor_now)


def _about(actor: Actor) -> Iterator[c.Command]:
    yield from (c.Aim(actor.id), c.ThrowAt(actor.id), c.FinishingBlow(actor.id), c.Revive(actor.id))
    yield from (c.LeaveScene(actor.id), c.RollInitiative(actor.id), ActAgain(actor.id))
    yield from (EndCondition(actor.id, one.name) for one in actor.memory.conditions)
    yield from (c.RemoveEffect(actor.id, index) for index in range(len(actor.effects)))
    for index in range(len(actor.wounds)):
        yield from (c.WorsenWound(actor.id, index), c.Treat(actor.id, wound=index))
    if actor.is_hero:
        yield SetAbsent(actor.id, actor.in_play)


def _for_turn(actor: Actor) -> Iterator[c.Command]:
    for move in moves.all_moves(actor):
        yield from (c.ChooseAttack(move), c.Attack(move=move, die=c.ROLL))
    weapons = actor.sheet.weapons if actor.sheet else ()
    for index in range(len(weapons)):
        yield c.Sheathe(index) if index in hands.in_hand(weapons) else c.DrawWeapons((index,))
