"""Backups share their pages, mend each other, and can also go to a second folder."""

import random
import shutil

import pytest

from tests.support.campaigns import played_file
from vtt.campaign.campaign import Campaign
from vtt.campaign.files import copying
from vtt.campaign.files.backups import back_up, caption_of
from vtt.cli import main
from vtt.engine.errors import UserError
from vtt.games.angoli.model import commands as c
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.platform.settings import update_settings
from vtt.storage.backups import taking

PICTURE = random.Random(1).randbytes(2**20)


@pytest.fixture
def path(tmp_path):
    path = played_file(tmp_path / "games" / "c.gettone")
    with Campaign(path) as campaign:
        campaign._store.edit([], b"[]", {"map": PICTURE})
    return path


@pytest.fixture
def usb(tmp_path):
    (folder := tmp_path / "usb").mkdir()
    update_settings(second_backups=str(folder))
    return folder


def evening(path):
    with Campaign(path) as campaign:
        campaign.submit(c.PassTurn())
    return back_up(path, "closing")


def size_of(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def head_of(file):
    with Campaign(file, writable=False) as campaign:
        campaign.verify()
        assert campaign._store.picture("map") == PICTURE
        return campaign.head


def test_a_picture_is_stored_once_and_what_thinned_backups_held_goes(path):
    first_size = path.stat().st_size
    sizes = [size_of(evening(path).path.parent) for _evening in range(24)]
    assert [head_of(backup.path) for backup in taking.of(path)] == list(range(30, 20, -1))
    assert sizes[-1] < 1.2 * path.stat().st_size
    # The first ten backups were as many as the last ten.
    assert sizes[-1] < sizes[9] + (path.stat().st_size - first_size) + 20_000


def test_a_rotten_part_is_named_and_the_next_backup_mends_the_older_ones(path, capsys):
    first = evening(path)
    [part] = first.path.parent.rglob("*.part")
    part.write_bytes(part.read_bytes()[:500_000] + b"?" + part.read_bytes()[500_001:])
    assert main(["verify", str(first.path)]) == 1
    assert "needs all of the “parts” folder" in capsys.readouterr().err
    assert back_up(path, "opening") is None
    assert head_of(first.path) == 7


def test_losing_one_backup_costs_no_other(path):
    older, middle, newest = (evening(path) for _evening in range(3))
    older.path.unlink()
    newest.path.write_bytes(b"")
    evening(path)
    assert head_of(middle.path) == 8


def test_a_whole_copy_from_the_release_is_listed_and_restored_beside_the_others(path):
    whole = evening(path).path.with_name("00000-20260101-120000-closing.gettone")
    shutil.copyfile(path, whole)
    evening(path)
    assert caption_of(whole) == caption_of(taking.of(path)[1].path) is not None
    assert head_of(copying.restore(whole)) == 7


def test_the_second_folder_is_enough_on_another_computer(path, usb, tmp_path, monkeypatch):
    evening(path)
    evening(path)
    monkeypatch.setenv("VTT_DATA_DIR", str(tmp_path / "another computer"))
    newest = max(usb.glob("Gettone backups/c-*/*.gettone"))
    before = newest.read_bytes()
    with copying.open_campaign(newest, Library([])) as campaign:
        campaign.submit(c.PassTurn())
    assert (head_of(campaign.path), head_of(copying.import_campaign(newest))) == (9, 8)
    assert newest.read_bytes() == before


def test_a_long_file_name_leaves_the_second_folder_room_in_a_path_on_windows(tmp_path, usb):
    evening(played_file(tmp_path / f"{'c' * 120}.gettone"))
    assert max(len(str(file.relative_to(usb))) for file in usb.rglob("*")) < 150


def test_an_unplugged_second_folder_is_named_and_catches_up(path, usb, tmp_path):
    usb.rename(tmp_path / "in a drawer")
    with pytest.raises(UserError, match=r"was made, but not in the second folder, .*usb"):
        evening(path)
    assert (head_of(taking.of(path)[0].path), usb.exists()) == (7, False)
    (tmp_path / "in a drawer").rename(usb)
    assert back_up(path, "opening") is None
    shutil.rmtree(resources.backups_dir())
    path.write_bytes(b"")
    found = copying.last_good_backup(path)[0].path
    assert (found.is_relative_to(usb), head_of(found)) == (True, 7)


def test_a_backup_taken_from_its_folder_says_what_it_needs(path, tmp_path):
    stray = shutil.copyfile(evening(path).path, tmp_path / "stray.gettone")
    with pytest.raises(UserError, match="is a backup"):
        Campaign(stray)
    with pytest.raises(UserError, match="“parts” folder beside it"):
        copying.import_campaign(stray)


def test_a_cancelled_export_leaves_nothing(path, tmp_path):
    shares = []

    def cancel_late(share):
        shares.append(share)
        if share > 0.6:
            raise KeyboardInterrupt

    (out := tmp_path / "out").mkdir()
    with pytest.raises(KeyboardInterrupt):
        copying.export_campaign(path, out / "c.gettone", cancel_late)
    assert (list(out.iterdir()), shares) == ([], sorted(shares))
