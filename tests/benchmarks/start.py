"""From starting the process to a painted table that has answered a key, and the memory that it then holds."""

import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from statistics import median

from tests.benchmarks.figures import CPU_TIME, Figure, ratio, report, resident_megabytes
from tests.benchmarks.onlooker import BARE_WINDOW, GETTONE, TABLE, WHOLE, Lines, Onlooker, cpu_seconds, wait
from vtt.campaign.files.catalogue import create_sample
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform import resources

RUNS = 25
# The blackout, which lights its button and curtains the TV's preview. The bare window changes colour.
KEY = "b"


class Program:
    def __init__(self, onlooker: Onlooker, command: Callable[[], tuple[object, ...]]) -> None:
        self._onlooker, self._command = onlooker, command
        self.milliseconds: list[float] = []
        self.milliseconds_in_all: list[float] = []
        self.megabytes: list[float] = []
        # An untimed run fills the disk's caches, and shows what the others must come to look like.
        with onlooker.running(*command()) as process:
            wait(onlooker.sees_a_picture, process, "its first picture")
            onlooker.settled()
            painted = onlooker.look(TABLE)
            onlooker.press(KEY)
            wait(lambda: onlooker.look(TABLE) != painted, process, "the answer to a key")
            self._answered = {WHOLE: onlooker.settled(), TABLE: onlooker.look(TABLE)}

    def _shows(self, lines: Lines) -> bool:
        return self._onlooker.look(lines) == self._answered[lines]

    def run(self) -> None:
        onlooker, command = self._onlooker, self._command()
        start = time.perf_counter()
        with onlooker.running(*command) as process:
            onlooker.press(KEY)
            for lines, times in ((TABLE, self.milliseconds), (WHOLE, self.milliseconds_in_all)):
                wait(partial(self._shows, lines), process, "the finished picture")
                elapsed = time.perf_counter() - start
                times.append(1000 * (cpu_seconds(process.pid) if os.environ.get(CPU_TIME) else elapsed))
            time.sleep(0.5)
            self.megabytes.append(resident_megabytes(process.pid))


def measure() -> Iterator[Figure]:
    onlooker, library, serials = Onlooker(), Library(), count()

    def saved_sample(system: str) -> tuple[object, ...]:
        file = resources.data_dir() / f"sample-{next(serials)}.gettone"
        create_sample(GAMES[system], library, file, seed=1).close()
        return (*GETTONE, file)

    bare = Program(onlooker, lambda: BARE_WINDOW)
    tables = {GAMES[key].name: Program(onlooker, lambda key=key: saved_sample(key)) for key in GAMES}
    # In turns, so that a busy moment weighs on all alike.
    for _run in range(RUNS):
        for program in (bare, *tables.values()):
            program.run()
    for name, table in tables.items():
        times = median(table.milliseconds), median(bare.milliseconds)
        yield ratio(f"Start to a usable table, {name}", *times, "ms", "bare window", 2.2)
        whole = median(table.milliseconds_in_all)
        figure = f"{whole:.0f} ms, {whole / times[1]:.2f} times"
        yield Figure(f"The same, with its side panels, {name}", figure, "", "", True)
    for name, table in tables.items():
        sizes = median(table.megabytes), median(bare.megabytes)
        yield ratio(f"Memory with that table, {name}", *sizes, "MB", "bare window", 3)


if __name__ == "__main__":
    report(measure())
