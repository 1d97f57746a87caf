"""What a benchmark hands back, and the table of them all."""

import math
import os
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

# Where a benchmark's process leaves its figures.
RESULTS = "GETTONE_BENCHMARK_RESULTS"
CPU_TIME = "GETTONE_BENCHMARK_CPU_TIME"
MAP_FILE = "GETTONE_BENCHMARK_MAP"

clock = time.process_time if os.environ.get(CPU_TIME) else time.perf_counter


class Figure(Struct):
    what: str
    figure: str
    baseline: str
    target: str
    met: bool


def percentile(values: Sequence[float], share: float = 0.95) -> float:
    """By nearest rank, so it is a value that was measured."""
    return sorted(values)[math.ceil(share * len(values)) - 1]


def timed(what: str, seconds: Sequence[float], baseline: str, limit_ms: int) -> Figure:
    """For a target that 95% of the samples must meet."""
    most, worst = percentile(seconds) * 1000, max(seconds) * 1000
    figure = f"{most:.1f} ms (worst {worst:.0f}, of {len(seconds)})"
    return Figure(what, figure, baseline, f"95% under {limit_ms} ms", most < limit_ms)


def ratio(what: str, value: float, base: float, unit: str, base_name: str, limit: float = 0) -> Figure:
    figure, baseline = f"{value:.0f} {unit}, {value / base:.2f} times", f"{base:.0f} {unit} {base_name}"
    return Figure(
        what, figure, baseline, f"at most {limit} times" if limit else "", not limit or value <= limit * base
    )


def resident_megabytes(process: int) -> float:
    pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def _result(figure: Figure) -> str:
    return "MISSED" if not figure.met else "met" if figure.target else ""


def table(figures: Iterable[Figure]) -> str:
    """In Markdown, for docs/performance.md."""
    rows = [("What", "Figure", "Baseline", "Target", "Result")]
    rows += [(f.what, f.figure, f.baseline, f.target, _result(f)) for f in figures]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, tuple("-" * width for width in widths))
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def report(figures: Iterable[Figure]) -> None:
    if file := os.environ.get(RESULTS):
        Path(file).write_bytes(msgspec.json.encode(list(figures)))
    else:
        print(table(figures))
