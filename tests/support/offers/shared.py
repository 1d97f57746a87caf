"""The commands of every game that random play may try."""

from collections.abc import Iterator
from typing import Any

from vtt.engine.commands import Command
from vtt.features.stage import commands as c
from vtt.features.stage.presenting import ConfideProp, GiveProp, PutAside, SetAside, ShowBoard, ShowProp
from vtt.features.stage.staging import VISIBILITY_NAMES, BackToTable, ShowAs


def _showings(state: Any) -> Iterator[Command]:
    staging = state.staging
    yield from (ShowBoard("clues"), ShowBoard("recap"))
    yield SetAside("order", "order" not in staging.asides)
    yield SetAside("clocks", "clocks" not in staging.asides)
    for kept in staging.at_hand:
        yield from (ShowProp(kept.prop), GiveProp(kept.prop), PutAside(kept.prop.id))
        yield from (ConfideProp(kept.prop, hero.id) for hero in state.heroes[:1])


def shared_candidates(state: Any) -> Iterator[Command]:
    """The shared commands that may make sense now."""
    yield from (BackToTable(), c.DelayTurn(), c.StartSession())
    yield from (c.EndFight("victory"), c.EndFight("defeat"), c.EndFight("retreat"))
    yield from _showings(state)
    yield from map(c.StartEncounter, state.encounters)
    for creature in state.creatures:
        yield from (
            c.Hide(creature.id) if creature.in_play else c.Reveal((creature.id,)),
            c.Remove(creature.id),
        )
        yield from (ShowAs(creature.id, level) for level in VISIBILITY_NAMES)
