"""Where a move's area falls on the map, whom it catches, and who is out of range (NQ-40, NQ-41)."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from vtt.display import Point
from vtt.engine.errors import Refusal
from vtt.features.maps.footprint import Footprint, bearing
from vtt.features.maps.measures import figures
from vtt.features.maps.model import Place, Site
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import Actor, State
from vtt.games.newreality.model.values import Move, Placed
from vtt.games.newreality.rules import compulsion, ground, moves


class Cover(Struct, frozen=True):
    """Whom a move reaches, and what the master would have to allow."""

    targets: list[Actor]
    footprint: Footprint | None = None
    faults: tuple[Refusal, ...] = ()


def shape_of(state: State, actor: Actor, move: Move) -> Footprint | None:
    """Of the move's area, if it has one and its user is on the map."""
    power = moves.power_of(actor, move) if ground.whereabouts(state, actor) else None
    return power.footprint if power else None


def by_hand(state: State, actor: Actor) -> Placed | None:
    """While it is on the open map, and the sheet still has its move."""
    placed = actor.placed
    kept = placed and placed.map == state.atlas.open and placed.move in moves.all_moves(actor)
    return placed if placed and kept and shape_of(state, actor, placed.move) else None


def laid(site: Site, user: Place, shape: Footprint, at: Point, heading: float) -> Footprint:
    if shape.starts_at_user:
        return replace(shape, map=site.card.id, at=user.at, heading=heading, squares=user.squares)
    return replace(shape, map=site.card.id, at=at, heading=heading)


def footprints(state: State, actor: Actor, move: Move, wanted: Sequence[Actor]) -> list[Footprint]:
    """The one that was placed by hand, or else one at each of the `wanted` who is on the map."""
    where, shape = ground.whereabouts(state, actor), shape_of(state, actor, move)
    if not (where and shape):
        return []
    (site, user), placed = where, by_hand(state, actor)
    if placed and placed.move == move:
        return [laid(site, user, shape, placed.at, placed.heading)]
    places = [user] if shape.form == "around" else filter(None, (site.layout.place(one.id) for one in wanted))
    return [laid(site, user, shape, one.at, bearing(user.at, one.at)) for one in places]


def caught(state: State, actor: Actor, move: Move, footprint: Footprint) -> list[Actor]:
    """A harmful burst passes over the fallen, and over its user unless a part of it is material."""
    power, site = moves.power_of(actor, move), ground.site_in_use(state)
    assert power
    assert site
    if power.lasts or moves.is_helpful(state, power):
        return ground.inside(site, footprint, state.on_table())
    material = any(effect.material for effect in power.effects)
    return ground.inside(site, footprint, (one for one in state.standing() if material or one is not actor))


def around(state: State, actor: Actor, move: Move, picked: list[Actor]) -> list[Actor]:
    """Whom an area that is aimed at the `picked` catches. Those of them who are off the map stay in."""
    if not (footprint := next(iter(footprints(state, actor, move, picked)), None)):
        return picked
    found, placed = caught(state, actor, move, footprint), by_hand(state, actor)
    off_map = [one for one in picked if not ground.whereabouts(state, one)]
    if placed and placed.move == move:
        return found + off_map * actor.aimed
    # One that falls short is refused with the distance, rather than spent on nothing.
    meant = any(state.allied(one, other) for one in found for other in picked)
    return found + (off_map if meant else [one for one in picked if one in off_map or one is picked[0]])


def cover(
    state: State, actor: Actor, move: Move, asked: list[Actor], picked: list[Actor], *, only: bool = False
) -> Cover:
    """An area lies at the `picked` if that catches all the `asked`. With `only`, it is to catch no others."""
    if not (where := ground.whereabouts(state, actor)):
        return Cover(asked)
    (site, user), limit, who = where, ground.range_of(actor, move), state.who(actor)
    places = {one.id: place for one in asked if (place := site.layout.place(one.id))}

    def too_far(other: Actor) -> Refusal | None:
        metres = ground.beyond(site, user, places[other.id], limit)
        values = {"target": state.who(other), "distance": figures(metres), "range": limit}
        return Refusal(Why.OUT_OF_RANGE, waivable=True, who=who, **values) if metres else None

    on_map = [one for one in asked if one.id in places]
    options = footprints(state, actor, move, [*picked[:1], *on_map] if on_map else ())
    if not options:
        guard = compulsion.stepped_in(state, actor)
        return Cover(asked, None, tuple(filter(None, (too_far(one) for one in on_map if one is not guard))))
    fitting = (one for one in options if len(ground.inside(site, one, on_map)) == len(on_map))
    footprint = next(fitting, options[0])
    found, within = caught(state, actor, move, footprint), ground.inside(site, footprint, on_map)

    def faults() -> Iterator[Refusal]:
        if metres := ground.beyond(site, user, Place("", footprint.at), limit):
            yield Refusal(Why.AREA_TOO_FAR, waivable=True, who=who, distance=figures(metres), range=limit)
        for other in on_map:
            if other not in within:
                short = too_far(other) if footprint.starts_at_user else None
                yield short or Refusal(Why.OUTSIDE_AREA, waivable=True, who=state.who(other))
        for other in found if only else ():
            if other not in asked:
                yield Refusal(Why.INSIDE_AREA, waivable=True, who=state.who(other))

    return Cover(asked + [one for one in found if not (only or one in asked)], footprint, tuple(faults()))
