"""What is done by hand on a map: dragging a chip, and placing an area (NQ-39, NQ-41)."""

from collections.abc import Iterator
from functools import partial

from vtt.display import Line
from vtt.engine.commands import Handlers, Perform
from vtt.engine.play import CommonWhy, require
from vtt.features.maps.chips import MapRules
from vtt.features.maps.commands import MoveChip, Spring
from vtt.features.maps.model import Site
from vtt.games.newreality.model import commands
from vtt.games.newreality.model.events import Aimed, AreaChanged
from vtt.games.newreality.model.refusals import Why
from vtt.games.newreality.model.state import Actor, Area, State
from vtt.games.newreality.model.values import Placed
from vtt.games.newreality.rules import aiming, areas, ground, ground_aim, slots, targeting, turns, upkeep
from vtt.games.newreality.rules.play import Play
from vtt.games.newreality.rules.roster import ROSTER


def pays_to_move(state: State, actor: Actor) -> bool:
    """The fallen are carried, and the hidden are not in the fight yet."""
    return turns.taking_turns(state) and actor.in_play and actor.standing


def walked_into(state: State, site: Site, actor: Actor, path: Line) -> Iterator[Area]:
    place = site.layout.place(actor.id)
    for area in state.areas if actor.in_play else ():
        new = actor.id not in area.covered and area.rounds != 0
        if place and new and area.footprint and ground.touches(site, area.footprint, place, path):
            yield area


def _moved(play: Play, site: Site, actor: Actor, path: Line) -> None:
    state = play.state
    if site.card.id != state.atlas.open:
        return
    ground.mind_the_fog(state, site, actor, path[-1])
    if pays_to_move(state, actor):
        slots.travel(play, actor, max(0.1, round(site.metres(path), 1)), on_map=True)


def _move_chip(move: Perform, play: Play, command: MoveChip) -> None:
    """To run through an area is to enter it, so one long drag comes to the same as two short ones."""
    state, actor = play.state, play.state.find(command.key)
    where = ground.whereabouts(state, actor) if actor and command.map == state.atlas.open else None
    move(play, command)
    if actor and where:
        for area in walked_into(state, where[0], actor, (where[1].at, *command.path)):
            areas.cross(play, area, actor, entering=True)


def _spring(spring: Perform, play: Play, command: Spring) -> None:
    on_map = any(ground.whereabouts(play.state, hero) for hero in play.state.heroes)
    play.sprung_at = command.at if on_map and command.map == play.state.atlas.open else None
    spring(play, command)
    play.sprung_at = None


def _aim_area(play: Play, command: commands.AimArea) -> None:
    state, actor = play.state, turns.acting(play, command.actor)
    move = actor.by_id(command.move or aiming.intended_move(state, actor))
    require(ground.whereabouts(state, actor), Why.OFF_MAP, who=play.who(actor))
    site, _footprint = ground.put_down(state, ground_aim.shape_of(state, actor, move), command.at)
    placed = Placed(move, site.card.id, command.at, command.heading)
    require(placed != actor.placed, CommonWhy.NO_CHANGE)
    actor.placed = placed
    play.emit(Aimed(play.named(targeting.default_targets(state, actor, move))))


def _move_area(play: Play, command: commands.MoveArea) -> None:
    area = areas.required(play, command.area)
    site, moved = ground.put_down(play.state, area.footprint, command.at, command.heading)
    require(moved != area.footprint, CommonWhy.NO_CHANGE)
    if area.footprint and area.footprint.map:
        play.insist(not area.caster, Why.AREA_STAYS, name=area.name)
    else:
        # From here on the map decides for those who are on it.
        area.covered = tuple(key for key in area.inside if site.layout.place(key))
    area.footprint, area.everywhere = moved, False
    seen = not area.private and site.fog.is_clear(moved.at)
    play.emit(AreaChanged(area.name, "changed", rounds=area.rounds, secret=not seen))


MAPS = MapRules(ROSTER, _moved)


def handlers(perform: Perform) -> Handlers:
    shared = MAPS.handlers(perform)
    return shared | {
        MoveChip: partial(_move_chip, shared[MoveChip]),
        Spring: partial(_spring, shared[Spring]),
        commands.AimArea: _aim_area,
        commands.MoveArea: _move_area,
    }


def settle(play: Play) -> None:
    """The upkeep may push someone into the fog or out of it, and a hero who is pushed may see more."""
    followed = None
    while followed != play.shoves:
        followed = play.shoves
        MAPS.follow(play)
        upkeep.settle(play)
