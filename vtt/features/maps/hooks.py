"""What a game may add to maps: a price for moving, and shapes of its own."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from vtt.display import Line, MapSpot, Point, Shape
from vtt.engine.actions import Menu, Outcome
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.features.maps.model import Site

# Given the play, the map as it stood, an actor and their path, before their chip moves. It may refuse.
Moved = Callable[[Any, Site, Any, Line], None]


class Shaping(Struct, frozen=True):
    """A shape as it would lie, the chips that it would hold, and what would put it there."""

    shape: Shape
    inside: tuple[str, ...] = ()
    warning: str = ""
    command: Command | None = None


class MapViews(Struct, frozen=True, kw_only=True):
    # Given a viewpoint, the map, an actor's id and a path, what the ruler says in place of its length.
    cost: Callable[[Any, Site, str, Line], str] = lambda *_about: ""
    # Given a state, the map, and whether they are for the players, whose are then cut to the fog.
    shapes: Callable[[Any, Site, bool], Sequence[Shape]] = lambda *_about: ()
    # Given a viewpoint, the map, a shape's key, what its grip does, and where that is dragged from and to.
    shaping: Callable[[Any, Site, str, str, Point, Point], Shaping | None] = lambda *_about: None
    # Given a viewpoint, a card of the game's own that is dropped there.
    take: Callable[[Any, Card, Point], Outcome] = lambda *_about: None
    # Given a viewpoint, more entries for the menu of that spot.
    menu: Callable[[Any, Site, MapSpot], Menu] = lambda *_about: ()
