"""From starting the process to a whole window that has answered a key, and the memory that it then holds."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count
from statistics import median

from tests.benchmarks.figures import CPU_TIME, Figure, ratio, report, resident_megabytes
from tests.benchmarks.onlooker import BARE_WINDOW, Onlooker, cpu_seconds, wait
from tests.benchmarks.trees import RELEASED, SAMPLE_FIGHTS, Tree, released_and_present
from vtt.games import GAMES

RUNS = 25
# The blackout, which lights its button and curtains the TV's preview. The bare window changes colour.
KEY = "b"


class Program:
    def __init__(self, onlooker: Onlooker, command: Callable[[], Sequence[str]]) -> None:
        self._onlooker, self._command = onlooker, command
        self.milliseconds: list[float] = []
        self.megabytes: list[float] = []
        # An untimed run fills the disk's caches, and shows what the others must come to look like.
        with onlooker.running(*command()) as process:
            wait(onlooker.sees_a_picture, process, "its first picture")
            painted = onlooker.settled()
            onlooker.press(KEY)
            wait(lambda: onlooker.look() != painted, process, "the answer to a key")
            self._answered = onlooker.settled()

    def run(self) -> None:
        onlooker, command = self._onlooker, self._command()
        start = time.perf_counter()
        with onlooker.running(*command) as process:
            onlooker.press(KEY)
            wait(lambda: onlooker.look() == self._answered, process, "the finished picture")
            seconds = cpu_seconds(process.pid) if os.environ.get(CPU_TIME) else time.perf_counter() - start
            self.milliseconds.append(1000 * seconds)
            time.sleep(0.5)
            self.megabytes.append(resident_megabytes(process.pid))


def opening_a_sample(tree: Tree, game: str) -> Callable[[], list[str]]:
    sample, serials = tree.data / f"{game}.gettone", count()
    subprocess.run(tree.python(SAMPLE_FIGHTS, game, sample), check=True)

    def command() -> list[str]:
        return tree.python("-m", "vtt", shutil.copy(sample, sample.with_stem(f"{game}-{next(serials)}")))

    return command


def measure() -> Iterator[Figure]:
    onlooker, trees = Onlooker(), released_and_present()
    bare = Program(onlooker, lambda: BARE_WINDOW)
    pairs = {
        game.name: [Program(onlooker, opening_a_sample(tree, game.id)) for tree in trees]
        for game in GAMES.values()
    }
    # In turns, so that a busy moment weighs on all alike.
    for _run in range(RUNS):
        for program in chain([bare], *pairs.values()):
            program.run()
    for name, (old, new) in pairs.items():
        taken = median(new.milliseconds)
        yield ratio(
            f"Start to the whole window, {name}", taken, median(bare.milliseconds), "ms", "bare window", 2.0
        )
        yield ratio("The same", taken, median(old.milliseconds), "ms", RELEASED)
        yield ratio(
            f"Memory then, {name}", median(new.megabytes), median(bare.megabytes), "MB", "bare window", 3
        )


if __name__ == "__main__":
    report(measure())
