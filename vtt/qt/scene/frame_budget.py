"""After a zoom, a crowd of cards is sharpened a few at a time, so that no one frame pays for them all."""

from math import inf
from time import perf_counter

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QGraphicsItem

_SECONDS_A_FRAME = 0.003
_ITEMS_A_FRAME = 12
_BREATH_MS = 1


class FrameBudget(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._rationed = self._asked = False
        self._spent = 0.0
        self._waiting: dict[QGraphicsItem, None] = {}
        self._next_frame = QTimer(self, singleShot=True, interval=_BREATH_MS)
        self._next_frame.timeout.connect(self._repaint_waiting)

    def ration(self) -> None:
        """From the next frame until everything is sharp."""
        self._rationed = self._asked = True

    def begin_frame(self) -> None:
        # The frame that answers the pointer has enough to do.
        self._spent = inf if self._asked else 0
        if self._rationed:
            self._next_frame.start()

    @property
    def busy(self) -> bool:
        return self._next_frame.isActive()

    @property
    def exhausted(self) -> bool:
        return self._rationed and self._spent > _SECONDS_A_FRAME

    def charge(self, since: float) -> None:
        self._spent += perf_counter() - since

    def postpone(self, item: QGraphicsItem) -> None:
        self._waiting[item] = None

    def _repaint_waiting(self) -> None:
        self._rationed, self._asked = bool(self._waiting) or self._asked, False
        batch = list(self._waiting)[:_ITEMS_A_FRAME]
        for item in batch:
            del self._waiting[item]
            item.update()
        if batch:
            # These may have gone out of sight, and then no frame would follow.
            self._next_frame.start()
