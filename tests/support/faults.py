"""A machine that is in the way: no room on the disk, no permission, another Gettone, a sync tool."""

import ctypes
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

_HOLDS_A_CAMPAIGN = """
import pathlib, sys
from vtt.campaign.campaign import Campaign
campaign = Campaign(pathlib.Path(sys.argv[1]))
print("open", flush=True)
sys.stdin.read()
"""
_CAPABILITIES_VERSION_3, _CAP_DAC_OVERRIDE = 0x20080522, 1 << 1


@contextmanager
def no_room(most_bytes: int = 0) -> Iterator[None]:
    resource = pytest.importorskip("resource", reason="needs POSIX limits")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def unwritable(folder: Path) -> Iterator[None]:
    if sys.platform == "win32":
        pytest.skip("needs POSIX permissions")
    folder.chmod(0o555)
    try:
        with _bound_by_permissions():
            yield
    finally:
        folder.chmod(0o755)


@contextmanager
def _bound_by_permissions() -> Iterator[None]:
    """Root may write anywhere, so this thread sets that privilege aside."""
    if os.geteuid():
        yield
        return
    if sys.platform != "linux":
        pytest.skip("root cannot be denied a folder here")
    libc, header = ctypes.CDLL(None), (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION_3, 0)
    sets = (ctypes.c_uint32 * 6)()
    assert libc.capget(header, sets) == 0
    effective = sets[0]
    sets[0] &= ~_CAP_DAC_OVERRIDE
    assert libc.capset(header, sets) == 0
    try:
        yield
    finally:
        sets[0] = effective
        assert libc.capset(header, sets) == 0


def _taking_it_away(meddle: Callable[[Path, bytes], object]) -> Callable[[Path, bytes], object]:
    if sys.platform == "win32":
        return lambda *_: pytest.skip("Windows lets no program take an open file away")
    return meddle


def _replace(path: Path, data: bytes) -> None:
    (download := path.with_suffix(".part")).write_bytes(data)
    download.replace(path)


# Each is given the campaign's path, and the contents of another version of it.
MEDDLINGS = {
    "overwritten": Path.write_bytes,
    "half overwritten": lambda path, data: path.write_bytes(data[:5000]),
    "replaced": _taking_it_away(_replace),
    "moved": _taking_it_away(lambda path, _data: path.rename(path.with_stem("conflict"))),
    "deleted": _taking_it_away(lambda path, _data: path.unlink()),
    "folder moved": _taking_it_away(lambda path, _data: path.parent.rename(path.parent.with_name("moved"))),
    "folder deleted": _taking_it_away(lambda path, _data: shutil.rmtree(path.parent)),
}


@contextmanager
def open_elsewhere(path: Path) -> Iterator[subprocess.Popen]:
    arguments = [sys.executable, "-c", _HOLDS_A_CAMPAIGN, path]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as other:
        assert other.stdout.readline() == "open\n"
        yield other
