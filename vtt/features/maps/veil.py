"""A creature under the fog fights on, but is to the players as one that is hidden."""

from typing import Any


def veiled(state: Any) -> Any:
    """The state from which the players' screens are worked out."""
    if not any(getattr(creature, "fogged", False) for creature in state.creatures):
        return state
    known = state.working_copy()
    for creature in known.creatures:
        creature.hidden = creature.hidden or creature.fogged
    return known
