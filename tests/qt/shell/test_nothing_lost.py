"""A full disk, a deleted hero and a damaged file, as the master meets them in the window."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.angoli_window import FIGHT, PARTY
from tests.support.campaigns import played_file
from tests.support.faults import no_room, open_elsewhere, unwritable
from tests.support.packs import write_pack
from tests.support.window import Master
from vtt.campaign.files.catalogue import free_path, list_campaigns
from vtt.features.stage.commands import AddCreatures, Remove, StartSession
from vtt.games.angoli.model import commands as c
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.qt.shell.home import HomeScreen
from vtt.storage.backups import taking


def click_in_list(master: Master, name: str) -> None:
    master.click(master.cell(master.find(HomeScreen).campaigns, name))


@pytest.mark.parametrize("obstacle", [lambda _folder: no_room(), unwritable], ids=["full disk", "read-only"])
def test_a_warning_stays_and_nothing_looks_saved_that_is_not(master: Master, obstacle) -> None:
    master.open(*FIGHT).window.backups.finish()
    before, shown = master.state, master.log()
    with obstacle(master.campaign.path.parent):
        master.press("N")
    assert "cannot be written" in master.notice
    master.press("Esc", "Ctrl+2", "Ctrl+1")
    assert "The last action was not saved" in master.texts()
    assert "Saved at" not in master.texts()
    assert (master.state, master.log()) == (before, shown)
    master.press("N")
    assert ("Saved at" in master.texts(), master.log()[len(shown)]) == (True, "Bruno passes")


def test_a_restored_copy_is_named_after_the_campaign_as_it_is_now_called(master: Master) -> None:
    master.open(*PARTY).window.backups.finish()
    master.campaign.rename("Fog")
    master.start().click("Manage Fog")
    master.pick("Earlier states")
    master.press("End", "Return")
    assert master.campaign.name.startswith("Fog (as of ")


def test_a_deleted_hero_is_in_a_dated_state_after_a_restart(master: Master, qtbot) -> None:
    path = master.open(*PARTY).campaign.path
    qtbot.waitUntil(lambda: bool(taking.of(path)))
    for command in (Remove("h1"), StartSession()):
        assert master.page.context.submit(command)
    master.window.backups.finish()
    master.page.context.submit(c.MoveTokens("h2", "bank", 1))
    master.start()
    assert [backup.reason for backup in taking.of(path)] == ["closing", "session", "opening"]
    present = path.read_bytes()

    master.click("Manage Test")
    master.pick("Earlier states")
    entries = master.dialog.states.entries
    assert ["Ada" in entry.summary for entry in entries] == [False, False, True]
    assert "Session 2" in entries[0].summary
    master.press("End", "Return")
    assert [hero.card.name for hero in master.state.heroes] == ["Ada", "Bruno"]
    assert (master.campaign.name.startswith("Test (as of "), path.read_bytes()) == (True, present)


def test_the_campaign_menu_has_the_earlier_states_too(master: Master) -> None:
    original = master.open(*FIGHT).campaign
    master.menu("Campaign", "Earlier states")
    master.click("Restore as a copy")
    assert master.campaign.path != original.path
    assert master.state == original.state


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: data[:9000], "cut short"),
        (lambda _: b"", "is empty"),
        (lambda _: b"Hi", "not a Gettone"),
    ],
    ids=["truncated", "empty", "foreign"],
)
def test_the_last_good_backup_is_on_offer_and_the_file_untouched(master: Master, spoil, reason) -> None:
    master.open(*FIGHT).press("N")
    path, last = master.campaign.path, master.state
    master.quit()
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    click_in_list(master.start(), path.stem)
    assert reason in master.texts()
    assert "The last good backup is of" in master.texts()
    master.press("Return")
    assert master.state == last
    master.quit()
    assert path.read_bytes() == spoilt


def test_a_failed_backup_is_told_and_play_goes_on(master: Master, qtbot, data_dir) -> None:
    data_dir.mkdir()
    resources.backups_dir().write_text("in the way")
    master.open(*FIGHT)
    qtbot.waitUntil(lambda: "No backup of" in master.notice)
    master.press("N")
    assert master.log()[-1] == "Bruno passes"
    assert "A backup failed" in resources.error_log_file().read_text()


def test_damage_that_only_the_backup_finds_is_told(master: Master) -> None:
    path = master.open(*FIGHT).campaign.path
    master.window.backups.finish()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE steps SET command = x'00'")
    master.press("Ctrl+W")
    master.window.backups.finish()
    assert all(words in master.notice for words in (f"{path.name} is damaged", "Earlier states"))
    assert len(taking.of(path)) == 1


def test_a_campaign_that_is_open_elsewhere_opens_once_that_program_has_crashed(master: Master) -> None:
    with open_elsewhere(played_file(free_path("one"))) as other:
        click_in_list(master.start(), "Test")
        assert "open in another Gettone" in master.texts()
        master.click("Close")
        other.kill()
    click_in_list(master, "Test")
    assert master.campaign.head == 6


def test_a_picture_that_goes_missing_costs_only_the_picture(master: Master) -> None:
    pack = write_pack(resources.user_packs_dir(), '[[creature]]\nname = "Moth"\npicture = "moth.webp"')
    library = Library()
    key = next(card.picture for card in library.cards("angoli") if card.picture)
    (pack / "moth.webp").write_bytes(library.pictures.read(key))
    moth = master.open(*FIGHT).window.library.in_pack("mine")[0].card
    shutil.rmtree(pack)
    assert master.page.context.submit(AddCreatures(moth, reveal=True))
    master.press("Ctrl+W", "Return")
    assert master.state.creatures[-1].card == moth
    assert not master.window.grab().isNull()
    master.campaign.verify()
    assert [listing.readable for listing in list_campaigns()] == [True]


def test_a_second_folder_gets_a_backup_as_soon_as_it_is_named(master: Master, tmp_path) -> None:
    (usb := tmp_path / "usb").mkdir()
    master.open(*PARTY).menu("Campaign", "Earlier states")
    master.click("Choose a folder")
    master.choose_file(usb)
    assert str(usb) in master.texts()
    assert [file.name[:5] for file in usb.rglob("*.gettone")] == ["00001"]
    master.click("Stop using it")
    master.press("Esc")
    master.campaign.submit(StartSession())
    master.start().window.backups.finish()
    assert len(list(usb.rglob("*.gettone"))) == 1
