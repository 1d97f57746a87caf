"""This tree and the released one, to be measured in the same run."""

import io
import subprocess
import sys
import tarfile
from pathlib import Path
from typing import NamedTuple

from vtt.platform import resources

RELEASED = "36c1f3a"
ROOT = Path(__file__).resolve().parents[2]
SAMPLE_FIGHTS = Path(__file__).with_name("sample_fights.py")


class Tree(NamedTuple):
    root: Path
    data: Path

    def python(self, *arguments: object) -> list[str]:
        """A command that imports `vtt` and `tests` from this tree, and shares no cache with the other."""
        variables = f"PYTHONPATH={self.root}", f"VTT_DATA_DIR={self.data}"
        return ["env", *variables, sys.executable, "-P", *map(str, arguments)]


def released_and_present() -> tuple[Tree, Tree]:
    folder = resources.data_dir()
    archive = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, stdout=subprocess.PIPE, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder / RELEASED, filter="data")
    return Tree(folder / RELEASED, folder / "released"), Tree(ROOT, folder / "present")
