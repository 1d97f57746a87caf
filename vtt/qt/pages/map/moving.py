"""The usual tool: it selects and drags chips, opens doors, rooms and pins, moves the TV's frame, and pans."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from vtt.campaign.views import maps
from vtt.engine.actions import Outcome, later
from vtt.features.maps.commands import MoveChip
from vtt.qt.art.shapes import square_at
from vtt.qt.art.theme import faded, theme
from vtt.qt.maps.chips import MapChip
from vtt.qt.maps.geometry import bounds_of, point_of, polygon_of
from vtt.qt.pages.map.framing import framing
from vtt.qt.pages.map.play_tools import Framer
from vtt.qt.pages.map.shaping import Reshape
from vtt.qt.pages.map.tools import Bench, Tool, Trail, line_of
from vtt.qt.scene.sprite import DRAGGED

# In squares: a smaller detour is an unsteady hand, and costs no metres.
_SLACK = 0.45


class Carry(Tool):
    """A chip, with the way that it has come and what its hero would see from there."""

    def __init__(self, bench: Bench, item: MapChip) -> None:
        super().__init__(bench)
        self._item, self._placed = item, item.chip.key in self.scene.crowd.chips
        self._ghost: MapChip | None = None
        self._sight, self.text = polygon_of(()), ""

    def press(self, at: QPointF) -> None:
        super().press(at)
        self._grip = self._item.at - at if self._placed else QPointF()
        self._trail = Trail(self._item.at, _SLACK * self.view.square)

    def _path(self, at: QPointF) -> list[QPointF]:
        end = QPointF(*self.view.snapped(point_of(at + self._grip), self._item.chip.size))
        return self._trail.to(end) if self._placed else [end]

    def drag(self, at: QPointF) -> None:
        view, chip = self.view, self._item.chip
        if self._ghost is None:
            self._ghost = self.scene.add(MapChip(replace(chip, highlight=""), self.scene.pictures), DRAGGED)
            self._item.setOpacity(0.4)
        self._trail.add(at + self._grip)
        self._way = self._path(at)
        self._ghost.put(square_at(self.lens.to_view.map(at + self._grip), self.scene.crowd.side_of(chip)))
        if self._placed:
            self.text = self.context.ask(maps.ruler, line_of(self._way), chip.key)
        if view.sight and chip.side == "hero":
            # It brings shapely, which a job has loaded by now.
            from vtt.features.maps.sight import seen_from

            self._sight = polygon_of(seen_from(view, point_of(self._way[-1])))

    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        if not dragged:
            return later(maps.click, self.scene.spot_at(points[0]))
        path = self._path(points[-1])
        if not bounds_of(self.view).contains(path[-1]):
            return None
        if self._placed:
            # It settles from where it was let go, and a refusal sends it back.
            self.scene.crowd.stand(self._item, points[-1] + self._grip)
        return MoveChip(self.view.key, self._item.chip.key, line_of(path))

    def release(self, at: QPointF, *, dragged: bool) -> None:
        super().release(at, dragged=dragged)
        if dragged and self.scene.map and not self.scene.motion.running:
            self.scene.crowd.show(self.view.chips)

    def cancel(self) -> None:
        super().cancel()
        self._item.setOpacity(1)
        if self._ghost:
            self._ghost.leave()
        self._ghost = None

    def paint_under(self, painter: QPainter) -> None:
        if not self._ghost:
            return
        if not self._sight.isEmpty():
            outline = self.lens.to_view.map(self._sight)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            self.scene.ground.paint_clear(painter, outline)
            painter.setBrush(faded(theme().bright, 0.1))
            painter.drawPolygon(outline)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.trace(painter, self._way, theme().bright)
        self.ring(painter, self._way[-1], self._ghost.home.width() / 2, theme().bright)

    def paint(self, painter: QPainter) -> None:
        if self._ghost and self.text:
            home = self._ghost.home
            self.label(painter, self.lens.on_map(home.center()), self.text, home.height() * 0.6)


class MoveFrame(Framer):
    def __init__(self, bench: Bench, corner: int | None) -> None:
        """By a `corner` it is resized, and the opposite one stays."""
        super().__init__(bench)
        self._corner = corner

    def _framed(self, start: QPointF, end: QPointF) -> QRectF:
        area = self.scene.on_tv
        if self._corner is None:
            return area.translated(end - start)
        corners = area.topLeft(), area.topRight(), area.bottomRight(), area.bottomLeft()
        fixed = corners[(self._corner + 2) % 4]
        diagonal = corners[self._corner] - fixed
        share = QPointF.dotProduct(end - fixed, diagonal) / QPointF.dotProduct(diagonal, diagonal)
        return QRectF(fixed, fixed + diagonal * max(share, 2 * self.view.square / area.width())).normalized()

    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        return framing(self.view, self._framed(points[0], points[-1])) if dragged else None


class Pan(Tool):
    def drag(self, at: QPointF) -> None:
        self.lens.pan((at - self.points[0]) * self.lens.scale)

    def finish(self, points: list[QPointF], *, dragged: bool) -> Outcome:
        return None if dragged else later(maps.click, self.scene.spot_at(points[0]))


class Move(Tool):
    """It hands each gesture to whichever of these suits what was pressed."""

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._bench = bench
        self.held: Tool = Tool(bench)

    def _tool_for(self, at: QPointF) -> tuple[Tool, Qt.CursorShape]:
        spot, frame, point = self.scene.spot_at(at), self.scene.frame, self.lens.to_view.map(at)
        if held := self.scene.grip_at(at):
            return Reshape(self._bench, *held), Qt.CursorShape.SizeAllCursor
        if spot.kind == "chip" and (item := self.scene.chip_of(spot.key)):
            return Carry(self._bench, item), Qt.CursorShape.OpenHandCursor
        if spot.kind != "ground":
            return Pan(self._bench), Qt.CursorShape.PointingHandCursor
        if frame and not frame.locked:
            if (corner := frame.corner_at(point)) is not None:
                slants = Qt.CursorShape.SizeFDiagCursor, Qt.CursorShape.SizeBDiagCursor
                return MoveFrame(self._bench, corner), slants[corner % 2]
            if frame.is_held_at(point):
                return MoveFrame(self._bench, None), Qt.CursorShape.SizeAllCursor
        return Pan(self._bench), Qt.CursorShape.ArrowCursor

    def cursor_at(self, at: QPointF) -> Qt.CursorShape:
        return self._tool_for(at)[1]

    def press(self, at: QPointF) -> None:
        super().press(at)
        self.held = self._tool_for(at)[0]
        self.held.press(at)

    def drag(self, at: QPointF) -> None:
        self.held.drag(at)

    def release(self, at: QPointF, *, dragged: bool) -> None:
        super().cancel()
        self.held.release(at, dragged=dragged)

    def cancel(self) -> None:
        super().cancel()
        self.held.cancel()

    def paint_under(self, painter: QPainter) -> None:
        self.held.paint_under(painter)

    def paint(self, painter: QPainter) -> None:
        self.held.paint(painter)
