"""Kills at random moments, a disk that is really full, and a folder that is really read-only."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from tests.storage.evenings import evenings
from tests.support.campaigns import contents, new_campaign, played_file
from tests.support.faults import unwritable
from tests.support.seeds import LONG_RUN
from vtt.campaign.campaign import Campaign
from vtt.engine.errors import UserError
from vtt.games.angoli.model import commands as c
from vtt.platform.i18n import speaking
from vtt.storage.database import Damaged, Database, connect, reading

# In each evening. The long run has five, and so 300 kills.
KILLS, DEEDS = (60, 64) if LONG_RUN else (14, 8)
EVERY_DEED = {name for evening in evenings() for name in evening.deeds}


def tally_of(command, pytestconfig):
    done = subprocess.run(list(map(str, command)), cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    print(done.stdout)
    return json.loads(done.stdout)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_kills_at_random_moments_lose_no_action_that_was_shown_and_no_backup(pytestconfig):
    tally = tally_of([sys.executable, "-m", "tests.storage.kills", KILLS], pytestconfig)
    assert tally.keys() >= {*EVERY_DEED, "in mid-write", "in mid-backup"}
    assert tally.get("refused", 0) < tally["play"]


def test_a_disk_that_is_really_full(tmp_path, pytestconfig):
    """A small disk in memory, mounted where only the child process sees it."""
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    on_small_disk = [*private, 'mount -t tmpfs -o size=24m none "$0" && exec "$@"', tmp_path]
    if (
        not shutil.which("unshare")
        or subprocess.run([*on_small_disk, "true"], capture_output=True).returncode
    ):
        pytest.skip("this system lets no process mount a disk of its own")
    failed = tally_of([*on_small_disk, sys.executable, "-m", "tests.storage.full_disk", DEEDS], pytestconfig)
    assert failed.keys() == EVERY_DEED


@pytest.mark.parametrize("doing", ["reading", "writing"])
def test_a_full_disk_is_named_in_the_users_language_and_is_no_damage(tmp_path, doing):
    path = played_file(tmp_path / "c.gettone")
    with closing(Database(path, connect(path, "rw"))) as database:
        database.query("PRAGMA max_page_count = 1")
        guard = reading(path) if doing == "reading" else database.writing()
        with speaking("it"), pytest.raises(UserError, match="il disco è pieno") as raised, guard:
            database.run("CREATE TABLE film AS SELECT zeroblob(1000000)")
    assert not isinstance(raised.value, Damaged)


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
