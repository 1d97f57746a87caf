"""Small pictures, decoded off the interface thread."""

import io
from collections import OrderedDict, deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Signal

from vtt.engine.errors import UserError
from vtt.qt.art.cache import Pictures
from vtt.qt.widgets.jobs import Decoding, Job

_LONGEST_SIDE, _MOST_KEPT, _MOST_WAITING = 350, 300, 60


def _shrunk(read: Callable[[str], bytes | None], key: str, longest: int) -> bytes:
    from vtt.packs.pictures import portraits

    small = io.BytesIO()
    with suppress(UserError), portraits.opened(read(key) or b"") as picture:
        portraits.shrunk_upright(picture, longest).save(small, "JPEG", quality=95, subsampling=0)
    data = small.getvalue()
    # Its smaller copies too, which every `Pictures` shares.
    Pictures({key: data}.get).decode(key)
    return data


class Thumbnails(QObject):
    ready = Signal()

    def __init__(
        self, read: Callable[[str], bytes | None], parent: QObject, longest: int = _LONGEST_SIDE
    ) -> None:
        super().__init__(parent)
        self._read, self._longest = read, longest
        self._kept: OrderedDict[str, bytes] = OrderedDict()
        # The latest wish first, and old ones forgotten: those cards have been scrolled past.
        self._waiting: deque[str] = deque(maxlen=_MOST_WAITING)
        self._job = Job(self)
        self.pictures = Pictures(self._kept.get, Decoding(self).in_turn, longest)

    def has(self, key: str) -> bool:
        """If not, it will soon."""
        if key in self._kept:
            self._kept.move_to_end(key)
        elif key and key not in self._waiting:
            self._waiting.append(key)
            self._start_next()
        return not key or key in self._kept

    def _start_next(self) -> None:
        while self._waiting and not self._job.running:
            if (key := self._waiting.pop()) not in self._kept:
                self._job.run(partial(_shrunk, self._read, key, self._longest), partial(self._keep, key))

    def _keep(self, key: str, small: bytes) -> None:
        self._kept[key] = small
        if len(self._kept) > _MOST_KEPT:
            self._kept.popitem(last=False)
        self._start_next()
        self.ready.emit()
