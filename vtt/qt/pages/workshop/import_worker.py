"""An import's slow work, off the interface thread. Only the latest request is answered."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Event
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from vtt.engine.errors import UserError
from vtt.packs.spreadsheets.grid import Cancelled, Progress

T = TypeVar("T")

_SECONDS_BETWEEN_REPORTS = 0.05


class ImportWorker(QObject):
    progressed = Signal(int, int)
    failed = Signal(str)
    _finished = Signal(object, object, object)

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        # One thread, so that two requests never decode the same pictures at once.
        self._thread = thread = ThreadPoolExecutor(1)
        self._stops = stops = [Event()]
        self._finished.connect(self._take, Qt.ConnectionType.QueuedConnection)

        def close() -> None:
            stops[0].set()
            thread.shutdown(wait=False)

        self.destroyed.connect(close)

    def cancel(self) -> None:
        self._stops[0].set()

    def run(self, work: Callable[[Progress], T], then: Callable[[T], None]) -> None:
        self.cancel()
        stop = self._stops[0] = Event()
        reported = 0.0

        def progress(done: int, total: int) -> None:
            nonlocal reported
            if stop.is_set():
                raise Cancelled
            if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                # The dialog may have been closed meanwhile, and this object with it.
                with suppress(RuntimeError):
                    self.progressed.emit(done, total)

        def hand_over(done: Future[T]) -> None:
            with suppress(RuntimeError):
                if not stop.is_set():
                    self._finished.emit(done, stop, then)

        self._thread.submit(work, progress).add_done_callback(hand_over)

    def _take(self, done: Future[Any], stop: Event, then: Callable[[Any], None]) -> None:
        if not stop.is_set():
            try:
                then(done.result())
            except UserError as error:
                self.failed.emit(str(error))
