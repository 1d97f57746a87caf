"""A private Wayland desktop with two outputs and a keyboard, for the real program."""

import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from PIL import Image

from tests.support import desktop
from tests.support.desktop import PATIENCE_SECONDS, wait_for

LAPTOP, TV = "HEADLESS-1", "HEADLESS-2"
INSTALLED = all(map(shutil.which, ("sway", "swaymsg", "grim", "wtype")))
_NOBODY = 65534


class Sway:
    def __init__(self, folder: Path, log: Path, processes: ExitStack) -> None:
        self._folder, self._log, self._processes = folder, log, processes
        outside = ("DISPLAY", "WAYLAND_DISPLAY", "SWAYSOCK", "I3SOCK", "DBUS_SESSION_BUS_ADDRESS")
        self._environment = {name: value for name, value in os.environ.items() if name not in outside} | {
            "XDG_RUNTIME_DIR": str(folder),
            "XDG_CACHE_HOME": str(folder),
            "QT_QPA_PLATFORM": "wayland",
            "WLR_BACKENDS": "headless",
            "WLR_HEADLESS_OUTPUTS": "2",
            "WLR_RENDERER": "pixman",
            "WLR_LIBINPUT_NO_DEVICES": "1",
        }

    def start(self) -> None:
        lines = [
            f"output {name} mode {box.width()}x{box.height()} position {box.x()} {box.y()}"
            for name, box in ((LAPTOP, desktop.LAPTOP), (TV, desktop.TV))
        ]
        lines += ["xwayland disable", "swaybg_command -", "default_border none"]
        (config := self._folder / "config").write_text("\n".join(lines), encoding="utf-8")
        account = {}
        if os.getuid() == 0:
            # sway refuses to run as root. Its clients may.
            account = {"user": _NOBODY, "group": _NOBODY, "extra_groups": ()}
            for path in (self._folder, config):
                os.chown(path, _NOBODY, _NOBODY)
        self._spawn("sway", "-c", config, **account)
        for variable, pattern in (("WAYLAND_DISPLAY", "wayland-?"), ("SWAYSOCK", "sway-ipc.*")):
            found = wait_for(lambda name=pattern: next(self._folder.glob(name), None), "sway")
            self._environment[variable] = str(found)
        # Without a keyboard that stays, no window ever has the focus.
        self._spawn("wtype", "-s", 3_600_000, "a")
        wait_for(lambda: self._ask("get_inputs"), "the keyboard")

    def _spawn(self, *command: object, **options: object) -> subprocess.Popen[bytes]:
        with self._log.open("ab") as log:
            words = list(map(str, command))
            process = subprocess.Popen(words, env=self._environment, stdout=log, stderr=log, **options)
        self._processes.enter_context(process)
        self._processes.callback(process.kill)
        return process

    def _run(self, *command: str) -> bytes:
        return subprocess.check_output(command, env=self._environment, timeout=PATIENCE_SECONDS)

    def _ask(self, question: str) -> object:
        return json.loads(self._run("swaymsg", "-t", question))

    def tell(self, command: str) -> None:
        self._run("swaymsg", command)

    def launch(self, *arguments: object) -> subprocess.Popen[bytes]:
        return self._spawn(sys.executable, "-m", "vtt", *arguments)

    def press(self, *keys: str) -> None:
        for key in keys:
            self._run("wtype", "-k", key)

    def windows(self) -> list[dict]:
        """sway's own record of each, with the name of its `output`."""

        def within(node: dict) -> Iterator[dict]:
            if node.get("pid"):
                yield node
            for child in node["nodes"] + node["floating_nodes"]:
                yield from within(child)

        outputs = self._ask("get_tree")["nodes"]
        return [window | {"output": output["name"]} for output in outputs for window in within(output)]

    def window(self, title: str) -> dict:
        """Empty if no window has those words in its title."""
        return next((window for window in self.windows() if title in (window["name"] or "")), {})

    def picture(self, output: str) -> Image.Image:
        return Image.open(io.BytesIO(self._run("grim", "-t", "ppm", "-o", output, "-")))


@contextmanager
def running(log: Path) -> Iterator[Sway]:
    # Not pytest's folder: another account cannot enter it, and a socket's path must be short.
    with tempfile.TemporaryDirectory() as folder, ExitStack() as processes:
        sway = Sway(Path(folder), log, processes)
        sway.start()
        yield sway
