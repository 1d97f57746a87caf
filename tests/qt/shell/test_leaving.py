"""Leaving a campaign with something unsaved, and a file that is taken away in mid-play."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from PySide6.QtWidgets import QPlainTextEdit

from tests.support.campaigns import FIGHT, played_file
from tests.support.faults import MEDDLINGS, no_room
from vtt.campaign.campaign import Campaign
from vtt.campaign.files.catalogue import list_campaigns
from vtt.campaign.journal.notes import Person
from vtt.storage.backups import taking


@pytest.fixture
def writer(master):
    master.open(*FIGHT).window.backups.finish()
    master.tab("Journal")
    return master


@pytest.fixture(params=["quit", "home", "open", "new"])
def leave(request, writer, tmp_path):
    other = played_file(tmp_path / "other.gettone", 0)

    def go():
        {
            "quit": writer.window.close,
            "home": lambda: writer.press("Ctrl+W"),
            "open": lambda: writer.window.open_file(other),
            "new": lambda: writer.window.play(Campaign(other)),
        }[request.param]()
        writer.settle()

    return go


def is_open(master, campaign):
    return master.window.open_campaign is not None and master.campaign is campaign


def test_with_a_full_disk_leaving_asks_and_enter_stays(writer, leave):
    campaign = writer.campaign
    with no_room():
        writer.type("No room")
        leave()
        assert writer.find(QPlainTextEdit).toPlainText() == "No room"
        writer.press("Return")
    assert (is_open(writer, campaign), writer.window.isVisible()) == (True, True)
    leave()
    assert not is_open(writer, campaign)
    with Campaign(campaign.path, writable=False) as reader:
        assert reader.notes.draft().text == "No room"


def test_with_a_full_disk_one_may_leave_anyway(writer, leave):
    campaign = writer.campaign
    with no_room():
        writer.type("No room")
        leave()
        writer.click("Leave anyway")
        assert not is_open(writer, campaign)


def test_the_unsaved_text_can_go_to_another_disk(writer, tmp_path):
    with no_room(100):
        writer.type("Città")
        writer.press("Ctrl+W")
        writer.click("Save this text elsewhere…")
        writer.choose_file(tmp_path / "rescued.txt")
        writer.settle()
        assert writer.window.open_campaign is None
    assert (tmp_path / "rescued.txt").read_text("utf-8") == "Città"


def test_a_field_of_a_sheet_that_cannot_be_saved_is_asked_about_too(writer):
    writer.tab("Party")
    with no_room():
        writer.fill("Name", "Adalgisa", then="Ctrl+W")
        assert writer.find(QPlainTextEdit).toPlainText() == "Adalgisa"
        writer.press("Return")
    assert writer.window.open_campaign


def test_a_note_that_cannot_be_saved_is_not_closed_without_asking(writer):
    writer.click("New person")
    with no_room():
        writer.type("Baldi")
        writer.press("Escape")
        assert "Not everything is saved" in writer.texts()
        writer.click("Cancel")
    writer.press("Escape")
    assert (writer.dialog, [person.name for person in writer.campaign.notes.all(Person)]) == (None, ["Baldi"])


def test_play_goes_on_in_a_new_file_and_the_window_says_so(master):
    path = master.open(*FIGHT).campaign.path
    master.window.backups.finish()
    older = path.read_bytes()
    master.press("N")
    MEDDLINGS["overwritten"](path, older)
    master.press("N")
    kept = master.campaign.path
    assert all(words in master.notice for words in (path.name, str(kept), "Nothing of yours is lost"))
    master.press("N")
    assert ("in a new file" in master.texts(), "Test (kept on" in master.window.windowTitle()) == (True, True)
    log = master.log()
    master.start().press("Return")
    assert (master.campaign.path, master.log(), path.read_bytes()) == (kept, log, older)
    assert [backup.reason for backup in taking.of(kept)] == ["closing", "opening"]


def test_it_is_noticed_between_actions_too(master, qtbot):
    path = master.open(*FIGHT).campaign.path
    master.window.backups.finish()
    master.press("N")
    MEDDLINGS["overwritten"](path, b"")
    master.window.open_campaign.context.controller.watch.setInterval(1)
    qtbot.waitUntil(lambda: "goes on in" in master.notice)
    assert list_campaigns()[0].path == master.campaign.path != path


def test_the_look_between_actions_does_not_wait_for_a_long_write(master):
    master.open(*FIGHT).press("N")
    database, begun, looked = master.campaign.tables.database, Event(), Event()

    def write():
        with database.writing():
            begun.set()
            return looked.wait(30)

    with ThreadPoolExecutor(1) as thread:
        still_writing = thread.submit(write)
        begun.wait()
        master.page.context.controller.watch.timeout.emit()
        looked.set()
    assert still_writing.result()


def test_on_leaving_it_is_said_before_the_campaign_closes(writer, leave):
    campaign = writer.campaign
    campaign.notes.save(Person(name="Baldi"))
    MEDDLINGS["overwritten"](campaign.path, b"")
    leave()
    assert str(campaign.path) in writer.texts()
    writer.click("Close")
    assert not is_open(writer, campaign)
    with Campaign(campaign.path, writable=False) as reader:
        assert [person.name for person in reader.notes.all(Person)] == ["Baldi"]


def test_opening_the_open_campaign_again_makes_no_new_file(writer):
    path = writer.campaign.path
    writer.type("Half")
    writer.window.open_file(path)
    writer.settle()
    writer.campaign.notes.save(Person(name="Baldi"))
    writer.quit()
    assert list(path.parent.glob("*.gettone")) == [path]
