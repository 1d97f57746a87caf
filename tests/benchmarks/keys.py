"""From a press of Space to its step on disk and the first picture of it on the master's table."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import count

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.benchmarks.bare_window import BareWindow
from tests.benchmarks.figures import Figure, percentile, report, timed
from tests.benchmarks.live import Live, bring_up, pause, press, turn
from vtt.campaign.files.catalogue import create_sample
from vtt.games import GAMES
from vtt.games.record import Game
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.qt.app import make_application
from vtt.qt.scene.motion import LONGEST

PRESSES = 100
# A quick master, who waits only for the cards to land. The TV may still be in the middle of its show.
BETWEEN_PRESSES = LONGEST / 1000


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


def presses(live: Live, system: Game) -> tuple[list[float], list[float]]:
    """Until the master's window has it, and until the TV has. Through sample fights with several seeds."""
    taken, on_tv, seeds = [], [], count(1)
    while len(taken) < PRESSES:
        live.play(create_sample(system, live.window.library, seed=next(seeds)))
        first = live.campaign.head
        while len(taken) < PRESSES and not QApplication.activeModalWidget():
            before = live.campaign.head
            seconds = turn(partial(press, live.window, Qt.Key.Key_Space))
            if live.campaign.head == before:
                break
            taken.append(seconds)
            on_tv.append(seconds + turn())
            pause(BETWEEN_PRESSES)
        assert live.campaign.head != first, "Space did nothing"
        while other := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            other.close()
    return taken, on_tv


def measure() -> Iterator[Figure]:
    make_application()
    baseline = f"{percentile(bare_presses()) * 1000:.1f} ms bare window, saving"
    live = Live(Library())
    for system in GAMES.values():
        taken, on_tv = presses(live, system)
        yield timed(f"Key to saved and painted, {system.name}", taken, baseline, 30)
        yield Figure(
            f"The same, on the TV too, {system.name}", f"{percentile(on_tv) * 1000:.1f} ms", "", "", True
        )
    live.window.close()


if __name__ == "__main__":
    report(measure())
