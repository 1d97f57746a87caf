"""Preparing a map: its scale, walls, doors, rooms and pins. None of it is a step of the game."""

import math
from collections.abc import Callable, Iterable
from itertools import chain, count
from typing import Any, TypeVar

from msgspec.structs import replace

from vtt.display import Line, Point
from vtt.engine.names import unused
from vtt.engine.play import BasePlay, CommonWhy, checked, require
from vtt.features.maps import commands as c
from vtt.features.maps import masonry
from vtt.features.maps.card import MOST_WALL_POINTS, Door, MapCard, Pin, Room, is_near, too_many_points
from vtt.features.maps.model import MAPS, Mapped, NotOnMap, Walls, required_site, walls_in

Play = BasePlay[Any, Any]
P = TypeVar("P", Door, Room, Pin)

_POINTS_IN_A_BATCH = 400


def _named(parts: Iterable[P], where: Callable[[P], Point]) -> tuple[P, ...]:
    """An id comes from the place, so that a new door does not inherit the state of one that is gone."""
    named: dict[str, P] = {}
    for part in parts:
        key = unused(part.id or "{:.2f},{:.2f}".format(*where(part)), named)
        named[key] = replace(part, id=key)
    return tuple(named.values())


def as_saved(card: MapCard) -> MapCard:
    return replace(
        card,
        doors=_named(card.doors, lambda door: door.ends[0]),
        rooms=_named(card.rooms, lambda room: room.outline[0]),
        pins=_named(card.pins, lambda pin: pin.at),
    )


def _batched(key: str, walls: Iterable[Line], batches: list[Walls]) -> list[Walls]:
    """With those walls after the last."""
    batches, taken = list(batches), {batch.id for batch in batches}
    ids = (one for number in count(1) if (one := f"{key} walls {number}") not in taken)
    room = _POINTS_IN_A_BATCH - sum(map(len, batches[-1].lines)) if batches else 0
    for wall in walls:
        if len(wall) > room:
            batches, room = [*batches, Walls(next(ids), key, ())], _POINTS_IN_A_BATCH
        batches[-1], room = replace(batches[-1], lines=(*batches[-1].lines, wall)), room - len(wall)
    return batches


def _store(play: Play, card: MapCard, what: str, batches: list[Walls] | None = None) -> None:
    before = play.state.maps
    batches = walls_in(before, card.id) if batches is None else batches
    if (points := sum(len(line) for batch in batches for line in batch.lines)) > MOST_WALL_POINTS:
        require(False, CommonWhy.BAD_FIELD, field="walls", problem=too_many_points(points))
    things = MAPS.by_id((*before, as_saved(checked(replace(card, walls=()))), *batches))
    gone = {batch.id for batch in walls_in(before, card.id)} - {batch.id for batch in batches if batch.lines}
    play.state.maps = tuple(one for key, one in things.items() if key not in gone)
    require(play.state.maps != before, CommonWhy.NO_CHANGE)
    play.emit(Mapped(what, card.name))


def _card(play: Play, key: str) -> MapCard:
    return required_site(play.state, key).card


def save_map(play: Play, command: c.SaveMap) -> None:
    require(not play.state.solo.options.on, NotOnMap.MASTER_ONLY)
    card = checked(command.card)
    require(card.id, CommonWhy.WRONG_CARD)
    _store(play, card, "saved", _batched(card.id, card.walls, []))


def delete_map(play: Play, command: c.DeleteMap) -> None:
    card, plans = _card(play, command.map), play.state.maps
    gone = {card.id, *(batch.id for batch in walls_in(plans, card.id))}
    play.state.maps = tuple(one for one in plans if one.id not in gone)
    play.emit(Mapped("deleted", card.name))


def rename_map(play: Play, command: c.RenameMap) -> None:
    _store(play, replace(_card(play, command.map), name=" ".join(command.name.split())), "saved")


def set_scale(play: Play, command: c.SetScale) -> None:
    site = required_site(play.state, command.map)
    # At true scale, the TV would move under the miniatures.
    require(not (site.camera.locked and play.state.atlas.diagonal), NotOnMap.LOCKED)
    card = site.card
    scaled = replace(card, square=command.square, origin=command.origin, metres=command.metres)
    _store(play, replace(scaled, grid=command.grid), "scale")


def set_grid(play: Play, command: c.SetGrid) -> None:
    _store(play, replace(_card(play, command.map), grid=command.on), "scale")


def _tidy(points: Line) -> Line:
    require(is_near(points), NotOnMap.OUTSIDE)
    return masonry.without_repeats(tuple((round(x, 3), round(y, 3)) for x, y in points))


def add_wall(play: Play, command: c.AddWall) -> None:
    card = _card(play, command.map)
    require(len(wall := _tidy(command.points)) > 1, NotOnMap.TOO_SMALL)
    _store(play, card, "walls", _batched(card.id, [wall], walls_in(play.state.maps, card.id)))


def _rebuilt(play: Play, card: MapCard, change: Callable[[Line], Iterable[Line]]) -> list[Walls]:
    """The map's walls, with what `change` gives in the place of each."""
    return [
        replace(batch, lines=tuple(part for wall in batch.lines for part in change(wall) if len(part) > 1))
        for batch in walls_in(play.state.maps, card.id)
    ]


def add_door(play: Play, command: c.AddDoor) -> None:
    card = _card(play, command.map)
    require(len(ends := _tidy(command.ends)) > 1, NotOnMap.TOO_SMALL)
    door = Door((ends[0], ends[1]))
    walls = _rebuilt(play, card, lambda wall: masonry.around_door(wall, door.ends, card.square / 4))
    _store(play, replace(card, doors=(*card.doors, door)), "doors", walls)


def move_corner(play: Play, command: c.MoveCorner) -> None:
    card, (start,), (end,) = _card(play, command.map), _tidy((command.start,)), _tidy((command.end,))
    corners = chain(*card.walls, *(door.ends for door in card.doors))
    corner = min(corners, key=lambda one: math.dist(one, start), default=None)
    require(corner and math.dist(corner, start) <= command.reach, NotOnMap.NOTHING_THERE)

    def moved(line: Line) -> Line:
        if corner not in line:
            return line
        return masonry.without_repeats(tuple(end if one == corner else one for one in line))

    doors = (replace(door, ends=ends) for door in card.doors if len(ends := moved(door.ends)) > 1)
    _store(play, replace(card, doors=tuple(doors)), "walls", _rebuilt(play, card, lambda wall: [moved(wall)]))


def erase_wall(play: Play, command: c.EraseWall) -> None:
    card, (at,) = _card(play, command.map), _tidy((command.at,))
    found = masonry.nearest_stretch((*(door.ends for door in card.doors), *card.walls), at, command.reach)
    require(found, NotOnMap.NOTHING_THERE)
    assert found
    line, place = found
    doors = tuple(door for door in card.doors if door.ends is not line)
    walls = _rebuilt(play, card, lambda one: [one[: place + 1], one[place + 1 :]] if one is line else [one])
    _store(play, replace(card, doors=doors), "walls" if doors == card.doors else "doors", walls)


def _with_part(play: Play, key: str, kind: c.PartKind, part: Any) -> None:
    card = _card(play, key)
    parts = getattr(card, kind)
    require(not part.id or any(one.id == part.id for one in parts), CommonWhy.GONE)
    parts = tuple(part if one.id == part.id else one for one in parts) if part.id else (*parts, part)
    _store(play, replace(card, **{kind: parts}), kind)


def save_room(play: Play, command: c.SaveRoom) -> None:
    _with_part(play, command.map, "rooms", command.room)


def save_pin(play: Play, command: c.SavePin) -> None:
    _with_part(play, command.map, "pins", command.pin)


def set_secret_door(play: Play, command: c.SetSecretDoor) -> None:
    require(doors := [one for one in _card(play, command.map).doors if one.id == command.id], CommonWhy.GONE)
    _with_part(play, command.map, "doors", replace(doors[0], secret=command.secret))


def remove_part(play: Play, command: c.RemovePart) -> None:
    card = _card(play, command.map)
    parts = tuple(one for one in getattr(card, command.kind) if one.id != command.id)
    _store(play, replace(card, **{command.kind: parts}), command.kind)
