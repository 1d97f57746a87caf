"""A map's picture, decoded in a job, and once for both screens."""

import threading
from collections.abc import Callable
from functools import partial
from weakref import WeakValueDictionary

from PySide6.QtCore import QObject, Signal

from vtt.qt.maps.levels import Levels
from vtt.qt.widgets.jobs import Job

_in_use = WeakValueDictionary[str, Levels]()
_decoding = threading.Lock()


def _decoded(key: str, data: bytes) -> Levels:
    with _decoding:
        levels = _in_use[key] = _in_use.get(key) or Levels(data)
    return levels


class MapPixels(QObject):
    loaded = Signal()

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._key = ""
        # None for a blank sheet, and for a picture that is missing or damaged.
        self.levels: Levels | None = None
        self.job = Job(self)

    @property
    def ready(self) -> bool:
        return not self.job.running

    def load(self, key: str, read: Callable[[str], bytes | None]) -> None:
        if key == self._key:
            return
        self.job.cancel()
        self._key, self.levels = key, None
        if key and (known := _in_use.get(key)):
            self._keep(known)
        elif key:
            self.job.run(partial(_decoded, key, read(key) or b""), self._take)

    def _keep(self, levels: Levels) -> None:
        self.levels = None if levels.size.isEmpty() else levels

    def _take(self, levels: Levels) -> None:
        self._keep(levels)
        self.loaded.emit()
