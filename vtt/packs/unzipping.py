"""Taking a pack's files out of a zip that anyone may have made."""

import errno
import os
import re
import stat
import sys
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from vtt.engine.cards import BadField
from vtt.engine.errors import UserError
from vtt.packs.packs import MANIFEST
from vtt.platform.file_names import windows_refuses
from vtt.platform.i18n import _, quoted

MOST_BYTES = 1_000_000_000
# Card files are parsed whole, in memory.
MOST_CARD_BYTES = 50_000_000
MOST_FILES = 60_000
# Real files shrink less than this. Up to the allowance, any may.
MOST_SWELLING, _ALLOWANCE = 200, 5_000_000

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)


@contextmanager
def refusing(file: Path) -> Iterator[None]:
    """Makes a whole refusal of an `OSError`, or of half a sentence."""
    try:
        yield
    except (OSError, UserError, BadField) as error:
        reason = getattr(error, "strerror", None) or str(error).rstrip(".")
        message = _("{file} cannot be imported: {reason}. Nothing has changed.")
        raise UserError(message.format(file=file.name, reason=reason)) from None


def require_proportion(entries: Sequence[zipfile.ZipInfo]) -> None:
    """A small archive must not cost much memory."""
    if sum(max(0, one.file_size - one.compress_size * MOST_SWELLING) for one in entries) > _ALLOWANCE:
        raise UserError(_("it unpacks to more than {limit} times its size").format(limit=MOST_SWELLING))


def unzip_pack(archive: Path, folder: Path, step: Callable[[], object]) -> None:
    """Fills `folder` with whatever lies beside the zip's pack.toml. For use within `refusing`."""
    try:
        opened = zipfile.ZipFile(archive)
    except _DAMAGE:
        raise UserError(_("it is not a zip archive, or it is damaged")) from None
    with opened:
        for name, entry in _pack_files(opened.infolist()).items():
            try:
                if sys.platform == "win32" and any(map(windows_refuses, name.parts)):
                    if name.suffix.lower() == ".toml":
                        raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
                    # Such as a Mac's "Icon\r". A card that needs the file says that it is missing.
                    continue
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                # The reader stops at the declared size, so an entry that holds more fails its checksum.
                with opened.open(entry) as source, (folder / name).open("wb") as target:
                    while chunk := source.read(1 << 20):
                        target.write(chunk)
                        step()
            except OSError as error:
                raise UserError(f"{quoted(str(name))}: {error.strerror or error}") from None
            except _DAMAGE:
                reason = _("“{name}” is damaged, or is not the size that the archive declares")
                raise UserError(reason.format(name=name)) from None


def _name_of(entry: zipfile.ZipInfo) -> PurePosixPath:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        # macOS writes UTF-8 without saying so, and with each accent apart from its letter.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return PurePosixPath(unicodedata.normalize("NFC", name).replace("\\", "/"))


def _fault(name: PurePosixPath, entry: zipfile.ZipInfo) -> str:
    # Windows reads "C:" as a drive, and ".. " as "..".
    if name.is_absolute() or any(re.fullmatch(r"\.\.[. ]*|[A-Za-z]:.*", part) for part in name.parts):
        return _("“{name}” points outside the pack")
    if stat.S_ISLNK(entry.external_attr >> 16):
        return _("“{name}” is a link, which could point outside the pack")
    if entry.flag_bits & _ENCRYPTED:
        return _("it is encrypted; zip it again without a password")
    # Python cannot bound the memory that the other methods take.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return _("“{name}” is compressed in an unusual way; zip it again with the usual settings")
    return ""


def _pack_files(entries: list[zipfile.ZipInfo]) -> dict[PurePosixPath, zipfile.ZipInfo]:
    if sum(entry.file_size for entry in entries) > MOST_BYTES:
        raise UserError(_("it holds more than 1 GB once unpacked"))
    if len(entries) > MOST_FILES:
        raise UserError(_("it holds more than {limit} files").format(limit=MOST_FILES))
    files = {}
    for entry in entries:
        name = _name_of(entry)
        if fault := _fault(name, entry):
            raise UserError(fault.format(name=name))
        if not (entry.filename.endswith(("/", "\\")) or "__MACOSX" in name.parts):
            files[name] = entry
    roots = [name.parent for name in files if name.name.lower() == MANIFEST]
    if not roots:
        raise UserError(_("it has no pack.toml, so it is not a pack"))
    root = min(roots, key=lambda folder: len(folder.parts))
    if not all(other.is_relative_to(root) for other in roots):
        raise UserError(_("it holds several packs; zip each one by itself"))
    files = {name.relative_to(root): entry for name, entry in files.items() if name.is_relative_to(root)}
    if (
        sum(entry.file_size for name, entry in files.items() if name.suffix.lower() == ".toml")
        > MOST_CARD_BYTES
    ):
        raise UserError(_("its card files take more than 50 MB"))
    require_proportion(list(files.values()))
    return files
