"""Processes that are killed, and disks that fill."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.campaigns import FIGHT, contents, new_campaign, played_file
from tests.support.maps import HOUSE, KEY
from vtt.campaign.campaign import Campaign
from vtt.cli import main
from vtt.display import Stroke
from vtt.engine.errors import UserError
from vtt.features.maps import commands as maps
from vtt.games.angoli import dispatch
from vtt.games.angoli.model import commands as c

resource = pytest.importorskip("resource", reason="needs POSIX signals and limits")

PLAYS_FOR_EVER = """
import itertools, pathlib, sys
from vtt.campaign.campaign import Campaign
from vtt.games.angoli.model import commands as c
campaign = Campaign(pathlib.Path(sys.argv[1]))
for command in itertools.cycle((c.Advance(), c.PassTurn())):
    campaign.submit(command)
    print(campaign.head, flush=True)
"""
# A cache of one page makes SQLite write into the file before the commit that never comes.
DIES_IN_MID_WRITE = """
import os, signal, sqlite3, sys
connection = sqlite3.connect(sys.argv[1], isolation_level=None)
connection.executescript('''PRAGMA cache_size = 1; BEGIN; DELETE FROM states; UPDATE campaign SET head = 99;
    INSERT INTO pictures VALUES ('big', 0, zeroblob(500000));''')
os.kill(os.getpid(), signal.SIGKILL)
"""


@pytest.mark.parametrize("shown", [1, 8, 21])
def test_a_killed_process_reopens_on_the_same_turn_with_the_same_deck(tmp_path, shown):
    with new_campaign(tmp_path / "c.gettone", FIGHT) as campaign:
        expected = campaign.state
    arguments = [sys.executable, "-c", PLAYS_FOR_EVER, campaign.path]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as player:
        heads = [player.stdout.readline() for _step in range(shown)]
        player.kill()
        last_shown = int([*heads, *player.stdout][-1])
    assert player.returncode == -signal.SIGKILL
    with Campaign(campaign.path) as campaign:
        assert campaign.head in (last_shown, last_shown + 1)
        for step in range(campaign.head - 1):
            expected = dispatch.apply(expected, (c.Advance(), c.PassTurn())[step % 2])[0]
        assert campaign.state == expected
        campaign.verify()


def test_a_hot_journal_is_read_without_a_change_and_rolled_back_on_opening(tmp_path, capsys):
    path = played_file(tmp_path / "c.gettone")
    whole = path.read_bytes()
    main(["log", str(path)])
    log = capsys.readouterr().out
    subprocess.run([sys.executable, "-c", DIES_IN_MID_WRITE, path], check=False)
    crashed = contents(tmp_path)
    assert crashed[path.name] != whole
    assert Path(f"{path}-journal").exists()

    assert (main(["log", str(path)]), capsys.readouterr().out) == (0, log)
    assert main(["verify", str(path)]) == 0
    assert contents(tmp_path) == crashed
    Campaign(path).close()
    assert contents(tmp_path) == {path.name: whole}


@pytest.mark.parametrize("room", [0, 6000, None], ids=["none", "part of a journal", "no growth"])
@pytest.mark.parametrize(
    "command",
    [lambda _n: c.PassTurn(), lambda n: maps.DrawStroke(KEY, Stroke(((n, 1), (2, n))))],
    ids=["a turn", "a stroke on a map"],
)
def test_after_a_failed_write_the_state_and_the_file_agree(tmp_path, room, command):
    path = played_file(tmp_path / "c.gettone")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    with Campaign(path) as campaign:
        failure = None
        campaign.submit(maps.SaveMap(HOUSE))
        resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size if room is None else room, limits[1]))
        try:
            for turn in range(50):
                before = campaign.state, campaign.head, campaign.undo_name()
                campaign.submit(command(turn))
        except UserError as error:
            failure = str(error)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert "The action was not done" in failure
        assert (campaign.state, campaign.head, campaign.undo_name()) == before
        with Campaign(path, writable=False) as reader:
            assert (reader.state, reader.head) == before[:2]
        campaign.submit(command(turn))
        campaign.verify()
