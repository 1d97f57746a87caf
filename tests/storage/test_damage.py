"""A file that is not whole is refused with the reason, and left as it is."""

import random
import sqlite3
import zlib
from contextlib import closing

import msgspec
import pytest

from tests.support.campaigns import contents, played_file
from vtt.campaign.campaign import Campaign
from vtt.engine.errors import UserError
from vtt.storage.schema import FORMAT_VERSION
from vtt.storage.steps import Step, StepStore


@pytest.fixture
def path(tmp_path):
    return played_file(tmp_path / "test.gettone")


def run_sql(path, sql, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql, values).fetchall()


def verify(path, *, writable=False):
    with Campaign(path, writable=writable) as campaign:
        campaign.verify()
        return campaign.state, [moment.events for moment in campaign.history(2**62)]


def assert_refused(path, reason):
    before = contents(path.parent)
    for attempt in (Campaign, verify):
        with pytest.raises(UserError, match=reason) as raised:
            attempt(path)
        assert path.name in str(raised.value)
    assert contents(path.parent) == before


@pytest.mark.parametrize("length", [20, 100, 4096, 10_000, -4096, -1])
def test_a_truncated_file(path, length):
    path.write_bytes(path.read_bytes()[:length])
    assert_refused(path, "cut short")


@pytest.mark.parametrize(
    ("data", "reason"),
    [(b"", "is empty"), (b"Dear diary", "not a Gettone"), (bytes(8192), "not a Gettone")],
    ids=["empty", "text", "zeros"],
)
def test_an_empty_or_foreign_file(path, data, reason):
    path.write_bytes(data)
    assert_refused(path, reason)


def test_another_programs_database(tmp_path):
    run_sql(tmp_path / "other.db", "CREATE TABLE campaign (name)")
    assert_refused(tmp_path / "other.db", "not a Gettone campaign")


def test_a_missing_file_and_a_folder(tmp_path):
    (tmp_path / "folder").mkdir()
    assert_refused(tmp_path / "missing.gettone", "cannot be opened")
    assert_refused(tmp_path / "folder", "cannot be opened")


@pytest.mark.parametrize(
    ("sql", "reason"),
    [
        (f"PRAGMA user_version = {FORMAT_VERSION + 1}", "newer Gettone"),
        ("DELETE FROM campaign", "damaged"),
        ("UPDATE campaign SET head = 4", "title page"),
        ("DELETE FROM states WHERE step = 6", "step 6 is missing"),
        ("UPDATE steps SET id = 7 WHERE id = 6", "step 6 is missing"),
        ("DELETE FROM steps WHERE id = 3", "step 3 is missing"),
        ("UPDATE steps SET abandoned = 1 WHERE id = 6", "step 6 is missing"),
        ("UPDATE steps SET events = substr(events, 2) WHERE id = 2", "damaged"),
        ("UPDATE states SET state = 'text' WHERE step = 6", "damaged"),
        ("INSERT INTO pictures VALUES ('key', 1, x'00')", "a picture is corrupt"),
        ("DROP TABLE pictures", "damaged"),
    ],
)
def test_a_newer_or_altered_file(path, sql, reason):
    run_sql(path, sql)
    assert_refused(path, reason)


def test_a_campaign_of_a_game_that_this_version_lacks(tmp_path):
    StepStore.create(tmp_path / "c.gettone", "Chess", "chess", Step(b"", b"[]", b"{}"), {})
    assert_refused(tmp_path / "c.gettone", "“chess”")


def test_verify_finds_a_state_that_breaks_the_rules(path):
    state = verify(path)[0]
    state.pile = state.pile[1:]
    run_sql(path, "UPDATE states SET state = ? WHERE step = 2", zlib.compress(msgspec.json.encode(state)))
    with pytest.raises(UserError, match="each card exactly once"):
        verify(path)


def test_undo_stops_at_a_damaged_state_and_changes_nothing(path):
    run_sql(path, "UPDATE states SET state = substr(state, 1, 50) WHERE step = 5")
    before = path.read_bytes()
    with Campaign(path) as campaign:
        with pytest.raises(UserError, match="damaged"):
            campaign.undo()
        assert (campaign.head, path.read_bytes()) == (6, before)


def test_a_flipped_bit_is_refused_or_changes_nothing_in_the_game(path):
    whole, game, chance, refused = path.read_bytes(), verify(path), random.Random(1), 0
    used = [place for place, byte in enumerate(whole) if byte]
    for place in [*range(100), *chance.sample(used, 500)]:
        flipped = bytearray(whole)
        flipped[place] ^= 1 << chance.randrange(8)
        path.write_bytes(flipped)
        try:
            state, events = verify(path, writable=True)
        except UserError:
            refused += 1
        else:
            assert events == game[1], place
            assert state == game[0], place
        assert contents(path.parent) == {path.name: flipped}
    assert refused > 300
