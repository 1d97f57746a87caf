"""Slow work, off the interface thread. Its answers come back through the event loop."""

import atexit
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QThreadPool, Signal

from vtt.engine.errors import UserError
from vtt.packs.spreadsheets.grid import Cancelled

T = TypeVar("T")
# Given to work that is watched. It raises `Cancelled` once nobody waits for that work.
Report = Callable[..., None]

_SECONDS_BETWEEN_REPORTS = 0.05
# Not one a core: a backup must not wait for a trial.
_THREADS = 8
# As Python's own threads have. With the 512 kB of macOS, a deeply nested file would crash its reader.
_STACK_BYTES = 16 * 2**20
# Each call from Qt into Python waits this long for a busy worker, and one repaint makes hundreds.
_SECONDS_BETWEEN_THREADS = 0.0002


class _Pool(QThreadPool):
    """Workers signal through it and never through a job, since it outlives every window."""

    progressed = Signal(object, object)
    ended = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setMaxThreadCount(_THREADS)
        self.setStackSize(_STACK_BYTES)
        sys.setswitchinterval(_SECONDS_BETWEEN_THREADS)
        self.closing = False
        atexit.register(self._close)

    def _close(self) -> None:
        self.closing = True
        self.waitForDone()


_pool = cache(_Pool)


class _Task:
    """All that a worker holds."""

    def __init__(self, work: Callable[[Report], object]) -> None:
        self._work, self._reported = work, 0.0
        self.cancelled, self.done = False, threading.Event()
        self.result: object = None
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self.result = self._work(self._report)
        except Exception as error:
            self.error = error
        finally:
            self.done.set()
            _pool().ended.emit(self)

    def _report(self, *progress: object) -> None:
        if self.cancelled or _pool().closing:
            raise Cancelled
        if time.monotonic() - self._reported > _SECONDS_BETWEEN_REPORTS:
            self._reported = time.monotonic()
            _pool().progressed.emit(self, progress)


class Job(QObject):
    """Does one piece of work at a time, since each may hold a whole photo. It is cancelled with its owner.

    Work must touch no widget. A `UserError` in it, or in what takes its result, goes to `failed`.
    """

    # However a piece of work has gone, and before its result is taken.
    ended = Signal()

    def __init__(self, owner: QObject | None, failed: Callable[[str], object] | None = None) -> None:
        super().__init__(owner)
        self._failed = failed
        # The first is under way.
        self._tasks = tasks = deque[_Task]()
        self._takers: dict[_Task, tuple[Callable[[Any], object] | None, Callable[..., object] | None]] = {}
        _pool().progressed.connect(self._show_progress, Qt.ConnectionType.QueuedConnection)
        _pool().ended.connect(self._take, Qt.ConnectionType.QueuedConnection)
        self.destroyed.connect(lambda: _cancel(tasks))

    @property
    def running(self) -> bool:
        return bool(self._takers)

    def run(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        """In place of whatever was asked before."""
        self.watch(lambda _report: work(), then)

    def watch(
        self,
        work: Callable[[Report], T],
        then: Callable[[T], object],
        progressed: Callable[..., object] | None = None,
    ) -> None:
        """As `run`. What the work reports goes to `progressed`, up to twenty times a second."""
        self.cancel()
        self._add(_Task(work), then, progressed)

    def queue(self, work: Callable[[], T], then: Callable[[T], object] | None = None) -> None:
        """After whatever was asked before."""
        self._add(_Task(lambda _report: work()), then, None)

    def cancel(self) -> None:
        """Nothing more is heard of the work. It stops at its next report."""
        _cancel(self._tasks)
        self._takers.clear()

    def finish(self, seconds: float | None = None) -> None:
        """Waits for all the work, or for `seconds` at each piece, and takes its results."""
        while self._tasks and self._tasks[0].done.wait(seconds):
            self._take(self._tasks[0])

    def _add(
        self, task: _Task, then: Callable[[Any], object] | None, progressed: Callable[..., object] | None
    ) -> None:
        self._takers[task] = then, progressed
        self._tasks.append(task)
        if len(self._tasks) == 1:
            _pool().start(task.run)

    def _show_progress(self, task: _Task, progress: tuple[object, ...]) -> None:
        if task in self._takers and (progressed := self._takers[task][1]):
            progressed(*progress)

    def _take(self, task: _Task) -> None:
        if task not in self._tasks:
            return
        self._tasks.popleft()
        if self._tasks:
            _pool().start(self._tasks[0].run)
        if task.cancelled:
            return
        then, _progressed = self._takers.pop(task)
        self.ended.emit()
        try:
            if task.error:
                raise task.error
            if then:
                then(task.result)
        except UserError as error:
            if not self._failed:
                raise
            self._failed(str(error))


class Decoding(Job):
    """Of pictures and sounds, which nobody waits for."""

    def in_turn(self, work: Callable[[], T], then: Callable[[T | None], object]) -> None:
        self.queue(partial(unless_gone, work), then)


def unless_gone(read: Callable[[], T]) -> T | None:
    """A campaign may close while another thread is about to read from it."""
    try:
        return read()
    except UserError:
        return None


def _cancel(tasks: deque[_Task]) -> None:
    while len(tasks) > 1:
        tasks.pop()
    for task in tasks:
        task.cancelled = True
