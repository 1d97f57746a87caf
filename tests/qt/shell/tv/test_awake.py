"""The screens stay lit while the players' is open."""

import socket
import sys
import tempfile

import pytest
import wakepy

from tests.support.window import Master
from vtt.platform import resources


def _modes() -> list[tuple[str, bool]]:
    return [(mode.name, mode.active) for mode in wakepy.global_modes()]


def test_the_screens_are_kept_awake_only_while_the_players_one_is_open(master: Master, qtbot) -> None:
    master.open_sample()
    for act, modes in (
        (lambda: None, []),
        (lambda: master.press("F5"), [("keep.presenting", True)]),
        (lambda: master.press("F5"), []),
        (lambda: master.press("F5"), [("keep.presenting", True)]),
        (master.quit, []),
    ):
        act()
        qtbot.waitUntil(lambda wanted=modes: _modes() == wanted)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux asks over D-Bus")
def test_a_desktop_that_does_not_answer_stops_no_key_and_is_only_logged(master, qtbot, monkeypatch) -> None:
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as bus:
        bus.bind(f"{folder}/bus")
        bus.listen()
        bus.settimeout(30)
        monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", f"unix:path={folder}/bus")
        monkeypatch.delenv("WAKEPY_FAKE_SUCCESS")
        before = master.open_sample().state
        master.press("F5", "B")
        with bus.accept()[0]:
            master.press("Space")
            assert master.state != before
    log = resources.error_log_file()
    qtbot.waitUntil(lambda: log.exists() and b"kept awake" in log.read_bytes())
    assert master.notice == ""
