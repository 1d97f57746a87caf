"""With one screen, the TV may be mirroring it. The journeys cover the second screen's arrival."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.support.window import Master
from vtt.platform.settings import load_settings
from vtt.qt.tv.monitors import AUTOMATIC
from vtt.qt.widgets.dialogs import inform

CARD = "Gettone · One screen"


def _on_screen() -> list[str]:
    return sorted(one.windowTitle() for one in QApplication.topLevelWidgets() if one.isVisible())


def _open(master: Master, system: str = "angoli") -> Master:
    master.open_sample(system).window.tv.monitors.choice = AUTOMATIC
    return master


@pytest.mark.parametrize(
    ("platform", "advice"), [("win32", "press P"), ("darwin", "System Settings"), ("linux", "Mirror")]
)
def test_f5_leaves_only_a_card_that_says_how_to_extend_the_desktop(master, monkeypatch, platform, advice):
    _open(master)
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", platform)
        master.press("F5")
    assert _on_screen() == [CARD]
    assert advice in master.texts()


def test_keys_meant_for_the_game_neither_play_nor_bring_the_secrets_back(master: Master) -> None:
    before = _open(master).state
    master.press("F5", "B", "Space", "Return", "F5", "Space")
    assert (_on_screen(), master.state) == ([CARD], before)


def test_going_back_leaves_everything_as_it_was_the_chat_too(master: Master) -> None:
    _open(master, "newreality").press("Ctrl+L")
    before = _on_screen()
    assert "Gettone · Chat" in before
    master.press("F5")
    assert _on_screen() == [CARD]
    master.press("Esc")
    assert (_on_screen(), master.window.stage.blacked_out) == (before, False)


def test_a_message_that_arrives_meanwhile_waits_behind_the_card(master: Master) -> None:
    _open(master).press("F5")
    inform(master.window, "The vicar", "did it")
    master.settle()
    assert _on_screen() == [CARD]
    master.press("Esc")
    assert "did it" in master.texts()


def test_a_window_to_share_is_one_click_away_and_is_not_assumed_next_time(master: Master) -> None:
    _open(master).press("F5")
    master.click("Open the players’ screen as a window")
    assert _on_screen() == ["Gettone · Players", "Sample fight · Gettone"]
    assert (master.window.players.isFullScreen(), master.window.stage.blacked_out) == (False, True)
    assert load_settings().players_monitor == AUTOMATIC
    master.press("F5", "F5")
    assert _on_screen() == [CARD]


def test_choosing_a_window_under_f6_is_for_good(master: Master) -> None:
    _open(master).press("F6")
    master.click("A window")
    master.press("F5", "F5")
    assert master.window.players.isVisible()
    assert master.dialog is None
