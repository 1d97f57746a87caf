"""Between a map's units and a screen's."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPolygonF, QTransform

from vtt.display import MapView, Point
from vtt.qt.art.shapes import centred


def point_of(point: QPointF) -> Point:
    return round(point.x(), 3), round(point.y(), 3)


def polygon_of(points: Iterable[Point]) -> QPolygonF:
    return QPolygonF([QPointF(*point) for point in points])


def bounds_of(view: MapView) -> QRectF:
    return QRectF(0, 0, *view.size)


def fitting(area: QRectF, box: QRectF) -> QTransform:
    """Puts all of `area` in the middle of `box`."""
    scale = min(box.width() / area.width(), box.height() / area.height())
    shift = box.center() - area.center() * scale
    return QTransform(scale, 0, 0, scale, shift.x(), shift.y())


def seen_on(view: MapView, picture: QSizeF, screen: QSizeF) -> QRectF:
    """What the TV shows. Its `picture` may leave bands of the `screen` empty, which the diagonal counts."""
    whole = screen.scaled(picture, Qt.AspectRatioMode.KeepAspectRatioByExpanding)
    shape = whole if view.camera.diagonal else picture
    seen = QRectF(*view.camera.seen(shape.width(), shape.height(), view.square))
    return centred(picture * (seen.width() / shape.width()), seen.center())
