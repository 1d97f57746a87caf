"""The CPU that a fight takes while nobody touches it, with both windows open."""

import time
from collections.abc import Iterator

from tests.benchmarks.figures import Figure, report
from tests.benchmarks.onlooker import BARE_WINDOW, GETTONE, Onlooker, cpu_seconds, wait

SECONDS = 5
# The last animation ends within 3 seconds, and the sound device is let go within 4 more.
WINDING_DOWN = 7


def percent_of_a_core(onlooker: Onlooker, *command: object, pause: float) -> float:
    with onlooker.running(*command) as process:
        wait(onlooker.sees_a_picture, process, "its first picture")
        painted = onlooker.settled(0.5)
        for _press in range(3):
            onlooker.press("space")
        wait(lambda: onlooker.look() != painted, process, "the answer to a key")
        time.sleep(pause)
        start, used = time.perf_counter(), cpu_seconds(process.pid)
        time.sleep(SECONDS)
        return 100 * (cpu_seconds(process.pid) - used) / (time.perf_counter() - start)


def measure() -> Iterator[Figure]:
    onlooker = Onlooker()
    bare = percent_of_a_core(onlooker, *BARE_WINDOW, pause=1)
    table = percent_of_a_core(onlooker, *GETTONE, "demo", "--seed", 1, "--players", pause=WINDING_DOWN)
    yield Figure(
        "An idle table", f"{table:.2f}% of a core", f"{bare:.2f}% bare window", "under 1%", table < 1
    )


if __name__ == "__main__":
    report(measure())
