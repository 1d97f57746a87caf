"""The audio device, which asks for its samples on a thread of its own."""

import atexit
import sys
import threading
from array import array
from collections.abc import Generator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple, Protocol

_STUCK_SECONDS = 3


class Output(NamedTuple):
    channels: int
    rate: int
    period_ms: int


class Source(Protocol):
    output: Output
    frames_played: int

    @property
    def busy(self) -> bool: ...

    def prepare(self) -> None:
        """Does whatever may fail, because an error inside the device's callback would be printed."""

    def take(self, frames: int) -> "array[int]": ...

    def clear(self) -> None: ...


def _stream(source: Source) -> Generator["array[int]", int, None]:
    frames = yield array("h")
    while True:
        frames = yield source.take(frames)


@cache
def _hush_alsa() -> object:
    """ALSA prints a page of errors if there is no sound card. The cache keeps the handler alive."""
    import ctypes

    handler = ctypes.CFUNCTYPE(None)(lambda: None)
    with suppress(OSError, AttributeError):
        alsa = ctypes.CDLL("libasound.so.2")
        alsa.snd_lib_error_set_handler(handler)
    return handler


class Device:
    """Holds the audio device, on a thread of its own, only while there is something to play."""

    def __init__(self, source: Source, backends: Sequence[str], linger: float = 2) -> None:
        """The device stays open for one to two times `linger` seconds, since sounds come in runs."""
        self._source = source
        self.backends, self._linger = backends, linger
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def usable(self) -> bool:
        return bool(self.backends) and not self._closed.is_set()

    def wake(self) -> None:
        """After its source has been given something to play."""
        with self._lock:
            if self._thread is None and self.usable and self._source.busy:
                # A daemon, so that a driver that hangs cannot keep the process alive.
                self._thread = threading.Thread(target=self._run, name="sounds", daemon=True)
                self._thread.start()

    def wait(self, seconds: float) -> bool:
        """Whether the device was let go, and the thread ended, within that time."""
        if thread := self._thread:
            thread.join(seconds)
        return self._thread is None

    def close(self) -> None:
        self._closed.set()
        self._source.clear()
        self.wait(1)

    def _run(self) -> None:
        # The device must not call into an interpreter that is shutting down.
        atexit.register(self.close)
        while True:
            try:
                self._hold_device()
            except Exception:
                # No library, device or file. The next sound tries again: a TV may be plugged in by then.
                self._source.clear()
            with self._lock:
                # A sound may have come while the device was closing.
                if self._closed.is_set() or not self._source.busy:
                    atexit.unregister(self.close)
                    self._thread = None
                    return

    def _hold_device(self) -> None:
        import miniaudio

        self._source.prepare()
        output = self._source.output
        if sys.platform == "linux":
            _hush_alsa()
        with miniaudio.PlaybackDevice(
            nchannels=output.channels,
            sample_rate=output.rate,
            buffersize_msec=output.period_ms,
            callback_periods=3,
            backends=[miniaudio.Backend[name] for name in self.backends],
            app_name="Gettone",
        ) as device:
            stream = _stream(self._source)
            next(stream)
            played = self._source.frames_played
            device.start(stream)
            self._wait_for_silence(played)

    def _wait_for_silence(self, played: int) -> None:
        stuck = 0.0
        while not self._closed.wait(self._linger):
            if self._source.frames_played != played:
                played, stuck = self._source.frames_played, 0
            elif not self._source.busy:
                return
            elif (stuck := stuck + self._linger) > _STUCK_SECONDS:
                # An unplugged device takes no frames; what it left must not be heard later.
                self._source.clear()
                return
