"""The ground that a game's area takes up on a map."""

import math
from typing import Annotated, Literal

from msgspec import Meta, Struct

from vtt.display import Point

# "around" is a circle whose middle is its user.
Form = Literal["circle", "square", "around", "cone", "line"]
# In degrees, clockwise from the right.
Heading = Annotated[float, Meta(ge=-360, le=360)]


class Footprint(Struct, frozen=True, omit_defaults=True):
    """`metres` is a circle's radius, a square's side, or the length of a cone or a line from `at`."""

    form: Form
    metres: float
    # Empty until it is laid on one.
    map: str = ""
    at: Point = (0.0, 0.0)
    heading: float = 0.0
    # How many squares wide its user is, if it starts from one.
    squares: float = 0.0

    @property
    def starts_at_user(self) -> bool:
        return self.form in ("around", "cone", "line")

    @property
    def is_round(self) -> bool:
        return self.form in ("circle", "around")


def bearing(start: Point, end: Point) -> float:
    return round(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])), 1)


def ahead(start: Point, heading: float, length: float) -> Point:
    angle = math.radians(heading)
    return round(start[0] + length * math.cos(angle), 3), round(start[1] + length * math.sin(angle), 3)


def arc(centre: Point, radius: float, start: float = 0, span: int = 360) -> tuple[Point, ...]:
    return tuple(ahead(centre, start + turn, radius) for turn in range(0, span + 1, 5))
