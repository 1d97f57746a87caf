"""A campaign that is open for play, and survives whatever a sync tool does to its file.

Reads come from a twin, so they never see another program's pages. Before each write the file at the path must
still bear the seal of the last one. If it does not, it is left alone, and the twin becomes a new file.
"""

import itertools
import os
import re
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from vtt.engine.errors import UserError
from vtt.platform import atomic, resources
from vtt.platform.i18n import _
from vtt.storage import database
from vtt.storage.backups import copies, folders
from vtt.storage.database import Database, seal_of
from vtt.storage.locks import locked
from vtt.storage.twin import Statement, Twin


class GuardedDatabase(Database):
    def __init__(self, path: Path) -> None:
        # Large pictures are written on another thread, whose transaction nobody may join or see halfway.
        self._turn = threading.RLock()
        with ExitStack() as opened:
            opened.enter_context(locked(path))
            connection = opened.enter_context(closing(database.open_existing(path, writable=True)))
            super().__init__(path, connection)
            with database.reading(path):
                self._seal = seal_of(connection)
            self._opened = opened.pop_all()
        self._identity = _identity(path)
        self._twin = Twin(self._seal)
        self._statements: list[Statement] = []
        # Whether the file holds something that may be nowhere else.
        self.written = False
        self.before_writing: Callable[[], object] = lambda: None
        # Called with the former path.
        self.moved: Callable[[Path], object] = lambda _former: None

    def make_twin(self) -> None:
        with database.reading(self.path):
            self._twin.copy_from(self.connection)

    def close(self) -> None:
        with self._turn:
            self._twin.close()
            self._opened.close()

    def query(self, sql: str, *values: object) -> list[Any]:
        with self._turn:
            return super().query(sql, *values)

    def _source(self) -> sqlite3.Connection:
        twin = None if self.connection.in_transaction else self._twin.connection()
        return twin or self.connection

    def run(self, sql: str, *values: object) -> sqlite3.Cursor:
        self._statements.append((sql, values))
        return super().run(sql, *values)

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._turn:
            self.safeguard()
            self.before_writing()
            with self.transaction():
                yield
            self.written = True

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """In the file that is open, wherever it is."""
        self._statements = []
        with super().writing():
            if seal_of(self.connection) != self._seal:
                raise self._lost()
            yield
            self.run("UPDATE campaign SET revision = ?", os.urandom(16))
            seal = seal_of(self.connection)
        self._seal = seal
        self._twin.repeat(self._statements, seal)
        self._statements = []

    def safeguard(self, *, wait: bool = True) -> None:
        """Afterwards `path` holds all that was written, or else this raises `UserError`.

        Without `wait` it leaves that to a thread that is writing, which has just looked and may take seconds.
        """
        if not self._turn.acquire(blocking=wait):
            return
        try:
            if seal_at(self.path) != self._seal:
                former = self.path
                self._open(self._new_file())
                folders.hand_over(former, self.path)
                self.moved(former)
            elif _identity(self.path) != self._identity:
                self._open(self.path)
        finally:
            self._turn.release()

    def _open(self, path: Path) -> None:
        with database.reading(path):
            connection = database.connect(path, "rw")
        self._twin.connection(wait=True)
        self._opened.close()
        self.path, self._identity = path, _identity(path)
        self.connection = self._opened.enter_context(closing(connection))
        self._opened.enter_context(locked(path))

    def _new_file(self) -> Path:
        """Beside the old one, or among the user's campaigns if that folder is gone or will not do."""
        # Without a twin, a file that was only moved or deleted can still be read.
        source = self._twin.connection(wait=True) or self.connection
        try:
            intact = seal_of(source) == self._seal
        except sqlite3.Error:
            intact = False
        if not intact:
            raise self._lost()
        with suppress(OSError, sqlite3.Error):
            return self._copied(source, self.path.parent)
        message = _("Another program has changed or removed {file}, and no new file could be made: {reason}.")
        with copies.failing_as(message, self.path):
            atomic.make_folder(resources.campaigns_dir())
            return self._copied(source, resources.campaigns_dir())

    def _copied(self, source: sqlite3.Connection, folder: Path) -> Path:
        stem = re.sub(r"-kept-\d+$", "", self.path.stem)
        paths = (folder / f"{stem}-kept-{number}{self.path.suffix}" for number in itertools.count(1))
        path = next(one for one in paths if one != self.path and not os.path.lexists(one))
        with atomic.replacing(path) as draft:
            copies.snapshot(source, draft)
        return path

    def _lost(self) -> UserError:
        message = _("Another program has changed {file}. Close it here and open it again.")
        return UserError(message.format(file=self.path))


def _identity(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        found = path.stat()
        return found.st_dev, found.st_ino
    return None


def seal_at(path: Path) -> object:
    """Through SQLite, since closing any other descriptor of the file would drop its POSIX locks."""
    # Immutable: it takes no lock, and recovers nothing in a file that may be another program's.
    uri = f"{database.uri_of(path.absolute())}?mode=ro&immutable=1"
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(sqlite3.connect(uri, uri=True)) as connection:
        return seal_of(connection)
    return None
