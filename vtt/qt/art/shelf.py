"""Pixmaps that are kept for their next use."""

from collections.abc import Callable, Hashable

from PySide6.QtGui import QPixmap

from vtt.qt.art.unhurried import gaps


class Shelf:
    """Those unused for longest go when it is full. Qt's own cache also empties while the players talk."""

    def __init__(self, megabytes: int) -> None:
        self._most_pixels, self._pixels = megabytes * 2**20 // 4, 0
        self._kept: dict[Hashable, QPixmap] = {}

    def get(self, key: Hashable, make: Callable[[], QPixmap]) -> QPixmap:
        pixmap = self._kept.pop(key, None)
        if pixmap is None:
            before, pixmap = gaps(), make()
            if gaps() > before:
                return pixmap
            self._pixels += pixmap.width() * pixmap.height()
        self._kept[key] = pixmap
        while self._pixels > self._most_pixels:
            oldest = self._kept.pop(next(iter(self._kept)))
            self._pixels -= oldest.width() * oldest.height()
        return pixmap

    def clear(self) -> None:
        self._kept, self._pixels = {}, 0


# Apart, so that what changes at every step never pushes out the faces, nor they the felt and the scenery.
LIKENESSES, ART, BACKDROPS = Shelf(8), Shelf(24), Shelf(48)
