"""Trial fights a second beside the released commit's, and the wait for 2,000 of them on two cores."""

import statistics
import subprocess
import time

from tests.benchmarks.figures import Figure, report
from tests.benchmarks.trees import RELEASED, Tree, released_and_present
from tests.support.trials import foes, party
from vtt.trials.trial import prepare
from vtt.trials.workers import FIRST_FIGHTS, run

FIGHTS, CORES, RUNS = 2000, 2, 3
FIRST_WITHIN, ALL_WITHIN = 1, 5
# Each is the starter party against these, as each tree's own pack has them.
ENCOUNTERS = {
    "angoli": ({"ghoul": 3}, {"cultist": 3, "clockwork_hound": 2}),
    "newreality": ({"dire_wolf": 3}, {"goblin_scout": 3, "skeleton_knight": 1}),
}
_RATE = """
import time
from tests.support.trials import foes, party, played
from vtt.{package}.trial import prepare
trials = [prepare({system!r}, party({system!r}), foes({system!r}, **counts)) for counts in {encounters!r}]
start = time.process_time()
fights = sum(played(trial, 150).fights for trial in trials)
print(fights / (time.process_time() - start))
"""


def _rate(tree: Tree, package: str, system: str) -> float:
    script = _RATE.format(package=package, system=system, encounters=ENCOUNTERS[system])
    return float(subprocess.run(tree.python("-c", script), capture_output=True, check=True).stdout)


def rates() -> list[Figure]:
    figures, (released, present) = [], released_and_present()
    for system in ENCOUNTERS:
        pairs = [
            (_rate(released, "simulation", system), _rate(present, "trials", system)) for _ in range(RUNS)
        ]
        then, now = map(statistics.median, zip(*pairs, strict=True))
        found, baseline = f"{now:.0f}, {now / then:.2f} times", f"{then:.0f} {RELEASED}"
        figures.append(
            Figure(f"Trial fights a second, {system}", found, baseline, "at least 2 times", now >= 2 * then)
        )
    return figures


def seconds() -> tuple[float, float]:
    """From the click: to the first estimate, and to the last fight. The workers' start counts."""
    state, encounter = party("angoli"), foes("angoli", ghoul=3)
    start, first = time.perf_counter(), 0.0
    for tally in run(prepare("angoli", state, encounter), FIGHTS, seed=1, workers=CORES):
        if not first and tally.fights >= FIRST_FIGHTS:
            first = time.perf_counter() - start
    return first, time.perf_counter() - start


def wait() -> Figure:
    first, whole = map(statistics.median, zip(*(seconds() for _run in range(RUNS)), strict=True))
    met, target = first <= FIRST_WITHIN and whole <= ALL_WITHIN, f"{FIRST_WITHIN} s and {ALL_WITHIN} s"
    return Figure(
        "Trial fights: first estimate, and 2,000", f"{first:.2f} s and {whole:.1f} s", "", target, met
    )


if __name__ == "__main__":
    report([*rates(), wait()])
