"""Pushing and pulling (NQ-42). Off the map it is only told."""

import math

from msgspec.structs import replace

from vtt.features.maps.footprint import Footprint, bearing
from vtt.features.maps.model import Site
from vtt.features.maps.rules import keep, looked_around
from vtt.games.newreality.model.cards import Effect
from vtt.games.newreality.model.events import Shoved
from vtt.games.newreality.model.state import Actor
from vtt.games.newreality.rules import ground
from vtt.games.newreality.rules.play import Play
from vtt.platform.i18n import Text


def shove(play: Play, target: Actor, effect: Effect, source: Text, origin: Footprint | None) -> None:
    state, pulled, where = play.state, effect.kind == "pull", ground.whereabouts(play.state, target)
    if effect.amount <= 0:
        return
    if not (where and origin and origin.map == where[0].card.id):
        play.emit(Shoved(play.who(target), source, effect.amount, pulled))
        return
    from vtt.features.maps import covering

    site, place = where
    away = math.dist(origin.at, place.at)
    # Two storms would otherwise pass someone back and forth for ever.
    if (not away and origin.starts_at_user) or (target.id, effect, origin) in play.shoves:
        return
    play.shoves += ((target.id, effect, origin),)
    length, heading = site.units(effect.amount), bearing(origin.at, place.at) if away else origin.heading
    if pulled:
        length, heading = min(length, away), heading + 180
    # Whoever the players cannot see stops nobody, or the gap would give them away.
    seen = {one.id for one in state.on_table() if one is not target and not one.fogged}
    others = (one for one in site.layout.places if one.key in seen or (one.person and not one.hidden))
    end = covering.pushed(site, place, heading, length, (one for one in others if site.fog.is_clear(one.at)))
    if metres := round(site.metres((place.at, end)), 1):
        moved = Site(site.card, site.layout.with_place(replace(place, at=end)))
        keep(play, looked_around(state, moved) if target.is_hero else moved)
        ground.mind_the_fog(state, site, target, end)
        play.emit(Shoved(play.who(target), source, metres, pulled))
