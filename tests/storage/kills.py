"""Run by test_faults.py, as a process without Qt's threads: forks players and kills each at random."""

import os
import random
import signal
import sys
import time
from pathlib import Path

from tests.support.campaigns import FIGHT, new_campaign
from tests.support.maps import HOUSE, KEY
from vtt.campaign.campaign import Campaign
from vtt.features.maps import commands as maps
from vtt.games.angoli import dispatch
from vtt.games.angoli.model import commands as c
from vtt.storage.backups import taking


def command_after(head: int) -> c.Command:
    if head % 3 == 0:
        return maps.SetFog(KEY, maps.Brush(((8 + head % 7 / 2, 5),), 4), cover=head % 6 == 0)
    return c.Advance() if head % 3 == 1 else c.PassTurn()


def play(path: Path, screen: int) -> None:
    campaign = Campaign(path)
    while True:
        os.write(screen, b"%8d" % campaign.head)
        if campaign.head % 10 == 0:
            taking.take(path, "session")
        campaign.submit(command_after(campaign.head))


def kill_a_player(path: Path, delay: float) -> int:
    """The last step that it showed."""
    watching, screen = os.pipe()
    if not (player := os.fork()):
        try:
            play(path, screen)
        finally:
            os._exit(1)
    os.close(screen)
    with os.fdopen(watching, "rb") as shown:
        first = shown.read(8)
        time.sleep(delay)
        os.kill(player, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(player, 0)[1]) == -signal.SIGKILL
        return int((first + shown.read())[-8:])


def main(path: Path, kills: int) -> None:
    chance, in_mid_write = random.Random(8), 0
    with new_campaign(path, (*FIGHT, maps.SaveMap(HOUSE))) as campaign:
        # The libraries are loaded before the steps are timed.
        dispatch.apply(campaign.state, command_after(3))
        started = time.perf_counter()
        for _step in range(4):
            campaign.submit(command_after(campaign.head))
        # The kills spread over the next few steps, however fast the disk is.
        span = time.perf_counter() - started
        head, expected = campaign.head, campaign.state
    taking.take(path, "opening")
    for _kill in range(kills):
        last_shown = kill_a_player(path, chance.uniform(0, span * 1.5))
        in_mid_write += Path(f"{path}-journal").exists()
        with Campaign(path) as campaign:
            assert campaign.head in (last_shown, last_shown + 1), (campaign.head, last_shown)
            for step in range(head, campaign.head):
                expected = dispatch.apply(expected, command_after(step))[0]
            head = campaign.head
            assert campaign.state == expected
    for file in (path, *(backup.path for backup in taking.of(path)[:3])):
        with Campaign(file, writable=False) as campaign:
            campaign.verify()
    print(head, in_mid_write)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
