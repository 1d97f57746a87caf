"""A map on the players' screen. It is only ever handed plates that have the fog in them."""

from functools import partial

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter, QTransform

from vtt.display import MapView
from vtt.qt.art.cache import pixels
from vtt.qt.art.theme import theme
from vtt.qt.maps.chips import MapChip
from vtt.qt.maps.colours import fog_colour
from vtt.qt.maps.crowd import Crowd
from vtt.qt.maps.geometry import fitting, seen_on
from vtt.qt.maps.plates import FoggedPlate, paint_plate
from vtt.qt.maps.tags import paint_shapes
from vtt.qt.scene.motion import LONGEST, Motion, between
from vtt.qt.scene.scene import TableScene
from vtt.qt.tv.bench import Bench
from vtt.qt.tv.regions import regions_of

_LETTERS = 40


def _labelled(view: MapView) -> object:
    """The shapes' labels give way to the chips' names."""
    return view.shapes and (view.shapes, [chip for chip in view.chips if chip.highlight])


class MapLayer:
    def __init__(self, scene: TableScene) -> None:
        self._scene = scene
        self.view: MapView | None = None
        self.crowd = Crowd(scene, letters=_LETTERS, smallest=44)
        self.bench = Bench(scene, _LETTERS)
        # What is safe from the screen's edges and from the heading.
        self._room = QRectF()
        # The part of the map that is to be seen.
        self.area = QRectF()
        self.to_view = QTransform()
        # The last is the latest. One before it shows through while that fades in.
        self.plates: list[FoggedPlate] = []
        # Whether the latest view covered a part of what was on show.
        self.withdrawn = False
        self._opacity, self._travelling = 1.0, False
        # Its own, since a plate comes some time after its view.
        self.fading = Motion(scene)

    @property
    def chips(self) -> dict[str, MapChip]:
        return self.crowd.chips | self.bench.crowd.chips

    def show(self, view: MapView | None, screen: QSizeF) -> None:
        self.fading.finish()
        before, self.view = self.view, view
        same = view is not None and before is not None and before.key == view.key
        safe = [plate for plate in self.plates if view and plate.shot.shows_only_what(view)]
        self.withdrawn, self.plates = same and len(safe) < len(self.plates), safe
        if not same:
            self.crowd.show(())
        where = regions_of(self._scene.sceneRect().size(), 0)
        self._room = where.safe.adjusted(0, where.turn.bottom() + 16 - where.safe.top(), 0, 0)
        # The turns and the clocks may be at its side.
        aside = self._room.width() * 0.22 * where.wide
        self.bench.show(view.waiting if view else (), self._room.adjusted(aside, 0, -aside, 0))
        if view is None:
            return
        start, self.area = self.area, seen_on(view, self._scene.sceneRect().size(), screen)
        if same and start != self.area:
            self._scene.motion.play(partial(self._travel, start, self.area), LONGEST)
        elif not same or self.withdrawn or (before and _labelled(before) != _labelled(view)):
            self._travel(self.area, self.area, 1)
        self.crowd.show(view.chips)

    def _travel(self, start: QRectF, end: QRectF, progress: float) -> None:
        self.to_view = fitting(between(start, end, progress), self._scene.sceneRect())
        self._travelling = progress < 1
        if self._travelling:
            self._scene.budget.ration()
        self.crowd.follow(self.to_view)
        self._scene.update()

    def take(self, plate: FoggedPlate, *, at_once: bool) -> None:
        """One that was made for an earlier view, and shows more than the present one, is refused."""
        if (
            self.view
            and plate.shot.shows_only_what(self.view)
            and all(plate is not one for one in self.plates)
        ):
            self.fading.finish()
            self.plates.append(plate)
            self.fading.play(self._fade, LONGEST)
            if at_once:
                self.fading.finish()

    def _fade(self, progress: float) -> None:
        self._opacity = progress
        if progress == 1:
            del self.plates[:-1]
        self._scene.update()

    def paint(self, painter: QPainter) -> None:
        screen = self._scene.sceneRect()
        painter.save()
        painter.setClipRect(screen)
        solid = self.plates if self._opacity == 1 else self.plates[:-1]
        if not any(
            self.to_view.mapRect(plate.shot.area).adjusted(-0.01, -0.01, 0.01, 0.01).contains(screen)
            for plate in solid
        ):
            painter.fillRect(screen, fog_colour(theme()))
        # Filtering a whole screen in every frame would make the camera stutter.
        if self._travelling:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
        for plate in self.plates:
            place = self.to_view.mapRect(plate.shot.area)
            painter.setOpacity(self._opacity if plate is self.plates[-1] else 1)
            small = pixels(painter, place.size()).width() <= plate.small.width()
            paint_plate(painter, plate.small if small else plate.image, place)
        painter.setOpacity(1)
        if view := self.view:
            names = self.crowd.name_room(view.chips)
            paint_shapes(painter, view.shapes, self.to_view, _LETTERS, self._room, names)
        painter.restore()
