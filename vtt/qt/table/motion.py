"""A scene's animations run on one short clock and can be finished at once. Rules never wait for them."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import QAbstractAnimation, QEasingCurve, QObject, QRectF, QVariantAnimation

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
_CLOCK = 3000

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
        self._clock = QVariantAnimation(self)
        self._clock.setDuration(_CLOCK)
        self._clock.setStartValue(0.0)
        self._clock.setEndValue(float(_CLOCK))
        self._clock.valueChanged.connect(self._advance)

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
            self.finish()
        elif self._clock.state() != QAbstractAnimation.State.Running:
            self._clock.start()

    def finish(self) -> None:
        self._clock.stop()
        self._advance(_CLOCK)

    def _advance(self, now: float) -> None:
        for tween in list(self._tweens):
            progress = 1 if now >= _CLOCK else min(1, max(0, (now - tween.start) / tween.duration))
            tween.step(_EASING.valueForProgress(progress))
            if progress == 1:
                self._tweens.remove(tween)
                if tween.done:
                    tween.done()
        if not self._tweens:
            self._clock.stop()
