"""Copies of a campaign that are either whole and checked, or absent."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from vtt.engine.errors import UserError
from vtt.storage import database

# The campaign is locked only while one batch is copied, so play goes on beside the copy of a large file.
_PAGES_AT_A_TIME = 2048


# It is told the share done, and may raise to stop the work.
Progress = Callable[[float], object]


def unwatched(_share: float) -> None:
    pass


def snapshot(original: sqlite3.Connection, draft: Path, progress: Progress = unwatched) -> None:
    with closing(sqlite3.connect(draft)) as copy:
        # Publishing it syncs, when the source is no longer locked.
        copy.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
        original.backup(
            copy,
            pages=_PAGES_AT_A_TIME,
            sleep=0.01,
            progress=lambda _status, left, total: progress(1 - left / max(total, 1)),
        )


@contextmanager
def blaming(source: Path, draft: Path) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise type(error)(str(error).replace(str(draft), str(source))) from None


@contextmanager
def failing_as(message: str, file: Path) -> Iterator[None]:
    """`message` has a {file} and a {reason}."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise UserError(message.format(file=file, reason=database.reason_of(error))) from None
