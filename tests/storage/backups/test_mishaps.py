"""Backups share their pages, so nothing that befalls one may cost the others."""

import errno
import random
import subprocess
import sys
from pathlib import Path

import pytest

from tests.storage.backups.test_shared_pages import PICTURE, evening, head_of, size_of
from tests.support.campaigns import played_file
from vtt.campaign.campaign import Campaign
from vtt.engine.errors import UserError
from vtt.platform import atomic
from vtt.storage.backups import pages, taking, thinning

# It says when it begins to wait for its turn, or else when it has finished.
ANOTHER_GETTONE = """
import pathlib, sys, time
from vtt.campaign.campaign import Campaign
from vtt.games.angoli.model import commands as c
from vtt.storage.backups import taking
with Campaign(pathlib.Path(sys.argv[1])) as campaign:
    campaign.submit(c.PassTurn())
sleep = time.sleep
time.sleep = lambda seconds: (print(flush=True), sleep(seconds))
taking.take(campaign.path, "opening")
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    """A campaign whose every backup after the second thins one out, and repacks."""
    monkeypatch.setattr(thinning, "LATEST", 2)
    for periods in ("DAYS", "WEEKS", "MONTHS"):
        monkeypatch.setattr(thinning, periods, 0)
    path = played_file(tmp_path / "games" / "c.gettone")
    with Campaign(path) as campaign:
        campaign._store.edit([], b"[]", {"map": PICTURE})
    return path


def heads(path):
    return [head_of(backup.path) for backup in taking.of(path)]


def parts_of(backup):
    """The largest first."""
    return sorted(backup.path.parent.rglob("*.part"), key=lambda part: -part.stat().st_size)


def failing(monkeypatch, owner, name, when, code=errno.EIO):
    works = getattr(owner, name)

    def may_fail(first, *rest):
        if when(first):
            raise OSError(code, "The disk failed")
        return works(first, *rest)

    monkeypatch.setattr(owner, name, may_fail)


def test_every_backup_is_whole_after_each_change_to_the_folder(path, monkeypatch):
    for _evening in range(2):
        evening(path)
    seen, sync = [], atomic.sync_folder
    monkeypatch.setattr(atomic, "sync_folder", lambda folder: (sync(folder), seen.append(heads(path))))
    before = set(parts_of(evening(path)))
    assert before - set(parts_of(evening(path))), "nothing was repacked"
    assert set(map(tuple, seen)) == {(8, 7), (9, 8, 7), (9, 8), (10, 9, 8), (10, 9)}


def test_a_folder_that_cannot_be_listed_for_a_moment_keeps_its_pages(path, monkeypatch):
    folder = evening(path).path.parent
    with monkeypatch.context() as patch:
        failing(patch, Path, "iterdir", lambda one: one == folder)
        with pytest.raises(UserError, match="The disk failed"):
            evening(path)
    assert heads(path) == [7]


def test_a_backup_that_was_given_a_name_keeps_its_pages(path):
    first = evening(path).path
    named = first.rename(first.with_name("Before the boss.gettone"))
    with Campaign(path) as campaign:
        campaign._store.edit([], b"[]", {"other": b"picture"})
    second = evening(path).path.rename(first.with_name("After the boss.gettone"))
    for _evening in range(3):
        evening(path)
    assert (head_of(named), head_of(second)) == (7, 8)


def test_a_rotten_byte_costs_one_page_which_a_later_evening_puts_back(path):
    [part] = parts_of(evening(path))
    spoilt = bytearray(part.read_bytes())
    spoilt[500_000] ^= 1
    part.write_bytes(spoilt)
    evening(path)
    assert heads(path) == [8, 7]


@pytest.mark.parametrize("trouble", ["unreadable", "half downloaded"])
def test_a_part_that_is_out_of_reach_stops_no_backup_and_is_there_afterwards(path, monkeypatch, trouble):
    [part] = parts_of(evening(path))
    whole = part.read_bytes()
    with monkeypatch.context() as patch:
        if trouble == "unreadable":
            failing(patch, Path, "read_bytes", lambda one: one == part)
        else:
            part.write_bytes(b"")
        assert head_of(evening(path).path) == 8
    with part.open("r+b") as still_there:
        still_there.write(whole)
    assert heads(path) == [8, 7]


def test_a_backup_that_does_not_fit_gives_its_room_back(path, monkeypatch):
    folder = evening(path).path.parent
    before = size_of(folder)
    with Campaign(path) as campaign:
        campaign._store.edit([], b"[]", {"large": random.Random(2).randbytes(2**19)})
    monkeypatch.setattr(pages, "_PAGES_IN_A_PART", 16)
    failing(monkeypatch, atomic, "write", lambda _file: size_of(folder) > before + 2**18, errno.ENOSPC)
    with pytest.raises(UserError, match="No backup"):
        evening(path)
    assert (size_of(folder), heads(path)) == (before, [7])


def test_a_backup_is_restored_while_its_pages_are_being_repacked(path, monkeypatch):
    newest = [evening(path) for _evening in range(3)][-1]
    listed = pages._parts

    def overtaken(folder):
        monkeypatch.setattr(pages, "_parts", listed)
        parts = listed(folder)
        evening(path)
        assert set(parts) - set(listed(folder)), "nothing was repacked"
        return parts

    monkeypatch.setattr(pages, "_parts", overtaken)
    assert head_of(newest.path) == 9


def test_one_gettone_that_closes_and_one_that_opens_take_turns(path, monkeypatch):
    evening(path)
    add_backup, others = pages.Store.add_backup, []

    def overtaken(store, name, contents):
        others.append(subprocess.Popen([sys.executable, "-c", ANOTHER_GETTONE, path], stdout=subprocess.PIPE))
        others[0].stdout.readline()
        add_backup(store, name, contents)

    monkeypatch.setattr(pages.Store, "add_backup", overtaken)
    evening(path)
    others[0].communicate()
    assert heads(path) == [9, 8, 7]
