"""The tools that prepare a map: its scale, rooms, walls, doors and pins."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, product

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPolygonF

from vtt.campaign.views import maps
from vtt.display import MapView, Point
from vtt.engine.actions import Outcome, later
from vtt.features.maps import commands as c
from vtt.qt.art.theme import theme
from vtt.qt.maps.colours import DOOR, WALL
from vtt.qt.maps.geometry import point_of
from vtt.qt.pages.map.tools import Bench, Tool, Tracing, distance, line_of


class _Corners:
    """Of walls and doors, by the unit square that they lie in."""

    def __init__(self) -> None:
        self._of: object = None
        self._cells: dict[tuple[int, int], list[Point]] = {}

    def near(self, view: MapView, at: QPointF, reach: float) -> Iterator[QPointF]:
        if (view.walls, view.doors) != self._of:
            self._of, self._cells = (view.walls, view.doors), defaultdict(list)
            for x, y in chain(*view.walls, *(door.ends for door in view.doors)):
                self._cells[int(x // 1), int(y // 1)].append((x, y))
        spans = (range(int((one - reach) // 1), int((one + reach) // 1) + 1) for one in (at.x(), at.y()))
        for x, y in product(*spans):
            yield from (QPointF(*point) for point in self._cells.get((x, y), ()))


class _Drafting(Tracing):
    """Its points fall on the corners that are there, so that no gap lets sight through, or on the grid."""

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._corners = _Corners()

    def corner_at(self, at: QPointF) -> QPointF | None:
        near = (
            one for one in self._corners.near(self.view, at, self.reach) if distance(one, at) < self.reach
        )
        return min(near, key=lambda one: distance(one, at), default=None)

    def snapped(self, at: QPointF) -> QPointF:
        if (corner := self.corner_at(at)) is not None:
            return corner
        crossing = QPointF(*self.view.snapped(point_of(at), 2 * self.view.square))
        return crossing if distance(crossing, at) < self.reach else at

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        if self.tip is not None:
            self.ring(painter, self.tip, 5, self.colour)


class Rooms(_Drafting):
    """A drag draws a rectangle, and a click on a room's name opens its menu."""

    _stretching = False

    def drag(self, at: QPointF) -> None:
        super().drag(at)
        self._stretching = self._first_press

    def release(self, at: QPointF, *, dragged: bool) -> None:
        if self._first_press and not dragged and (spot := self.scene.spot_at(at)).kind == "room":
            self.cancel()
            self.do(later(maps.menu, spot))
        else:
            super().release(at, dragged=dragged)

    def cancel(self) -> None:
        super().cancel()
        self._stretching = False

    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        return later(maps.new_room, line_of(points))

    def paint(self, painter: QPainter) -> None:
        if self._stretching and self.tip is not None:
            self.trace(
                painter, QPolygonF(QRectF(self.points[0], self.tip)).toList(), self.colour, closed=True
            )
        else:
            super().paint(painter)


class Walls(_Drafting):
    """A drag from a corner moves that corner."""

    closed, colour = False, WALL

    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        line = line_of(points)
        if len(set(line)) < 2:
            return None
        if dragged and self.corner_at(points[0]) is not None:
            return c.MoveCorner(self.view.key, line[0], line[-1], max(0.01, self.reach))
        return c.AddWall(self.view.key, line)


class Doors(_Drafting):
    """From end to end, by a drag or two clicks. A click on a door opens its menu."""

    closed, colour = False, DOOR

    def release(self, at: QPointF, *, dragged: bool) -> None:
        if dragged or not self._first_press:
            Tool.release(self, self.snapped(at), dragged=dragged)
        elif (spot := self.scene.spot_at(at)).kind == "door":
            self.cancel()
            self.do(later(maps.menu, spot))

    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        start, end = point_of(points[0]), point_of(points[-1])
        return c.AddDoor(self.view.key, (start, end)) if start != end else None


class Pins(Tool):
    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        spot = self.scene.spot_at(points[0])
        if spot.kind != "pin":
            return later(maps.new_pin, point_of(points[-1]))
        return later(maps.move_pin, spot.key, point_of(points[-1])) if dragged else later(maps.menu, spot)

    def paint(self, painter: QPainter) -> None:
        if self.points and self.tip is not None:
            self.ring(painter, self.tip, 14, theme().bright)


class Remover(Tool):
    follows = True

    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        spot = self.scene.spot_at(points[-1])
        kinds: dict[str, c.PartKind] = {"door": "doors", "room": "rooms", "pin": "pins"}
        if spot.kind in kinds:
            return c.RemovePart(self.view.key, kinds[spot.kind], spot.key)
        return c.EraseWall(self.view.key, spot.at, max(0.01, self.reach))

    def paint(self, painter: QPainter) -> None:
        if self.tip is not None:
            self.ring(painter, self.tip, self.reach * self.lens.scale, theme().bad)


class Scale(Tool):
    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        return later(maps.scale, point_of(points[0]), point_of(points[-1])) if dragged else None

    def paint(self, painter: QPainter) -> None:
        if self.points and self.tip is not None:
            self.trace(painter, [self.points[0], self.tip], theme().bright)
            for end in (self.points[0], self.tip):
                self.ring(painter, end, 5, theme().bright)
