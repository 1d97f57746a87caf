"""The real program, while monitors really come and go."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QRect

from tests.support.desktop import LAPTOP, TV, Desktop, wait_for
from vtt.campaign.campaign import Campaign
from vtt.platform.settings import load_settings, update_settings

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs an X server")

MASTER, PLAYERS, OPTIONS, CARD = "^Sample fight", "Players$", "^Screen, sound", "One screen$"


class Evening:
    def __init__(self, desktop: Desktop, file: Path) -> None:
        self.desktop, self._file = desktop, file
        self._program: subprocess.Popen[bytes] | None = None

    def start(self, *options: str) -> None:
        self.stop()
        campaign = (self._file,) if self._file.exists() else ("demo", "--file", self._file, "--seed", 7)
        self._program = self.desktop.launch(*campaign, *options)

    def stop(self) -> None:
        if self._program:
            self._program.kill()
            self._program.wait()
            wait_for(lambda: not self.desktop.window(MASTER), "the window to go")

    def _step(self) -> int:
        with Campaign(self._file, writable=False) as campaign:
            return campaign.head

    def press(self, key: str) -> None:
        wait_for(lambda: "Sample fight" in self.desktop.focused(), "the master’s window to have the keys")
        self.desktop.run("xdotool", "key", key)

    def master_plays_on(self, monitor: QRect) -> None:
        """It fills that monitor, nothing lies on top of it, and Space still moves the fight on."""

        def fills() -> bool:
            box = self.desktop.window(MASTER)
            return bool(box and monitor.contains(box) and box.width() > monitor.width() - 40)

        wait_for(fills, f"the master’s window to fill {monitor}")
        for point in (monitor.center(), monitor.bottomRight() - QPoint(150, 150)):
            wait_for(lambda at=point: self.desktop.on_top(MASTER, at), "it to be uncovered")
        step = self._step()
        self.press("space")
        wait_for(lambda: self._step() != step, "the fight to go on")

    def players_fill(self, monitor: QRect) -> None:
        wait_for(lambda: self.desktop.window(PLAYERS) == monitor, f"the players’ window to fill {monitor}")
        wait_for(lambda: self.desktop.on_top(PLAYERS, monitor.center()), "it to be on top")

    def only_the_card_shows(self) -> None:
        wait_for(lambda: "One screen" in self.desktop.focused(), "the card")
        for title in (MASTER, PLAYERS, OPTIONS):
            wait_for(lambda gone=title: not self.desktop.window(gone), f"{title} to go")


@pytest.fixture
def evening(tmp_path: Path) -> Iterator[Evening]:
    desktop = Desktop(tmp_path)
    try:
        desktop.start()
        yield Evening(desktop, tmp_path / "evening.gettone")
        assert "Traceback" not in desktop.output()
    finally:
        desktop.stop()


def test_the_tv_is_unplugged_replugged_and_missing_at_a_restart(evening: Evening) -> None:
    desktop = evening.desktop
    evening.start("--players")
    evening.players_fill(TV)
    evening.master_plays_on(LAPTOP)

    desktop.unplug("TV")
    evening.only_the_card_shows()
    desktop.run("xdotool", "key", "Escape")
    evening.master_plays_on(LAPTOP)
    desktop.plug("TV", TV)
    evening.players_fill(TV)
    evening.master_plays_on(LAPTOP)

    evening.stop()
    desktop.unplug("TV")
    evening.start("--players")
    evening.only_the_card_shows()
    desktop.run("xdotool", "key", "Tab", "space")
    wait_for(lambda: (box := desktop.window(PLAYERS)) and LAPTOP.contains(box), "a window for the players")
    evening.master_plays_on(LAPTOP)
    desktop.switch_to(PLAYERS)
    wait_for(lambda: "Players" in desktop.focused(), "the players’ window to come forward")
    desktop.switch_to(MASTER)
    desktop.plug("TV", TV)
    evening.players_fill(TV)
    evening.master_plays_on(LAPTOP)


def test_the_remembered_tv_is_the_primary_monitor_and_then_the_only_one(evening: Evening) -> None:
    desktop = evening.desktop
    update_settings(players_monitor="TV")
    desktop.unplug("TV")
    desktop.plug("*TV", TV)
    empty_tv = desktop.picture(TV)
    evening.start()

    def opened() -> QRect | None:
        box = desktop.window(MASTER)
        assert not (box and TV.contains(box.center())), "the master’s window is on the TV"
        return box

    wait_for(opened, "the master’s window")
    evening.master_plays_on(LAPTOP)
    assert len(set(desktop.picture(TV))) == len(set(empty_tv))
    evening.press("F5")
    evening.players_fill(TV)

    # The laptop's lid is closed, and opened again.
    desktop.unplug("GM")
    evening.only_the_card_shows()
    desktop.plug("GM", LAPTOP, "screen")
    evening.master_plays_on(LAPTOP)
    evening.players_fill(TV)


@pytest.mark.parametrize("mirror", [None, LAPTOP], ids=["seen as one screen", "seen as two in one place"])
def test_a_mirroring_tv_gets_only_the_card_until_the_desktop_is_extended(
    evening: Evening, mirror: QRect | None
) -> None:
    desktop = evening.desktop

    def set_tv(place: QRect | None) -> None:
        # Under another name, because Qt does not notice one of Xvfb's monitors moving.
        for name in ("TV", "Mirror"):
            desktop.run("xrandr", "--delmonitor", name, check=False)
        if place:
            desktop.plug("TV" if place == TV else "Mirror", place)

    set_tv(mirror)
    evening.start()
    evening.press("F5")
    evening.only_the_card_shows()
    set_tv(TV)
    evening.players_fill(TV)
    evening.master_plays_on(LAPTOP)
    assert load_settings().players_monitor == "TV"

    evening.press("F6")
    wait_for(lambda: desktop.window(OPTIONS), "a dialog")
    set_tv(mirror)
    evening.only_the_card_shows()
    set_tv(TV)
    evening.players_fill(TV)
    wait_for(lambda: desktop.focused().startswith(OPTIONS[1:]), "the dialog to come back")
    assert LAPTOP.contains(desktop.shown(OPTIONS))
    desktop.run("xdotool", "key", "Escape")
    evening.master_plays_on(LAPTOP)


def test_a_third_monitor_does_not_inherit_the_players_screen(evening: Evening) -> None:
    desktop, tv, context = evening.desktop, TV.adjusted(0, 0, -640, 0), TV.adjusted(640, 0, 0, 0)
    update_settings(players_monitor="TV")
    desktop.unplug("TV")
    desktop.plug("TV", tv)
    desktop.plug("Context", context)
    evening.start("--players")
    evening.players_fill(tv)
    desktop.unplug("TV")
    evening.only_the_card_shows()
    desktop.run("xdotool", "key", "Escape")
    evening.master_plays_on(LAPTOP)
    assert not desktop.window(PLAYERS)
    desktop.plug("TV", tv)
    evening.players_fill(tv)


def test_the_master_is_asked_before_moving_onto_the_players_monitor(evening: Evening) -> None:
    desktop = evening.desktop
    evening.start("--players")
    evening.players_fill(TV)
    sizes = set()
    answers = (("space", LAPTOP, TV), ("Tab space", TV, LAPTOP), ("Return", TV, LAPTOP))
    for (answer, masters, players), own_button in zip(answers, (80, 80, 250), strict=True):
        evening.press("F6")
        wait_for(lambda: desktop.focused().startswith(OPTIONS[1:]), "the dialog")
        desktop.click(desktop.shown(OPTIONS).topLeft() + QPoint(own_button, 135))
        wait_for(lambda: desktop.focused().startswith("Swap"), "the question")
        sizes.add(desktop.shown("^Swap").size().toTuple())
        desktop.run("xdotool", "key", *answer.split())
        evening.players_fill(players)
        evening.master_plays_on(masters)
    assert len(sizes) == 1, "a dialog is as large on either monitor"


def test_one_click_chooses_a_monitor_and_it_is_remembered(evening: Evening) -> None:
    desktop = evening.desktop
    evening.start()
    evening.master_plays_on(LAPTOP)
    evening.press("F6")
    wait_for(lambda: desktop.focused().startswith(OPTIONS[1:]), "the dialog")
    # The first button is the laptop itself, so the two windows have to change places.
    desktop.click(desktop.shown(OPTIONS).topLeft() + QPoint(80, 135))
    evening.players_fill(LAPTOP)
    evening.master_plays_on(TV)
    assert load_settings().players_monitor == "GM"

    evening.start("--players")
    evening.players_fill(LAPTOP)
    evening.master_plays_on(TV)
