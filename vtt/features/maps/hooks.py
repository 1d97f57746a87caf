"""What a game may add to maps: a price for moving, and shapes of its own."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from vtt.display import Line, MapSpot, Shape
from vtt.engine.actions import Menu
from vtt.features.maps.model import Site

# Given the play, the map as it stood, an actor and their path, before their chip moves. It may refuse.
Moved = Callable[[Any, Site, Any, Line], None]


class MapViews(Struct, frozen=True, kw_only=True):
    # Given a viewpoint, the map, an actor's id and a path, what the ruler says in place of its length.
    cost: Callable[[Any, Site, str, Line], str] = lambda *_about: ""
    # Given a state, the map, and whether they are for the players, who get only what is clear of the fog.
    shapes: Callable[[Any, Site, bool], Sequence[Shape]] = lambda *_about: ()
    # Given a viewpoint, more entries for the menu of that spot.
    menu: Callable[[Any, Site, MapSpot], Menu] = lambda *_about: ()
