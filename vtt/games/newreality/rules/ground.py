"""Distances on the open map, and who stands in an area (NQ-39 to NQ-42). Off the map nothing here applies."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from vtt.display import Line, Point
from vtt.engine.errors import Refusal
from vtt.engine.play import require
from vtt.features.maps.footprint import Footprint
from vtt.features.maps.model import NotOnMap, Place, Site, site_of
from vtt.games.newreality.model.cards import MELEE_RANGE, CreatureCard
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.skills import kind_of_style
from vtt.games.newreality.model.state import Actor, Area, State
from vtt.games.newreality.model.values import Move
from vtt.games.newreality.rules import moves

# In squares. Neighbours are in range of anything, whatever the map's scale.
_NEXT_TO = 1.5


def site_in_use(state: State) -> Site | None:
    """Automatic players use none."""
    return site_of(state, state.atlas.open) if state.atlas.open and not state.solo.options.on else None


def whereabouts(state: State, actor: Actor) -> tuple[Site, Place] | None:
    site = site_in_use(state)
    place = site.layout.place(actor.id) if site else None
    return (site, place) if site and place else None


def range_of(actor: Actor, move: Move) -> int:
    """In metres, and zero for no limit. A card that gives none has that of the weapon which it uses."""
    power, kind, card = moves.power_of(actor, move), kind_of_style(moves.style_of(actor, move)), actor.card
    if power and (footprint := power.footprint) and footprint.starts_at_user:
        return power.size
    if power and power.range:
        return power.range
    if isinstance(card, CreatureCard):
        ranges = [card.range] * (kind == card.attack_kind)
    else:
        chosen = moves.weapon_of(actor, move)
        ranges = [weapon.range for weapon in ([chosen] if chosen else moves.weapons_used(actor, move))]
    return max(ranges, default=0) or MELEE_RANGE * (kind == "melee")


def beyond(site: Site, one: Place, other: Place, limit: int) -> float:
    """The metres between their nearest squares, if that is more than `limit`; or else zero."""
    bulk = (max(1, one.squares) + max(1, other.squares)) / 2 - 1
    gaps = (abs(start - end) / site.card.square - bulk for start, end in zip(one.at, other.at, strict=True))
    squares = math.hypot(*(max(0, gap) for gap in gaps))
    metres = round(squares * site.card.metres, 1)
    return metres if limit and metres > limit and squares > _NEXT_TO else 0


def in_range(state: State, actor: Actor, move: Move, others: list[Actor]) -> list[Actor]:
    """Those who are off the map too."""
    if not (where := whereabouts(state, actor)):
        return others
    (site, start), limit = where, range_of(actor, move)
    places = ((other, site.layout.place(other.id)) for other in others)
    return [other for other, place in places if not (place and beyond(site, start, place, limit))]


def touches(site: Site, footprint: Footprint, place: Place, path: Line = ()) -> bool:
    from vtt.features.maps import covering

    return footprint.map == site.card.id and covering.crossed(site, footprint, place, path or (place.at,))


def inside(site: Site, footprint: Footprint, actors: Iterable[Actor]) -> list[Actor]:
    from vtt.features.maps import covering

    keys = covering.held(site, footprint, site.layout.places) if footprint.map == site.card.id else ()
    return [actor for actor in actors if actor.id in keys]


def put_down(state: State, shape: Footprint | None, at: Point, heading: float = 0) -> tuple[Site, Footprint]:
    if (site := site_in_use(state)) is None:
        raise Refusal(Why.NO_MAP)
    if shape is None:
        raise Refusal(Why.NO_SHAPE)
    require(site.card.holds(at), NotOnMap.OUTSIDE)
    return site, replace(shape, map=site.card.id, at=at, heading=heading)


def origin_at(state: State, actor: Actor) -> Footprint | None:
    """What a blow with no area pushes away from."""
    where = whereabouts(state, actor)
    return Footprint("around", 0, where[0].card.id, where[1].at) if where else None


def mind_the_fog(state: State, site: Site, actor: Actor, end: Point) -> None:
    """Before a move is told, since its length would say how far into the fog it went."""
    if not actor.is_hero and state.atlas.watched == site.card.id and not site.fog.is_clear(end):
        actor.fogged = True


def is_secret(state: State, area: Area) -> bool:
    """It is private, or it lies under the fog and holds nobody whom the players can see."""
    if area.private or not (area.footprint and (site := site_of(state, area.footprint.map))):
        return area.private
    seen = (actor for actor in state.on_table() if actor.id in area.inside and not actor.fogged)
    return not (site.fog.is_clear(area.footprint.at) or any(seen))
