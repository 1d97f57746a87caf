"""Dated copies of a campaign. See docs/your-data.md."""

import calendar
import os
import re
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal

from msgspec import Struct

from vtt.platform import atomic, resources
from vtt.platform.i18n import _
from vtt.storage import database, locks
from vtt.storage.backups import checking, copies, folders, pages
from vtt.storage.backups.thinning import worth_keeping

Reason = Literal["opening", "session", "closing", "migration"]

_STAMP = "%Y%m%d-%H%M%S"
_NAME = re.compile(r"(\d+)-(\d{8}-\d{6})-([a-z]+)\.gettone")
_STALE_DRAFT_SECONDS = 3600


class Backup(Struct, frozen=True, order=True):
    # The order is the number's, since a clock can be set back.
    number: int
    taken: float
    reason: str
    path: Path


def take(
    path: Path,
    reason: Reason,
    caption: Callable[[Path], bytes] = lambda _draft: b"",
    second: Path | None = None,
) -> Backup | None:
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
        checking.check(draft, path)
        folder = folders.claim(path)
        if reason == "migration":
            return _keep_whole(draft, folder)
        with copies.blaming(path, draft):
            contents = pages.Contents(pages.digests_of(draft), caption(draft))
        made = _keep(draft, contents, folder, reason)
        if second:
            message = _("The backup was made, but not in the second folder, {file}: {reason}.")
            with copies.failing_as(message, second):
                _keep(draft, contents, folders.claim_in(second, path, folder), reason)
        return made


def _keep(draft: Path, contents: pages.Contents, folder: Path, reason: Reason) -> Backup | None:
    # A Gettone that is closing and one that is opening may both be here.
    with locks.locked(folder / pages.PARTS, wait=True):
        store, earlier = pages.Store(folder), _listed(folder)
        try:
            store.add_pages(draft)
            if earlier and _digests(earlier[0].path) == contents.digests:
                return None
            store.add_backup(_next_name(earlier, reason), contents)
            thin(folder)
        finally:
            # Also after a failure, whose pages would take the room that play needs.
            with suppress(OSError):
                store.tidy()
        return _listed(folder)[0]


def _keep_whole(draft: Path, folder: Path) -> Backup | None:
    """As a campaign file, which the Gettone that saved it can still open."""
    earlier = _listed(folder)
    if earlier and earlier[0].reason == "migration" and _digests(earlier[0].path) == pages.digests_of(draft):
        return None
    atomic.publish(draft, folder / _next_name(earlier, "migration"))
    return _listed(folder)[0]


def _digests(backup: Path) -> bytes:
    with suppress(OSError):
        contents = pages.contents_of(backup)
        return contents.digests if contents else pages.digests_of(backup)
    return b""


def _next_name(earlier: Sequence[Backup], reason: Reason) -> str:
    number = earlier[0].number + 1 if earlier else 1
    return f"{number:05}-{time.strftime(_STAMP, time.gmtime())}-{reason}.gettone"


def of(path: Path, *, whole: bool = True) -> list[Backup]:
    """The newest first."""
    folder = folders.find(path, whole=whole)
    return within(folder) if folder else []


def within(folder: Path) -> list[Backup]:
    with suppress(OSError):
        return _listed(folder)
    return []


def _listed(folder: Path) -> list[Backup]:
    found = []
    for file in folder.iterdir():
        with suppress(ValueError):
            if parts := _NAME.fullmatch(file.name):
                taken = calendar.timegm(time.strptime(parts[2], _STAMP))
                found.append(Backup(int(parts[1]), taken, parts[3], file))
    return sorted(found, reverse=True)


def is_backup(path: Path) -> bool:
    """In the data folder, or beside its pages anywhere else."""
    path = Path(os.path.realpath(path))
    beside_pages = bool(_NAME.fullmatch(path.name)) and os.path.isdir(path.with_name(pages.PARTS))  # noqa: PTH112
    return beside_pages or path.is_relative_to(os.path.realpath(resources.backups_dir()))


def thin(folder: Path) -> None:
    ordinary = [backup for backup in within(folder) if backup.reason != "migration"]
    kept = worth_keeping([backup.taken for backup in ordinary])
    with suppress(OSError):
        for place, backup in enumerate(ordinary):
            if place not in kept:
                atomic.remove(backup.path)
        # Left by a crash.
        for draft in (*folder.parent.glob(".*.draft"), *folder.rglob(".*.draft")):
            if time.time() - draft.stat().st_mtime > _STALE_DRAFT_SECONDS:
                atomic.remove(draft)
