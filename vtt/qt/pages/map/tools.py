"""What every tool has in common. A tool shows a gesture on this screen, and sends one action at its end."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from vtt.display import Line, MapView
from vtt.engine.actions import Outcome
from vtt.qt.art.shapes import square_at
from vtt.qt.art.theme import faded, theme
from vtt.qt.context.context import Context
from vtt.qt.maps.geometry import point_of
from vtt.qt.maps.tags import paint_tag, tag_box
from vtt.qt.maps.terrain import round_pen
from vtt.qt.pages.map.scene import MapScene

# In pixels: how near counts as on something.
REACH = 9


class Bench(NamedTuple):
    context: Context
    scene: MapScene
    # Any menu opens under the pointer.
    do: Callable[[Outcome], bool]


class Tool:
    """Its points are in the map's units."""

    cursor = Qt.CursorShape.CrossCursor
    # Whether it draws something under the pointer even with no button down.
    follows = False

    def __init__(self, bench: Bench) -> None:
        self.context, self.scene, self.do = bench
        self.lens = bench.scene.lens
        # Of the gesture under way, and where the pointer is.
        self.points: list[QPointF] = []
        self.tip: QPointF | None = None

    @property
    def view(self) -> MapView:
        assert self.scene.map
        return self.scene.map

    @property
    def reach(self) -> float:
        return REACH / self.lens.scale

    def cursor_at(self, _at: QPointF) -> Qt.CursorShape:
        return self.cursor

    def hover(self, at: QPointF | None) -> None:
        self.tip = at

    def press(self, at: QPointF) -> None:
        self.points, self.tip = [at], at

    def drag(self, at: QPointF) -> None:
        self.tip = at

    def release(self, at: QPointF, *, dragged: bool) -> None:
        points = [*self.points, at]
        self.cancel()
        if outcome := self.finish(points, dragged=dragged):
            self.do(outcome)

    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        return None

    def cancel(self) -> None:
        self.points = []

    def paint_under(self, painter: QPainter) -> None:
        """Under the chips, in the view's pixels."""

    def paint(self, painter: QPainter) -> None:
        """Over them."""

    def trace(
        self, painter: QPainter, points: Sequence[QPointF], colour: str, *, closed: bool = False
    ) -> None:
        line = self.lens.to_view.map(QPolygonF(points))
        painter.setBrush(faded(colour, 0.16))
        for pen in (round_pen(faded("black", 0.6), 5), round_pen(colour, 2.4)):
            painter.setPen(pen)
            painter.drawPolygon(line) if closed else painter.drawPolyline(line)
            painter.setBrush(Qt.BrushStyle.NoBrush)

    def ring(self, painter: QPainter, at: QPointF, radius: float, colour: str) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for pen in (round_pen(faded("black", 0.6), 3.5), round_pen(colour, 1.5)):
            painter.setPen(pen)
            painter.drawEllipse(square_at(self.lens.to_view.map(at), 2 * radius))

    def label(self, painter: QPainter, at: QPointF, text: str, above: float = 8, colour: str = "") -> None:
        box, room = (
            tag_box(self.lens.to_view.map(at) - QPointF(0, above + 14), text, 17, 36),
            self.scene.sceneRect(),
        )
        box.moveLeft(max(0, min(room.right() - box.width(), box.left())))
        box.moveTop(max(0, box.top()))
        paint_tag(painter, box, text, colour or theme().bright)


def line_of(points: Sequence[QPointF]) -> Line:
    return tuple(map(point_of, points))


def distance(start: QPointF, end: QPointF) -> float:
    return QLineF(start, end).length()


def _off_course(point: QPointF, start: QPointF, end: QPointF) -> float:
    along = end - start
    share = QPointF.dotProduct(point - start, along) / (QPointF.dotProduct(along, along) or 1)
    return distance(point, start + along * max(0, min(1, share)))


class Trail:
    """The way that the pointer went, less every wobble that is smaller than `slack`."""

    def __init__(self, start: QPointF, slack: float) -> None:
        self._corners, self._since, self._slack = [start], list[QPointF](), slack

    def add(self, at: QPointF) -> None:
        start = self._corners[-1]
        if self._since:
            strays = [_off_course(point, start, at) for point in self._since]
            if (worst := max(strays)) > self._slack:
                turn = strays.index(worst)
                self._corners.append(self._since[turn])
                del self._since[: turn + 1]
        if not self._since or distance(self._since[-1], at) > self._slack / 2:
            self._since.append(at)
        if len(self._since) > 80:
            del self._since[1::2]

    def to(self, end: QPointF) -> list[QPointF]:
        return [*self._corners, end]


class Tracing(Tool):
    """Corner by corner, until a click on the last one or, if it is `closed`, on the first. Or in one drag."""

    follows, closed, colour = True, True, "white"

    def snapped(self, at: QPointF) -> QPointF:
        return at

    def hover(self, at: QPointF | None) -> None:
        self.tip = None if at is None else self.snapped(at)

    def drag(self, at: QPointF) -> None:
        self.hover(at)

    def press(self, at: QPointF) -> None:
        self.tip = self.snapped(at)
        self._first_press = not self.points
        self.points = self.points or [self.tip]

    def release(self, at: QPointF, *, dragged: bool) -> None:
        at, points = self.snapped(at), self.points
        if self._first_press:
            if dragged:
                super().release(at, dragged=True)
        elif len(points) > 2 and distance(at, points[0]) < self.reach:
            self._end(points if self.closed else [*points, points[0]])
        elif distance(at, points[-1]) >= self.reach:
            points.append(at)
        elif len(points) > 1 + self.closed:
            self._end(points)

    def _end(self, points: list[QPointF]) -> None:
        self.cancel()
        self.do(self.finish(points, dragged=False))

    def paint(self, painter: QPainter) -> None:
        if self.points and self.tip is not None:
            self.trace(painter, [*self.points, self.tip], self.colour, closed=self.closed)
            self.ring(painter, self.points[0], 5, self.colour)
