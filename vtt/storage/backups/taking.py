"""Dated copies of a campaign, each a campaign file itself. See docs/your-data.md."""

import calendar
import os
import re
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from vtt.platform import atomic, resources
from vtt.platform.i18n import _
from vtt.storage import database
from vtt.storage.backups import checking, copies, folders
from vtt.storage.backups.thinning import worth_keeping

Reason = Literal["opening", "session", "closing", "migration"]

_STAMP = "%Y%m%d-%H%M%S"
_NAME = re.compile(r"(\d+)-(\d{8}-\d{6})-([a-z]+)\.gettone")
# SQLite counts its writes here, so it differs between two copies of the same contents.
_HEADER = 100
_STALE_DRAFT_SECONDS = 3600


class Backup(Struct, frozen=True, order=True):
    # The order is the number's, since a clock can be set back.
    number: int
    taken: float
    reason: str
    path: Path


def take(path: Path, reason: Reason) -> Backup | None:
    """None if the last backup is the same. Raises `UserError` if the file is damaged or cannot be copied.

    Any thread may call it while the campaign is open, but not from within a transaction on it.
    """
    failure = copies.failing_as(_("No backup of {file} could be made: {reason}."), path)
    with folders.one_at_a_time, failure, atomic.draft_in(resources.backups_dir()) as draft:
        atomic.make_folder(draft.parent)
        # Only SQLite may open it here: closing any other descriptor would drop a writer's POSIX locks.
        with database.reading(path):
            original = database.connect(path, "ro")
        with closing(original):
            copies.snapshot(original, draft)
        earlier = of(path)
        unchanged = bool(earlier) and _same(draft, earlier[0].path)
        if not unchanged:
            checking.check(draft, path)
        folder = folders.claim(path)
        # The one before a migration is kept for ever, so it is made even if there is another like it.
        if unchanged and (reason != "migration" or earlier[0].reason == reason):
            return None
        number = earlier[0].number + 1 if earlier else 1
        stamp = time.strftime(_STAMP, time.gmtime())
        atomic.publish(draft, folder / f"{number:05}-{stamp}-{reason}.gettone")
        thin(folder)
        return within(folder)[0]


def of(path: Path, *, whole: bool = True) -> list[Backup]:
    """The newest first."""
    folder = folders.find(path, whole=whole)
    return within(folder) if folder else []


def within(folder: Path) -> list[Backup]:
    found = []
    with suppress(OSError):
        for file in folder.iterdir():
            with suppress(ValueError):
                if parts := _NAME.fullmatch(file.name):
                    taken = calendar.timegm(time.strptime(parts[2], _STAMP))
                    found.append(Backup(int(parts[1]), taken, parts[3], file))
    return sorted(found, reverse=True)


def is_backup(path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(resources.backups_dir()))


def thin(folder: Path) -> None:
    ordinary = [backup for backup in within(folder) if backup.reason != "migration"]
    kept = worth_keeping([backup.taken for backup in ordinary])
    with suppress(OSError):
        for place, backup in enumerate(ordinary):
            if place not in kept:
                atomic.remove(backup.path)
        # Left by a crash.
        for draft in folder.parent.glob(".*.draft"):
            if time.time() - draft.stat().st_mtime > _STALE_DRAFT_SECONDS:
                atomic.remove(draft)


def _same(one: Path, other: Path) -> bool:
    with suppress(OSError), one.open("rb") as first, other.open("rb") as second:
        # Of the header, only the kind of file, its format and its program count.
        headers = [file.read(_HEADER) for file in (first, second)]
        if len({header[:24] + header[60:72] for header in headers}) > 1:
            return False
        while (block := first.read(2**20)) == second.read(2**20):
            if not block:
                return True
    return False
