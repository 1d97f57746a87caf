"""What a hero's own player knows of the table."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from vtt.features.abilities.bearers import remember
from vtt.features.table.viewpoint import Viewpoint
from vtt.games.angoli.model.state import Draw, State
from vtt.games.angoli.rules import draws

if TYPE_CHECKING:
    from vtt.features.seats.offering import Offering
    from vtt.features.seats.view import Page


def page(at: Viewpoint[State], key: str, offering: "Offering") -> "Page":
    from vtt.games.angoli.views import seat

    return seat.page(at, key, offering)


def without_secrets(state: State) -> State:
    """A secret effect would show in the size of a hand, and a secret draw in what is not on offer."""
    known = state.working_copy()
    known.creatures = tuple(one for one in known.creatures if not one.hidden)
    for actor in known.everyone():
        actor.modifiers = tuple(one for one in actor.modifiers if not one.secret)
        # As with their badges, these may come from a secret draw.
        actor.omens, actor.lost_turns = (), 0
        remember(actor, conditions=tuple(one for one in actor.memory.conditions if not one.secret))
    for hero in (hero for hero in known.heroes if hero.secret_malus):
        told = tuple(malus for malus in hero.card.malus if malus.card not in hero.secret_malus)
        hero.card = replace(hero.card, malus=told)
    seen = {"", *(actor.id for actor in known.everyone())}
    known.agenda = tuple(
        _as_seen(state, known, draw)
        for draw in known.agenda
        if (draw.foreseeable or not draw.secret) and {draw.actor, draw.target} <= seen
    )
    return known


def _as_seen(state: State, known: State, draw: Draw) -> Draw:
    """The TV tells when a hand is whole, whatever secret has changed its size."""
    if draw.secret:
        return Draw(kind=draw.kind, actor=draw.actor, target=draw.target)
    whole = draws.is_complete(state, draw)
    if whole == draws.is_complete(known, draw):
        return draw
    size = len(draw.hand) + (not whole)
    return replace(draw, extra_cards=size - draw.bought_cards - draws.terms_of(known, draw).cards)
