"""Which rule plays each command."""

from vtt.engine.dispatch import Dispatcher, handlers_in
from vtt.engine.errors import Refusal
from vtt.features.abilities import firing
from vtt.features.stage import sessions
from vtt.games.newreality.auto import solo
from vtt.games.newreality.auto.adventure import STORYTELLER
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
from vtt.games.newreality.rules.play import Play
from vtt.games.newreality.rules.rewards import QUARTERMASTER

_HANDLERS = {
    **roster.ROSTER.handlers(),
    **oracle.HANDLERS,
    **handlers_in(flow, aiming, contests, checks, way_in, slots, turns, fights, flight),
    **handlers_in(effects, areas, wounds, roster, downtime, preparation, sessions),
}


def _conclude_calls(play: Play) -> None:
    if play.state.calls:
        checks.conclude_calls(play, perform)


RULES: Dispatcher[State] = Dispatcher(
    Play,
    _HANDLERS,
    nested=(
        ground_moves.handlers,
        STORYTELLER.handlers,
        solo.AUTOPLAY.handlers,
        QUARTERMASTER.handlers,
        abilities.handlers,
    ),
    afterwards=(
        ground_moves.settle,
        _conclude_calls,
        solo.keep_records,
        STORYTELLER.follow,
        QUARTERMASTER.follow,
        firing.rest,
    ),
    past_secrets=flow.past_secrets,
)
apply, perform = RULES.apply, RULES.perform


def refusal_of(state: State, command: c.Command) -> Refusal | None:
    """Without the upkeep, since the turn panel asks this of every move."""
    return Play.refusal_in(state, lambda play: RULES.handlers[type(command)](play, command))
