"""Aiming the TV at a part of the map."""

from PySide6.QtCore import QRectF

from vtt.display import MapView
from vtt.features.maps.commands import SetCamera
from vtt.qt.maps.geometry import point_of


def framing(view: MapView, area: QRectF) -> SetCamera:
    """At true scale only its middle counts, and the size is kept for a screen that stands again."""
    size = view.camera.size if view.camera.diagonal else (round(area.width(), 3), round(area.height(), 3))
    return SetCamera(view.key, point_of(area.center()), size)
