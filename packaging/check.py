"""Run the static checks. All of them run, so one pass shows every failure."""

import argparse
import shutil
import subprocess
import sys

CHECKS = (
    "ruff check .",
    "ruff format --check .",
    # With one cache between them, each platform would throw away the work of the last.
    *(f"mypy --platform {name} --cache-dir .mypy_cache/{name}" for name in ("linux", "win32", "darwin")),
    "lint-imports",
    # The phones' scripts. Biome is one program with no dependencies, so its version is the whole pin.
    "npx --yes @biomejs/biome@2.6.12 lint --error-on-warnings --config-path=packaging assets/phone",
)


def passes(check: str) -> bool:
    print(f"$ {check}", file=sys.stderr, flush=True)
    program, *arguments = check.split()
    # On Windows npx is a script, which is found only by its whole name.
    return subprocess.call([shutil.which(program) or program, *arguments]) == 0


if __name__ == "__main__":
    argparse.ArgumentParser("run.py check", description=__doc__).parse_args()
    if failed := [check for check in CHECKS if not passes(check)]:
        sys.exit(f"Failed checks: {', '.join(failed)}")
