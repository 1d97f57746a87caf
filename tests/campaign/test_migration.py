"""From format 2 to format 3, and damage that is found only after opening."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.support.campaigns import played_file
from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.notes import Entry
from vtt.campaign.journal.statistics import statistics_of
from vtt.campaign.journal.story import Story
from vtt.engine.errors import UserError
from vtt.games import GAMES
from vtt.games.angoli.model import commands as c
from vtt.storage.backups import taking

# With a cache of one page, the new tables are in the file before the commit that never comes.
DIES_IN_MID_MIGRATION = """
import os, pathlib, signal, sys
from vtt.storage import schema
from vtt.storage.steps import StepStore
store = StepStore(pathlib.Path(sys.argv[1]))
store.database.connection.execute("PRAGMA cache_size = 1")
store.database.connection.create_function("die", 0, lambda: os.kill(os.getpid(), signal.SIGKILL))
schema.TO_FORMAT_3 += ("INSERT INTO versions VALUES (1, 0, randomblob(500000))", "SELECT die()")
store.prepare_for_play(print, [])
"""


def old_file(folder, system="angoli"):
    return Path(shutil.copy(Path(__file__).parent / f"format-2/campaigns/{system}.gettone", folder))


def run_sql(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


def told(campaign):
    return (
        campaign.state,
        campaign.history(2**62),
        Story(campaign).read(),
        statistics_of(campaign),
        campaign.notes.earlier(),
    )


@pytest.mark.parametrize("system", GAMES)
def test_an_old_file_is_read_unchanged_and_migrated_for_play_after_a_backup(tmp_path, system):
    path = old_file(tmp_path, system)
    original = path.read_bytes()
    with Campaign(path, writable=False) as reader:
        before = told(reader)
        assert Story(reader).search("citta")
        reader.verify()
    assert (path.read_bytes(), taking.of(path)) == (original, [])
    with Campaign(path) as campaign:
        assert told(campaign) == before
        entry = campaign.notes.all(Entry)[0]
        campaign.notes.save(replace(entry, text="New"))
        assert entry in [one.note for one in campaign.notes.earlier()]
        campaign.verify()
    Campaign(path).close()
    (backup,) = taking.of(path)
    assert [run_sql(file, "PRAGMA user_version") for file in (backup.path, path)] == [[(2,)], [(3,)]]
    assert backup.reason == "migration"


def test_a_migrated_file_has_the_tables_of_a_new_one(tmp_path):
    Campaign(path := old_file(tmp_path)).close()
    schemas = (
        run_sql(file, "SELECT sql FROM sqlite_schema") for file in (path, played_file(tmp_path / "new", 0))
    )
    old, new = ({"".join(sql.split()) for (sql,) in schema if sql} for schema in schemas)
    assert old == new


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_migration_that_is_killed_leaves_the_old_file_whole(tmp_path):
    path = old_file(tmp_path)
    original = path.read_bytes()
    killed = subprocess.run([sys.executable, "-c", DIES_IN_MID_MIGRATION, path], check=False)
    assert killed.returncode == -signal.SIGKILL
    assert path.read_bytes() != original
    with Campaign(path, writable=False) as reader:
        before = told(reader)
    with Campaign(path) as campaign:
        assert told(campaign) == before
        campaign.verify()


def test_without_a_backup_an_old_file_can_be_looked_at_and_is_migrated_once_there_is_one(tmp_path, data_dir):
    path = old_file(tmp_path)
    original = path.read_bytes()
    data_dir.write_bytes(b"A file where the data folder should be")
    with Campaign(path) as campaign:
        assert campaign.notes.earlier()
        with pytest.raises(UserError, match="No backup"):
            campaign.redo()
        assert path.read_bytes() == original
        data_dir.unlink()
        assert campaign.redo()
        campaign.verify()
    assert (run_sql(path, "PRAGMA user_version"), len(taking.of(path))) == ([(3,)], 1)


def test_a_damaged_old_file_is_not_migrated(tmp_path):
    path = old_file(tmp_path)
    run_sql(path, "UPDATE vitals SET data = x'00'")
    original = path.read_bytes()
    with pytest.raises(UserError, match="damaged"):
        Campaign(path)
    assert path.read_bytes() == original


def test_old_damage_is_reported_when_it_is_read_and_then_nothing_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr("vtt.storage.steps.UNDO_DEPTH", 2)
    path = played_file(tmp_path / "c.gettone")
    run_sql(path, "UPDATE steps SET events = substr(events, 2) WHERE id = 2")
    before = path.read_bytes()
    with Campaign(path) as campaign:
        for attempt in (
            campaign.history,
            lambda: campaign.submit(c.Advance()),
            lambda: campaign.notes.keep_draft("x"),
            campaign.verify,
        ):
            with pytest.raises(UserError, match=r"c\.gettone is damaged"):
                attempt()
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE notes SET data = substr(data, 2)",
        "UPDATE beats SET data = 'text'",
        "UPDATE vitals SET data = x'00'",
        "UPDATE checkpoints SET state = x'00'",
        "DELETE FROM checkpoints",
        "DROP TABLE words",
        "INSERT INTO versions VALUES (1, 0, x'00')",
    ],
)
def test_verify_reads_the_journal_too(tmp_path, sql):
    path = played_file(tmp_path / "c.gettone", 0)
    with Campaign(path) as campaign:
        campaign.add_checkpoint("Here")
    run_sql(path, sql)
    with Campaign(path, writable=False) as campaign, pytest.raises(UserError, match="damaged"):
        campaign.verify()
