"""Saving a file where the user says. A slip in its name must not cost a campaign, a backup or a pack."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vtt.engine.errors import UserError
from vtt.packs.packs import MANIFEST
from vtt.packs.picture_folders import looks_like_a_picture
from vtt.platform import atomic, resources
from vtt.platform.i18n import _

_DATABASE = b"SQLite format 3\0"


def _is_within(file: Path, *folders: Path) -> bool:
    """By what the folders are, since a drive may ignore case."""
    return any(folder.is_dir() and folder.samefile(parent) for folder in folders for parent in file.parents)


def _is_of_a_pack(file: Path) -> bool:
    if _is_within(file, resources.SHIPPED_PACKS, resources.user_packs_dir()):
        return True
    used = file.suffix.lower() == ".toml" or looks_like_a_picture(file)
    return used and any((folder / MANIFEST).is_file() for folder in file.parents[:2])


def _is_a_campaign(file: Path) -> bool:
    # By name first: a damaged one counts, and closing an open one's file would drop SQLite's locks.
    if file.suffix.lower().startswith(".gettone") or _is_within(file, resources.backups_dir()):
        return True
    with file.open("rb") as opened:
        return opened.read(len(_DATABASE)) == _DATABASE


def refuse_pack_file(path: Path) -> None:
    if path.is_file() and any(map(_is_of_a_pack, (path.absolute(), path.resolve()))):
        raise UserError(_("{file} belongs to a pack of cards. Choose another name.").format(file=path))


@contextmanager
def saving_as(path: Path) -> Iterator[Path]:
    """A draft that takes the name unless the block raises. It may replace an earlier export."""
    target = Path(os.path.realpath(path))
    try:
        if target.is_file():
            refuse_pack_file(path)
            if _is_a_campaign(target):
                raise UserError(_("{file} is a campaign or a backup. Choose another name.").format(file=path))
        elif target.exists():
            raise OSError(errno.EEXIST, _("a folder or a device has that name"))
        with atomic.replacing(target) as draft:
            yield draft
    except OSError as error:
        message = _("{file} cannot be created: {reason}.")
        raise UserError(message.format(file=path, reason=error.strerror)) from None


def save_as(path: Path, data: bytes) -> None:
    with saving_as(path) as draft:
        draft.write_bytes(data)
