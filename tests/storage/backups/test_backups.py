"""Backups: when one is made, whose it is, and which are kept."""

import datetime
import random
import shutil
import threading

import pytest

from tests.support.campaigns import contents, new_campaign, played_file
from tests.support.faults import no_room, unwritable
from vtt.campaign.campaign import Campaign
from vtt.campaign.files.catalogue import free_path
from vtt.campaign.files.copying import last_good_backup
from vtt.cli import main
from vtt.engine.errors import UserError
from vtt.games.angoli.model import commands as c
from vtt.platform import resources
from vtt.storage.backups import taking
from vtt.storage.backups.thinning import worth_keeping

DAY = 86_400


@pytest.fixture
def path(tmp_path):
    return played_file(tmp_path / "games" / "c.gettone")


def play(path, turns=1):
    with Campaign(path) as campaign:
        for _turn in range(turns):
            campaign.submit(c.PassTurn())


def heads(path):
    found = []
    for backup in taking.of(path):
        with Campaign(backup.path, writable=False) as campaign:
            campaign.verify()
            found.append(campaign.head)
    return found


def test_there_is_a_backup_for_each_change_and_none_without_one(path):
    before = contents(path.parent)
    assert taking.take(path, "opening").reason == "opening"
    assert contents(path.parent) == before
    Campaign(path).close()
    assert taking.take(path, "closing") is None
    play(path)
    taking.take(path, "closing")
    with Campaign(path) as campaign:
        campaign.undo()
    taking.take(path, "closing")
    assert heads(path) == [6, 7, 6]


def test_a_damaged_file_never_becomes_a_backup(path):
    good, whole, chance, refused = taking.take(path, "opening"), path.read_bytes(), random.Random(3), 0
    kept = contents(good.path.parent)
    for spoilt in (b"", b"Dear diary" * 500, whole[:5000], whole[:-4096], whole[:4096] + bytes(len(whole))):
        path.write_bytes(spoilt)
        with pytest.raises(UserError, match=r"c\.gettone"):
            taking.take(path, "closing")
        assert (path.read_bytes(), contents(good.path.parent)) == (spoilt, kept)
    for place in chance.sample([place for place, byte in enumerate(whole) if byte], 60):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 4]) + whole[place + 1 :])
        try:
            made = taking.take(path, "closing")
        except UserError:
            refused += 1
        else:
            if made:
                Campaign(made.path, writable=False).close()
    assert refused > 5
    assert list(resources.backups_dir().glob(".*")) == []


def test_a_backup_that_has_rotted_is_passed_over_and_made_again(path):
    older = taking.take(path, "opening")
    play(path)
    newer = taking.take(path, "closing")
    newer.path.write_bytes(newer.path.read_bytes()[:-100])
    assert last_good_backup(path)[0] == older
    assert taking.take(path, "opening") == last_good_backup(path)[0] != older


def test_the_command_line_names_the_last_good_backup(path, capsys):
    backup = taking.take(path, "opening")
    path.write_bytes(b"")
    assert main([str(path)]) == 1
    assert str(backup.path) in capsys.readouterr().err


def test_namesakes_copies_and_successors_keep_their_backups_apart(path, tmp_path):
    namesake, copy = played_file(tmp_path / "other" / path.name, 2), tmp_path / path.name
    taking.take(path, "opening")
    shutil.copy(path, copy)
    play(copy)
    for one in (namesake, copy):
        taking.take(one, "opening")
    assert (heads(path), heads(namesake), heads(copy)) == ([6], [3], [7])
    namesake.unlink()
    taking.take(played_file(namesake, 1), "opening")
    assert heads(namesake) == [2]


def test_backups_follow_a_new_name_a_moved_file_and_a_moved_data_folder(data_dir, tmp_path, monkeypatch):
    path = played_file(free_path("one"))
    taking.take(path, "opening")
    with Campaign(path) as campaign:
        campaign.rename("Two")
    taking.take(path, "closing")
    path = path.rename(path.with_name("three.gettone"))
    assert taking.take(path, "opening") is None
    monkeypatch.setenv("VTT_DATA_DIR", str(data_dir.rename(tmp_path / "carried")))
    path = resources.campaigns_dir() / path.name
    assert heads(path) == [6, 6]
    path.write_bytes(b"")
    assert last_good_backup(path)[1].name == "Two"


def test_a_backup_that_cannot_be_written_says_why_and_leaves_nothing(path):
    with no_room(5000), pytest.raises(UserError, match=r"No backup of .*c\.gettone could be made"):
        taking.take(path, "migration")
    with (
        unwritable(resources.backups_dir()),
        pytest.raises(UserError, match=r"Permission denied|unable to open"),
    ):
        taking.take(path, "migration")
    assert list(resources.backups_dir().iterdir()) == []


def test_backups_taken_while_the_game_goes_on_are_whole(tmp_path):
    with new_campaign(tmp_path / "c.gettone") as campaign:
        worker = threading.Thread(target=lambda: [taking.take(campaign.path, "session") for _ in range(8)])
        worker.start()
        for _turn in range(60):
            campaign.submit(c.PassTurn())
        worker.join()
        campaign.verify()
    found = heads(campaign.path)
    assert found
    assert found == sorted(set(found), reverse=True)


def test_three_years_of_daily_play_leave_days_then_weeks_then_months():
    start, kept = datetime.datetime(2030, 1, 1, 18).timestamp(), []
    for moment in (start + day * DAY + hour * 3600 for day in range(1096) for hour in (0, 3)):
        kept.insert(0, moment)
        kept = [kept[place] for place in sorted(worth_keeping(kept))]
    dates = [datetime.date.fromtimestamp(moment) for moment in kept]
    assert {(dates[0] - date).days for date in dates} >= set(range(14))
    assert len({date.isocalendar()[:2] for date in dates if (dates[0] - date).days < 56}) >= 8
    assert len({(date.year, date.month) for date in dates}) == 12
    assert len(kept) < 40
    # A long pause costs no more than a short one.
    assert len(worth_keeping([kept[0] + 900 * DAY, *kept])) >= len(kept) - 3


def test_thinning_spares_a_migration_and_is_not_fooled_by_a_clock_set_back(path):
    folder = taking.take(path, "migration").path.parent
    for number in range(2, 30):
        (folder / f"{number:05}-20990101-1200{number:02}-closing.gettone").write_bytes(b"old")
    (folder / "notes.txt").write_bytes(b"mine")
    play(path)
    made = taking.take(path, "closing")
    assert [backup.number for backup in taking.of(path)] == [*range(30, 20, -1), 1]
    assert (made.number, (folder / "notes.txt").exists()) == (30, True)
