"""The program for Windows on two monitors, under real keys."""

import json
import os
from pathlib import Path

import pytest
from PIL import ImageGrab
from PySide6.QtCore import QRect

from tests.support.desktop import LAPTOP, TV, Desktop, wait_for
from tests.wine.windows import Windows, windows_path
from vtt.campaign.campaign import Campaign
from vtt.features.adventure.running import open_scene

pytestmark = pytest.mark.wine

ON_THE_MAP = QRect(350, 250, 200, 100)
FONT_SIZES = """
import json
from PySide6 import QtWidgets
from vtt.games import GAMES
from vtt.qt.app import make_application
from vtt.qt.art.style import dress, text_size
application = make_application()
sizes = set()
for game in GAMES.values():
    dress(game.theme)
    for kind in ("QLabel", "QListView", "QTreeView", "QMenu", "QMenuBar", "QMessageBox"):
        widget = getattr(QtWidgets, kind)()
        widget.ensurePolished()
        sizes.add(widget.fontInfo().pixelSize())
print(json.dumps([text_size(), sorted(sizes)]))
"""


class WindowsDesktop(Desktop):
    def __init__(self, folder, windows):
        super().__init__(folder)
        self.windows = windows

    def _inside(self, *words):
        data = {"VTT_DATA_DIR": windows_path(self._folder / "data"), "VTT_LANG": "en"}
        variables = (
            f"{name}={value}" for name, value in (self.windows.environment(self.display) | data).items()
        )
        return "env", "-i", *variables, *self.windows.command(*words)

    def open(self, *words):
        return self._spawn(*self._inside(*words))

    def ask(self, *words):
        return self.run(*self._inside(*words))

    def keep_picture(self, name):
        (folder := self.windows.folder / "screenshots").mkdir(exist_ok=True)
        ImageGrab.grab(xdisplay=self.display).save(folder / f"{name}.png")


@pytest.fixture
def desktop(tmp_path):
    made = WindowsDesktop(tmp_path, Windows(Path(os.environ["GETTONE_WINE"])))
    try:
        made.start()
        with made.windows.running(made.display):
            yield made
        assert "Traceback" not in made.output()
    finally:
        made.stop()


def state_of(file):
    with Campaign(file, writable=False) as campaign:
        return campaign.state


def test_lists_and_menus_are_as_large_as_other_text(desktop):
    wanted, found = json.loads(desktop.ask(desktop.windows.python, "-c", FONT_SIZES).splitlines()[-1])
    assert found == [wanted]


@pytest.mark.parametrize("program", ["source", "bundle"])
def test_a_fight_is_played_to_its_end(desktop, program, tmp_path):
    windows, file = desktop.windows, tmp_path / "Città.gettone"
    window, terminal = {
        "source": (windows.launcher, windows.launcher),
        "bundle": ([windows.bundle / "gettone.exe"], [windows.bundle / "vtt.exe"]),
    }[program]
    running = desktop.open(*window, "demo", "--file", windows_path(file), "--seed", 7, "--players")
    wait_for(lambda: desktop.window("Players$") == TV, "the players’ window to fill the TV")
    wait_for(lambda: len(set(desktop.picture(TV))) > 100, "the picture on the TV")
    wait_for(lambda: "Sample fight" in desktop.focused(), "the master’s window to have the keyboard")
    assert LAPTOP.contains(desktop.shown("^Sample fight").center())

    first_picture, presses = desktop.picture(TV), 0
    while not (state := state_of(file)).result:
        desktop.run("xdotool", "key", "space")
        presses += 1
        wait_for(lambda: state_of(file) != state, "Space to be saved")
        if presses == 9:
            desktop.wait_for_rest()
            desktop.keep_picture(f"{program}-fight")
    desktop.wait_for_rest()
    desktop.keep_picture(f"{program}-end")
    assert desktop.picture(TV) != first_picture

    desktop.run("xdotool", "key", "alt+F4")
    wait_for(lambda: running.poll() is not None, "the program to end")
    assert running.returncode == 0
    log = (tmp_path / "data" / "gettone.log").read_text(encoding="utf-8")
    assert "screens 1366x768 at 1, 1280x720 at 1" in log
    assert [words for words in ("Traceback", "awake") if words in log] == []
    assert "Bruno → " in desktop.ask(*terminal, "log", windows_path(file))


def test_the_bundle_runs_a_one_shot_with_its_sound_and_map(desktop, tmp_path):
    running = desktop.open(desktop.windows.bundle / "gettone.exe", "--players")
    wait_for(lambda: desktop.window("Players$") == TV, "the players’ window to fill the TV")
    wait_for(lambda: desktop.focused() == "Gettone", "the home screen to have the keyboard")
    desktop.wait_for_rest()
    desktop.keep_picture("bundle-home")
    desktop.run("xdotool", "key", "Tab", "Tab", "Tab", "space")
    wait_for(lambda: "Players in Zone" in desktop.focused(), "New Reality’s one-shot to open")
    (file,) = (tmp_path / "data" / "campaigns").glob("*.gettone")

    for key in ("ctrl+Down", "ctrl+Down", "space", "shift+j", "space"):
        state = state_of(file)
        desktop.run("xdotool", "key", key)
        wait_for(lambda state=state: state_of(file) != state, f"{key} to be saved")
    # A scene has a hundred shades or more, and an empty screen three.
    wait_for(lambda: 20 < len(set(desktop.picture(TV))) < 100, "the fog on the TV")
    wait_for(lambda: len(set(desktop.picture(ON_THE_MAP))) > 50, "the master’s map")
    desktop.keep_picture("bundle-map")
    state = state_of(file)
    assert open_scene(state).sound
    assert state.atlas.watched

    desktop.run("xdotool", "key", "alt+F4")
    wait_for(lambda: running.poll() is not None, "the program to end")
    assert running.returncode == 0
    assert "Traceback" not in (tmp_path / "data" / "gettone.log").read_text(encoding="utf-8")
