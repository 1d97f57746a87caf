"""What follows from any command, so that no handler has to remember it."""

from operator import attrgetter

from vtt.features.stage.staging import settle_staging
from vtt.games.newreality.rules import areas, fights, turns
from vtt.games.newreality.rules.abilities import ABILITIES
from vtt.games.newreality.rules.play import Play

_ON_SHOW = attrgetter("staging.scenery", "staging.title", "staging.held_up", "staging.board")


def settle(play: Play) -> None:
    _clear_stale_dice(play)
    fire(play)
    if not play.state.has_master and fights.round_is_over(play.state):
        # With no master there is no outcome to wait for.
        fights.end_round(play)
        fire(play)
    # Last, since an ability may have put to flight the one whose back is on show.
    settle_staging(play)


def _clear_stale_dice(play: Play) -> None:
    """Outside a fight nothing else would, and a check would lie over every later scene."""
    state, before = play.state, play.before
    stale = not state.fight and state.has_master and state.dice == before.dice
    if stale and _ON_SHOW(state) != _ON_SHOW(before):
        play.clear_dice()


def fire(play: Play) -> None:
    """Abilities come first, since they may raise the fallen or call more before the turn moves on."""
    while True:
        ABILITIES.settle(play)
        told = len(play.events)
        _tidy(play)
        turns.begin_turn(play)
        if not play.queue and len(play.events) == told:
            return


def _tidy(play: Play) -> None:
    state = play.state
    if state.areas:
        areas.admit_newcomers(play)
        areas.follow_the_map(play)
        areas.reach_the_late(play)
    able = state.able()
    for actor in state.actors:
        if actor.incoming and actor.id not in able:
            actor.incoming = ()  # NQ-24
    areas.keep_effects(state)
    if state.fight:
        if state.fight.fleeing not in able:
            state.fight.fleeing = ""
        turns.keep_order(play)
