"""A large picture that is decoded on another thread, for whoever paints it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QImage

from vtt.qt.art.cache import Pictures


class Awaited:
    def __init__(self, pictures: Pictures, arrived: Callable[[], object]) -> None:
        self._pictures, self._arrived = pictures, arrived
        self._wanted = self._ready = ""
        # While it is held, nobody decodes it again.
        self._image: QImage | None = None

    def latest(self, key: str) -> str:
        """`key` once it can be painted at no cost. Until then the one before, so that nothing flashes."""
        if not (key and self._pictures.queue):
            self._ready, self._image = key, None
        elif key != self._wanted:
            self._pictures.queue(partial(self._pictures.decode, key), partial(self._take, key))
        self._wanted = key
        return self._ready

    def _take(self, key: str, image: QImage | None) -> None:
        if key == self._wanted:
            self._ready, self._image = key, image
            self._arrived()
