"""A scene's animations run on one short clock and can be finished at once. Rules never wait for them."""

from collections.abc import Callable
from math import inf

from msgspec import Struct
from PySide6.QtCore import QEasingCurve, QElapsedTimer, QObject, QRectF, Qt, QTimer

# Milliseconds. Nothing on the master's table may end later than LONGEST.
LONGEST = 400
GLIDE = 260
FLIP = 320
DEAL = 280
FLIGHT = 280
# The players' screen takes its time, since nobody waits for it.
LANDED = 380
SHUDDER = 460
SPOTLIGHT = 1900
FATEFUL_CARD = 1200
SPOTLIGHT_TURN = 520
SPOTLIGHT_LEAVE = 460
_FRAME = 16

_EASING = QEasingCurve(QEasingCurve.Type.InOutSine)


class _Tween(Struct, eq=False):
    step: Callable[[float], None]
    start: float
    duration: float
    done: Callable[[], None] | None


def stagger(index: int, count: int, duration: int) -> float:
    """When the `index`th of `count` things may start, so that the last still ends in time."""
    return index * min(45, (LONGEST - duration) / max(1, count - 1))


def between(start: QRectF, end: QRectF, progress: float) -> QRectF:
    if progress == 1:
        # Exactly, since a sprite knows that it has arrived by its size.
        return QRectF(end)
    corner = start.topLeft() + (end.topLeft() - start.topLeft()) * progress
    return QRectF(corner, start.size() + (end.size() - start.size()) * progress)


class Motion(QObject):
    # The user's choice: everything is at once where it is going.
    reduced = False

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._tweens: list[_Tween] = []
        self._elapsed = QElapsedTimer()
        # Not one of Qt's animations: starting any of those draws a frame of all the others, the TV's too.
        self._clock = QTimer(self, interval=_FRAME, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(lambda: self.advance(self._elapsed.elapsed()))
        self._lingering: list[Callable[[], None]] = []
        self._pause = QTimer(self, singleShot=True)
        self._pause.timeout.connect(self.finish)

    @property
    def running(self) -> bool:
        return bool(self._tweens)

    def play(
        self,
        step: Callable[[float], None],
        duration: float,
        delay: float = 0,
        done: Callable[[], None] | None = None,
    ) -> None:
        """`step` gets the progress from 0 to 1, and always gets 1 in the end."""
        step(0)
        self._tweens.append(_Tween(step, delay, duration, done))
        if self.reduced:
            self.advance(inf)
        elif not self._clock.isActive():
            self._elapsed.start()
            self._clock.start()

    def linger(self, duration: int, done: Callable[[], None]) -> None:
        """With reduced motion, words that come and go must still stay long enough to be read."""
        self._lingering.append(done)
        self._pause.start(duration)

    def drop(self) -> None:
        """Leaves everything where it has got to."""
        self._tweens.clear()
        self._clock.stop()

    def finish(self) -> None:
        self._clock.stop()
        self._pause.stop()
        self.advance(inf)
        while self._lingering:
            self._lingering.pop()()

    def advance(self, now: float) -> None:
        for tween in list(self._tweens):
            progress = min(1, max(0, (now - tween.start) / tween.duration))
            tween.step(_EASING.valueForProgress(progress))
            if progress == 1:
                self._tweens.remove(tween)
                if tween.done:
                    tween.done()
        if not self._tweens:
            self._clock.stop()
