"""From a press of Space to its step on disk and in every part of both windows, beside the released tree."""

import sqlite3
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, closing
from statistics import median

from PySide6.QtCore import Qt

from tests.benchmarks.bare_window import BareWindow
from tests.benchmarks.figures import Figure, percentile, ratio, report
from tests.benchmarks.live import bring_up, press, turn
from tests.benchmarks.trees import RELEASED, SAMPLE_FIGHTS, released_and_present
from vtt.games import GAMES
from vtt.platform import resources
from vtt.qt.app import make_application

PRESSES, BATCH = 100, 10


def bare_presses() -> list[float]:
    """The bare window, with one SQLite transaction of a step's size."""
    window = BareWindow()
    window.showMaximized()
    bring_up(window)
    resources.data_dir().mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(resources.data_dir() / "bare.sqlite", isolation_level=None)) as file:
        file.execute("CREATE TABLE steps (data)")

        def save_and_paint() -> None:
            file.execute("INSERT INTO steps VALUES (randomblob(8000))")
            press(window, Qt.Key.Key_Space)

        taken = [turn(save_and_paint) for _press in range(PRESSES)]
    window.close()
    return taken


def batch(player: subprocess.Popen[str], game: str) -> list[float]:
    print(game, BATCH, file=player.stdin, flush=True)
    taken = [float(seconds) * 1000 for seconds in player.stdout.readline().split()]
    assert len(taken) == BATCH, f"{player.args} stopped"
    return taken


def measure() -> Iterator[Figure]:
    make_application()
    yield Figure("Key to a bare window, saving", f"{percentile(bare_presses()) * 1000:.1f} ms", "", "", True)
    with ExitStack() as running:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        players = [
            running.enter_context(subprocess.Popen(tree.python(SAMPLE_FIGHTS), **pipes))
            for tree in released_and_present()
        ]
        for game in GAMES.values():
            old, new = [], []
            # In turns, so that a busy moment weighs on both alike.
            for _batch in range(PRESSES // BATCH):
                for player, taken in zip(players, (old, new), strict=True):
                    taken += batch(player, game.id)
            what = f"Key to everything saved and painted, {game.name}"
            yield ratio(f"{what}: 95%", percentile(new), percentile(old), "ms", RELEASED, 0.5)
            yield ratio("The same: median", median(new), median(old), "ms", RELEASED)


if __name__ == "__main__":
    report(measure())
