"""Looking after campaigns from the home screen, and the About box."""

from pathlib import Path

import pytest
from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication

from tests.support.campaigns import played_file
from tests.support.window import Master
from vtt.campaign.files.catalogue import free_path, list_campaigns
from vtt.platform import logs, resources
from vtt.qt.shell.campaigns import opening
from vtt.qt.shell.home import HomeScreen
from vtt.qt.widgets.jobs import _pool
from vtt.qt.widgets.waiting import Waiting

ODD = "<b>x</b> & L'Entità ♠/β?"


@pytest.fixture
def home(master: Master) -> Master:
    """With the keyboard on the list's only campaign."""
    played_file(free_path("one"))
    campaigns = master.start().find(HomeScreen).campaigns
    for _stop in range(12):
        if QApplication.focusWidget() is not campaigns:
            master.press("Tab")
    assert campaigns.hasFocus()
    return master


def shown(master: Master) -> list[str]:
    return sorted(entry.title for entry in master.window.findChild(HomeScreen).campaigns.entries)


def test_renaming_and_duplicating_by_keyboard(home: Master) -> None:
    home.press("F2", "Backspace", "Return")
    assert "needs a name" in home.notice
    home.type(ODD)
    home.press("Return", "Ctrl+D")
    assert shown(home) == [ODD, f"{ODD} (copy)"]
    home.press("Return")
    assert (home.campaign.name, home.campaign.head) == (f"{ODD} (copy)", 6)


def test_space_shows_what_can_be_done(home: Master) -> None:
    home.press("Space", "Down", "Down", "Down", "Return")
    assert shown(home) == ["Test", "Test (copy)"]


def test_exporting_and_importing_by_mouse(home: Master, tmp_path: Path) -> None:
    home.click("Manage Test")
    home.pick("Export")
    home.choose_file(tmp_path / "sent")
    assert "sent.gettone holds the whole campaign" in home.notice
    home.click("Import")
    home.choose_file(sent := tmp_path / "sent.gettone")
    assert shown(home) == ["Test", "Test 2"]
    sent.write_bytes(sent.read_bytes()[:-1])
    home.click("Import")
    home.choose_file(sent)
    assert "sent.gettone is damaged" in home.texts()
    assert len(list_campaigns()) == 2


def test_deleting_is_recoverable_until_it_is_done_for_good(home: Master) -> None:
    home.press("Del")
    assert (shown(home), "in the bin" in home.notice) == ([], True)
    home.click("Bin")
    home.press("Return")
    assert shown(home) == ["Test"]
    home.click("Manage Test")
    home.pick("Move to the bin")
    home.menu("Campaign", "Bin")
    for stray_key in ("Return", "Space"):
        home.click("Delete for good")
        home.press(stray_key)
        assert len(list(resources.bin_dir().iterdir())) == 1
    home.click("Delete for good")
    home.click("Delete for good")
    assert (home.dialog, list(resources.bin_dir().iterdir())) == (None, [])


class Desktop(QObject):
    def __init__(self) -> None:
        super().__init__()
        self.opened: list[Path] = []

    @Slot(QUrl)
    def show(self, address: QUrl) -> None:
        self.opened.append(Path(address.toLocalFile()))


def test_the_about_box_leads_to_the_data_folder_and_the_log(master: Master, data_dir: Path) -> None:
    master.start().menu("Help", "About")
    version = logs.version_of("gettone")
    assert all(words in master.texts() for words in (f"Version {version}", "MIT", "Cinzel", str(data_dir)))
    desktop = Desktop()
    QDesktopServices.setUrlHandler("file", desktop, "show")
    try:
        master.click("Open the folder")
        master.click("Open the log")
    finally:
        QDesktopServices.unsetUrlHandler("file")
    assert desktop.opened == [data_dir, resources.error_log_file()]
    assert f"Gettone {version} on" in resources.error_log_file().read_text()


@pytest.mark.parametrize("late", [False, True])
def test_a_cancelled_opening_leaves_the_file_free(master: Master, late: bool) -> None:
    path, shown = played_file(free_path("one")), []
    master.start()
    with opening.one_at_a_time:
        opening.open_aside(master.window, path, master.window.library, shown.append)
        waiting = master.window.findChild(Waiting)
        if not late:
            waiting.reject()
    _pool().waitForDone()
    if late:
        waiting.reject()
    master.settle()
    assert (shown, list(path.parent.glob(".*.lock")), QApplication.activeModalWidget()) == ([], [], None)
