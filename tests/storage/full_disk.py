"""Run by test_faults.py on a small disk of its own: every deed meets too little room, and then enough."""

import json
import os
import random
import shutil
import sys
from collections import Counter
from pathlib import Path

import pytest

from tests.storage.evenings import Backups, Evening, backups_of, contents, evenings, head_of
from tests.storage.kills import check_backups
from vtt.campaign.campaign import Campaign
from vtt.campaign.files import copying
from vtt.engine.errors import UserError
from vtt.platform import resources


def fill(film: Path, leaving: int) -> None:
    film.unlink(missing_ok=True)
    with film.open("wb") as file:
        os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(film.parent).free - leaving)


def play_through(evening: Evening, disk: Path, deeds: int, failed: Counter) -> None:
    path, film = disk / "games" / "c.gettone", disk / "film"
    evening.begin(path)
    with evening.at(path) as campaign:
        for number in range(deeds):
            name, before = evening.deeds[number % len(evening.deeds)], contents(campaign)
            # A backup's draft fits, so that the disk fills among its pages.
            room = path.stat().st_size * (name == "back_up")
            while True:
                fill(film, room)
                try:
                    evening.do(number)
                    break
                except UserError as error:
                    assert "disk is full" in str(error) or "No space left" in str(error), error  # noqa: PT017
                failed[name] += 1
                with Campaign(path, writable=False) as reader:
                    assert contents(campaign) == contents(reader) == before
                if name == "back_up":
                    check_backups(path)
                    assert list(disk.rglob("*.draft")) == []
                room += 4096 if name == "back_up" else random.Random(room + number).randrange(room + 40_000)
        fill(film, 0)
        with pytest.raises(UserError, match="disk is full"):
            copying.duplicate(path)
        film.unlink()
        played = contents(campaign)
    with Campaign(path) as campaign:
        campaign.verify()
        assert contents(campaign) == played
        if isinstance(evening, Backups):
            assert [head_of(folder[0].path) for folder in backups_of(path)] == [campaign.head] * 2
    shutil.rmtree(path.parent)


def main(deeds: int) -> None:
    failed = Counter()
    for evening in evenings():
        play_through(evening, resources.data_dir().parent, deeds, failed)
    print(json.dumps(failed))


if __name__ == "__main__":
    main(int(sys.argv[1]))
