"""Watching a program from outside, through the X server. xdotool takes too long to start for timing."""

import ctypes as c
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

PATIENCE_SECONDS = 30
BARE_WINDOW = (sys.executable, "-P", str(Path(__file__).with_name("bare_window.py")))
GETTONE = (sys.executable, "-P", "-m", "vtt")

# Across the tabs and the Curtain button, and the creatures; down the table with its controls, and the
# panels on either side. No line meets a clock.
LINES = ((0, 62, 1920, 1), (400, 330, 1120, 1), (1000, 40, 1, 1000), (120, 40, 1, 1000), (1600, 40, 1, 1000))
_ALL_PLANES, _Z_PIXMAP = c.c_ulong(-1), 2


class _Image(c.Structure):
    _fields_ = (("width_height_offset_format", c.c_int * 4), ("data", c.c_void_p))


class Onlooker:
    def __init__(self) -> None:
        self._x, self._test = c.CDLL("libX11.so.6"), c.CDLL("libXtst.so.6")
        self._x.XOpenDisplay.restype, self._x.XGetImage.restype = c.c_void_p, c.POINTER(_Image)
        self._x.XDefaultRootWindow.restype = self._x.XStringToKeysym.restype = c.c_ulong
        self._display = c.c_void_p(self._x.XOpenDisplay(None))
        assert self._display, "There is no X server; run this through `run.py benchmark`"
        self._root = c.c_ulong(self._x.XDefaultRootWindow(self._display))

    def look(self) -> bytes:
        """The pixels along some lines of the master's monitor."""
        seen = b""
        for x, y, width, height in LINES:
            image = self._x.XGetImage(self._display, self._root, x, y, width, height, _ALL_PLANES, _Z_PIXMAP)
            seen += c.string_at(image.contents.data, 4 * width * height)
            self._x.XDestroyImage(image)
        return seen

    def sees_a_picture(self) -> bool:
        """The desktop is black, and so is a window that has not been painted."""
        greens = self.look()[1::4]
        return greens.count(0) < len(greens) / 2

    def focus(self) -> int:
        window = c.c_ulong()
        self._x.XGetInputFocus(self._display, c.byref(window), c.byref(c.c_int()))
        return window.value

    def press(self, key: str) -> None:
        code = self._x.XKeysymToKeycode(self._display, c.c_ulong(self._x.XStringToKeysym(key.encode())))
        for down in (True, False):
            self._test.XTestFakeKeyEvent(self._display, code & 0xFF, down, c.c_ulong(0))
        self._x.XFlush(self._display)

    def settled(self, seconds: float = 1.5) -> bytes:
        """The picture, once it has stayed the same for that long."""
        seen, since = self.look(), time.monotonic()
        while time.monotonic() < since + seconds:
            time.sleep(0.02)
            if (now := self.look()) != seen:
                seen, since = now, time.monotonic()
        return seen

    @contextmanager
    def running(self, *command: object) -> Iterator[subprocess.Popen[bytes]]:
        """Returns as soon as the program's window has the keyboard, which is before it is painted."""
        nobody, empty = self.focus(), self.look()
        process = subprocess.Popen(list(map(str, command)))
        try:
            wait(lambda: self.focus() != nobody, process, "its window")
            yield process
        finally:
            process.terminate()
            process.wait()
        wait(lambda: (self.focus(), self.look()) == (nobody, empty), None, "the empty desktop")


def wait(ready: Callable[[], bool], process: subprocess.Popen[bytes] | None, what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not ready():
        assert process is None or process.poll() is None, f"{process.args} ended before {what}"
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.003)


def cpu_seconds(process: int) -> float:
    """Of all its threads. This is the clock that clock_getcpuclockid gives on Linux."""
    return time.clock_gettime(~process << 3 | 2)
