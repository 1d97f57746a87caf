"""Creating and opening a campaign's SQLite file, without ever harming one that is not whole."""

import os
import shutil
import sqlite3
import struct
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path, PurePath
from typing import Any

import msgspec

from vtt.engine.errors import UserError
from vtt.platform.i18n import _
from vtt.storage.backups import pages
from vtt.storage.schema import APPLICATION_ID, FORMAT_VERSION, OLDEST_FORMAT

_MAGIC = b"SQLite format 3\0"
# The machine is in the way; these say nothing about the file. A read too can meet a full disk, when it pushes
# a changed page out of the cache.
_OUT_OF_REACH = tuple(f"SQLITE_{name}" for name in ("BUSY", "CANTOPEN", "FULL", "IOERR", "PERM", "READONLY"))


class Damaged(UserError):
    pass


def damaged(path: Path, reason: object) -> Damaged:
    message = _("{file} is damaged: {reason}. It has not been changed.")
    return Damaged(message.format(file=path, reason=reason))


def _unreachable(path: Path, reason: object) -> UserError:
    return UserError(_("{file} cannot be opened: {reason}.").format(file=path, reason=reason))


def is_database(path: Path) -> bool:
    """Not for a file that is open: see `backups.take`."""
    with suppress(OSError), path.open("rb") as file:
        return file.read(100).startswith((_MAGIC, pages.MAGIC))
    return False


def _header(path: Path) -> tuple[bytes, int | None]:
    """Read by hand, so that SQLite never recovers or touches a file that is not ours to change."""
    try:
        with path.open("rb") as file:
            header = file.read(100)
            # A journal means a write under way or cut off, which SQLite will finish or roll back.
            size = None if os.path.lexists(f"{path}-journal") else file.seek(0, os.SEEK_END)
    except OSError as error:
        raise _unreachable(path, error.strerror) from None
    return header, size


def _check_header(path: Path, header: bytes, size: int | None) -> None:
    if header.startswith(pages.MAGIC):
        raise UserError(_("{file} is a backup. Import it, and play in the copy.").format(file=path))
    if not header:
        raise UserError(_("{file} is empty.").format(file=path))
    if header.startswith(_MAGIC) and len(header) < 100:
        raise damaged(path, _("it is cut short"))
    version, application = struct.unpack(">I4xI", header[60:72]) if header.startswith(_MAGIC) else (0, 0)
    if application != APPLICATION_ID or version < OLDEST_FORMAT:
        raise UserError(_("{file} is not a Gettone campaign.").format(file=path))
    if version > FORMAT_VERSION:
        message = _(
            "{file} was saved by a newer Gettone (format {found}; this one reads {known}). Please update."
        )
        raise UserError(message.format(file=path, found=version, known=FORMAT_VERSION))
    # SQLite would pad a partial last page with zeros and carry on.
    page_size, count = struct.unpack(">H10xI", header[16:32])
    if size is not None and size < page_size * count:
        raise damaged(path, _("it is cut short"))


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host, so the server of a network share goes in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def connect(path: Path, mode: str) -> sqlite3.Connection:
    uri = f"{uri_of(path.absolute())}?mode={mode}"
    # A twin is copied from it in a thread. SQLite lets one in at a time.
    connection = sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)
    try:
        # A rollback journal keeps the campaign one file that can be copied. Deleting it is the commit, which
        # only EXTRA syncs; and on macOS only `fullfsync` reaches past the drive's cache.
        connection.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
        connection.execute("SELECT count(*) FROM sqlite_schema")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def open_existing(path: Path, *, writable: bool) -> sqlite3.Connection:
    header, size = _header(path)
    if header.startswith(pages.MAGIC) and not writable:
        return _private_copy(path, _put_together)
    _check_header(path, header, size)
    with reading(path):
        try:
            return connect(path, "rw" if writable else "ro")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_READONLY_ROLLBACK":
                raise
    return _private_copy(path, _with_journal)


def _with_journal(path: Path, copy: Path) -> None:
    """A process killed in mid-write leaves a journal to roll back. A reader does that on a copy."""
    for suffix in ("", "-journal"):
        shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")


def _put_together(backup: Path, copy: Path) -> None:
    try:
        pages.put_together(backup, copy)
    except pages.Incomplete:
        reason = _("this backup needs all of the “{name}” folder beside it").format(name=pages.PARTS)
        raise damaged(backup, reason) from None
    _check_header(backup, *_header(copy))


def _private_copy(path: Path, make: Callable[[Path, Path], None]) -> sqlite3.Connection:
    try:
        with reading(path), tempfile.TemporaryDirectory() as folder:
            make(path, copy := Path(folder, "copy"))
            with closing(connect(copy, "rw")) as made:
                # With no name, SQLite keeps it in a temporary file that goes when it is closed.
                private = sqlite3.connect("", isolation_level=None)
                made.backup(private)
            return private
    except OSError as error:
        raise _unreachable(path, error.strerror) from None


def reason_of(error: Exception) -> object:
    """A full disk goes by its code, since the search index words it "vtable constructor failed"."""
    if getattr(error, "sqlite_errorname", "") == "SQLITE_FULL":
        return _("the disk is full")
    return getattr(error, "strerror", None) or error


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, zlib.error, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(_OUT_OF_REACH):
            raise _unreachable(path, reason_of(error)) from None
        raise damaged(path, _("part of it cannot be read ({detail})").format(detail=error)) from None


def seal_of(connection: sqlite3.Connection) -> object:
    """Each transaction draws a new `revision`, so two files with one seal hold the same."""
    return connection.execute("SELECT * FROM campaign").fetchall()


@cache
def decoder(into: Any) -> msgspec.json.Decoder[Any]:
    """Working out a union of forty events takes longer than reading a step."""
    return msgspec.json.Decoder(into)


class Database:
    """An open file. Once any part of it has been found damaged, nothing more is written to it."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self.connection = connection
        self._fault = ""

    def close(self) -> None:
        self.connection.close()

    @property
    def format(self) -> int:
        """Not from the header, which a migration that was cut off may have left ahead of the rest."""
        return int(self.query("PRAGMA user_version")[0][0])

    def damage(self, reason: object) -> Damaged:
        error = damaged(self.path, reason)
        self._fault = str(error)
        return error

    def unreadable(self, detail: object) -> Damaged:
        return self.damage(_("part of it cannot be read ({detail})").format(detail=detail))

    def _source(self) -> sqlite3.Connection:
        return self.connection

    def query(self, sql: str, *values: object) -> list[Any]:
        try:
            with reading(self.path):
                return self._source().execute(sql, values).fetchall()
        except Damaged as error:
            self._fault = str(error)
            raise

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        """Every statement that writes, within `writing`."""
        return self.connection.execute(sql, values)

    def unpacked(self, blob: object) -> bytes:
        try:
            return zlib.decompress(blob if isinstance(blob, bytes) else b"")
        except zlib.error as error:
            raise self.unreadable(error) from None

    def decoded(self, data: bytes, into: Any) -> Any:
        try:
            return decoder(into).decode(data)
        except msgspec.DecodeError as error:
            raise self.unreadable(error) from None

    @contextmanager
    def writing(self) -> Iterator[None]:
        if self._fault:
            raise Damaged(self._fault)
        try:
            self.connection.execute("BEGIN IMMEDIATE")
            with self.connection:
                yield
        except sqlite3.Error as error:
            message = _("The action was not done, because {file} cannot be written: {reason}.")
            raise UserError(message.format(file=self.path, reason=reason_of(error))) from None
