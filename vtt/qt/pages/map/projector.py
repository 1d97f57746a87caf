"""Puts the fog on a map and hands the result to the players' scene, which never has the picture itself."""

from functools import partial

from PySide6.QtCore import QEvent, QObject

from vtt.display import MapView
from vtt.qt.art.theme import theme
from vtt.qt.maps.plates import FoggedPlate, Shot, fogged, fogged_again
from vtt.qt.pages.map.pixels import MapPixels
from vtt.qt.tv.window import PlayerView
from vtt.qt.widgets.basics import next_turn
from vtt.qt.widgets.jobs import Job


class Projector(QObject):
    def __init__(self, window: PlayerView) -> None:
        """Its plates are made for the pixels of that view of the scene."""
        super().__init__(window)
        self._window, self._scene = window, window.stage
        self._pixels, self._job = MapPixels(self), Job(self)
        # The latest that was made is kept, so that the map is back at once from under a handout.
        self._plate: FoggedPlate | None = None
        self._asked: Shot | None = None
        self._refitting, self._starting = next_turn(self, self.follow), next_turn(self, self._start)
        self._pixels.loaded.connect(self.follow)
        self._scene.laid.connect(self.follow)
        window.installEventFilter(self)

    def eventFilter(self, _window: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Resize, QEvent.Type.DevicePixelRatioChange):
            self._refitting.start()
        return False

    def load(self, view: MapView | None) -> None:
        """Before the scene is given that view. Behind the curtain too, so that it rises on the map."""
        self._pixels.load(view.picture if view else "", self._scene.pictures.read)
        if not (view and self._asked and self._asked.is_of(view)):
            self._job.cancel()
            self._asked = None
        if view is None:
            self._plate = None

    def follow(self) -> None:
        layer = self._scene.map
        if layer is None or (view := layer.view) is None:
            return
        size = (self._scene.sceneRect().size() * self._window.sharpness()).toSize()
        shot = Shot(view, layer.area, size, theme())
        if self._plate and self._plate.shot.is_like(shot):
            self._job.cancel()
            self._asked = None
            layer.take(self._plate, at_once=True)
            return
        if layer.withdrawn and not layer.plates and self._plate and self._plate.shot.is_of(view):
            # In this very frame, or the whole map would blink.
            layer.take(fogged_again(self._plate, view.fog), at_once=True)
        if not (self._job.running and self._asked and self._asked.is_like(shot)):
            self._job.cancel()
            self._asked = shot
            # After the frame that shows the step, which a job would slow down.
            self._starting.start()

    def _start(self) -> None:
        if self._asked and self._pixels.ready:
            self._job.run(partial(fogged, self._asked, self._pixels.levels), self._hand_over)

    def _hand_over(self, plate: FoggedPlate) -> None:
        self._plate = plate
        if layer := self._scene.map:
            layer.take(plate, at_once=False)
