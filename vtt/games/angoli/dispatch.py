"""Which rule plays each command."""

from vtt.engine.dispatch import Dispatcher, handlers_in
from vtt.features.abilities import firing
from vtt.features.maps.chips import MapRules
from vtt.features.stage import sessions
from vtt.games.angoli.auto import solo
from vtt.games.angoli.auto.adventure import STORYTELLER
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

_HANDLERS = {
    **handlers_in(flow, hands, deck, omens, turns, fights, wounds),
    **handlers_in(roster, tokens, treasure, downtime, preparation, sessions),
    **roster.ROSTER.handlers(),
    **oracle.HANDLERS,
}


def _conclude_calls(play: Play) -> None:
    if play.state.calls:
        checks.conclude_calls(play, perform)


_MAPS = MapRules(roster.ROSTER)
RULES: Dispatcher[State] = Dispatcher(
    Play,
    _HANDLERS,
    nested=(
        _MAPS.handlers,
        STORYTELLER.handlers,
        solo.AUTOPLAY.handlers,
        QUARTERMASTER.handlers,
        ABILITIES.handlers,
    ),
    afterwards=(
        _MAPS.follow,
        settle,
        _conclude_calls,
        solo.keep_records,
        STORYTELLER.follow,
        QUARTERMASTER.follow,
        firing.rest,
    ),
    past_secrets=seats.past_secrets,
)
apply, perform = RULES.apply, RULES.perform
