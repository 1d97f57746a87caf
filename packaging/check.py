"""Run the static checks. All of them run, so one pass shows every failure."""

import argparse
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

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
    program, *arguments = check.split()
    # On Windows npx is a script, which is found only by its whole name.
    command = [shutil.which(program) or program, *arguments]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
    sys.stdout.buffer.write(f"$ {check}\n".encode() + done.stdout)
    sys.stdout.flush()
    return done.returncode == 0


if __name__ == "__main__":
    argparse.ArgumentParser("run.py check", description=__doc__).parse_args()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, CHECKS))
    if failed := [check for check, passed in zip(CHECKS, results, strict=True) if not passed]:
        sys.exit(f"Failed checks: {', '.join(failed)}")
