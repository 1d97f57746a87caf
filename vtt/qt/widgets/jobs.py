"""Slow work on a picture, done off the interface thread."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, QTimer

from vtt.engine.errors import UserError

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")


class Job(QObject):
    """One job at a time, since each may hold a whole photo; only the last one asked for is reported."""

    def __init__(self, owner: QObject, failed: Callable[[str], object]) -> None:
        super().__init__(owner)
        self._failed = failed
        self._running: Future[Any] | None = None
        self._next: Callable[[], Any] | None = None
        self._then: Callable[[Any], object] | None = None
        # Polled, so that the worker never touches an object that may have been closed meanwhile.
        self._clock = QTimer(self, interval=10)
        self._clock.timeout.connect(self._look)

    def run(self, job: Callable[[], T], then: Callable[[T], object]) -> None:
        """`job` must touch no widget."""
        self._next, self._then = job, then
        self._clock.start()
        self._look()

    def forget(self) -> None:
        self._next = self._then = None

    def _look(self) -> None:
        if self._running and not self._running.done():
            return
        finished, self._running = self._running, None
        if self._next:
            from concurrent.futures import ThreadPoolExecutor

            worker = ThreadPoolExecutor(1)
            self._running, self._next = worker.submit(self._next), None
            worker.shutdown(wait=False)
            return
        self._clock.stop()
        then, self._then = self._then, None
        if finished and then:
            try:
                then(finished.result())
            except UserError as error:
                self._failed(str(error))
