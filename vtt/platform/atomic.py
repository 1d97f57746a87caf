"""Changes to files that are whole or absent, and that a power cut cannot undo. They raise `OSError`."""

import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.15, 0.3, 0.4) if sys.platform == "win32" else ()


def patiently(attempt: Callable[[], T]) -> T:
    """Windows refuses a file that another thread, an antivirus or a sync tool has open for a moment."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return attempt()
        time.sleep(pause)
    return attempt()


def _flush(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            # There, fsync leaves the data in the drive's cache. A network share may refuse this.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def sync_file(file: Path) -> None:
    patiently(lambda: _flush(file, os.O_RDWR))


def sync_folder(folder: Path) -> None:
    """A name is on the disk only once its folder is. Windows and some shares cannot be asked."""
    with suppress(OSError):
        _flush(folder, os.O_RDONLY)


def make_folder(folder: Path) -> None:
    missing = [one for one in (folder, *folder.parents) if not os.path.lexists(one)]
    folder.mkdir(parents=True, exist_ok=True)
    for one in missing:
        sync_folder(one.parent)


def move(source: Path, target: Path) -> None:
    """A file or a folder, within one drive. It replaces a file that is there."""
    patiently(lambda: source.replace(target))
    for folder in dict.fromkeys((target.parent, source.parent)):
        sync_folder(folder)


def remove(path: Path) -> None:
    """A file, or a folder with all that is in it. It may be gone already."""
    if path.is_dir() and not path.is_symlink():
        patiently(lambda: shutil.rmtree(path))
    else:
        patiently(lambda: path.unlink(missing_ok=True))
    sync_folder(path.parent)


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """A hidden name to build a file or a folder under. Whatever is still there afterwards is removed."""
    draft = folder / f".{os.urandom(16).hex()}.draft"
    try:
        yield draft
    finally:
        with suppress(OSError):
            if os.path.lexists(draft):
                remove(draft)


def publish(draft: Path, target: Path) -> None:
    """A finished file, or folder of files, takes its name."""
    for part in (*draft.rglob("*"), draft):
        (sync_folder if part.is_dir() else sync_file)(part)
    move(draft, target)


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A draft that becomes `target` unless the block raises. The target's folder must exist."""
    with draft_in(target.parent) as draft:
        yield draft
        publish(draft, target)


def write(target: Path, data: bytes) -> None:
    with replacing(target) as draft:
        draft.write_bytes(data)
