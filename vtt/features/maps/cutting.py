"""The parts of lines that are clear of the fog. Slow to import."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from vtt.display import Fog, Line
from vtt.engine.bulky import by_identity

# The place of a line in its list, and a part of it.
Parts = tuple[tuple[int, Line], ...]


def stretches_of(lines: Sequence[Line]) -> tuple[NDArray[np.float64], NDArray[np.intp]]:
    """Each pair of successive points, and the place of its line. A dot is a pair of one point."""
    lines = [line * 2 if len(line) == 1 else line for line in lines]
    points = np.fromiter(chain.from_iterable(chain.from_iterable(lines)), float).reshape(-1, 2)
    owners = np.repeat(np.arange(len(lines)), [len(line) for line in lines])
    joined = owners[:-1] == owners[1:]
    return np.stack([points[:-1], points[1:]], axis=1)[joined], owners[:-1][joined]


class _Cutter:
    """It knows the cells that the lines pass through, so a fog that is the same in those costs little."""

    def __init__(self, lines: tuple[Line, ...], cell: float, columns: int, rows: int) -> None:
        stretches, owners = stretches_of(lines)
        spans = stretches[:, 1] - stretches[:, 0]
        counts = np.minimum(np.ceil(np.hypot(*spans.T) / cell), 2 * (columns + rows)).astype(int) + 2
        of = np.repeat(np.arange(len(stretches)), counts)
        steps = np.arange(len(of)) - (counts.cumsum() - counts)[of]
        points = stretches[of, 0] + spans[of] * (steps / (counts[of] - 1))[:, None]
        self._corners = steps == counts[of] - 1
        points[self._corners] = stretches[:, 1]
        self._owners, cells = owners[of], (points // cell).astype(int)
        self._begins = np.diff(self._owners, prepend=-1) != 0
        self._corners |= self._begins
        # Where a line is cut, the middle of the cell says less about its hidden part than the line would.
        self._points = np.where(self._corners[:, None], points, (cells + 0.5) * cell).astype(float)
        self._inside = ((cells >= 0) & (cells < (columns, rows))).all(axis=1)
        self._cells = np.where(self._inside, cells[:, 1] * columns + cells[:, 0], 0).astype(np.int32)
        self._last: tuple[bytes, Parts] = (b"", ())

    def cut(self, fog: Fog) -> Parts:
        bits = np.frombuffer(fog.bits, np.uint8)[self._cells // 8] & 128 >> self._cells % 8
        clear = self._inside & (bits != 0)
        if clear.tobytes() != self._last[0]:
            self._last = clear.tobytes(), self._parts(clear)
        return self._last[1]

    def _parts(self, clear: NDArray[np.bool_]) -> Parts:
        starts = clear & (self._begins | ~np.roll(clear, 1))
        ends = clear & np.roll(self._begins | ~clear, -1)
        kept = np.flatnonzero(starts | ends | (clear & self._corners))
        points = [(x, y) for x, y in self._points[kept].tolist()]
        first = np.flatnonzero(starts[kept]).tolist()
        bounds = zip(self._owners[starts].tolist(), first, [*first[1:], len(points)], strict=False)
        return tuple((owner, tuple(points[start:end])) for owner, start, end in bounds)


_cutter = by_identity(256)(_Cutter)


def clear_parts(lines: tuple[Line, ...], fog: Fog) -> Parts:
    """The same object as last time, unless the fog has changed over these lines."""
    return _cutter(lines, fog.cell, fog.columns, fog.rows).cut(fog) if lines else ()
