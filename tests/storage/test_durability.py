"""What a power cut must not undo, and paths that are not on a local disk."""

import os
import sys
import threading
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from tests.support.campaigns import played_file
from vtt.campaign.campaign import Campaign
from vtt.campaign.files import bin, copying
from vtt.campaign.files.catalogue import free_path
from vtt.engine.errors import UserError
from vtt.platform import atomic, resources
from vtt.platform.settings import update_settings
from vtt.storage import database
from vtt.storage.backups import taking


def test_a_commit_syncs_the_folder_and_empties_the_drives_cache(tmp_path):
    with closing(database.connect(played_file(tmp_path / "c.gettone", 0), "rw")) as connection:
        settings = [
            connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")
        ]
    assert settings == [3, 1]


def names_in(folder):
    return {name for name in os.listdir(folder) if not name.startswith(".")}  # noqa: PTH208


@pytest.mark.skipif(sys.platform != "linux", reason="finds a descriptor's path in /proc")
def test_every_name_that_comes_or_goes_is_synced_with_its_folder(data_dir, monkeypatch):
    data_dir.mkdir()
    on_disk, fsync = {}, os.fsync

    def noting(descriptor):
        if (path := Path(f"/proc/self/fd/{descriptor}")).is_dir():
            on_disk[path.stat().st_ino] = names_in(path)
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", noting)
    path = free_path("one")
    for change in (
        lambda: played_file(path, 0),
        lambda: taking.take(path, "opening"),
        lambda: update_settings(muted=True),
        lambda: copying.duplicate(path),
        lambda: bin.throw_away(path),
        lambda: bin.bring_back(bin.contents()[0]),
        lambda: bin.throw_away(path),
        lambda: bin.destroy(bin.contents()[0]),
    ):
        change()
        for folder in (data_dir, *filter(Path.is_dir, data_dir.rglob("*"))):
            assert on_disk.get(folder.stat().st_ino, set()) == names_in(folder), folder
    assert names_in(resources.bin_dir()) == set()


@pytest.mark.parametrize(
    ("change", "left"),
    [
        (lambda file: atomic.write(file, b"new"), {"pack/cards.toml": b"new"}),
        (lambda file: atomic.move(file.parent, file.parent.with_name("bin")), {"bin/cards.toml": b"old"}),
        (atomic.remove, {}),
        (lambda file: atomic.remove(file.parent), {}),
    ],
    ids=["replaced", "folder moved", "removed", "folder removed"],
)
def test_a_change_outlasts_somebody_who_reads_the_file(tmp_path, change, left):
    (file := tmp_path / "pack" / "cards.toml").parent.mkdir()
    file.write_bytes(b"old")
    (reader := threading.Timer(0.05, file.open("rb").close)).start()
    change(file)
    reader.join()
    assert {one.relative_to(tmp_path).as_posix(): one.read_bytes() for one in tmp_path.glob("*/*")} == left


def test_a_network_share_is_part_of_the_path_and_not_a_host():
    uri = database.uri_of(PureWindowsPath(r"\\nas\giochi\Città #1.gettone"))
    assert uri == "file:////nas/giochi/Citt%C3%A0%20%231.gettone"
    assert database.uri_of(PureWindowsPath(r"C:\a.gettone")) == "file:///C:/a.gettone"


def test_a_lock_makes_no_folder_for_a_campaign_that_is_not_there(tmp_path):
    with pytest.raises(UserError, match="cannot be opened"):
        Campaign(tmp_path / "unplugged" / "c.gettone")
    assert not (tmp_path / "unplugged").exists()
