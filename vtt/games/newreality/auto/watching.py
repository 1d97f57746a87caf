"""What a solo player sees of the foes: their plans, the damage that they take, and what dice give away."""

from vtt.features.abilities.bearers import remember
from vtt.features.abilities.commands import UseAbility
from vtt.features.solo import lore, noting
from vtt.features.solo.foes import Plan
from vtt.features.solo.lore import Span
from vtt.features.solo.stops import Chances, between
from vtt.games.newreality.auto import tactics
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.state import Actor, Fight, State, Turn
from vtt.games.newreality.model.values import Roll, Term, sum_of
from vtt.games.newreality.rules import totals, turns
from vtt.games.newreality.rules.abilities import ABILITIES
from vtt.games.newreality.rules.chances import hit_chance
from vtt.games.newreality.rules.play import Play
from vtt.platform.i18n import localise


def plan_of(state: State, foe: Actor) -> Plan:
    """The automatic player itself is asked, on a copy in which it is this foe's turn. No die is thrown."""
    fight, ahead = state.fight, state.working_copy()
    actor = ahead.find(foe.id)
    if fight is None or actor is None or not turns.contested(state):
        return Plan("idle")
    done = foe.id in fight.acted
    under_way = fight.turn if fight.turn and fight.turn.actor == foe.id and not done else None
    order = (foe.id, *(key for key in fight.order if key != foe.id))
    ahead.fight = Fight(fight.round + done, order=order, turn=under_way or Turn(foe.id))
    for other in ahead.actors:
        other.incoming = ()
    if done:
        remember(actor, spent_in_round=(), attacks_made=0)
        actor.effects = tuple(one for one in actor.effects if one.rounds != 1 or one.waits)
    match command := tactics.own_turn(ahead, actor, ABILITIES.choices(ahead)).command:
        case c.Attack():
            struck = [one for key in command.targets if (one := ahead.find(key))]
        case UseAbility() | c.TryWeakness():
            use = command.use if isinstance(command, c.TryWeakness) else command
            due = next(one.due for one in ABILITIES.choices(ahead) if one.command == use)
            struck = ABILITIES.targets(ahead, due)
        case c.Flee():
            return Plan("flee")
        case _:
            return Plan("other" if isinstance(command, c.StandUp) else "idle")
    others = tuple(one.id for one in struck if not ahead.allied(one, foe))
    return Plan("attack" if others else "other", others)


def _is_altered(foe: Actor) -> bool:
    return bool(foe.effects or foe.memory.conditions)


def _as_known(state: State, foe: Actor, name: str, roll: Roll) -> list[Roll]:
    """A foe's side of a contest, at each end of what the player knows. Nothing for an unbeaten sheet."""
    if foe.sheet:
        return [roll] if state.solo.shows(foe.card) else []
    ends = noting.ends_of(state, foe, name, roll.total, altered=_is_altered(foe))
    return [totals.fixed_roll(end) for end in set(ends)]


def chance_to_hit(state: State, attack: Roll, foe: Actor, defence: Roll) -> Chances:
    ends = [hit_chance(attack, one, state.rules) for one in _as_known(state, foe, "defence_cd", defence)]
    return between(*ends) if ends else None


def chance_to_defend(state: State, foe: Actor, attack: Roll, defence: Roll) -> Chances:
    ends = [1 - hit_chance(one, defence, state.rules) for one in _as_known(state, foe, "attack_cd", attack)]
    return between(*ends) if ends else None


def _before_armour(damage: int, changes: tuple[Term, ...]) -> int:
    """Immunity and vulnerability are told in the log. Armour and shields are not."""
    if any(localise(term.name, "en") == "Immune" for term in changes):
        return 0
    return damage + sum_of(term for term in changes if term.amount > 0)


def _note_contest(state: State, event: e.Attacked) -> None:
    strike, defence, target = event.strike, event.defence, state.find(event.target.id)
    attacker = state.find(strike.attacker.id) if strike.attacker else None
    by_numbers = event.reason in ("total", "cd_tie")
    if target and event.target.side == "foe":
        if event.hit and not (attacker and state.side_of(attacker) == "foe"):
            noting.tally(
                state, target.id, _before_armour(max(0, sum_of(strike.damage)), event.shields), event.damage
            )
        if defence and by_numbers and not (target.sheet or strike.roll.fixed or _is_altered(target)):
            total = strike.roll.total
            noting.narrow(state, target, "defence_cd", Span(high=total - 1) if event.hit else Span(total))
    elif attacker and state.side_of(attacker) == "foe" and not strike.private:
        noting.note_blow(state, attacker, event.damage)
        if strike.name:
            moves = state.solo.lore_of(attacker.card).moves
            if strike.name not in moves and not state.solo.shows(attacker.card):
                lore.rewrite(state, attacker.card, moves=(*moves, strike.name))
        elif defence and by_numbers and not (attacker.sheet or defence.fixed or _is_altered(attacker)):
            total = defence.total
            noting.narrow(state, attacker, "attack_cd", Span(total + 1) if event.hit else Span(high=total))


def watch(play: Play) -> None:
    state, events = play.state, noting.fresh_events(play)
    for event in events:
        if isinstance(event, e.Attacked) and not event.secret:
            _note_contest(state, event)
        elif isinstance(event, e.HitPointsChanged) and event.who.side == "foe" and not event.secret:
            taken = max(0, event.before - event.after)
            dealt = _before_armour(taken - sum_of(event.shields), event.shields)
            noting.tally(state, event.who.id, dealt, taken)
    foes = (one for one in state.creatures if one.in_play and state.side_of(one) == "foe")
    noting.note_foes(play, foes, events)
