"""The real program on two monitors, under a real pointer, killed in the middle of a turn."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QRect, QSize

from tests.support.desktop import LAPTOP, TV, Desktop, wait_for
from tests.support.window import Master
from vtt.campaign.campaign import Campaign
from vtt.features.stage.commands import AddCreatures
from vtt.games.angoli.dispatch import apply
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.state import State
from vtt.games.angoli.rules import flow

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs an X server")

SEED = 7


@pytest.fixture
def desktop(tmp_path: Path) -> Iterator[Desktop]:
    made = Desktop(tmp_path)
    try:
        made.start()
        yield made
        assert "Traceback" not in made.output()
    finally:
        made.stop()


def _state(file: Path) -> State:
    with Campaign(file, writable=False) as campaign:
        return campaign.state


def _maximised(desktop: Desktop) -> QRect | None:
    box = desktop.window("^Sample fight")
    return box if box and box.width() == LAPTOP.width() and box.bottom() >= LAPTOP.bottom() - 8 else None


def _places(twin: Master, box: QRect) -> dict[str, QPoint]:
    """Where things lie, read from the same fight in a window of the same size in this process."""
    twin.open_sample(seed=SEED).window.resize(box.size())
    twin.settle()
    found = {key: twin.spot(key) for key in ("deck", "felt", "c3")}
    found["library"] = twin.cell(twin.table.sides.library.list, "Boiler Brute")
    found["felt"] += QPoint(130, -20)
    return {key: twin.window.mapFromGlobal(point) + box.topLeft() for key, point in found.items()}


def _around(point: QPoint) -> QRect:
    return QRect(point - QPoint(30, 30), QSize(12, 12))


def test_two_monitors_a_real_pointer_and_a_kill(desktop: Desktop, master: Master, tmp_path: Path) -> None:
    file = tmp_path / "evening.gettone"
    program = desktop.launch("demo", "--file", file, "--seed", SEED, "--players")
    box = wait_for(lambda: _maximised(desktop), "the master’s window to fill the laptop")
    wait_for(lambda: desktop.window("Players$") == TV, "the players’ window to fill the TV")
    at = _places(master, box)

    def act(gesture, command: c.Command) -> State:
        """The gesture must do exactly what the command does."""
        before = _state(file)
        gesture()
        wait_for(lambda: _state(file) != before, f"{command} to be saved")
        assert _state(file) == apply(before, command)[0]
        return _state(file)

    def key(name: str, command: c.Command) -> State:
        return act(lambda: desktop.run("xdotool", "key", name), command)

    def drag(source: str, target: str, command: c.Command) -> State:
        under = _around(at[target])
        empty = desktop.picture(under)
        return act(
            lambda: desktop.drag(at[source], at[target], lambda: desktop.picture(under) != empty), command
        )

    def focused() -> bool:
        return "Sample fight" in desktop.run("xdotool", "getactivewindow", "getwindowname", check=False)

    wait_for(lambda: focused() and len(set(desktop.picture(_around(at["c3"])))) > 8, "the table")
    wait_for(lambda: len(set(desktop.picture(TV))) > 100, "the picture on the TV")
    tv, top = desktop.picture(TV), _state(file).pile[0]
    assert drag("deck", "felt", c.DrawCard()).draw.hand == (top,)
    wait_for(lambda: desktop.picture(TV) != tv, "the card to show on the TV")
    key("d", c.DrawCard())
    while flow.next_draw(key("Return", c.ApplyDraw())).kind != "attack":
        key("space", c.Advance())

    assert drag("deck", "c3", c.DealAt("c3")).draw.target == "c3"
    key("space", c.Advance())
    brute = next(card for card in master.window.library.cards("angoli") if card.id.endswith("boiler-brute"))
    left = drag("library", "felt", AddCreatures(brute))
    log = desktop.run(sys.executable, "-m", "vtt", "log", file, "--json").splitlines()
    lines = [json.loads(line) for line in log]
    assert [line["text"].split(":")[0] for line in lines if line["kind"] == "attack"] == ["Bruno → Cultist"]
    assert "Boiler Brute" in lines[-1]["text"]
    assert "Brute" not in desktop.run(sys.executable, "-m", "vtt", "log", file, "--players")

    program.kill()
    program.wait()
    wait_for(lambda: not desktop.window("^Sample fight"), "the window to go")
    desktop.launch(file)
    wait_for(lambda: _maximised(desktop) and focused(), "the campaign to open again")
    assert _state(file) == left
    key("space", c.Advance())
