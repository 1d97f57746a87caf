"""Which part of the map the master is looking at."""

from functools import partial

from PySide6.QtCore import QObject, QPointF, QRectF, QSizeF, Signal
from PySide6.QtGui import QTransform

from vtt.qt.maps.geometry import fitting
from vtt.qt.scene.motion import Motion

_ZOOM_MS = 130
# As a share of the size at which the whole map fits, and in pixels for a square.
_FURTHEST, _NEAREST = 0.4, 420


class Lens(QObject):
    moved = Signal()

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self.to_view = QTransform()
        self.size = QSizeF(1, 1)
        self.motion = Motion(self)
        self._key, self._bounds, self._square = "", QRectF(0, 0, 1, 1), 1.0
        # Until the master moves it, the whole map is kept in this part of the view.
        self._room, self._fitted = QRectF(0, 0, 1, 1), True
        self._wanted_scale = 1.0
        self._left: dict[str, tuple[QTransform, bool]] = {}

    @property
    def scale(self) -> float:
        return self.to_view.m11()

    def on_map(self, point: QPointF) -> QPointF:
        return self.to_view.inverted()[0].map(point)

    @property
    def seen(self) -> QRectF:
        return QRectF(self.on_map(QPointF()), self.size / self.scale)

    def turn_to(self, key: str, bounds: QRectF, square: float) -> None:
        """A map that has been looked at is found as it was left."""
        known, self._bounds, self._square = (key, bounds) == (self._key, self._bounds), bounds, square
        if not known:
            self.motion.finish()
            self._left[self._key], self._key = (self.to_view, self._fitted), key
            to_view, fitted = self._left.get(key, (self.to_view, True))
            self.fit() if fitted else self._set(to_view)

    def resize(self, size: QSizeF, room: QRectF) -> None:
        if (size, room) != (self.size, self._room):
            self.size, self._room = size, room
            self.fit() if self._fitted else self._set(self.to_view)

    def fit(self) -> None:
        self.motion.finish()
        self._set(fitting(self._bounds, self._room), fitted=True)

    def _set(self, to_view: QTransform, *, fitted: bool = False) -> None:
        """Some of the map always stays in sight."""
        place, edge = to_view.mapRect(self._bounds), 80
        x = max(0, edge - place.right()) - max(0, place.left() - self.size.width() + edge)
        y = max(0, edge - place.bottom()) - max(0, place.top() - self.size.height() + edge)
        self.to_view, self._fitted = to_view * QTransform.fromTranslate(x, y), fitted
        self.moved.emit()

    def pan(self, by: QPointF) -> None:
        self.motion.finish()
        self._set(self.to_view * QTransform.fromTranslate(by.x(), by.y()))

    def zoom(self, factor: float, around: QPointF, *, gliding: bool) -> None:
        """What is under `around` stays there. A wheel's notches add up while it glides."""
        whole = fitting(self._bounds, self._room).m11()
        wanted = factor * (self._wanted_scale if self.motion.running else self.scale)
        self._wanted_scale = max(whole * _FURTHEST, min(max(_NEAREST / self._square, 4 * whole), wanted))
        step = partial(self._scale, self.on_map(around), around, self.scale, self._wanted_scale)
        self.motion.drop()
        self.motion.play(step, _ZOOM_MS) if gliding else step(1)

    def _scale(self, held: QPointF, at: QPointF, start: float, end: float, progress: float) -> None:
        scale = start * (end / start) ** (progress**0.5)
        shift = at - held * scale
        self._set(QTransform(scale, 0, 0, scale, shift.x(), shift.y()))
