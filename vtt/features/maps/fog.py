"""Clearing and covering a map. The libraries that do it are loaded by the first stroke."""

from itertools import pairwise
from typing import Any

from vtt.display import Line, Point
from vtt.engine.play import CommonWhy, require
from vtt.features.maps import commands as c
from vtt.features.maps.card import corners_of
from vtt.features.maps.model import NotOnMap, Site

# In squares. Players must see the wall that stops them, and the fog's soft edge takes some of this.
_PAST_WALLS = 0.2
# How many times a hero looks around during one move.
_MOST_LOOKS = 12


def _painted(site: Site, polygons: list[Any], *, cover: bool = False, beyond: float = 0) -> Site:
    from vtt.features.maps import brushwork

    fog = brushwork.painted(site.fog, polygons, cover=cover, beyond=beyond * site.card.square)
    if fog == site.fog:
        return site
    return site.having(clearing=site.layout.clearing.changed_to(site.card.size, fog))


def with_area(site: Site, area: c.Area, *, cover: bool = False) -> Site:
    from vtt.features.maps import brushwork, sight

    card, beyond = site.card, 0.0
    match area:
        case c.Brush():
            polygons = brushwork.swept(area.points, area.radius)
        case c.Outline():
            require(polygons := brushwork.outlined(corners_of(area.points)), NotOnMap.TOO_SMALL)
        case c.InRoom():
            require(rooms := [room for room in card.rooms if room.id == area.id], CommonWhy.GONE)
            polygons, beyond = brushwork.outlined(rooms[0].corners), _PAST_WALLS
        case c.UpToWalls():
            require(card.walls, NotOnMap.NO_WALLS)
            require(card.holds(area.at), NotOnMap.OUTSIDE)
            polygons, beyond = sight.barriers_of(card).enclosure(site.doors, area.at), _PAST_WALLS
        case c.Everywhere():
            polygons = brushwork.outlined(corners_of(((0, 0), (card.size[0] * 2, card.size[1] * 2))))
    return _painted(site, polygons, cover=cover, beyond=beyond)


def seen_from(site: Site, places: list[Point], reach: float) -> Site:
    from vtt.features.maps import brushwork, sight

    barriers = sight.barriers_of(site.card)
    outlines = [brushwork.as_drawn(barriers.seen(site.doors, at, reach)) for at in places]
    return _painted(site, outlines, beyond=_PAST_WALLS)


def seen_along(site: Site, path: Line) -> Site:
    """A chip that is carried over a wall sees nothing more until it is put down."""
    from vtt.features.maps import brushwork, sight

    stopped = sight.barriers_of(site.card).stopped(site.doors, list(pairwise(path)))
    walked = path[: min(stopped, default=len(path)) + 1]
    looks = brushwork.along(walked, site.card.square, _MOST_LOOKS)
    return seen_from(site, [*looks, *(path[-1:] if stopped else ())], site.reach)


def lifted_from(site: Site, at: Point, squares: float) -> Site:
    """Around one chip."""
    return seen_from(site, [at], (squares / 2 + 0.3) * site.card.square)
