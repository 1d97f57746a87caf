"""Measure Gettone against its targets, in real windows on a private X server. See docs/performance.md."""

import argparse
import os
import platform
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from PySide6.QtCore import QRect, qVersion

from tests.benchmarks.figures import CPU_TIME, MAP_FILE, RESULTS, Figure, table
from tests.support.desktop import Desktop

HERE = Path(__file__).resolve().parent
# Not the system's temporary folder, which may be in memory, where saving costs nothing.
SCRATCH = HERE.parents[1] / "build"
MONITORS = QRect(0, 0, 1920, 1080), QRect(1920, 0, 1920, 1080)

MODULES = {
    "start": "start",
    "frames": "frames",
    "maps": "maps",
    "keys": "keys",
    "history": "long_history",
    "backups": "backups",
    "idle": "idle",
    "endurance": "endurance",
    "odds": "odds",
    "trials": "trial_fights",
    "import": "import_scaling",
    "phones": "phones",
    "sweep": "sweep",
}


class Studio(Desktop):
    def measure(self, name: str, variables: dict[str, str]) -> list[Figure]:
        """In a process of its own, so that none inherits another's caches."""
        results = self._folder / f"{name}.json"
        own = {RESULTS: str(results), "VTT_DATA_DIR": str(self._folder / name), "VTT_LANG": "en"}
        command = [sys.executable, "-m", f"tests.benchmarks.{MODULES[name]}"]
        environment = self._environment | {"TMPDIR": str(self._folder)} | own | variables
        # Users' modules are compiled once, not at every start.
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        print(done.stderr, end="", file=sys.stderr)
        if results.exists() and done.returncode == 0:
            return msgspec.json.decode(results.read_bytes(), type=list[Figure])
        if "Traceback" in done.stderr or not done.stdout:
            return [Figure(name, "failed: see above", "", "", met=False)]
        # The others word their own figures, and give their verdict as their exit status.
        print(done.stdout, end="", flush=True)
        return [Figure(name, "printed above", "", "", met=done.returncode == 0)]


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return (
        f"{next(names, platform.machine())}, {len(os.sched_getaffinity(0))} cores, "
        f"load {os.getloadavg()[0]:.1f}; Python {platform.python_version()}, Qt {qVersion()}"
    )


def ticks() -> tuple[int, int]:
    """Of work on any core, and of waiting for a virtual machine's host to lend one."""
    user, nice, system, *_idle_and_interrupts, stolen = map(int, Path("/proc/stat").read_text().split()[1:9])
    return user + nice + system, stolen


def main() -> int:
    parser = argparse.ArgumentParser("run.py benchmark", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(MODULES)}; all unless told")
    parser.add_argument(
        "--cpu-time",
        action="store_true",
        help="for tuning on a busy machine: start, frames, maps, keys and odds count only CPU time",
    )
    parser.add_argument("--map", type=Path, help="for maps: a picture or Universal VTT file to use")
    arguments = parser.parse_args()
    variables = {CPU_TIME: "1"} if arguments.cpu_time else {}
    variables |= {MAP_FILE: str(arguments.map.resolve())} if arguments.map else {}
    if unknown := [name for name in arguments.names if name not in MODULES]:
        parser.error(f"there is no benchmark called {unknown[0]}; choose from {', '.join(MODULES)}")
    if sys.platform != "linux":
        parser.error("the benchmarks need Linux, for its X server and its process figures")

    print(machine() + ("; CPU time, which is not what the targets mean" * arguments.cpu_time), flush=True)
    figures = []
    SCRATCH.mkdir(exist_ok=True)
    with TemporaryDirectory(dir=SCRATCH, prefix="benchmark-") as folder:
        studio = Studio(Path(folder), *MONITORS)
        try:
            studio.start()
            for name in arguments.names or MODULES:
                print(f"Measuring {name}…", flush=True)
                before = ticks()
                figures += studio.measure(name, variables)
                worked, stolen = (now - then for now, then in zip(ticks(), before, strict=True))
                if stolen:
                    print(f"The host held back {stolen / (worked + stolen):.0%} of the CPU time.", flush=True)
        finally:
            studio.stop()
    print(f"\n{table(figures)}")
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
