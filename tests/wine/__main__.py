"""Run the tests that depend on the platform under Wine, then play a fight there on two monitors."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

import platformdirs

from tests.wine.windows import Windows

PLATFORM_TESTS = (
    "tests/storage",
    "tests/campaign",
    "tests/packs",
    "tests/platform/test_logs.py",
    "tests/cli",
    "tests/launcher",
    "tests/web",
)


def main() -> int:
    parser = argparse.ArgumentParser("run.py wine", description=__doc__)
    parser.add_argument("tests", nargs="*", help="only these tests; tests/wine is the playing")
    parser.add_argument("--bundle", action="store_true", help="also build the bundle, and play with it")
    default = platformdirs.user_cache_path("gettone-wine")
    parser.add_argument("--folder", type=Path, default=default, help="for the set-up (default: %(default)s)")
    arguments = parser.parse_args()
    chosen = arguments.tests or [*PLATFORM_TESTS, "tests/wine"]
    # The journeys run on this side, where the pointer and the screens are.
    journeys = [name for name in chosen if Path(name).is_relative_to("tests/wine")]
    inside = [name for name in chosen if name not in journeys]

    windows = Windows(arguments.folder)
    windows.set_up()
    with windows.running():
        if status := windows.run(*windows.launcher, "test", "--version"):
            return status
        if inside:
            status |= windows.run(*windows.launcher, "test", "-q", *inside)
        if arguments.bundle:
            status |= windows.run(*windows.launcher, "bundle")
    if journeys:
        selection = ("-m", "wine", *(() if arguments.bundle else ("-k", "not bundle")))
        pytest = (sys.executable, "-m", "pytest", "-q", "-n0", *selection, *journeys)
        status |= subprocess.call(pytest, env=os.environ | {"GETTONE_WINE": str(windows.folder)})
        print(f"The screenshots are in {windows.folder / 'screenshots'}")
    return status


if __name__ == "__main__":
    try:
        sys.exit(main())
    except subprocess.CalledProcessError as error:
        sys.exit(f"Wine is not set up, because this failed: {' '.join(map(str, error.cmd))}")
