"""On the TV, the creatures that are in play and have no place on its map, under the heading."""

import math
from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QRectF

from vtt.display import Chip
from vtt.qt.maps.crowd import Crowd
from vtt.qt.scene.scene import TableScene
from vtt.qt.tv.backdrops import Plate

_LARGEST, _SMALLEST, _INSET = 124, 72, 12
# Between the map's chips and its own.
_PLATE = -1.5


class Bench:
    def __init__(self, scene: TableScene, letters: int) -> None:
        self.crowd = Crowd(scene, letters=letters, smallest=0, benched=True)
        self._plate = scene.add(Plate(), _PLATE)
        self._plate.hide()

    def show(self, chips: Sequence[Chip], room: QRectF) -> None:
        self._plate.setVisible(bool(chips))
        if not chips:
            self.crowd.show(())
            return
        pitch = max(_SMALLEST, min(_LARGEST, room.width() // len(chips)))
        columns = min(len(chips), int(room.width() // pitch))
        left, top = room.center().x() - columns * pitch / 2, room.top() + _INSET
        box = QRectF(left, top, columns * pitch, math.ceil(len(chips) / columns) * pitch)
        self._plate.put(box.adjusted(-_INSET, -_INSET, _INSET, _INSET))
        seated = []
        for place, chip in enumerate(chips):
            line, column = divmod(place, columns)
            at = left + (column + 0.5) * pitch, top + (line + 0.5) * pitch
            seated.append(replace(chip, at=at, size=pitch * 0.86))
        self.crowd.show(seated)
