"""What must hold in every state. `vtt verify` and the property tests both ask here."""

from collections.abc import Iterator

from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.rules import turns
from vtt.platform.i18n import _


def faults(state: State) -> list[str]:
    found = [
        fault.format(who=state.who(actor)) for actor in state.actors for fault in _of_actor(state, actor)
    ]
    present = sorted(actor.id for actor in state.on_table())
    if any(key not in present for area in state.areas for key in area.inside):
        found.append(_("an area holds someone who is not there"))
    if state.fight and sorted(state.fight.order) != present:
        found.append(_("the order of play does not hold everyone exactly once"))
    turn, actor = turns.current_turn(state), turns.current_actor(state)
    if (turn.actor if turn else None) != (actor.id if actor else None):
        found.append(_("the turn belongs to someone who cannot act"))
    return found


def _of_actor(state: State, actor: Actor) -> Iterator[str]:
    within = 0 <= actor.hit_points <= actor.card.hit_points
    dated = (actor.died is not None) == (actor.condition == "dead")
    if not within or not dated or actor.standing != (actor.hit_points > 0):
        yield _("the numbers of {who} are impossible")
    if actor.incoming and not (actor.standing and actor.in_play and actor.sheet):
        yield _("an attack waits for {who}, who cannot answer it")
    around = {0, *(area.id for area in state.areas if actor.id in area.inside)}
    if any(
        borne.area not in around or (borne.rounds is not None and borne.rounds < 1) for borne in actor.effects
    ):
        yield _("an effect on {who} should have ended")
