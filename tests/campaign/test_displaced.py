"""Another program replaces, overwrites, moves or deletes the campaign that is being played."""

import shutil
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing

import pytest

from tests.support.campaigns import contents, played_file
from tests.support.faults import MEDDLINGS, no_room, unwritable
from vtt.campaign.campaign import Campaign
from vtt.campaign.files import bin
from vtt.campaign.files.catalogue import create_sample, list_campaigns
from vtt.campaign.journal.notes import Entry, Person
from vtt.campaign.journal.story import Story
from vtt.engine.errors import UserError
from vtt.games import GAMES
from vtt.games.angoli.model import commands as c
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.storage.backups import taking


@pytest.fixture
def path(tmp_path):
    return played_file(tmp_path / "synced" / "c.gettone")


def everything(campaign):
    pictures = {key: campaign.picture(key) for key in campaign.game.pictures(campaign.state)}
    story = Story(campaign)
    told = story.read(), story.search("bell"), campaign.notes.everything()
    return campaign.state, campaign.history(2**62), pictures, told, campaign.redo_name()


def on_disk(path):
    with Campaign(path, writable=False) as campaign:
        campaign.verify()
        return everything(campaign)


def campaign_files(folder):
    return {file: file.read_bytes() for file in folder.rglob("*.gettone")}


@pytest.mark.parametrize("meddle", MEDDLINGS.values(), ids=MEDDLINGS)
@pytest.mark.parametrize("noticed_by", ["an action", "undo", "writing", "closing"])
def test_all_that_was_shown_is_kept_and_the_other_file_left_alone(tmp_path, meddle, noticed_by):
    path = tmp_path / "synced" / "c.gettone"
    create_sample(GAMES["angoli"], Library(), path, seed=1).close()
    older = path.read_bytes()
    with Campaign(path) as campaign:
        for _press in range(4):
            campaign.submit(c.Advance())
        campaign.notes.save(Entry(text="The bell rang"))
        campaign.add_checkpoint("Here")
        campaign.undo()
        shown = everything(campaign)
        assert all(shown[2].values())
        meddle(path, older)
        theirs = campaign_files(tmp_path)
        assert everything(campaign) == shown
        if noticed_by == "an action":
            campaign.submit(c.PassTurn(), force=True)
        elif noticed_by == "undo":
            assert campaign.undo()
        elif noticed_by == "writing":
            campaign.notes.save(Person(name="Baldi"))
        last = everything(campaign)
    assert (last == shown) == (noticed_by == "closing")
    assert on_disk(campaign.path) == last
    assert campaign.path.parent == (path.parent if path.parent.exists() else resources.campaigns_dir())
    assert campaign_files(tmp_path) == theirs | {campaign.path: campaign.path.read_bytes()}
    assert campaign.path not in theirs
    first = list_campaigns()[0]
    assert (first.path, first.name[:18]) == (campaign.path, "Sample fight (kept")


def test_a_large_campaign_is_played_while_its_private_copy_is_still_being_made(path):
    with closing(sqlite3.connect(path)) as connection, connection:
        picture = bytes(20_000_000)
        connection.execute("INSERT INTO pictures VALUES ('large', ?, ?)", (zlib.crc32(picture), picture))
    with Campaign(path) as campaign:
        # With never a pause, as when an entry is typed.
        written = 0
        while written < 10 or not campaign.tables.database._twin.connection():
            campaign.notes.save(Entry(text=f"The bell rang {(written := written + 1)} times"))
            assert written < 5000
        shown = everything(campaign)
        MEDDLINGS["overwritten"](path, b"")
    assert (on_disk(campaign.path), len(shown[3][2])) == (shown, written)
    assert campaign.path.stat().st_size > len(picture)


def test_a_version_from_another_computer_at_the_same_step_is_told_apart(path, tmp_path):
    elsewhere = shutil.copyfile(path, tmp_path / "laptop.gettone")
    with Campaign(path) as campaign:
        campaign.notes.save(Entry(text="Mine"))
        with Campaign(elsewhere) as other:
            other.notes.save(Entry(text="Hers"))
        shutil.copyfile(elsewhere, path)
        campaign.submit(c.PassTurn())
    assert [[note.text for note in on_disk(file)[3][2]] for file in (campaign.path, path)] == [
        ["Mine"],
        ["Hers"],
    ]


@pytest.mark.parametrize("how", ["replaced", "overwritten"])
def test_a_file_put_back_just_as_it_was_is_played_on(path, how):
    with Campaign(path) as campaign:
        campaign.submit(c.PassTurn())
        MEDDLINGS[how](path, path.read_bytes())
        campaign.submit(c.PassTurn())
        last = everything(campaign)
    assert (list(contents(path.parent)), on_disk(path)) == ([path.name], last)


def test_a_campaign_that_was_only_looked_at_leaves_no_copy(path):
    with Campaign(path):
        MEDDLINGS["overwritten"](path, b"newer")
    assert contents(path.parent) == {path.name: b"newer"}


def test_the_lock_and_the_backups_follow_each_new_file(path):
    older = path.read_bytes()

    def opens(file):
        code = (
            "import sys, pathlib, vtt.campaign.campaign as c; c.Campaign(pathlib.Path(sys.argv[1])).close()"
        )
        return subprocess.run([sys.executable, "-c", code, file], capture_output=True).returncode == 0

    with Campaign(path) as campaign:
        taking.take(path, "opening")
        for _time in range(2):
            campaign.submit(c.PassTurn())
            MEDDLINGS["overwritten"](campaign.path, older)
        campaign.submit(c.PassTurn())
        assert (opens(campaign.path), opens(path)) == (False, True)
        taking.take(campaign.path, "session")
    assert (campaign.head, campaign.name.count("kept"), len(contents(path.parent))) == (9, 1, 3)
    assert [backup.reason for backup in taking.of(campaign.path)] == ["session", "opening"]
    assert bin.contents() == []


def test_with_no_room_for_the_new_file_nothing_is_written_until_there_is(path):
    older = path.read_bytes()
    with Campaign(path) as campaign:
        campaign.submit(c.PassTurn())
        MEDDLINGS["overwritten"](path, older)
        with no_room(), pytest.raises(UserError, match="no new file could be made"):
            campaign.submit(c.PassTurn())
        with unwritable(path.parent):
            campaign.submit(c.PassTurn())
    assert (campaign.path.parent, path.read_bytes()) == (resources.campaigns_dir(), older)
    assert len(on_disk(campaign.path)[1]) == 8
