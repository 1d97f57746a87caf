"""Which of their attacks, talents and items an automatic player finds worth using."""

from collections.abc import Iterator, Sequence

from vtt.features.abilities.bearers import is_halved
from vtt.features.solo.tactics import Reason
from vtt.games.newreality.model.cards import ItemCard, Power, TalentCard
from vtt.games.newreality.model.state import Actor, State, Turn
from vtt.games.newreality.model.values import Move
from vtt.games.newreality.rules import modifiers, moves, slots, threats

# The table has no map, so an area is taken to catch this many.
MOST_CAUGHT = 3
# In points of damage: what a status or a penalty is worth, and a point of attack bonus.
HINDRANCE_WORTH, BONUS_WORTH = 3, 1

Plan = tuple[Move, Sequence[Actor], Reason]


def ready_powers(state: State, actor: Actor, turn: Turn) -> Iterator[tuple[Move, Power]]:
    """Those that have an action left for them. A free one must run out, or the turn would never end."""
    waiting = {key for key, ready in actor.cooldowns if state.fight and ready > state.fight.round}
    for move, power in moves.powers(actor):
        slot = moves.nature_of(state, power).slot
        if move.talent not in waiting and (
            _runs_out(power) if slot == "free" else slots.uses_left(turn, slot)
        ):
            yield move, power


def _runs_out(power: Power) -> bool:
    if isinstance(power, ItemCard):
        return power.single_use
    return isinstance(power, TalentCard) and power.cooldown > 0


def bears(actor: Actor, power: Power) -> bool:
    return any(lasting.source == power.name for lasting in actor.effects)


def _need(kinds: frozenset[str], power: Power, patient: Actor) -> Reason | None:
    if not patient.standing:
        raises = {"revive"} if patient.condition == "dead" else {"heal", "wake"}
        return "rescue" if kinds & raises and patient.condition != "defeated" else None
    restores = "heal" in kinds or (kinds & {"regeneration", "shield"} and not bears(patient, power))
    if restores and is_halved(patient):
        return "mends"
    return "mends" if "cleanse" in kinds and modifiers.denied_by(patient, "main") else None


def aid(state: State, actor: Actor, powers: Sequence[tuple[Move, Power]], friends: list[Actor]) -> list[Plan]:
    """The fallen first, then the worst hurt. A talent that leaves the Main action free is used anyway."""
    needed: list[Plan] = []
    spare: list[Plan] = []
    for move, power in powers:
        kinds = moves.nature_of(state, power).kinds
        for patient in [actor] if power.target == "self" else friends:
            if need := _need(kinds, power, patient):
                needed.append((move, [patient], "mends_self" if patient is actor else need))
        quick = isinstance(power, TalentCard) and moves.slot_of(state, power) != "main"
        if quick and kinds & {"boost", "modifier", "shield"} and not bears(actor, power):
            spare.append((move, [actor], "prepares"))

    def urgency(plan: Plan) -> tuple[int, bool]:
        return plan[1][0].hit_points, moves.slot_of(state, moves.power_of(actor, plan[0])) == "main"

    return sorted(needed, key=urgency) + spare


def caught(actor: Actor, move: Move, target: Actor, enemies: list[Actor]) -> list[Actor]:
    if not moves.reaches_many(moves.power_of(actor, move)):
        return [target]
    others = (
        one for one in enemies if one is not target and not moves.guard_against(actor, move, one).immune
    )
    return [target, *others][:MOST_CAUGHT]


def _worth(actor: Actor, move: Move, power: Power, struck: list[Actor]) -> int:
    futile = moves.guard_against(actor, move, struck[0]).immune
    if futile or not (_runs_out(power) or threats.damage_of(actor, move)):
        return 0
    hinders = any(effect.kind in ("status", "modifier") for effect in power.effects)
    worth = sum(
        threats.damage_to(actor, move, enemy)
        + power.bonus * BONUS_WORTH
        + HINDRANCE_WORTH * (hinders and not bears(enemy, power))
        for enemy in struck
    )
    # What is used up has to be worth two ordinary blows.
    return worth // 2 if isinstance(power, ItemCard) and power.single_use else worth


def _by_effect_on(actor: Actor, basic: Sequence[Move], target: Actor) -> list[Move]:
    """Those that can hurt it. The sheet's order holds unless an immunity or a vulnerability upsets it."""
    guards = {moves.guard_against(actor, move, target) for move in basic}
    if len(guards) > 1:
        basic = sorted(basic, key=lambda move: -threats.damage_to(actor, move, target))
    return [move for move in basic if not moves.guard_against(actor, move, target).immune]


def assaults(
    actor: Actor, powers: Sequence[tuple[Move, Power]], target: Actor, enemies: list[Actor]
) -> Sequence[Move]:
    """The best first: the powers that do more than the usual attack, then the basic attacks."""
    basic = moves.basic_moves(actor)
    if target.guards:
        basic = _by_effect_on(actor, basic, target)
    if not powers:
        return basic
    usual = threats.damage_to(actor, basic[0], target) if basic else 0
    rated = [
        (_worth(actor, move, power, caught(actor, move, target, enemies)), move) for move, power in powers
    ]
    rated.sort(key=lambda entry: -entry[0])
    # A mob has nothing to save a talent for, so one that does as much as its blow is used.
    least = usual if actor.sheet else max(0, usual - 1)
    better = [move for worth, move in rated if worth > least]
    return [*better, *basic, *(move for worth, move in rated if 0 < worth <= least)]
