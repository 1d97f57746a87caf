"""The master's picture of the map. A frame only copies or stretches plates; jobs make them."""

from functools import partial

from PySide6.QtCore import QLineF, QObject, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QBrush, QImage, QPainter, QPen, QPolygonF, QRegion, QTransform

from vtt.display import MapView, Stroke
from vtt.qt.art.cache import Pictures
from vtt.qt.art.shapes import paint_polygon
from vtt.qt.art.theme import theme
from vtt.qt.maps.colours import fog_colour
from vtt.qt.maps.geometry import bounds_of
from vtt.qt.maps.plates import MIST, VEIL, Shot, VeiledPlate, paint_plate, terrain_of, veiled
from vtt.qt.maps.terrain import paint_stroke, round_pen
from vtt.qt.pages.map.lens import Lens
from vtt.qt.pages.map.pixels import MapPixels
from vtt.qt.widgets.basics import delayed
from vtt.qt.widgets.jobs import Job

_REST_MS = 70
# In pixels: what is drawn beyond each edge of the view, and the box that holds the whole map.
_SPARE, _OVERVIEW = 96, QSizeF(1200, 1200)


class Ground(QObject):
    changed = Signal()

    def __init__(self, lens: Lens, pictures: Pictures) -> None:
        super().__init__(lens)
        self._lens, self._pictures = lens, pictures
        self.pixels = MapPixels(self)
        self._ratio = 1.0
        self._view: MapView | None = None
        self._preparing = False
        # The part in sight, and the whole map for whatever a pan or a zoom uncovers.
        self.sharp: VeiledPlate | None = None
        self._overview: VeiledPlate | None = None
        self._overview_is_stale = False
        self._jobs = Job(self), Job(self)
        # While a stroke is being drawn on the sharp plate, no other takes its place.
        self._held = False
        self._resting = delayed(self, _REST_MS, self._sharpen)
        self.pixels.loaded.connect(self._redraw)
        lens.moved.connect(self._follow_lens)

    def show(self, view: MapView | None, *, preparing: bool) -> None:
        before, self._view = self._view, view
        same = view and before and (terrain_of(view), preparing) == (terrain_of(before), self._preparing)
        if not (view and before and view.key == before.key):
            self.sharp = self._overview = None
            for job in self._jobs:
                job.cancel()
        self._preparing = preparing
        self.pixels.load(view.picture if view else "", self._pictures.read)
        if not same:
            self._redraw()

    def _redraw(self) -> None:
        """After the frame that shows the step, which a job would slow down."""
        self._overview_is_stale = True
        self._resting.start(0)

    def _follow_lens(self) -> None:
        self._resting.start(_REST_MS)

    def _sharpen(self) -> None:
        self._resting.stop()
        if self._view and self.pixels.ready and not self._held:
            spare = _SPARE / self._lens.scale
            area = self._lens.seen.adjusted(-spare, -spare, spare, spare)
            size = area.size() * self._lens.scale * self._ratio
            self._jobs[0].run(self._plate(self._view, area, size), self._take_sharp)

    def _plate(self, view: MapView, area: QRectF, size: QSizeF) -> partial[VeiledPlate]:
        shot = Shot(view, area, size.toSize(), theme())
        return partial(veiled, shot, self.pixels.levels, preparing=self._preparing)

    def _take_sharp(self, plate: VeiledPlate) -> None:
        self.sharp = plate
        self.changed.emit()
        if self._view and self._overview_is_stale:
            self._overview_is_stale, whole = False, bounds_of(self._view)
            size = whole.size().scaled(_OVERVIEW, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSizeF(1, 1))
            self._jobs[1].run(self._plate(self._view, whole, size), self._take_overview)

    def _take_overview(self, plate: VeiledPlate) -> None:
        self._overview = plate._replace(clear=QImage())

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        if (ratio := painter.device().devicePixelRatioF()) != self._ratio:
            self._ratio = ratio
            self._follow_lens()
        to_view, sharp = self._lens.to_view, self.sharp
        place = to_view.mapRect(sharp.shot.area) if sharp else QRectF()
        if not place.contains(exposed):
            painter.save()
            painter.setClipRegion(
                QRegion(exposed.toAlignedRect()) - QRegion(place.toRect().adjusted(1, 1, -1, -1))
            )
            painter.fillRect(exposed, fog_colour(theme(), 0))
            if self._overview:
                paint_plate(painter, self._overview.image, to_view.mapRect(self._overview.shot.area))
            painter.restore()
        if sharp:
            paint_plate(painter, sharp.image, place)

    def paint_clear(self, painter: QPainter, outline: QPolygonF) -> None:
        """As it would look if the fog were lifted from an outline of the view."""
        if sharp := self.sharp:
            place, brush = self._lens.to_view.mapRect(sharp.shot.area), QBrush(sharp.clear)
            scale = 1 / self._ratio if sharp.shot.size == (place.size() * self._ratio).toSize() else 0
            scale = scale or place.width() / sharp.clear.width()
            brush.setTransform(QTransform(scale, 0, 0, scale, round(place.left()), round(place.top())))
            paint_polygon(painter, outline, brush)

    # A stroke is shown by drawing it on the sharp plate, so that a long one costs no more than a short one.

    def hold(self) -> None:
        if self.sharp:
            if self._resting.isActive():
                self._sharpen()
            self._jobs[0].finish()
        self._held = self.sharp is not None

    def let_go(self) -> None:
        """The next plate has the stroke if it was taken, and lacks it otherwise."""
        self._held = False
        self._resting.start(0)

    def brush(self, start: QPointF, end: QPointF, radius: float, *, cover: bool) -> None:
        if not (sharp := self.sharp):
            return
        to_pixels, veil = sharp.shot.to_pixels, fog_colour(theme(), 0.12 + MIST)
        line, width = to_pixels.map(QLineF(start, end)), 2 * radius * to_pixels.m11()
        line.setP2(line.p2() + QPointF(0.01, 0))
        veil.setAlphaF(VEIL)
        with QPainter(sharp.image) as painter:
            painter.setClipRect(to_pixels.mapRect(bounds_of(sharp.shot.view)))
            painter.setPen(QPen(QBrush(sharp.clear), width, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(line)
            if cover:
                painter.setPen(round_pen(veil, width))
                painter.drawLine(line)

    def draw(self, stroke: Stroke) -> None:
        if sharp := self.sharp:
            with QPainter(sharp.image) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setTransform(sharp.shot.to_pixels)
                paint_stroke(painter, stroke)
