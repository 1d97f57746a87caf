"""The odds of the step that is due, and the damage that it would do."""

from fractions import Fraction

from msgspec.structs import replace

from vtt.engine.errors import Refusal
from vtt.engine.events import Who
from vtt.features.abilities.commands import SkipAbilities
from vtt.games.newreality import dispatch
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.events import Clash
from vtt.games.newreality.model.state import State
from vtt.games.newreality.model.values import D20, Adjustment, Prospect, Roll, Strike, sum_of
from vtt.games.newreality.rules import checks, contests, flow, harm, totals
from vtt.games.newreality.rules.chances import hit_chance, throws


def check_chance(state: State, bonus: Roll, adjustment: Adjustment, against: int | Roll) -> Fraction:
    """Against a CD, or an opponent's bonus."""
    if isinstance(against, Roll):
        return hit_chance(replace(totals.finished(bonus, 1, adjustment), die=None), against, state.rules)
    rolls = (totals.finished(bonus, face, adjustment) for face in range(1, D20 + 1))
    return Fraction(sum(checks.measured(state, roll, against)[2] for roll in rolls), D20)


def prospects(state: State, step: flow.Step | None) -> list[Prospect]:
    """For a step that rolls an attack or a defence. A target answers with its best defence."""
    pending = state.adjustment
    if pending.forced:
        return []
    if isinstance(step, c.Defend):
        defender, strike = contests.waiting(state, step.attack)
        return [_prospect(state, strike, state.who(defender), pending)]
    if not isinstance(step, c.Attack):
        return []
    # The rules build the strikes. Forcing a miss does so without a defence, and the die is then taken off.
    try:
        missed = replace(step, die=1, adjustment=replace(pending, forced="miss"))
        events = dispatch.apply(state, SkipAbilities(missed))[1]
    except Refusal:
        return []
    clashes = (event for event in events if isinstance(event, Clash))
    return [
        _prospect(
            state, replace(one.strike, roll=replace(one.strike.roll, die=None)), one.target, Adjustment()
        )
        for one in clashes
        if one.strike.attacker and one.strike.attacker.id == step.actor
    ]


def _prospect(state: State, strike: Strike, target: Who, adjustment: Adjustment) -> Prospect:
    defender = state.working_copy().find(target.id)
    assert defender
    dealt = max(0, sum_of(strike.damage))
    damage = dealt + sum_of(harm.softened(defender, dealt, strike.tags)) if strike.damage else None
    defences = contests.open_defences(state, defender, strike)
    if not defences:
        return Prospect(strike.attacker, target, Fraction(1), damage)
    bonus = contests.defence_bonus(state, defender, strike, defences[0])
    # Any face stands in for the die while the roleplay bonus finds its place, on a total or on a CD.
    attack, defence = throws(strike.roll)[0], totals.finished(bonus, throws(bonus)[0].die, adjustment)
    attack, defence = totals.with_merits(state, attack, defence)
    chance = hit_chance(replace(attack, die=strike.roll.die), replace(defence, die=None), state.rules)
    return Prospect(strike.attacker, target, chance, damage)
