"""Whom someone has to attack: under a taunt, under control, or once a guard has stepped in."""

from msgspec import Struct

from vtt.features.abilities import passives
from vtt.features.abilities.bearers import Steady
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.statuses import capitals
from vtt.platform.i18n import Text


class Compulsion(Struct, frozen=True):
    name: Text
    # One under control who has no side left to attack can do nothing.
    targets: list[Actor]


def compulsion_of(state: State, actor: Actor) -> Compulsion | None:
    if not actor.steady:
        return None
    for control in passives.in_force(actor, "controlled")[:1]:
        own_side = [other for other in state.standing() if other is not actor and state.allied(actor, other)]
        return Compulsion(capitals(control.name), own_side)
    for taunt in passives.in_force(actor, "taunted"):
        if (enemy := _provoker(state, actor, taunt)) and not state.allied(actor, enemy):
            return Compulsion(capitals(taunt.name), [enemy])
    return None


def _provoker(state: State, actor: Actor, taunt: Steady) -> Actor | None:
    """Whoever cast the status, or else the last attacker."""
    name = taunt.source.card.name if taunt.source else None
    casters = (borne.by for borne in actor.effects if borne.by and borne.status and borne.status.name == name)
    return state.able().get(next(casters, actor.last_attacker))


def stepped_in(state: State, actor: Actor) -> Actor | None:
    turn = state.fight.turn if state.fight else None
    return state.able().get(turn.diverted) if turn and turn.diverted and turn.actor == actor.id else None
