"""A year of weekly evenings, each backed up three times: the backups may take twice the campaign's size."""

import random
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.figures import Figure, report
from tests.benchmarks.long_history import STEPS_A_SESSION, _play, _write
from vtt.campaign.campaign import Campaign
from vtt.campaign.files.backups import back_up
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.storage.backups import taking

WEEKS, WEEK, MOST = 52, 7 * 86_400, 2
# Of new pictures, maps and sounds, each week.
MEGABYTES = 0, 2


def _back_up(path: Path, reason: str, when: float) -> None:
    if made := back_up(path, reason):
        stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime(when))
        made.path.rename(made.path.with_name(f"{made.number:05}-{stamp}-{reason}.gettone"))


def year(path: Path, megabytes: int) -> tuple[int, int, int]:
    """The campaign's bytes, its backups', and how many those are."""
    library, game, chance = Library(), GAMES["angoli"], random.Random(1)
    setup = game.sample(library.cards(game.id))[:-1]
    with Campaign.create(path, "Year", game, library, setup=setup, seed=1) as campaign:
        campaign.tables.database.connection.execute("PRAGMA synchronous = OFF")
        for week in range(WEEKS):
            evening = time.time() - (WEEKS - week) * WEEK
            _back_up(path, "opening", evening)
            campaign._store.edit(
                [], b"[]", {f"{week}-{n}": chance.randbytes(2**20) for n in range(megabytes)}
            )
            for step in range(STEPS_A_SESSION):
                _play(campaign, library)
                _write(campaign)
                if step == 5:
                    _back_up(path, "session", evening + 60)
            _back_up(path, "closing", evening + 3 * 3600)
    folder = taking.of(path)[0].path.parent
    files = [file for file in folder.rglob("*") if file.is_file()]
    return path.stat().st_size, sum(file.stat().st_size for file in files), len(taking.of(path))


def measure() -> list[Figure]:
    figures = []
    for megabytes in MEGABYTES:
        with TemporaryDirectory() as folder:
            size, kept, count = year(Path(folder, "year.gettone"), megabytes)
        what = f"A year's backups, with {megabytes} MB of new pictures a week"
        found = f"{kept / size:.2f} times, in {count} backups"
        figures.append(
            Figure(what, found, f"{size / 1e6:.0f} MB campaign", "at most 2 times", kept <= MOST * size)
        )
    return figures


if __name__ == "__main__":
    report(measure())
