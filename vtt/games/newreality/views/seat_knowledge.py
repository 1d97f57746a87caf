"""What a hero's own player knows of the fight."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from vtt.features.abilities import passives
from vtt.features.abilities.bearers import Held, remember
from vtt.features.abilities.tags import MELEE
from vtt.features.table.viewpoint import Viewpoint
from vtt.games.newreality.model.state import Actor, State, Turn
from vtt.games.newreality.model.values import Adjustment
from vtt.games.newreality.rules import turns

if TYPE_CHECKING:
    from vtt.features.seats.offering import Offering
    from vtt.features.seats.view import Page


def page(at: Viewpoint[State], key: str, offering: "Offering") -> "Page":
    from vtt.games.newreality.views import seat

    return seat.page(at, key, offering)


def without_secrets(state: State) -> State:
    """A private effect would show in a bonus or a refusal, and a secret attack in the defences on offer."""
    known = state.working_copy()
    known.actors = tuple(actor for actor in known.actors if not actor.hidden)
    known.areas, known.adjustment = tuple(area for area in known.areas if not area.private), Adjustment()
    for actor in known.actors:
        actor.effects = tuple(effect for effect in actor.effects if not effect.private)
        actor.incoming = tuple(strike for strike in actor.incoming if not strike.secret)
        remember(actor, conditions=tuple(one for one in actor.memory.conditions if not one.secret))
        if not actor.is_hero and actor.marks:
            _keep_what_has_shown(actor)
    if known.fight and known.fight.turn and not known.find(known.fight.turn.actor):
        # It is under the fog, so the TV calls whoever comes next.
        following = turns.current_actor(known)
        known.fight.turn = Turn(following.id) if following else None
    return known


def _keep_what_has_shown(creature: Actor) -> None:
    """Anyone can see that it is out of reach."""
    flying = [
        one.source.key
        for one in passives.guarding(creature, [MELEE])
        if one.source and one.effect.kind == "immune"
    ]
    card, seen = creature.card, {*creature.memory.shown, *flying}
    own = tuple(one for one in card.abilities if Held(card, one).key in seen)
    creature.card = replace(card, abilities=own, talents=(), **({"items": ()} if creature.sheet else {}))
