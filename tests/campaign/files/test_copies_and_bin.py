"""Campaigns as wholes: duplicated, exported, imported, deleted and brought back."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.support.campaigns import contents, played_file
from tests.support.faults import no_room, open_elsewhere, unwritable
from vtt.campaign.campaign import Campaign
from vtt.campaign.files import bin, copying
from vtt.campaign.files.catalogue import create_sample, free_path, list_campaigns
from vtt.campaign.journal.notes import Entry
from vtt.campaign.recent import remember
from vtt.engine.errors import UserError
from vtt.features.stage.commands import SaveEncounter
from vtt.games import GAMES
from vtt.games.angoli.model.cards import Encounter
from vtt.games.angoli.model.commands import PassTurn
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.storage.backups import taking


@pytest.fixture
def path():
    return played_file(free_path("one"))


def names():
    return sorted(listing.name for listing in list_campaigns())


def whole(path):
    with Campaign(path, writable=False) as campaign:
        campaign.verify()
        pictures = {key: campaign.picture(key) for key in campaign.game.pictures(campaign.state)}
        return campaign.state, campaign.history(), pictures


@pytest.mark.parametrize("system", GAMES)
def test_an_export_is_whole_with_its_pictures_on_another_computer(system, tmp_path, monkeypatch):
    with create_sample(GAMES[system], Library()) as campaign:
        copying.export_campaign(campaign.path, sent := tmp_path / "Città è.gettone")
    monkeypatch.setenv("VTT_DATA_DIR", str(tmp_path / "other"))
    received = copying.import_campaign(sent)
    assert whole(received) == whole(campaign.path)
    assert whole(received)[2]
    assert all(whole(received)[2].values())
    copying.import_campaign(sent)
    assert names() == ["Sample fight", "Sample fight 2"]


def test_a_campaign_of_an_earlier_format_is_imported_and_its_file_left_alone(tmp_path):
    old = Path(shutil.copy(Path(__file__).parents[1] / "format-2/campaigns/angoli.gettone", tmp_path))
    before = old.read_bytes()
    with Campaign(copying.import_campaign(old)) as campaign:
        assert (campaign.state, old.read_bytes()) == (whole(old)[0], before)


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE states SET state = x'00' WHERE step = 2",
        "UPDATE campaign SET head = 4",
        "INSERT INTO pictures VALUES ('key', 1, x'00')",
    ],
)
def test_an_import_is_verified_throughout(tmp_path, path, sql):
    sent = played_file(tmp_path / "sent.gettone")
    with closing(sqlite3.connect(sent)) as connection, connection:
        connection.execute(sql)
    with pytest.raises(UserError, match=r"sent\.gettone is damaged"):
        copying.import_campaign(sent)
    assert list(contents(path.parent)) == [path.name]


def test_an_export_replaces_neither_a_campaign_nor_a_good_export_by_half(path, tmp_path):
    other = played_file(free_path("two"), 1)
    before = contents(path.parent)
    for target in (path, other):
        with pytest.raises(UserError, match="one of your campaigns"):
            copying.export_campaign(path, target)
    copying.export_campaign(path, sent := tmp_path / "out" / "sent.gettone")
    earlier = contents(sent.parent)
    with no_room(9000), pytest.raises(UserError, match="cannot be written"):
        copying.export_campaign(path, sent)
    assert (contents(path.parent), contents(sent.parent)) == (before, earlier)


@pytest.mark.parametrize("there", ["played on", "written in", "prepared in", "another", "damaged"])
def test_an_export_replaces_an_earlier_one_but_not_what_was_done_elsewhere(path, tmp_path, there):
    (sent := tmp_path / "stick.gettone").write_bytes(b"No campaign")
    for words in ("One", "Two", "Three"):
        with Campaign(path) as campaign:
            campaign.undo()
            campaign.submit(PassTurn())
            campaign.notes.save(replace(next(iter(campaign.notes.all(Entry)), Entry()), text=words))
        copying.export_campaign(path, sent)
    assert whole(sent) == whole(path)
    if there == "another":
        shutil.copyfile(played_file(tmp_path / "another.gettone", 0), sent)
    elif there == "damaged":
        sent.write_bytes(sent.read_bytes()[:5000])
    elif there == "prepared in":
        with Campaign(sent) as away:
            away.submit(SaveEncounter(Encounter(name="Away")))
    else:
        with Campaign(sent) as away:
            away.submit(PassTurn()) if there == "played on" else away.notes.save(Entry(text="Away"))
    theirs = sent.read_bytes()
    with pytest.raises(UserError, match="is a campaign"):
        copying.export_campaign(path, sent)
    assert sent.read_bytes() == theirs


def test_a_duplicate_starts_without_backups_even_once_its_original_is_gone(path):
    taking.take(path, "opening")
    with open_elsewhere(path):
        copy = copying.duplicate(path)
    assert (whole(copy), names()) == (whole(path), ["Test", "Test (copy)"])
    path.unlink()
    assert taking.of(copy) == []


def test_opening_a_backup_by_hand_plays_in_a_copy(path):
    backup = taking.take(path, "opening")
    with copying.open_campaign(backup.path, Library([])) as campaign:
        assert (campaign.path.parent, campaign.name[:11]) == (path.parent, "Test (as of")


@pytest.mark.parametrize("place", ["free", "taken", "gone"])
def test_the_bin_gives_a_campaign_back_with_its_backups(tmp_path, place):
    remember(path := played_file(tmp_path / "far" / "c.gettone"))
    taking.take(path, "opening")
    before = path.read_bytes()
    bin.throw_away(path)
    assert (names(), contents(path.parent)) == ([], {})
    if place == "taken":
        assert taking.of(played_file(path, 1)) == []
    elif place == "gone":
        path.parent.rmdir()
    [binned] = bin.contents()
    back = bin.bring_back(binned)
    assert (back == path, back.read_bytes(), len(taking.of(back))) == (place == "free", before, 1)
    assert back in [listing.path for listing in list_campaigns()]
    assert bin.contents() == []


def test_a_damaged_campaign_goes_through_the_bin_with_its_journal_and_backups(path):
    taking.take(path, "opening")
    path.write_bytes(b"ruined")
    Path(f"{path}-journal").write_bytes(b"")
    before = contents(path.parent)
    bin.throw_away(path)
    assert contents(path.parent) == {}
    bin.bring_back(bin.contents()[0])
    assert contents(path.parent) == before
    assert copying.last_good_backup(path)


def test_a_campaign_that_cannot_be_moved_stays_where_it_is(path):
    with unwritable(path.parent), pytest.raises(UserError, match="Permission denied"):
        bin.throw_away(path)
    assert (names(), list(resources.bin_dir().iterdir())) == (["Test"], [])


def test_a_file_deleted_outside_gettone_comes_back_from_its_backups(path):
    taking.take(path, "closing")
    before = whole(path)
    path.unlink()
    [binned] = bin.contents()
    back = bin.bring_back(binned)
    assert (whole(back), names(), len(taking.of(back)), bin.contents()) == (before, ["Test"], 1, [])
