"""Whose backups are whose.

A folder is named after where its campaign is and when it began. The place is known even when the file cannot
be read, and tells copies apart. The beginning survives a move, and tells apart two that used one path.
"""

import hashlib
import os
import sqlite3
import threading
from contextlib import closing, suppress
from pathlib import Path

from vtt.platform import atomic, resources
from vtt.storage import database

# Held by whoever changes a folder of backups.
one_at_a_time = threading.Lock()

_ORIGIN = "origin.txt"
_IN_SECOND = "Gettone backups"
# A whole path on Windows has 260 characters.
_MOST_LETTERS = 60


def _address(path: Path) -> bytes:
    """Relative inside the data folder, which can then be carried to another computer."""
    path, home = Path(os.path.realpath(path)), Path(os.path.realpath(resources.data_dir()))
    return os.fsencode((path.relative_to(home) if path.is_relative_to(home) else path).as_posix())


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _beginning(path: Path) -> str | None:
    with suppress(sqlite3.Error), closing(database.connect(path, "ro")) as connection:
        if first := connection.execute("SELECT made FROM steps ORDER BY id LIMIT 1").fetchone():
            return _digest(repr(first).encode())
    return None


def _folder(path: Path, beginning: str | None) -> Path:
    return resources.backups_dir() / f"{_digest(_address(path))}-{beginning}"


def _folders(pattern: str) -> list[Path]:
    try:
        return sorted(resources.backups_dir().glob(pattern), key=lambda folder: -folder.stat().st_mtime)
    except OSError:
        return []


def origin(folder: Path) -> Path | None:
    try:
        return resources.data_dir() / os.fsdecode((folder / _ORIGIN).read_bytes())
    except OSError:
        return None


def _is_orphan(folder: Path) -> bool:
    """A campaign on a drive that is merely unplugged is not gone."""
    if (path := origin(folder)) is None or not os.path.isdir(path.parent):  # noqa: PTH112
        return False
    if not os.path.lexists(path):
        return True
    beginning = _beginning(path)
    return beginning is not None and not folder.name.endswith(beginning)


def orphans() -> list[Path]:
    """Those whose campaign was moved, deleted or overwritten outside Gettone."""
    return [folder for folder in _folders("*-*") if _is_orphan(folder)]


def find(path: Path, *, whole: bool = True) -> Path | None:
    """Unless the file is `whole`, what it says about its beginning is not believed."""
    place, beginning = _digest(_address(path)), _beginning(path)
    if beginning:
        own = _folders(f"{place}-{beginning}") or list(filter(_is_orphan, _folders(f"*-{beginning}")))
        if own or whole:
            return next(iter(own), None)
    return next(iter(_folders(f"{place}-*")), None)


def claim(path: Path, *, inherit: bool = True) -> Path:
    """Makes the campaign's folder, out of the one it had before it was moved if there is one."""
    folder = _folder(path, _beginning(path))
    if inherit and (former := find(path)) and former != folder and not folder.exists():
        atomic.move(former, folder)
    atomic.make_folder(folder)
    note_origin(folder, path)
    return folder


def claim_in(second: Path, path: Path, own: Path) -> Path:
    """Its twin in the second folder, named for a person to find. An unplugged disk's folder is not made."""
    (second / _IN_SECOND).mkdir(exist_ok=True)
    atomic.make_folder(folder := second / _IN_SECOND / f"{path.stem[:_MOST_LETTERS]}-{own.name}")
    return folder


def find_in(second: Path, path: Path) -> list[Path]:
    with suppress(OSError):
        return list((second / _IN_SECOND).glob(f"*-{_digest(_address(path))}-*"))
    return []


def hand_over(former: Path, path: Path) -> None:
    """The campaign goes on in a new file, and whatever is at its former path is not its past."""
    with one_at_a_time, suppress(OSError):
        beginning = _beginning(path)
        atomic.move(_folder(former, beginning), _folder(path, beginning))
        note_origin(_folder(path, beginning), path)


def note_origin(folder: Path, path: Path) -> None:
    if origin(folder) != resources.data_dir() / os.fsdecode(_address(path)):
        atomic.write(folder / _ORIGIN, _address(path))
