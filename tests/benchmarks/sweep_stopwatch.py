"""A master at the window who times every turn of its event loop."""

import os
import re
import signal
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication, QProgressBar
from shiboken6 import isValid

from tests.benchmarks.figures import CPU_TIME
from tests.support.window import Master
from vtt.qt.app import settle_memory
from vtt.qt.pages.journal.recap import RecapCard
from vtt.qt.widgets.jobs import Job
from vtt.qt.widgets.waiting import Waiting

# On a busy machine, what the thread itself spends. That leaves out the disk, and waiting for other threads.
thread_clock = time.thread_time if os.environ.get(CPU_TIME) else time.perf_counter
_PATIENCE_SECONDS, _SECONDS_BETWEEN_LOOKS, _MOST_CULPRITS = 600, 0.008, 14
_SECONDS_BETWEEN_CHECKS = 0.02


class Taken(Struct):
    feature: str
    action: str
    # Its memory must not grow with the size.
    flat: bool = False
    stall: float = 0
    seconds: float = 0
    megabytes: float = 0
    # The functions in which the longest stall was spent.
    where: str = ""
    failure: str = ""


def _megabytes(name: str) -> float:
    return int(re.search(rf"{name}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1000


@contextmanager
def measured(taken: Taken) -> Iterator[None]:
    """Its time, and how far the resident size rises above what it was."""
    clock = time.process_time if os.environ.get(CPU_TIME) else time.perf_counter
    # Linux starts the process's high-water mark afresh.
    Path("/proc/self/clear_refs").write_text("5")
    start, resident = clock(), _megabytes("VmRSS")
    try:
        yield
    except Exception:
        taken.failure = traceback.format_exc(-3)
    taken.seconds, taken.megabytes = clock() - start, _megabytes("VmHWM") - resident


class Stopwatch(Master):
    """A stall is an input with the turn of the loop that paints it, or any later turn."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.taken: list[Taken] = []
        self._now = Taken("", "")
        self._spent = Counter[str]()
        self._lap()
        sys.excepthook = lambda *error: setattr(
            self._now, "failure", "".join(traceback.format_exception(*error))
        )
        signal.signal(signal.SIGALRM, self._look)

    def _look(self, _signal: int, frame) -> None:
        spent, self._looked = thread_clock() - self._looked, thread_clock()
        # On a busy machine, the thread may not have run since.
        if spent < _SECONDS_BETWEEN_LOOKS / 8:
            self._looked -= spent
            return
        codes = [one.f_code for one, _line in traceback.walk_stack(frame)]
        ours = (code for code in reversed(codes) if f"{os.sep}vtt{os.sep}" in code.co_filename)
        self._spent.update(dict.fromkeys((code.co_qualname for code in ours), spent))

    def _lap(self) -> None:
        self._began = self._looked = thread_clock()
        self._spent = Counter()

    def _turn(self) -> None:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if (stall := thread_clock() - self._began) > self._now.stall:
            culprits = Counter(dict(self._spent)).most_common(_MOST_CULPRITS)
            self._now.stall = stall
            self._now.where = ", ".join(f"{name} {seconds * 1000:.0f}" for name, seconds in culprits)
        self._lap()

    def _top_window(self):
        # Each input passes here, once the driver has found its place.
        self._lap()
        return super()._top_window()

    def settle(self) -> None:
        self._turn()
        self._give_focus()
        self._turn()

    def _give_focus(self) -> None:
        if self._window and not QApplication.activePopupWidget() and not self.front.isActiveWindow():
            self.front.activateWindow()
            self._turn()

    def type(self, text: str) -> None:
        for letter in text:
            super().type(letter)

    def call(self, what: Callable[[], object]) -> None:
        """As a menu entry or a signal would."""
        self._lap()
        what()
        self.settle()

    def until(self, done: Callable[[], object]) -> None:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not done():
            assert time.monotonic() < deadline, "It never ended"
            # Looking costs time, which the work would lose.
            eager, look = self._is_eager(), time.monotonic() + _SECONDS_BETWEEN_CHECKS
            while time.monotonic() < look:
                time.sleep(0 if eager else 0.005)
                self._lap()
                self._turn()
        self._lap()
        self._give_focus()

    def watch(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        self.until(lambda: time.monotonic() > end)

    def _is_eager(self) -> bool:
        """Whether something is done a piece at each turn."""
        return any(timer.isActive() and not timer.interval() for timer in self.window.findChildren(QTimer))

    def _idle(self) -> bool:
        return not (
            any(job.running for job in self.window.findChildren(Job))
            or any(bar.isVisible() for bar in self.window.findChildren(QProgressBar))
            or self._is_eager()
        )

    def wait(self) -> None:
        self.until(self._idle)

    def click(self, *place) -> None:
        super().click(*place)
        self._sit_through()

    def press(self, *keys: str) -> None:
        for key in keys:
            super().press(key)
            self._sit_through()

    def _sit_through(self) -> None:
        self.until(lambda: not any(one.job.running for one in self.window.findChildren(Waiting)))

    def back_out(self) -> None:
        """Of every menu, dialog and window but the two main ones."""
        for _depth in range(8):
            self._sit_through()
            if other := QApplication.activePopupWidget() or QApplication.activeModalWidget():
                self.call(other.close)
        for recap in self.window.findChildren(RecapCard):
            if recap.isVisible():
                self.press("Esc")
        for other in QApplication.topLevelWidgets():
            if isValid(other) and other.isVisible() and other not in (self.window, self.window.players):
                self.call(other.close)

    @contextmanager
    def action(self, feature: str, name: str, *, flat: bool = False, wait: bool = True) -> Iterator[None]:
        """It lasts until the work that it began is done."""
        self._now = taken = Taken(feature, name, flat)
        signal.setitimer(signal.ITIMER_REAL, _SECONDS_BETWEEN_LOOKS, _SECONDS_BETWEEN_LOOKS)
        with measured(taken):
            self._lap()
            yield
            if wait:
                self.wait()
        signal.setitimer(signal.ITIMER_REAL, 0)
        self.taken.append(taken)
        self._now = Taken("", "")
        if taken.failure:
            self.back_out()

    def begin(self) -> None:
        """On the home screen of a 1920 by 1080 monitor, as the program leaves itself."""
        self.start()
        self.window.resize(1920, 1080)
        self.settle()
        settle_memory()

    def play(self, campaign, *, tv: bool = True) -> None:
        self.call(partial(self.window.play, campaign))
        if tv:
            self.window.tv.open(live=True)
            self.window.players.resize(1920, 1080)
        self.window.backups.finish()
        self.wait()
        self.window.activateWindow()
        self.settle()
        settle_memory()
