"""The tools of play: fog, ruler, pointer, pen, and framing the TV."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from vtt.campaign.views import maps
from vtt.display import Colour, Stroke
from vtt.engine.actions import Outcome
from vtt.features.maps import commands as c
from vtt.qt.art.theme import BLOOD, theme
from vtt.qt.maps.geometry import point_of
from vtt.qt.pages.map.framing import framing
from vtt.qt.pages.map.tools import Bench, Tool, Tracing, Trail, distance, line_of

# In pixels, so that zooming in draws finer.
_PEN_WIDTH, _ERASER = 4, 12


class _Fogging(Tool):
    def __init__(self, bench: Bench, *, cover: bool) -> None:
        super().__init__(bench)
        self._cover, self.colour = cover, theme().bad if cover else theme().good


class _Stroking(Tool):
    """It draws straight on the picture of the map."""

    slack = 1.0

    def press(self, at: QPointF) -> None:
        super().press(at)
        self.trail = Trail(at, self.slack / self.lens.scale)
        self.scene.ground.hold()
        self.mark(at, at)

    def drag(self, at: QPointF) -> None:
        self.mark(self.tip or at, at)
        self.trail.add(at)
        self.tip = at

    def mark(self, start: QPointF, end: QPointF) -> None:
        raise NotImplementedError

    def cancel(self) -> None:
        if self.points:
            self.scene.ground.let_go()
        super().cancel()


class FogBrush(_Fogging, _Stroking):
    follows = True
    # Its radius in pixels.
    size = 30

    def mark(self, start: QPointF, end: QPointF) -> None:
        self.scene.ground.brush(start, end, self.size / self.lens.scale, cover=self._cover)

    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        brush = c.Brush(line_of(self.trail.to(points[-1])), self.size / self.lens.scale)
        return c.SetFog(self.view.key, brush, self._cover)

    def paint(self, painter: QPainter) -> None:
        if self.tip is not None:
            self.ring(painter, self.tip, self.size, self.colour)


class FogRectangle(_Fogging):
    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        return c.SetFog(self.view.key, c.Outline(line_of(points)), self._cover) if dragged else None

    def paint(self, painter: QPainter) -> None:
        if self.points and self.tip is not None:
            corners = QPolygonF(QRectF(self.points[0], self.tip))
            self.trace(painter, corners.toList(), self.colour, closed=True)


class FogOutline(_Fogging, Tracing):
    """A drag draws it freehand."""

    def drag(self, at: QPointF) -> None:
        super().drag(at)
        if self._first_press and distance(at, self.points[-1]) > self.reach:
            self.points.append(at)

    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        enclosing = len(set(outline := line_of(points))) > 2
        return c.SetFog(self.view.key, c.Outline(outline), self._cover) if enclosing else None


class FogToWalls(_Fogging):
    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        return c.SetFog(self.view.key, c.UpToWalls(point_of(points[-1])), self._cover)


class Pen(_Stroking):
    slack = 0.6

    def __init__(self, bench: Bench, *, colour: Colour) -> None:
        super().__init__(bench)
        self._colour = colour

    def _stroke(self, points: list[QPointF]) -> Stroke:
        return Stroke(line_of(points), self._colour, round(_PEN_WIDTH / self.lens.scale, 4))

    def mark(self, start: QPointF, end: QPointF) -> None:
        self.scene.ground.draw(self._stroke([start, end]))

    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        return c.DrawStroke(self.view.key, self._stroke(self.trail.to(points[-1])))


class Eraser(Tool):
    follows = True

    def drag(self, at: QPointF) -> None:
        super().drag(at)
        if distance(at, self.points[-1]) > self.reach:
            self.points.append(at)

    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        return c.EraseStrokes(self.view.key, c.Brush(line_of(points), _ERASER / self.lens.scale))

    def paint(self, painter: QPainter) -> None:
        if self.tip is not None:
            self.trace(painter, [*self.points, self.tip], theme().muted)
            self.ring(painter, self.tip, _ERASER, "white")


class Ruler(Tool):
    text = ""

    def press(self, at: QPointF) -> None:
        super().press(at)
        self.text = ""

    def drag(self, at: QPointF) -> None:
        super().drag(at)
        self.text = self.context.ask(maps.ruler, line_of([self.points[0], at]))

    def paint(self, painter: QPainter) -> None:
        if self.points and self.tip is not None and self.text:
            self.trace(painter, [self.points[0], self.tip], theme().bright)
            self.ring(painter, self.points[0], 4, theme().bright)
            self.label(painter, self.tip, self.text)


class Pointer(Tool):
    def press(self, at: QPointF) -> None:
        super().press(at)
        self.drag(at)

    def drag(self, at: QPointF) -> None:
        super().drag(at)
        players = self.context.players
        if (layer := players.map) and layer.view and layer.view.key == self.view.key:
            players.point_at(layer.to_view.map(at))

    def cancel(self) -> None:
        if self.points:
            self.context.players.point_at(None)
        super().cancel()

    def paint(self, painter: QPainter) -> None:
        if self.points and self.tip is not None:
            self.ring(painter, self.tip, 22, BLOOD)
            self.ring(painter, self.tip, 17, "white")


class Framer(Tool):
    """A drag frames that part, and a click moves the frame there."""

    def drag(self, at: QPointF) -> None:
        self.scene.moving_frame = self._framed(self.points[0], at)

    def _framed(self, start: QPointF, end: QPointF) -> QRectF:
        wanted, area = QRectF(start, end).normalized(), self.scene.on_tv
        if not self.view.camera.diagonal and start != end:
            least = wanted.size().expandedTo(area.size() * (2 * self.view.square / area.width()))
            area.setSize(area.size().scaled(least, Qt.AspectRatioMode.KeepAspectRatioByExpanding))
        area.moveCenter(wanted.center())
        return area

    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        return framing(self.view, self._framed(points[0] if dragged else points[-1], points[-1]))

    def cancel(self) -> None:
        super().cancel()
        self.scene.moving_frame = None
