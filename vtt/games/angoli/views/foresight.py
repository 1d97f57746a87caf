"""What lies one step ahead, so that a single key can reach it. The rules are asked, never guessed."""

from vtt.engine.bulky import by_identity
from vtt.features.abilities.events import foreseen
from vtt.features.solo.veil import involves_unknown
from vtt.features.table.viewpoint import Viewpoint
from vtt.games.angoli import dispatch
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.events import AnyEvent
from vtt.games.angoli.model.state import State
from vtt.games.angoli.rules import draws, turns, wounds
from vtt.games.angoli.views import master


@by_identity(2)
def _applied(state: State) -> tuple[State, list[AnyEvent]]:
    """One dry run answers every question below. It is for a state that no rule is changing."""
    return dispatch.apply(state, c.ApplyDraw())


def blow_wins(state: State) -> bool:
    """Whether the open draw fells the last foe with no draw due.

    Reserves make no difference, or players would learn to read one from the missing victory.
    """
    if not (state.draw and state.draw.kind == "attack" and draws.is_complete(state, state.draw)):
        return False
    after, _events = _applied(state)
    return turns.decided(after) == "victory" and not after.draw


def set_off(state: State) -> list[str]:
    """The abilities that applying the open draw would fire. A solo player foresees only those they know."""
    if not (state.draw and draws.is_complete(state, state.draw)):
        return []
    if not (state.has_specials() or state.draw.kind in ("event", "malus")):
        return []
    _after, events = _applied(state)
    return foreseen([event for event in events if not involves_unknown(state.solo, event)])


def rescue_after_draw(state: State) -> c.Rescue | None:
    """The rescue that becomes possible once the open draw is applied, which saves a key in between."""
    if not (state.fight and state.draw and draws.is_complete(state, state.draw)):
        return None
    after, _events = _applied(state)
    return None if after.draw else wounds.possible_rescue(after)


def aftermath_is_next(state: State) -> bool:
    return bool(state.result) and not master.next_step(state)


def next_horror_check(at: Viewpoint[State]) -> c.Command | None:
    """None where the master is needed: for real cards, for a Malus Verbis, and after the last check."""
    state, draw = at.state, at.state.draw
    if draw is None or (draw.physical and not draws.is_complete(state, draw)):
        return None
    if draws.is_complete(state, draw):
        draw = _applied(state)[0].draw
    return c.Advance() if draw and (draw.kind == "horror" or draw.call) else None
