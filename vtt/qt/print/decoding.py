"""Decoding a picture that is about to be printed, while the window stays alive."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait

from vtt.qt.art.cache import Pictures

_SECONDS_A_STEP = 0.01
_thread = ThreadPoolExecutor(1)


def decoding(pictures: Pictures, key: str, *, whole: bool = True) -> Iterator[None]:
    """Pauses until it is ready: `whole`, to be painted next, or else only to be measured."""
    if key:
        work = _thread.submit(pictures.decode, key, (math.inf if whole else 0,))
        while not wait([work], _SECONDS_A_STEP).done:
            yield
        yield
