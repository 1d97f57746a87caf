"""A plate is a part of a map, drawn for one screen at one zoom. Making one is work for a job."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from vtt.display import Fog, MapView, Theme
from vtt.qt.art.cache import SMOOTH, smooth_painter
from vtt.qt.maps.colours import WALL, fog_colour
from vtt.qt.maps.geometry import bounds_of, fitting
from vtt.qt.maps.levels import Levels, blank
from vtt.qt.maps.terrain import paint_terrain, paint_walls, round_pen

# How much the master's fog hides, in play and while preparing.
VEIL, THIN_VEIL = 0.7, 0.3
MIST = 0.06
_PREVIEW_WIDTH = 480


def terrain_of(view: MapView) -> tuple[object, ...]:
    """All of a view that its plates depend on."""
    doors = () if view.picture else view.doors
    lie = view.size, view.square, view.origin, view.grid
    return view.key, view.picture, lie, view.fog, view.strokes, view.walls, doors


def _covers_more(new: Fog, old: Fog) -> bool:
    if (new.columns, new.rows, new.cell) != (old.columns, old.rows, old.cell):
        return True
    return new is not old and bool(int.from_bytes(old.bits) & ~int.from_bytes(new.bits))


class Shot(Struct, frozen=True, eq=False):
    """`area` of the map, in `size` pixels."""

    view: MapView
    area: QRectF
    size: QSize
    colours: Theme

    @property
    def to_pixels(self) -> QTransform:
        return fitting(self.area, QRectF(QPointF(), self.size.toSizeF()))

    def is_like(self, other: "Shot") -> bool:
        framed = (self.area, self.size, self.colours) == (other.area, other.size, other.colours)
        return framed and terrain_of(self.view) == terrain_of(other.view)

    def is_of(self, view: MapView) -> bool:
        return (self.view.key, self.view.picture, self.view.size) == (view.key, view.picture, view.size)

    def shows_only_what(self, view: MapView) -> bool:
        """Whether everything that is clear in it is clear in that view too."""
        return self.is_of(view) and not _covers_more(view.fog, self.view.fog)


class FoggedPlate(NamedTuple):
    """The players'. Nothing that the fog covers has left a trace in it."""

    shot: Shot
    image: QImage
    small: QImage
    # Over how many of its pixels a colour may have spread.
    spread: float


class VeiledPlate(NamedTuple):
    """The master's, with the fog as a veil, and also without it."""

    shot: Shot
    image: QImage
    clear: QImage


def _terrain(shot: Shot, levels: Levels | None) -> tuple[QImage, float]:
    image = blank(shot.size)
    image.fill(fog_colour(shot.colours, 0))
    with smooth_painter(image) as painter:
        return image, paint_terrain(painter, shot.view, levels, shot.to_pixels)


def _paint_fog(painter: QPainter, shot: Shot, spread: float, mist: float = 0) -> None:
    # It brings Pillow, which the interface thread must not wait for.
    from vtt.qt.maps.fog import paint_fog

    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    paint_fog(painter, shot.view.fog, shot.to_pixels, shot.view.square, spread, shot.colours, mist)


def fogged(shot: Shot, levels: Levels | None) -> FoggedPlate:
    return _under_fog(shot, *_terrain(shot, levels))


def fogged_again(plate: FoggedPlate, fog: Fog) -> FoggedPlate:
    """Quick, for when more has been covered. Its old edges are darker than they should be."""
    return _under_fog(
        replace(plate.shot, view=replace(plate.shot.view, fog=fog)), plate.image.copy(), plate.spread
    )


def _under_fog(shot: Shot, image: QImage, spread: float) -> FoggedPlate:
    with QPainter(image) as painter:
        _paint_fog(painter, shot, spread)
    small = image.scaledToWidth(_PREVIEW_WIDTH, Qt.TransformationMode.SmoothTransformation)
    return FoggedPlate(shot, image, small, spread)


def veiled(shot: Shot, levels: Levels | None, *, preparing: bool) -> VeiledPlate:
    clear, to_pixels = _terrain(shot, levels)[0], shot.to_pixels
    image = clear.copy()
    with QPainter(image) as painter:
        painter.setClipRect(to_pixels.mapRect(bounds_of(shot.view)))
        painter.setOpacity(THIN_VEIL if preparing else VEIL)
        _paint_fog(painter, shot, 0, MIST)
        if preparing:
            painter.setClipping(False)
            painter.setOpacity(1)
            painter.setRenderHints(SMOOTH)
            painter.setTransform(to_pixels)
            width = max(1, min(3, shot.view.square * to_pixels.m11() / 9)) / to_pixels.m11()
            paint_walls(painter, shot.view.walls, round_pen("black", width * 1.8), round_pen(WALL, width))
    return VeiledPlate(shot, image, clear)


def paint_plate(painter: QPainter, image: QImage, place: QRectF) -> None:
    """Copied pixel for pixel where it was made for its place."""
    world, ratio = painter.worldTransform(), painter.device().devicePixelRatioF()
    fits = abs(painter.deviceTransform().mapRect(place).width() - image.width()) < 1
    painter.save()
    if fits and world.m11() > 0 and not world.isRotating():
        corner = (world.map(place.topLeft()) * ratio).toPoint()
        painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        painter.drawImage(corner, image)
    else:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.drawImage(place, image)
    painter.restore()
