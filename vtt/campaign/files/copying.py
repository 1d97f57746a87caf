"""Duplicating, restoring, exporting and importing. Each makes a checked copy and leaves its source alone."""

import os
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from vtt.campaign.campaign import Campaign
from vtt.campaign.files.backups import caption_of, second_folder
from vtt.campaign.files.catalogue import Listing, backup_listing, free_path, list_campaigns
from vtt.campaign.journal.notes import Draft
from vtt.campaign.recent import dated
from vtt.engine.errors import UserError
from vtt.engine.names import unused
from vtt.packs.library import Library
from vtt.packs.outputs import refuse_pack_file
from vtt.platform import atomic
from vtt.platform.i18n import _
from vtt.storage import database
from vtt.storage.backups import checking, copies, folders, taking
from vtt.storage.backups.copies import Progress, unwatched
from vtt.storage.backups.taking import Backup


def duplicate(path: Path, progress: Progress = unwatched) -> Path:
    return _add(path, lambda name: _("{campaign} (copy)").format(campaign=name), progress)


def restore(backup: Path, name: str = "", progress: Progress = unwatched) -> Path:
    """`name` is what the campaign is called now, if it still opens."""
    known = {one.path.name: one.taken for one in taking.within(backup.parent)}
    when = dated(known.get(backup.name, time.time()))
    return _add(
        backup, lambda old: _("{campaign} (as of {date})").format(campaign=name or old, date=when), progress
    )


def open_campaign(path: Path, library: Library, progress: Progress = unwatched) -> Campaign:
    """A backup is never played in: a copy of it is."""
    played = restore(path, progress=progress) if taking.is_backup(path) else path
    return Campaign(played, library.pictures, progress=progress)


def revive(backup: Path) -> Path:
    """For a campaign whose file is gone. It takes over the backups."""
    return _add(backup, str, unwatched, inherit=True)


def import_campaign(path: Path, progress: Progress = unwatched) -> Path:
    return _add(path, str, progress, thorough=True)


def export_campaign(path: Path, target: Path, progress: Progress = unwatched) -> None:
    """It may replace an earlier export, but never a campaign that is played, here or elsewhere."""
    refuse_pack_file(target)
    played = {path.resolve(), *(one.path for one in list_campaigns())}
    if Path(os.path.realpath(target)) in played or taking.is_backup(target):
        raise UserError(_("{file} is one of your campaigns. Choose another name.").format(file=target))
    if target.is_file() and database.is_database(target) and not _holds_all_of(path, target):
        raise UserError(_("{file} is a campaign or a backup. Choose another name.").format(file=target))
    _copy(path, target, "", progress, thorough=True)


def _holds_all_of(path: Path, other: Path) -> bool:
    with Campaign(path, writable=False) as campaign:
        ours = _contents(campaign)
    with suppress(UserError), Campaign(other, writable=False) as campaign:
        return _contents(campaign) <= ours
    return False


def _contents(campaign: Campaign) -> set[tuple[object, ...]]:
    """Every step ever made, every wording of every note, and every edit to what is prepared."""
    notes = (*campaign.notes.everything(), *(one.note for one in campaign.notes.earlier()))
    steps = campaign.tables.database.query("SELECT id, made FROM steps")
    wordings = ((note.made, note.words) for note in notes if not isinstance(note, Draft))
    return {*steps, *wordings, *campaign.prepared.edits()}


def last_good_backup(path: Path) -> tuple[Backup, Listing] | None:
    """From the second folder, if none here is."""
    elsewhere = folders.find_in(second, path) if (second := second_folder()) else []
    others = sorted(
        (one for folder in elsewhere for one in taking.within(folder)), key=lambda one: -one.taken
    )
    for backup in (*taking.of(path, whole=False), *others):
        with suppress(UserError):
            checking.check(backup.path, backup.path)
            if listing := backup_listing(backup):
                return backup, listing
    return None


def _add(
    source: Path,
    named: Callable[[str], str],
    progress: Progress,
    *,
    thorough: bool = False,
    inherit: bool = False,
) -> Path:
    if taking.is_backup(source) and (caption := caption_of(source)):
        wanted = named(caption.name)
    else:
        with Campaign(source, writable=False) as campaign:
            wanted = named(campaign.name)
    taken = {one.name for one in list_campaigns() if one.readable and one.path != source.resolve()}
    name = unused(wanted, taken)
    path = free_path(name)
    _copy(source, path, name, progress, thorough=thorough)
    # Having a folder from the start, a copy never takes its original's backups for its own.
    with suppress(OSError):
        folders.claim(path, inherit=inherit)
    return path


def _copy(source: Path, target: Path, name: str, progress: Progress, *, thorough: bool) -> None:
    failure = copies.failing_as(_("{file} cannot be written: {reason}. Nothing has changed."), target)
    with failure, atomic.replacing(target) as draft:
        atomic.make_folder(target.parent)
        with closing(database.open_existing(source, writable=False)) as original:
            copies.snapshot(original, draft, lambda share: progress(share * 0.4))
        # Before the new name, whose checksum would vouch for a damaged title page.
        checking.check(draft, source)
        progress(0.6)
        if name:
            checking.retitle(draft, name)
        if thorough:
            with copies.blaming(source, draft), Campaign(draft, writable=False) as campaign:
                campaign.verify(lambda share: progress(0.6 + share * 0.4))
