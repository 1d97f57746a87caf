"""Two Gettones and one campaign."""

import subprocess
import sys

import pytest

from tests.support.campaigns import contents, played_file
from tests.support.faults import open_elsewhere
from vtt.campaign.campaign import Campaign
from vtt.campaign.files import bin
from vtt.cli import main
from vtt.games.angoli.model import commands as c
from vtt.storage.backups import taking
from vtt.storage.locks import InUse


@pytest.fixture
def path(tmp_path):
    return played_file(tmp_path / "games" / "c.gettone")


def test_a_second_instance_may_read_but_not_write_until_the_first_is_killed(path):
    whole = path.read_bytes()
    with open_elsewhere(path) as other:
        for attempt in (lambda: Campaign(path), lambda: bin.throw_away(path)):
            with pytest.raises(InUse, match="open in another Gettone"):
                attempt()
        assert (main(["log", str(path)]), main(["verify", str(path)])) == (0, 0)
        other.kill()
        other.wait()
    assert (path.read_bytes(), len(contents(path.parent))) == (whole, 2)
    with Campaign(path) as campaign:
        campaign.submit(c.PassTurn())
    assert list(contents(path.parent)) == [path.name]


@pytest.mark.skipif(sys.platform == "win32", reason="making a link takes a privilege there")
def test_a_link_to_an_open_campaign_is_in_use_too(path, tmp_path):
    (link := tmp_path / "link.gettone").symlink_to(path)
    with open_elsewhere(path), pytest.raises(InUse):
        Campaign(link)


def test_the_lock_outlasts_reopening_reading_and_backing_up_in_its_own_process(path):
    first = Campaign(path)
    with Campaign(path):
        first.close()
        first.close()
        contents(path.parent)
        taking.take(path, "opening")
        second = subprocess.run([sys.executable, "-m", "vtt", path], capture_output=True, timeout=60)
    assert second.returncode == 1
    assert b"is open in another Gettone" in second.stderr
    with open_elsewhere(path):
        pass
    assert list(contents(path.parent)) == [path.name]
