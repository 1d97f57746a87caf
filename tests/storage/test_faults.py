"""A hundred kills, a disk that is really full, and a folder that is really read-only."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.campaigns import contents, new_campaign, played_file
from tests.support.faults import unwritable
from vtt.campaign.campaign import Campaign
from vtt.engine.errors import UserError
from vtt.games.angoli.model import commands as c

FILLS_THE_DISK = """
import pathlib, sys, pytest
from tests.support.campaigns import new_campaign
from vtt.campaign.files import copying
from vtt.campaign.campaign import Campaign
from vtt.engine.errors import UserError
from vtt.storage.backups import taking
from vtt.games.angoli.model import commands as c

disk = pathlib.Path(sys.argv[1])
(disk / "film").write_bytes(bytes(500_000))
with new_campaign(disk / "c.gettone") as campaign:
    good = taking.take(campaign.path, "opening")
    with pytest.raises(UserError, match="The action was not done.*disk is full"):
        for _turn in range(2000):
            shown = campaign.head, campaign.state
            campaign.submit(c.PassTurn())
    assert (campaign.head, campaign.state) == shown
    files = set(disk.rglob("*.*"))
    for copy in (lambda path: taking.take(path, "closing"), copying.duplicate):
        with pytest.raises(UserError, match="disk is full"):
            copy(campaign.path)
    assert (set(disk.rglob("*.*")), taking.of(campaign.path)) == (files, [good])
    (disk / "film").unlink()
    campaign.submit(c.PassTurn())
with Campaign(campaign.path) as campaign:
    campaign.verify()
    assert campaign.head == shown[0] + 1
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_hundred_kills_at_random_moments_lose_no_action_that_was_shown(tmp_path, pytestconfig):
    arguments = [sys.executable, "-m", "tests.storage.kills", tmp_path / "c.gettone", "100"]
    done = subprocess.run(arguments, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    steps, in_mid_write = map(int, done.stdout.split())
    assert steps > 10
    assert in_mid_write > 0


def test_a_disk_that_is_really_full(tmp_path, pytestconfig):
    """A small disk in memory, mounted where only the child process sees it."""
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    on_small_disk = [*private, 'mount -t tmpfs -o size=800k none "$0" && exec "$@"', tmp_path]
    if (
        not shutil.which("unshare")
        or subprocess.run([*on_small_disk, "true"], capture_output=True).returncode
    ):
        pytest.skip("this system lets no process mount a disk of its own")
    arguments = [*on_small_disk, sys.executable, "-c", FILLS_THE_DISK, tmp_path]
    done = subprocess.run(arguments, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_a_campaign_in_a_read_only_folder_can_be_looked_at_and_is_not_changed(tmp_path):
    path = played_file(tmp_path / "games" / "c.gettone")
    before = contents(path.parent)
    with unwritable(path.parent):
        with pytest.raises(UserError, match="cannot be created"):
            new_campaign(path.with_name("new.gettone"))
        with Campaign(path) as campaign:
            for change in (lambda: campaign.submit(c.PassTurn()), campaign.undo):
                with pytest.raises(UserError, match="The action was not done"):
                    change()
            assert campaign.head == 6
    assert contents(path.parent) == before
