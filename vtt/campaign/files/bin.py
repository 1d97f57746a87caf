"""Deleted campaigns. Each waits in a folder of its own, with its backups, until it is deleted for good."""

import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from vtt.campaign.files import copying
from vtt.campaign.files.catalogue import SUFFIX, Listing, backup_listing, free_path, listing_of
from vtt.campaign.recent import remember
from vtt.platform import atomic, resources
from vtt.platform.i18n import _
from vtt.storage.backups import folders, taking
from vtt.storage.backups.copies import failing_as
from vtt.storage.backups.pages import PARTS
from vtt.storage.locks import locked

_FILE, _BACKUPS = f"campaign{SUFFIX}", "backups"


class Binned(Struct, frozen=True):
    folder: Path
    listing: Listing
    since: float
    # Its file was removed outside Gettone, and only the backups are left.
    vanished: bool = False


def throw_away(path: Path) -> None:
    folder = resources.bin_dir() / uuid.uuid4().hex
    failure = failing_as(_("{file} cannot be moved to the bin: {reason}."), path)
    with locked(path), failure:
        kept = folders.find(path, whole=listing_of(path).readable)
        try:
            atomic.make_folder(folder)
            folders.note_origin(folder, path)
            _move(path, folder / _FILE)
        except OSError:
            if os.path.lexists(path):
                shutil.rmtree(folder, ignore_errors=True)
            raise
        if kept:
            with suppress(OSError):
                atomic.move(kept, folder / _BACKUPS)


def contents() -> list[Binned]:
    """The last to be deleted first."""
    found = []
    with suppress(OSError):
        for file in resources.bin_dir().glob(f"*/{_FILE}"):
            listing, origin = listing_of(file), folders.origin(file.parent)
            if origin and not listing.readable:
                listing = replace(listing, name=origin.stem, summary=_("It cannot be opened."))
            found.append(Binned(file.parent, listing, file.parent.stat().st_mtime))
    for folder in folders.orphans():
        if last := next(filter(None, map(backup_listing, taking.within(folder))), None):
            found.append(Binned(folder, last, last.changed, vanished=True))
    return sorted(found, key=lambda one: -one.since)


def bring_back(binned: Binned) -> Path:
    """To where it was, or among the other campaigns if that place is taken or gone."""
    if binned.vanished:
        return copying.revive(binned.listing.path)
    path = folders.origin(binned.folder)
    if path is None or os.path.lexists(path) or not os.access(path.parent, os.W_OK):
        path = free_path(binned.listing.name)
    with failing_as(_("{file} cannot be written: {reason}. Nothing has changed."), path):
        atomic.make_folder(path.parent)
        _move(binned.listing.path, path)
    with suppress(OSError):
        folder = folders.claim(path, inherit=False)
        for part in (binned.folder / _BACKUPS / PARTS).glob("*.part"):
            atomic.make_folder(folder / PARTS)
            atomic.move(part, folder / PARTS / part.name)
        for backup in taking.within(binned.folder / _BACKUPS):
            atomic.move(backup.path, folder / backup.path.name)
        atomic.remove(binned.folder)
    if path.parent != resources.campaigns_dir():
        remember(path)
    return path


def destroy(binned: Binned) -> None:
    with failing_as(_("{file} cannot be deleted: {reason}."), binned.folder):
        atomic.remove(binned.folder)


def _move(source: Path, target: Path) -> None:
    """With the journal that a crash may have left, without which the file is not whole."""
    pairs = [(source, target)]
    if (journal := Path(f"{source}-journal")).exists():
        pairs.append((journal, Path(f"{target}-journal")))
    else:
        with suppress(OSError):
            atomic.move(source, target)
            return
    # Between two drives, the source goes only once the copy is on the disk.
    try:
        for old, new in pairs:
            with atomic.replacing(new) as draft:
                shutil.copyfile(old, draft)
        atomic.remove(source)
    except OSError:
        for _old, new in pairs:
            new.unlink(missing_ok=True)
        raise
    atomic.remove(journal)
