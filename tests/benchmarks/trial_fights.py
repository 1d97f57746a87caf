"""Four heroes against three Ghouls, on two cores. Run: python -m tests.benchmarks.trial_fights"""

import os
import sys
import time

from tests.support.trials import foes, party
from vtt.trials.trial import prepare
from vtt.trials.workers import FIRST_FIGHTS, run

FIGHTS, CORES, RUNS = 2000, 2, 3
FIRST_WITHIN, ALL_WITHIN = 1, 5


def seconds() -> tuple[float, float, float]:
    """From the click: to the first estimate, to the last fight, and of CPU. The workers' start counts."""
    state, encounter = party("angoli"), foes("angoli", ghoul=3)
    start, used, first = time.perf_counter(), sum(os.times()[:4]), 0.0
    for tally in run(prepare("angoli", state, encounter), FIGHTS, seed=1, workers=CORES):
        if not first and tally.fights >= FIRST_FIGHTS:
            first = time.perf_counter() - start
    return first, time.perf_counter() - start, sum(os.times()[:4]) - used


if __name__ == "__main__":
    first, whole, cpu = (
        sorted(column)[RUNS // 2] for column in zip(*(seconds() for _run in range(RUNS)), strict=True)
    )
    print(f"first estimate ({FIRST_FIGHTS} fights): {first:.2f} s, target {FIRST_WITHIN} s")
    print(
        f"{FIGHTS} fights: {whole:.2f} s, target {ALL_WITHIN} s ({cpu:.1f} s of CPU; medians of {RUNS} runs)"
    )
    sys.exit(first > FIRST_WITHIN or whole > ALL_WITHIN)
