"""How much a phone may ask. docs/phones.md states these figures."""

import time
from collections.abc import Hashable

MOST_SEATS = MOST_WAITING = 8
MOST_WATCHERS = 4
# A player may have the page open twice. A third replaces the oldest.
MOST_PAGES_A_SEAT = 2
MOST_BODY_BYTES = 8192
# A Mac lets a program have 256 files and sockets open.
MOST_CONNECTIONS, MOST_CONNECTIONS_AN_ADDRESS = 160, 64
# To finish a request, or to take what it is sent.
PATIENCE_SECONDS = 10.0
_MOST_REMEMBERED = 1024


class Rate:
    """So many a second from each asker, who may save up for a burst."""

    def __init__(self, a_second: float, burst: int) -> None:
        self._a_second, self._burst = a_second, burst
        self._left: dict[Hashable, tuple[float, float]] = {}

    def allows(self, asker: Hashable) -> bool:
        now = time.monotonic()
        left, then = self._left.pop(asker, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._a_second)
        self._left[asker] = (left - 1 if left >= 1 else left), now
        if len(self._left) > _MOST_REMEMBERED:
            del self._left[next(iter(self._left))]
        return left >= 1


# A second, and in a burst.
REQUESTS, CONNECTIONS, TAPS, JOINS = (30, 120), (30, 120), (8, 16), (0.2, 16)
