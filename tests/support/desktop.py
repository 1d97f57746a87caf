"""A private X server with two monitors, a window manager and a real pointer, for the real program."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PIL import ImageGrab
from PySide6.QtCore import QPoint, QRect

T = TypeVar("T")

LAPTOP, TV = QRect(0, 0, 1366, 768), QRect(1366, 0, 1280, 720)
TOOLS = ("Xvfb", "xrandr", "openbox", "xdotool")
# Only ever reached when something is wrong, so it can be generous to a busy machine.
PATIENCE_SECONDS = 90


def wait_for(look: Callable[[], T], what: str) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.05)
    return found


class Desktop:
    def __init__(self, folder: Path, laptop: QRect = LAPTOP, tv: QRect = TV) -> None:
        self._laptop, self._tv = laptop, tv
        self._folder = folder
        self._processes: list[subprocess.Popen[bytes]] = []
        self._environment = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"}
        # The user's own window-manager settings and display scale must not move anything.
        self._environment |= {
            "QT_QPA_PLATFORM": "xcb",
            "QT_ENABLE_HIGHDPI_SCALING": "0",
            "QT_SCALE_FACTOR": "1",
        }
        self._environment |= {"XDG_CONFIG_HOME": str(folder), "XDG_CACHE_HOME": str(folder)}

    def start(self) -> None:
        missing = [tool for tool in TOOLS if not shutil.which(tool)]
        assert not missing, f"Missing {missing}; `python3 packaging/run.py test` installs them"
        reading, writing = os.pipe()
        size = self._laptop.united(self._tv)
        screen = ("-screen", "0", f"{size.width()}x{size.height()}x24", "-dpi", "96")
        self._spawn("Xvfb", "-displayfd", writing, *screen, "-nolisten", "tcp", "-noreset", keep=(writing,))
        os.close(writing)
        with os.fdopen(reading) as answer:
            number = answer.readline().strip()
        assert number, self.output()
        self._environment["DISPLAY"] = self.display = f":{number}"
        self.plug("*GM", self._laptop, "screen")
        self.plug("TV", self._tv)
        ready = self._folder / "openbox-is-ready"
        self._spawn("openbox", "--sm-disable", "--startup", f"touch '{ready}'")
        wait_for(ready.exists, "the window manager")

    def plug(self, name: str, box: QRect, output: str = "none") -> None:
        """A name that starts with `*` is the primary monitor."""
        width, height = (f"{side}/{round(side * 25.4 / 96)}" for side in (box.width(), box.height()))
        self.run("xrandr", "--setmonitor", name, f"{width}x{height}+{box.x()}+{box.y()}", output)

    def unplug(self, name: str) -> None:
        self.run("xrandr", "--delmonitor", name)

    def stop(self) -> None:
        for process in reversed(self._processes):
            process.terminate()
            process.wait()

    def _spawn(self, *command: object, keep: tuple[int, ...] = ()) -> subprocess.Popen[bytes]:
        with (self._folder / "output.txt").open("ab") as log:
            process = subprocess.Popen(
                list(map(str, command)), env=self._environment, stdout=log, stderr=log, pass_fds=keep
            )
        self._processes.append(process)
        return process

    def output(self) -> str:
        return (self._folder / "output.txt").read_text(errors="replace")

    def run(self, *command: object, check: bool = True) -> str:
        words, limit = list(map(str, command)), PATIENCE_SECONDS
        options = {"capture_output": True, "encoding": "utf-8", "timeout": limit, "check": check}
        return subprocess.run(words, env=self._environment, **options).stdout

    def launch(self, *arguments: object) -> subprocess.Popen[bytes]:
        return self._spawn(sys.executable, "-m", "vtt", *arguments)

    def window(self, title: str) -> QRect | None:
        """The inside of the visible window whose title matches a pattern."""
        found = self.run("xdotool", "search", "--onlyvisible", "--name", title, check=False).split()
        if not found:
            return None
        lines = self.run("xdotool", "getwindowgeometry", "--shell", found[0], check=False).split()
        box = {name: int(value) for name, value in (line.split("=") for line in lines)}
        # Under a frame, xdotool's own X and Y are off by the frame. The pointer knows better.
        self.run("xdotool", "mousemove", "--window", found[0], 0, 0, check=False)
        where = dict(line.split("=") for line in self.run("xdotool", "getmouselocation", "--shell").split())
        return QRect(int(where["X"]), int(where["Y"]), box["WIDTH"], box["HEIGHT"]) if box else None

    def shown(self, title: str) -> QRect:
        """One look can miss it: the focus may come first, or another window go during the search."""
        return wait_for(lambda: self.window(title), f"the window {title}")

    def picture(self, box: QRect) -> bytes:
        corners = (box.left(), box.top(), box.right(), box.bottom())
        return ImageGrab.grab(corners, xdisplay=self.display).tobytes()

    def wait_for_rest(self) -> bytes:
        """Both monitors, once nothing moves. The master's footer, which tells the time, is left out."""
        seen = [b""]

        def at_rest() -> bool:
            seen[:] = *seen[-7:], self.both_screens()
            return seen == seen[-1:] * 8

        wait_for(at_rest, "the screens to come to rest")
        return seen[-1]

    def both_screens(self) -> bytes:
        return self.picture(self._laptop.adjusted(0, 0, 0, -48)) + self.picture(self._tv)

    def click(self, point: QPoint) -> None:
        self.run("xdotool", "mousemove", point.x(), point.y(), "click", 1)

    def switch_to(self, title: str) -> None:
        """As the taskbar does."""
        self.shown(title)
        self.run("xdotool", "search", "--onlyvisible", "--name", title, "windowactivate")

    def focused(self) -> str:
        return self.run("xdotool", "getactivewindow", "getwindowname", check=False).strip()

    def on_top(self, title: str, point: QPoint) -> bool:
        """Whether a click there would reach that window. A frame has no title, so it is known by its size."""
        box = self.window(title)
        self._move(point)
        under = self.run("xdotool", "getmouselocation", "--shell").split("WINDOW=")[1].strip()
        lines = self.run("xdotool", "getwindowgeometry", "--shell", under, check=False).split()
        frame = dict(line.split("=") for line in lines)
        if not (box and frame and box.contains(point)):
            return False
        return 0 <= int(frame["WIDTH"]) - box.width() < 8 and 0 <= int(frame["HEIGHT"]) - box.height() < 40

    def _move(self, point: QPoint) -> None:
        self.run("xdotool", "mousemove", point.x(), point.y())

    def drag(self, start: QPoint, end: QPoint, held: Callable[[], object]) -> None:
        """Lets go only when `held` says that the program has caught up with the pointer."""
        self._move(start)
        self.run("xdotool", "mousedown", 1)
        for step in range(1, 6):
            self._move(start + (end - start) * (step / 5))

        def arrived() -> object:
            self._move(end + QPoint(1, 0))
            self._move(end)
            return held()

        wait_for(arrived, "the dragged card to follow the pointer")
        self.run("xdotool", "mouseup", 1)
