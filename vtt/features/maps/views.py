"""A map as the master sees it, and as the players do. Theirs is built from an allow-list."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

from msgspec.structs import replace

from vtt.display import (
    Chip,
    DoorMark,
    Figure,
    Fog,
    Line,
    MapView,
    Point,
    PublicView,
    RoomMark,
    Seat,
    Shape,
    Stroke,
    TableView,
)
from vtt.engine.bulky import by_identity
from vtt.features.maps.card import Room
from vtt.features.maps.hooks import MapViews
from vtt.features.maps.model import Ink, Page, Place, Site, site_of, unplaced
from vtt.features.maps.veil import veiled
from vtt.features.scenario.faces import as_edited, front_of
from vtt.features.stage.arrivals import public_key
from vtt.platform.i18n import localise


def _ground(state: Any, site: Site) -> MapView:
    card = site.card
    return MapView(
        key=card.id,
        picture=card.image_key,
        size=card.size,
        square=card.square,
        origin=card.origin,
        metres=card.metres,
        grid=card.grid,
        fog=site.fog,
        camera=replace(site.camera, diagonal=state.atlas.diagonal),
    )


def _of_seat(seat: Seat) -> Chip:
    health = seat.meters[0] if seat.meters else None
    down = seat.dead or bool(health and health.value <= 0)
    chip = Chip(seat.key, (0, 0), seat.front, "hero", 1, health, seat.badges, seat.highlight, down)
    return replace(chip, side="ally") if seat.ally else chip


def _of_figure(one: Figure) -> Chip:
    chip = Chip(one.key, (0, 0), one.front, "foe", 1, one.health, one.badges, one.highlight, one.down)
    return replace(chip, side="ally") if one.ally else chip


def _placed(state: Any, site: Site, chips: Mapping[str, Chip], places: Iterable[Place]) -> Iterator[Chip]:
    for place in places:
        chip = chips.get(place.key)
        if place.person:
            front = front_of(as_edited(state, place.person))
            chip = Chip(place.key, place.at, front, "person", unseen=place.hidden)
        if chip:
            unseen = chip.unseen or not site.fog.is_clear(place.at)
            yield replace(chip, at=place.at, size=place.squares * site.card.square, unseen=unseen)


@by_identity(4)
def _inside(rooms: tuple[Room, ...]) -> list[list[Point]]:
    return [room.samples() for room in rooms]


def _rooms(site: Site) -> Iterator[RoomMark]:
    fog = site.fog
    for room, inside in zip(site.card.rooms, _inside(site.card.rooms), strict=True):
        revealed = all(fog.is_clear(at) for at in inside if site.card.holds(at))
        yield RoomMark(room.id, localise(room.name), room.corners, inside[0], revealed)


def for_master(state: Any, site: Site, table: TableView, game: MapViews) -> MapView:
    """But for its pins, which name cards of the library."""
    absent = {hero.id for hero in state.heroes if not hero.in_play}
    chips = {
        one.figure.key: replace(
            _of_figure(one.figure), health=one.health, badges=one.badges, unseen=one.hidden
        )
        for one in table.pieces
    }
    chips |= {seat.key: _of_seat(seat) for seat in table.seats if seat.key not in absent}
    placed = {place.key for place in site.layout.places}
    return replace(
        _ground(state, site),
        name=localise(site.card.name),
        chips=tuple(_placed(state, site, chips, site.layout.places)),
        waiting=tuple(replace(one, size=site.card.square) for key, one in chips.items() if key not in placed),
        strokes=site.layout.ink.strokes,
        walls=site.card.walls,
        doors=site.doors,
        rooms=tuple(_rooms(site)),
        shapes=tuple(game.shapes(state, site, False)),
        on_air=state.staging.map == site.card.id,
        sight=site.layout.sight,
        reach=site.reach,
    )


@by_identity(256)
def _cut_strokes(page: Page, parts: tuple[tuple[int, Line], ...]) -> list[Stroke]:
    return [replace(page.strokes[place], points=part) for place, part in parts]


@by_identity(2)
def _clear_strokes(ink: Ink, fog: Fog) -> tuple[Stroke, ...]:
    from vtt.features.maps.cutting import clear_parts

    return tuple(chain.from_iterable(_cut_strokes(page, clear_parts(page.lines, fog)) for page in ink.pages))


@by_identity(2)
def _clear_walls(walls: tuple[Line, ...], doors: tuple[DoorMark, ...], fog: Fog) -> tuple[Line, ...]:
    """A secret door is one of them."""
    from vtt.features.maps.cutting import clear_parts

    secret: tuple[Line, ...] = tuple(door.ends for door in doors if door.secret and not door.open)
    return tuple(part for lines in (walls, secret) for _place, part in clear_parts(lines, fog))


@by_identity(2)
def _clear_doors(doors: tuple[DoorMark, ...], fog: Fog) -> tuple[DoorMark, ...]:
    known = (one for one in doors if (one.open or not one.secret) and all(map(fog.is_clear, one.ends)))
    return tuple(DoorMark(str(door.ends), door.ends, door.open) for door in known)


def _clear_shapes(shape: Shape, site: Site) -> list[Shape]:
    """A cone's point would show who stands at it, and an area's edge where the walls are."""
    from vtt.features.maps.covering import clear_parts

    parts = clear_parts(shape.outline, site.fog, site.card.square) if shape.filled else [shape.outline]
    return [Shape("", part, shape.label * (part is parts[0]), shape.tone, shape.filled) for part in parts]


def for_players(state: Any, key: str, view: PublicView, game: MapViews) -> MapView | None:
    """A chip is made only from what `view` already shows."""
    if (site := site_of(state, key)) is None or state.solo.options.on:
        return None
    fog, card, ink = site.fog, site.card, site.layout.ink
    shown = {one.key: _of_figure(one) for one in view.figures} | {
        one.key: _of_seat(one) for one in view.seats
    }
    keys = {hero.id: hero.id for hero in state.heroes if hero.in_play}
    keys |= {one.id: public_key(one) for one in state.creatures if one.in_play}
    chips = {key: shown[public] for key, public in keys.items() if public in shown}
    seen = (chip for chip in _placed(state, site, chips, site.layout.places) if not chip.unseen)
    waiting = {keys.get(one.id) for one in unplaced(state, site)}
    shapes = game.shapes(veiled(state), site, True)
    return replace(
        _ground(state, site),
        # Their order would tell when each was placed.
        chips=tuple(sorted(seen, key=lambda chip: chip.key)),
        waiting=tuple(shown[one.key] for one in view.figures if one.key in waiting),
        strokes=_clear_strokes(ink, fog) if ink.pages else (),
        # A picture has its own.
        walls=()
        if card.image_key or not (card.walls or card.doors)
        else _clear_walls(card.walls, site.doors, fog),
        doors=_clear_doors(site.doors, fog),
        shapes=tuple(part for shape in shapes for part in _clear_shapes(shape, site)),
    )
