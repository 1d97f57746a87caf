"""Every card of a game, filtered, with thumbnails that are decoded off the interface thread."""

import io
from collections import OrderedDict, deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject, Qt, Signal

from vtt.packs.packs import Entry
from vtt.platform.i18n import fold, localise, spellings
from vtt.qt.art.cache import Pictures
from vtt.qt.models.rows import ROOT, Index, Role, plain_tooltip

_THUMBNAIL, _MOST_KEPT, _MOST_WAITING = (280, 350), 300, 60


def _shrunk(data: bytes) -> bytes:
    from PIL import Image

    small = io.BytesIO()
    with (
        suppress(OSError, ValueError, SyntaxError, Image.DecompressionBombError),
        Image.open(io.BytesIO(data)) as picture,
    ):
        picture.thumbnail(_THUMBNAIL, Image.Resampling.LANCZOS)
        picture.convert("RGBA").save(small, "PNG", compress_level=1)
    return small.getvalue()


class Thumbnails(QObject):
    ready = Signal()
    _made = Signal(str, object)

    def __init__(self, read: Callable[[str], bytes | None], parent: QObject) -> None:
        super().__init__(parent)
        self._read = read
        self._kept: OrderedDict[str, bytes] = OrderedDict()
        # The latest wish first, and old ones forgotten: those cards have been scrolled past.
        self._waiting: deque[str] = deque(maxlen=_MOST_WAITING)
        self._busy = False
        self._worker = ThreadPoolExecutor(1)
        self.pictures = Pictures(self._kept.get)
        self._made.connect(self._keep, Qt.ConnectionType.QueuedConnection)

    def has(self, key: str) -> bool:
        """If not, it will soon."""
        if key in self._kept:
            self._kept.move_to_end(key)
        elif key and key not in self._waiting:
            self._waiting.append(key)
            self._start_next()
        return not key or key in self._kept

    def _start_next(self) -> None:
        while self._waiting and not self._busy:
            if (key := self._waiting.pop()) not in self._kept:
                self._busy = True
                self._worker.submit(self._make, key)

    def _make(self, key: str) -> None:
        small = _shrunk(self._read(key) or b"")
        # The workshop may have been closed meanwhile.
        with suppress(RuntimeError):
            self._made.emit(key, small)

    def _keep(self, key: str, small: bytes) -> None:
        self._kept[key], self._busy = small, False
        if len(self._kept) > _MOST_KEPT:
            self._kept.popitem(last=False)
        self._start_next()
        self.ready.emit()


class GalleryModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._all: list[tuple[Entry, str]] = []
        self.entries: list[Entry] = []

    def hold(self, entries: Sequence[Entry]) -> None:
        self._all = [(entry, "\n".join(spellings(entry.card.name))) for entry in entries]

    def holds(self, ids: set[str]) -> bool:
        return any(entry.card.id in ids for entry, _names in self._all)

    def narrow(self, typed: str, pack: str, kind: str, cost: int | None) -> None:
        """Every word must be in the name, in any language. An empty filter lets everything through."""
        words = fold(typed).split()
        self.beginResetModel()
        self.entries = [
            entry
            for entry, names in self._all
            if pack in ("", entry.pack.id)
            and kind in ("", entry.card.kind)
            and cost in (None, getattr(entry.card, "cost", -1))
            and all(word in names for word in words)
        ]
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if not index.isValid() or role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        entry = self.entries[index.row()]
        name = localise(entry.card.name)
        return name if role == Role.DisplayRole else plain_tooltip(f"{name}\n{localise(entry.pack.name)}")
