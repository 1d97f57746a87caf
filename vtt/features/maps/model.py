"""What a campaign keeps of its maps: what is prepared in `state.maps`, and their play in `state.atlas`."""

import math
import zlib
from collections.abc import Iterator
from enum import Enum
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from vtt.display import Camera, DoorMark, Fog, Line, LogLine, Point, Stroke
from vtt.engine.bulky import Bulky, by_identity
from vtt.engine.errors import Refusal
from vtt.engine.events import Event, kind_of
from vtt.engine.prepared import PreparedKind
from vtt.features.maps.card import MapCard
from vtt.features.stage.props import Prop
from vtt.platform.i18n import N_, Text, _, localise

MAPS = PreparedKind("maps")
# Of the fog: cells to a unit, and the least and the most along a map's longer side.
_FINENESS, _FEWEST_CELLS, _MOST_CELLS = 24, 512, 2048
_ROWS_IN_A_BAND = 32


class NotOnMap(Enum):
    NO_MAP = N_("That map is no longer in the campaign.")
    OUTSIDE = N_("That is outside the map.")
    NOTHING_THERE = N_("There is nothing there.")
    TOO_SMALL = N_("That is too small. Drag further.")
    LOCKED = N_("The TV’s frame is locked.")
    NO_WALLS = N_("This map has no walls. Draw some, or use the brush.")
    TOO_MUCH_INK = N_("A map holds at most {limit} strokes. Erase some first.")
    MASTER_ONLY = N_("Maps need a master.")


class Walls(Struct, frozen=True, tag="walls", tag_field="kind"):
    """Some of a map's, saved apart from its card so that an edit copies only these."""

    id: str
    map: str
    lines: tuple[Line, ...]


Plans = tuple[MapCard | Walls, ...]


class Band(Bulky, frozen=True):
    """Some rows of the fog, compressed."""

    bits: bytes

    @cached_property
    def rows(self) -> bytes:
        return zlib.decompress(self.bits)


class Clearing(Bulky, frozen=True):
    """The fog, in bands, so that a stroke stores only those that it touches."""

    # Of the map that it was made for.
    size: Point = (0.0, 0.0)
    bands: tuple[Band, ...] = ()

    @cached_property
    def fog(self) -> Fog:
        return replace(full_fog(self.size), bits=b"".join(band.rows for band in self.bands))

    def changed_to(self, size: Point, fog: Fog) -> "Clearing":
        known, step = {band.rows: band for band in self.bands}, fog.columns // 8 * _ROWS_IN_A_BAND
        parts = (fog.bits[start : start + step] for start in range(0, len(fog.bits), step))
        return Clearing(size, tuple(known.get(rows) or Band(zlib.compress(rows)) for rows in parts))


@lru_cache(8)
def full_fog(size: Point) -> Fog:
    cell = max(size) / min(_MOST_CELLS, max(_FEWEST_CELLS, math.ceil(max(size) * _FINENESS)))
    columns, rows = (math.ceil(side / cell - 1e-6) for side in size)
    columns += -columns % 32
    return Fog(columns, rows, cell, bytes(columns // 8 * rows))


class Page(Bulky, frozen=True):
    """A few strokes of the pen."""

    strokes: tuple[Stroke, ...]

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return tuple(stroke.points for stroke in self.strokes)


class Ink(Bulky, frozen=True):
    pages: tuple[Page, ...] = ()

    @cached_property
    def strokes(self) -> tuple[Stroke, ...]:
        return tuple(chain.from_iterable(page.strokes for page in self.pages))


class Place(Struct, frozen=True):
    """A chip. Its key is an actor's id, or that of a person's card."""

    key: str
    at: Point
    squares: float = 1.0
    person: Prop | None = None
    # Only for a person: a creature is hidden in the fight itself.
    hidden: bool = False
    # A hidden creature that comes into play when the players see its place.
    lurking: bool = False


class Layout(Bulky, frozen=True):
    """How one map stands."""

    id: str
    clearing: Clearing = Clearing()
    ink: Ink = Ink()
    places: tuple[Place, ...] = ()
    # The doors that are not as they were prepared, and the pins whose encounter has begun.
    swung: tuple[str, ...] = ()
    sprung: tuple[str, ...] = ()
    camera: Camera | None = None
    sight: bool = False
    # In metres. Zero is as far as the walls.
    reach: float = 0.0

    def place(self, key: str) -> Place | None:
        return next((place for place in self.places if place.key == key), None)

    def with_place(self, place: Place) -> "Layout":
        return replace(self, places=tuple({one.key: one for one in (*self.places, place)}.values()))


class Atlas(Bulky, frozen=True):
    layouts: tuple[Layout, ...] = ()
    # On the master's screen.
    open: str = ""
    # The last that was on the TV. Its fog hides creatures even while something else is on show.
    watched: str = ""
    diagonal: float = 0.0

    def with_layout(self, layout: Layout) -> "Atlas":
        return replace(self, layouts=tuple({one.id: one for one in (*self.layouts, layout)}.values()))


class Site(Struct, frozen=True):
    """A map, walls and all, and how it stands."""

    card: MapCard
    layout: Layout

    @property
    def fog(self) -> Fog:
        """A map that was replaced by one of another size is fogged again."""
        clearing = self.layout.clearing
        return clearing.fog if clearing.size == self.card.size else full_fog(self.card.size)

    @property
    def doors(self) -> tuple[DoorMark, ...]:
        return _door_marks(self.card.doors, self.layout.swung)

    @property
    def camera(self) -> Camera:
        width, height = self.card.size
        return self.layout.camera or Camera((width / 2, height / 2), self.card.size)

    @property
    def reach(self) -> float:
        """Of the heroes' sight, in the map's units."""
        return self.units(self.layout.reach)

    def units(self, metres: float) -> float:
        return metres / self.card.metres * self.card.square

    def metres(self, path: Line) -> float:
        return sum(map(math.dist, path, path[1:])) / self.card.square * self.card.metres

    def having(self, **changes: object) -> "Site":
        return Site(self.card, replace(self.layout, **changes))


@by_identity(4)
def _door_marks(doors: Any, swung: tuple[str, ...]) -> tuple[DoorMark, ...]:
    return tuple(DoorMark(one.id, one.ends, one.open != (one.id in swung), one.secret) for one in doors)


def cards_in(state: Any) -> list[MapCard]:
    """Without their walls. None in a game without maps."""
    return [one for one in getattr(state, MAPS.field, ()) if isinstance(one, MapCard)]


def walls_in(plans: Plans, key: str) -> list[Walls]:
    return [one for one in plans if isinstance(one, Walls) and one.map == key]


@by_identity(4)
def _joined(*batches: Walls) -> tuple[Line, ...]:
    return tuple(line for batch in batches for line in batch.lines)


@by_identity(4)
def _whole(plans: Plans, key: str) -> MapCard | None:
    card = next((one for one in plans if isinstance(one, MapCard) and one.id == key), None)
    return card and replace(card, walls=_joined(*walls_in(plans, key)))


def site_of(state: Any, key: str) -> Site | None:
    if (card := _whole(getattr(state, MAPS.field, ()), key) if key else None) is None:
        return None
    layouts = (one for one in state.atlas.layouts if one.id == key)
    return Site(card, next(layouts, None) or Layout(key, sight=card.sight and bool(card.walls)))


def atlas_of(state: Any) -> Atlas:
    return getattr(state, "atlas", None) or Atlas()


def is_open(state: Any) -> bool:
    return any(card.id == state.atlas.open for card in cards_in(state))


def required_site(state: Any, key: str) -> Site:
    """For a rule. Those who have left the table have left their squares."""
    if state.solo.options.on:
        raise Refusal(NotOnMap.MASTER_ONLY)
    if (site := site_of(state, key)) is None:
        raise Refusal(NotOnMap.NO_MAP)
    places = tuple(one for one in site.layout.places if one.person or state.find(one.key))
    return site if places == site.layout.places else site.having(places=places)


def lurkers(state: Any) -> set[str]:
    """The creatures that wait on a map until they are found. They are no fight's reserves."""
    return {place.key for layout in atlas_of(state).layouts for place in layout.places if place.lurking}


def unplaced(state: Any, site: Site) -> list[Any]:
    """The creatures that wait for a place. One left on another map follows only in a fight that it is in."""
    placed = {place.key for layout in state.atlas.layouts for place in layout.places}
    return [
        one
        for one in state.creatures
        if one.id not in placed or (state.fight and one.in_play and not site.layout.place(one.id))
    ]


def unplaced_foes(state: Any, site: Site) -> list[Any]:
    return [one for one in unplaced(state, site) if state.who(one).side == "foe"]


def map_pictures(state: Any) -> Iterator[str]:
    for card in cards_in(state):
        yield from (card.picture, card.image_key)
    places = (place for layout in state.atlas.layouts for place in layout.places)
    yield from (place.person.picture for place in places if place.person)


class Mapped(Event, frozen=True, tag="mapped"):
    """No game tells it to the players. `what` is a key of `_WORDS`."""

    what: str
    name: Text = ""


_WORDS = {
    "saved": N_("Map updated: {name}"),
    "deleted": N_("Map deleted: {name}"),
    "scale": N_("The map’s scale or grid changes"),
    "walls": N_("The map’s walls change"),
    "doors": N_("The map’s doors change"),
    "rooms": N_("The map’s rooms change"),
    "pins": N_("The map’s pins change"),
    "opened": N_("Map opened: {name}"),
    "closed": N_("Map put away: {name}"),
    "on": N_("On the players’ screen: {name}"),
    "off": N_("Off the players’ screen: {name}"),
    "camera": N_("The TV’s frame changes"),
    "revealed": N_("Fog cleared"),
    "covered": N_("Fog put back"),
    "sight": N_("The heroes’ sight changes"),
    "door_open": N_("A door opens"),
    "door_shut": N_("A door closes"),
    "drawn": N_("A stroke of the pen"),
    "erased": N_("Strokes erased"),
    "moved": N_("{name} moves on the map"),
    "placed": N_("On the map: {name}"),
    "removed": N_("Off the map: {name}"),
    "chip": N_("The chip of {name} changes"),
}


def map_line(event: Mapped) -> LogLine:
    return LogLine(kind_of(event), _(_WORDS[event.what]).format(name=localise(event.name)), weight="quiet")
