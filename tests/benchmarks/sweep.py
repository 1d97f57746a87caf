"""Every feature, through the window, the command line and a phone, at the usual size and at ten times it."""

import argparse
import os
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import msgspec

from tests.benchmarks.figures import CPU_TIME, RESULTS, Figure, report
from tests.benchmarks.sweep_inputs import ROOT
from tests.benchmarks.sweep_parts import PARTS
from tests.benchmarks.sweep_stopwatch import Taken

LONGEST_STALL, MOST_GROWTH, MOST_GROWTH_IF_FLAT = 0.1, 12, 2
# Anything less counts as this much, since a ratio of two trifles is noise.
_FEW_SECONDS, _FEW_MEGABYTES = 0.1, 30
_MOST_NAMED = 15


class Pair(NamedTuple):
    usual: Taken
    large: Taken

    @property
    def worse(self) -> Taken:
        return max(self, key=lambda one: one.stall)

    @property
    def time(self) -> float:
        return max(self.large.seconds, _FEW_SECONDS) / max(self.usual.seconds, _FEW_SECONDS)

    @property
    def memory(self) -> float:
        return max(self.large.megabytes, _FEW_MEGABYTES) / max(self.usual.megabytes, _FEW_MEGABYTES)

    @property
    def gap(self) -> float:
        """Above 1 if it misses a target."""
        if self.usual.failure or self.large.failure:
            return float("inf")
        most = MOST_GROWTH_IF_FLAT if self.large.flat else MOST_GROWTH
        return max(self.worse.stall / LONGEST_STALL, self.time / MOST_GROWTH, self.memory / most)

    def __str__(self) -> str:
        usual, large = self
        return (
            f"{large.feature}: {large.action}: "
            f"stalls {usual.stall * 1000:.0f} and {large.stall * 1000:.0f} ms; "
            f"takes {usual.seconds:.2f} and {large.seconds:.2f} s, "
            f"{usual.megabytes:.0f} and {large.megabytes:.0f} MB"
        )


def run(part: str, seed: int, times: int) -> dict[tuple[str, str], Taken]:
    (ROOT / "build").mkdir(exist_ok=True)
    with TemporaryDirectory(dir=ROOT / "build", prefix="sweep-") as folder:
        results = Path(folder, "results.json")
        own = {
            "VTT_DATA_DIR": folder,
            "VTT_LANG": "en",
            "QT_QPA_PLATFORM": "offscreen",
            "WAKEPY_FAKE_SUCCESS": "1",
        }
        command = [sys.executable, "-m", "tests.benchmarks.sweep_parts", part, str(seed), str(times), results]
        environment = os.environ | own
        # Users' modules are compiled once, not at every start.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        done = subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True, check=False)
        if results.exists():
            found = msgspec.json.decode(results.read_bytes(), type=list[Taken])
        else:
            found = [Taken(part, "its process", failure=done.stderr[-2000:] or str(done.returncode))]
    # Of two with one name, the worse stays.
    return {(one.feature, one.action): one for one in sorted(found, key=lambda one: (one.failure, one.stall))}


def compare(seed: int, sizes: list[int], everything: bool, part: str) -> list[Pair]:
    """It tells what misses at once, in case the run is cut short."""
    start, runs = time.monotonic(), [run(part, seed, times) for times in sizes]
    usual, large = runs[0], runs[-1]
    pairs = [Pair(usual.get(key, one), large.get(key, one)) for key, one in (usual | large).items()]
    lines = [f"{part} took {time.monotonic() - start:.0f} s"]
    for pair in (pair for pair in pairs if everything or pair.gap > 1):
        where = pair.worse.where if pair.worse.stall > LONGEST_STALL else ""
        lines.append(f"  {pair}\n      {pair.usual.failure or pair.large.failure or where}".rstrip())
    print("\n".join(lines), file=sys.stderr, flush=True)
    return pairs


def row(part: str, pairs: list[Pair]) -> Figure:
    worst = max(pairs, key=lambda pair: pair.worse.stall).worse
    stall = (
        f"{worst.stall * 1000:.0f} ms ({worst.feature}: {worst.action[:30]})" if worst.stall else "no window"
    )
    growth = f"time {max(p.time for p in pairs):.1f}, memory {max(p.memory for p in pairs):.1f} times"
    target = "100 ms; 12 times" + ", flat memory" * any(pair.large.flat for pair in pairs)
    return Figure(
        f"Sweep: {part}, {len(pairs)} actions", stall, growth, target, all(pair.gap <= 1 for pair in pairs)
    )


def main() -> int:
    parser = argparse.ArgumentParser("python -m tests.benchmarks.sweep", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)}; all unless told")
    parser.add_argument("--seed", type=int, default=1, help="of the inputs, which are kept in build/sweep")
    parser.add_argument("--cpu-time", action="store_true", help="on a busy machine: count only CPU time")
    parser.add_argument("--only", type=int, choices=(1, 10), help="run one size alone")
    parser.add_argument("--jobs", type=int, default=1, help="parts at once; it lengthens stalls")
    parser.add_argument("--all", action="store_true", help="list every action, and not only those that miss")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.parts if name not in PARTS]:
        parser.error(f"there is no part called {unknown[0]}; choose from {', '.join(PARTS)}")
    if arguments.cpu_time:
        os.environ[CPU_TIME] = "1"
    sizes = [arguments.only] if arguments.only else [1, 10]
    names, parts = arguments.parts or list(PARTS), defaultdict[str, list[Pair]](list)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        found = pool.map(partial(compare, arguments.seed, sizes, arguments.all), names)
        # A part that is run for each game has one row.
        for name, own in zip(names, found, strict=True):
            parts[name.partition("-")[0]] += own
    pairs = [pair for own in parts.values() for pair in own]
    spent = os.times()
    print(f"In all, {spent.children_user + spent.children_system:.0f} s of CPU time.", file=sys.stderr)
    missed = [pair for pair in pairs if pair.gap > 1]
    print(f"\n{len(missed)} of {len(pairs)} actions miss a target. The worst first:", file=sys.stderr)
    print(*sorted(missed, key=lambda pair: -pair.gap)[:_MOST_NAMED], sep="\n", file=sys.stderr)
    report(row(part, own) for part, own in parts.items())
    return int(bool(missed) and RESULTS not in os.environ)


if __name__ == "__main__":
    sys.exit(main())
