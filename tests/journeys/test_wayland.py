"""The real program on two Wayland outputs, where a window cannot choose its place."""

from collections.abc import Iterator
from pathlib import Path

import pytest
from PIL import ImageChops

from tests.support.desktop import wait_for
from tests.support.sway import INSTALLED, LAPTOP, TV, Sway, running
from vtt.campaign.campaign import Campaign

pytestmark = pytest.mark.skipif(not INSTALLED, reason="needs sway, grim and wtype")

MASTER, PLAYERS, OPTIONS, CARD = "Sample fight", "Players", "Screen, sound", "One screen"


@pytest.fixture
def sway(tmp_path: Path) -> Iterator[Sway]:
    log = tmp_path / "output.txt"
    with running(log) as desktop:
        yield desktop
    assert b"Traceback" not in log.read_bytes()


def _has_the_keys(sway: Sway, title: str, output: str) -> None:
    wanted = {"output": output, "focused": True, "visible": True, "fullscreen_mode": 0}
    wait_for(lambda: wanted.items() <= sway.window(title).items(), f"{title} to have the keys on {output}")


def _plays(sway: Sway, file: Path, masters: str, players: str) -> None:
    def step() -> int:
        with Campaign(file, writable=False) as campaign:
            return campaign.head

    wanted = {"output": players, "fullscreen_mode": 1}
    wait_for(lambda: wanted.items() <= sway.window(PLAYERS).items(), f"the players to have {players}")
    _has_the_keys(sway, MASTER, masters)
    before = step()
    sway.press("space")
    wait_for(lambda: step() != before, "the fight to go on")


def _is_plain(sway: Sway, output: str) -> bool:
    return sway.picture(output).getcolors(16) is not None


def _shows_a_number(sway: Sway, output: str) -> bool:
    """The sign's frame is an unbroken square of one colour, unlike what lies inside it."""
    picture = sway.picture(output)
    edges = [picture.crop(box).getcolors(1) for box in ((40, 60, 210, 62), (40, 228, 210, 230))]
    return bool(edges[0]) and edges[0] == edges[1] and edges[0][0][1] != picture.getpixel((50, 70))


def test_started_from_the_tv_the_master_gets_the_laptop_and_the_keyboard(sway: Sway, tmp_path: Path) -> None:
    file = tmp_path / "evening.gettone"
    sway.tell(f"focus output {TV}")
    sway.launch("demo", "--file", file, "--seed", 7, "--players")

    def has_left_the_tv() -> bool:
        plain = _is_plain(sway, TV)
        window = sway.window(MASTER)
        assert plain or window.get("output") != TV, "the master’s secrets are on the TV"
        return window.get("output") == LAPTOP

    wait_for(has_left_the_tv, "the master’s window")
    _plays(sway, file, LAPTOP, TV)
    wait_for(lambda: not _is_plain(sway, TV), "the picture on the TV")
    picture = sway.picture(TV)
    for _turn in range(3):
        _plays(sway, file, LAPTOP, TV)
    wait_for(lambda: ImageChops.difference(picture, sway.picture(TV)).getbbox(), "the TV to follow")
    # The program asks for the keyboard back. sway answers by marking the window that asked.
    sway.tell(f"focus output {TV}")
    wait_for(lambda: (window := sway.window(MASTER))["urgent"] or window["focused"], "the master to ask")


def test_monitors_are_numbered_swapped_and_mirrored(sway: Sway, tmp_path: Path) -> None:
    file = tmp_path / "evening.gettone"
    sway.launch("demo", "--file", file, "--seed", 7)
    wait_for(lambda: not _is_plain(sway, LAPTOP), "the table")
    _has_the_keys(sway, MASTER, LAPTOP)
    sway.press("F6")
    wait_for(lambda: _shows_a_number(sway, LAPTOP) and not _is_plain(sway, TV), "the numbers")
    _has_the_keys(sway, OPTIONS, LAPTOP)
    sway.press("Escape")
    wait_for(lambda: _is_plain(sway, TV), "the number to go")
    _has_the_keys(sway, MASTER, LAPTOP)
    sway.press("F5")
    _plays(sway, file, LAPTOP, TV)

    sway.press("F6")
    _has_the_keys(sway, OPTIONS, LAPTOP)
    wait_for(lambda: _shows_a_number(sway, LAPTOP) and _shows_a_number(sway, TV), "the numbers")
    # From Close to the first button, which is the laptop itself.
    sway.press("Tab", "space")
    _has_the_keys(sway, "Swap", LAPTOP)
    sway.press("Tab", "space")
    _plays(sway, file, TV, LAPTOP)

    place = sway.window(MASTER)["rect"]
    sway.tell(f"output {TV} position 0 0")
    wait_for(lambda: [CARD in window["name"] for window in sway.windows()] == [True], "the card alone")
    sway.tell(f"output {TV} position {place['x']} 0")
    _plays(sway, file, TV, LAPTOP)
