"""After a zoom, a crowd of cards is sharpened a few at a time, so that no one frame pays for them all."""

from time import perf_counter

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QGraphicsItem

_SECONDS_A_FRAME = 0.003


class FrameBudget(QObject):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._rationed = self._asked = False
        self._spent = 0.0
        self._waiting: list[QGraphicsItem] = []
        self._next_frame = QTimer(self, singleShot=True, interval=0)
        self._next_frame.timeout.connect(self._repaint_waiting)

    def ration(self) -> None:
        """From the next frame until everything is sharp."""
        self._rationed = self._asked = True

    def begin_frame(self) -> None:
        self._spent = 0
        if self._rationed:
            self._next_frame.start()

    @property
    def exhausted(self) -> bool:
        return self._rationed and self._spent > _SECONDS_A_FRAME

    def charge(self, since: float) -> None:
        self._spent += perf_counter() - since

    def postpone(self, item: QGraphicsItem) -> None:
        self._waiting.append(item)

    def _repaint_waiting(self) -> None:
        waiting, self._waiting = self._waiting, []
        self._rationed, self._asked = bool(waiting) or self._asked, False
        for item in waiting:
            item.update()
