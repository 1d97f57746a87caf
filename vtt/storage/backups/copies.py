"""Copies of a campaign that are either whole and checked, or absent."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from vtt.engine.errors import UserError

# The campaign is locked only while one batch is copied, so play goes on beside the copy of a large file.
_PAGES_AT_A_TIME = 2048


def snapshot(original: sqlite3.Connection, draft: Path) -> None:
    with closing(sqlite3.connect(draft)) as copy:
        # Publishing it syncs, when the source is no longer locked.
        copy.executescript("PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF")
        original.backup(copy, pages=_PAGES_AT_A_TIME, sleep=0.01)


def check(draft: Path, source: Path) -> None:
    """Whatever is wrong with the copy is said of its source."""
    # Here, because a store takes a backup before it migrates.
    from vtt.storage.steps import StepStore

    with blaming(source, draft), closing(StepStore(draft, writable=False)) as store:
        store.check_pages()
        store.check_contents()
        store.state(store.head)


def retitle(draft: Path, name: str) -> None:
    """In whatever format the draft is: opening it as a campaign would migrate it and back it up."""
    from vtt.storage.steps import _title_page

    with closing(sqlite3.connect(draft)) as copy, copy:
        page = _title_page(name, *copy.execute("SELECT system, head FROM campaign").fetchone())
        copy.execute("UPDATE campaign SET name = ?, system = ?, head = ?, checksum = ?", page)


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
        raise UserError(message.format(file=file, reason=getattr(error, "strerror", None) or error)) from None
