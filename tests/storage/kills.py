"""Run by test_faults.py, as a process without Qt's threads: forks players and kills each at random."""

import json
import os
import random
import shutil
import signal
import sys
import time
import traceback
from collections import Counter
from itertools import count
from pathlib import Path

from tests.storage.evenings import Backups, Evening, backups_of, contents, evenings, head_of
from vtt.campaign.campaign import Campaign
from vtt.platform import resources
from vtt.storage.backups import pages


def kill_a_player(evening: Evening, path: Path, done: int, delay: float) -> int:
    """In the deed after its first. Gives how many it had shown as done."""
    watching, screen = os.pipe()
    if not (player := os.fork()):
        try:
            evening.at(path)
            for number in count(done):
                os.write(screen, b"%8d" % number)
                evening.do(number)
        finally:
            traceback.print_exc()
            os._exit(1)
    os.close(screen)
    with os.fdopen(watching, "rb") as shown:
        first = shown.read(16)
        time.sleep(delay)
        os.kill(player, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(player, 0)[1]) == -signal.SIGKILL
        return int((first + shown.read())[-8:])


def check_backups(path: Path) -> None:
    for folder in backups_of(path):
        assert len(folder) >= 10
        for backup in folder:
            pages.put_together(backup.path, path.with_name("restored"))


def kill_through(evening: Evening, folder: Path, kills: int, tally: Counter) -> None:
    """Beside the campaign, a twin that nobody kills is taken through the same deeds."""
    chance, path, twin_path = random.Random(8), folder / "c.gettone", folder / "twin" / "c.gettone"
    twin_path.parent.mkdir(parents=True)
    evening.begin(path)
    done, kinds, lasts = 0, len(evening.deeds), {}
    with evening.at(path):
        # The kills spread over a deed, however fast the disk is. The first round loads the libraries.
        while done < 2 * kinds:
            started = time.perf_counter()
            evening.do(done)
            lasts[done % kinds], done = time.perf_counter() - started, done + 1
    shutil.copyfile(path, twin_path)

    def catch_up() -> None:
        name = evening.deeds[done % kinds]
        tally[name if name == "back_up" else evening.do(done)] += 1

    with evening.at(twin_path) as twin:
        for _kill in range(kills):
            drafts = set(folder.parent.rglob(".*.draft"))
            shown = kill_a_player(evening, path, done, chance.uniform(0, 1.3 * lasts[(done + 1) % kinds]))
            tally["in mid-write"] += Path(f"{path}-journal").exists()
            tally["in mid-backup"] += set(folder.parent.rglob(".*.draft")) > drafts
            with Campaign(path) as campaign:
                found = contents(campaign)
            # The deed under way is there whole, or not at all.
            while done < shown or (done == shown and found != contents(twin)):
                catch_up()
                done += 1
            assert found == contents(twin), f"{type(evening).__name__} of {evening.system}, deed {shown}"
            if isinstance(evening, Backups):
                check_backups(path)
    for file in (path, *(backups[0].path for backups in backups_of(path) if backups)):
        head_of(file)


def main(kills: int) -> None:
    """`kills` are those of each evening."""
    tally = Counter()
    for number, evening in enumerate(evenings()):
        kill_through(evening, resources.data_dir() / str(number), kills, tally)
    print(json.dumps(+tally))


if __name__ == "__main__":
    main(int(sys.argv[1]))
