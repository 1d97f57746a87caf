"""The tools on the strip: their names, signs, and the line that says how each is used."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from vtt.display import Colour
from vtt.platform.i18n import _
from vtt.qt.maps.colours import PENS
from vtt.qt.pages.map import play_tools as play
from vtt.qt.pages.map import preparing_tools as preparing
from vtt.qt.pages.map.moving import Move
from vtt.qt.pages.map.tools import Bench, Tool


class Way(NamedTuple):
    name: str
    glyph: str
    make: Callable[[Bench], Tool]
    hint: str = ""
    colour: str = ""


class Family(NamedTuple):
    """One button of the strip. If it has several ways, they unfold beside it."""

    name: str
    glyph: str
    ways: tuple[Way, ...]
    prepares: bool = False


def _fog_ways(*, cover: bool) -> tuple[Way, ...]:
    corners = _("Draw around it, or click its corners and then the first again.")
    return (
        Way(_("Brush"), "brush", partial(play.FogBrush, cover=cover)),
        Way(_("Rectangle"), "rectangle", partial(play.FogRectangle, cover=cover)),
        Way(_("Outline"), "outline", partial(play.FogOutline, cover=cover), corners),
        Way(_("Up to the walls"), "flood", partial(play.FogToWalls, cover=cover), _("Click inside a room.")),
    )


def _pen_ways() -> tuple[Way, ...]:
    names: dict[Colour, str] = {
        "red": _("Red"),
        "blue": _("Blue"),
        "green": _("Green"),
        "white": _("White"),
        "ink": _("Black"),
    }
    pens = (Way(name, "dot", partial(play.Pen, colour=one), colour=PENS[one]) for one, name in names.items())
    return (*pens, Way(_("Eraser"), "erase", play.Eraser))


def _preparing_ways() -> tuple[Way, ...]:
    walls = _("Click each corner, and the last one twice. Drag a corner to move it.")
    return (
        Way(_("Rooms"), "room", preparing.Rooms, _("Drag over a room, or click its corners.")),
        Way(_("Walls"), "wall", preparing.Walls, walls),
        Way(
            _("Doors"),
            "door",
            preparing.Doors,
            _("Drag along a wall, from one side of the door to the other."),
        ),
        Way(
            _("Pins"),
            "pin",
            preparing.Pins,
            _("Click to pin a note, a clue or an encounter. Drag a pin to move it."),
        ),
        Way(_("Remove"), "erase", preparing.Remover, _("Click a wall, a door, a pin or a room’s name.")),
        Way(
            _("Scale"),
            "scale",
            preparing.Scale,
            _("Drag over a few squares, or over a length that you know."),
        ),
    )


def families() -> list[Family]:
    def single(name: str, glyph: str, make: Callable[[Bench], Tool], hint: str = "") -> Family:
        return Family(name, glyph, (Way(name, glyph, make, hint),))

    return [
        single(_("Move and select"), "move", Move),
        Family(_("Reveal the map"), "reveal", _fog_ways(cover=False)),
        Family(_("Cover with fog"), "cover", _fog_ways(cover=True)),
        single(_("Ruler"), "ruler", play.Ruler, _("Drag from one place to another.")),
        single(_("Pointer"), "pointer", play.Pointer, _("Hold the button to point on the TV.")),
        Family(_("Pen"), "pen", _pen_ways()),
        single(
            _("Frame the TV"),
            "frame",
            play.Framer,
            _("Drag over what the TV is to show, or click its middle."),
        ),
        Family(_("Prepare the map"), "prepare", _preparing_ways(), prepares=True),
    ]
