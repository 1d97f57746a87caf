"""Painting that does not wait for a picture to be decoded: it goes without, and is done again later."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from PySide6.QtWidgets import QGraphicsItem, QWidget
from shiboken6 import isValid


class Sketch:
    def __init__(self, painted: QWidget | QGraphicsItem) -> None:
        self._painted = painted
        # The pictures left out so far. Nothing that lacks one may be kept.
        self.gaps = 0

    def paint_again(self) -> None:
        if isValid(self._painted):
            self._painted.update()


_current = ContextVar[Sketch | None]("sketch", default=None)
current_sketch = _current.get


def gaps() -> int:
    return sketch.gaps if (sketch := _current.get()) else 0


@contextmanager
def unhurried(painted: QWidget | QGraphicsItem) -> Iterator[Sketch]:
    token = _current.set(sketch := Sketch(painted))
    try:
        yield sketch
    finally:
        _current.reset(token)
