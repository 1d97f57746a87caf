"""The pictures of a printed chronicle. Only the next few are in memory, decoded on the other cores."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from vtt.qt.art.cache import decoded
from vtt.qt.art.miniatures import print_copy

_MOST_AHEAD = 4


class Press:
    def __init__(self, read: Callable[[str], bytes | None]) -> None:
        self._read = read
        self._ahead = min(_MOST_AHEAD, os.cpu_count() or 1)
        self._pool = ThreadPoolExecutor(self._ahead)
        self._ordered: list[tuple[str, int]] = []
        self._coming: dict[int, Future[QImage]] = {}

    def order(self, key: str, longest: int) -> Callable[[], QImage]:
        """In the order in which they will be painted."""
        self._ordered.append((key, longest))
        return partial(self._deliver, len(self._ordered) - 1)

    def _begin(self, key: str, longest: int) -> Future[QImage]:
        return self._pool.submit(print_copy, self._read(key) or b"", longest, decoded)

    def _deliver(self, number: int) -> QImage:
        following = enumerate(self._ordered[number : number + self._ahead + 1], number)
        self._coming = {place: self._coming.get(place) or self._begin(*one) for place, one in following}
        picture = self._coming[number].result()
        if picture.isNull():
            # Qt would print an icon of its own for one that is damaged past its header.
            picture = QImage(1, 1, QImage.Format.Format_RGB32)
            picture.fill(Qt.GlobalColor.white)
        return picture
