"""Who can hurt whom, asked by putting the best throw against the worst to the rules."""

from msgspec.structs import replace

from vtt.features.abilities import passives
from vtt.features.abilities.bearers import by_form
from vtt.games.newreality.model.cards import ItemCard
from vtt.games.newreality.model.skills import kind_of_style
from vtt.games.newreality.model.state import Actor, Area, State
from vtt.games.newreality.model.values import D20, Move, Roll, Strike, sum_of
from vtt.games.newreality.rules import areas, compulsion, contests, modifiers, moves

_HARMS = ("damage", "normal_damage", "lasting_damage")


def damage_to(actor: Actor, move: Move, target: Actor) -> int:
    guard, damage = moves.guard_against(actor, move, target), damage_of(actor, move)
    return damage and guard.damage(damage, passives.total(target, "armour"))


@by_form
def damage_of(actor: Actor, move: Move) -> int:
    """All that one hit takes, at once and over its rounds."""
    power, normal = moves.power_of(actor, move), sum_of(moves.normal_damage(actor, move))
    if power is None:
        return max(0, normal)
    harms = (effect for effect in power.effects if effect.kind in _HARMS)
    return max(0, sum(e.amount * (e.rounds or 1) + normal * (e.kind == "normal_damage") for e in harms))


def _thrown(bonus: Roll, face: int) -> Roll:
    return bonus if any(term.kind == "cd" for term in bonus.terms) else replace(bonus, die=face)


def _can_land(state: State, strike: Strike, target: Actor) -> bool:
    defences = contests.open_defences(state, target, strike)
    if not defences:
        return True
    worst = _thrown(contests.defence_bonus(state, target, strike, defences[0]), 1)
    verdict = contests.judge(strike.roll, worst, state.rules)
    return verdict is None or verdict[0]


def can_hit(state: State, actor: Actor, move: Move, target: Actor) -> bool:
    if moves.guard_against(actor, move, target).immune:
        return False
    power, style = moves.power_of(actor, move), moves.style_of(actor, move)
    best = _thrown(moves.attack_bonus(state, actor, move), D20)
    strike = Strike(attacker=None, style=style, roll=best, defences=moves.defences_against(actor, move))
    return not moves.can_be_resisted(power) or _can_land(state, strike, target)


def _most_damage(state: State, actor: Actor, target: Actor, enough: int) -> int:
    most, compelled = 0, compulsion.compulsion_of(state, actor)
    if compelled and target not in compelled.targets:
        return 0
    for move in moves.all_moves(actor):
        power = moves.power_of(actor, move)
        needs: list[str] = [moves.slot_of(state, power), kind_of_style(moves.style_of(actor, move))]
        needs += ["items" if isinstance(power, ItemCard) else "talents"] if power else []
        able = not moves.is_helpful(state, power) and not modifiers.denied_by(actor, *needs)
        if able and can_hit(state, actor, move, target):
            most = max(most, damage_to(actor, move, target) * passives.attacks_of(actor))
        if most > enough:
            break
    return most


def _harms(state: State, area: Area, target: Actor) -> bool:
    if passives.guard(target, area.tags).immune:
        return False
    unopposed = areas.material(area.effects) if area.strike else area.effects
    if any(effect.kind in _HARMS and effect.amount > 0 for effect in unopposed):
        return True
    strike = area.strike
    if strike is None or areas.spares(state, state.find(area.caster), target):
        return False
    return sum_of(strike.damage) > 0 and _can_land(state, strike, target)


def in_danger(state: State, target: Actor) -> bool:
    """Whether a round could cost them a hit point."""
    if any(target.id in area.inside and _harms(state, area, target) for area in state.areas):
        return True
    cover = sum(part.amount for _shield, part in modifiers.in_force(target, "shield"))
    cover -= sum(part.amount for _cause, part in modifiers.in_force(target, "lasting_damage"))
    for enemy in state.standing():
        if cover >= 0 and not state.allied(enemy, target):
            cover -= _most_damage(state, enemy, target, cover)
    return cover < 0
