"""A private copy of the open campaign, which no other program can reach."""

import sqlite3
import threading
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from vtt.storage import database, logbook

Statement = tuple[str, tuple[object, ...]]

_PAGES_AT_A_TIME = 1024


class Twin:
    """It is copied in a thread, and then repeats each transaction. If either fails, there is none.

    SQLite keeps a database without a name in a temporary file, which ends with the process.
    """

    def __init__(self, path: Path, seal: object) -> None:
        self._copy: sqlite3.Connection | None = None
        self._closing = False
        # Opened here, so that it is still the same file if the path is given to another.
        with database.reading(path):
            source = database.connect(path, "ro", any_thread=True)
        self._copier = threading.Thread(target=self._fill, args=(source, seal))
        self._copier.start()

    def _fill(self, source: sqlite3.Connection, seal: object) -> None:
        def go_on(*_progress: int) -> None:
            if self._closing:
                raise InterruptedError

        copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        try:
            with closing(source):
                copy.execute("PRAGMA journal_mode = OFF")
                source.backup(copy, pages=_PAGES_AT_A_TIME, progress=go_on, sleep=0.01)
            if database.seal_of(copy) == seal:
                self._copy = copy
        except sqlite3.Error as error:
            logbook.note_exception("No private copy of the campaign was made", error)
        except InterruptedError:
            pass
        if self._copy is None:
            copy.close()

    def connection(self, *, wait: bool = False) -> sqlite3.Connection | None:
        if wait:
            self._copier.join()
        return self._copy

    def repeat(self, statements: Iterable[Statement]) -> None:
        if copy := self.connection(wait=True):
            try:
                for sql, values in (("BEGIN", ()), *statements, ("COMMIT", ())):
                    copy.execute(sql, values).fetchall()
            except sqlite3.Error as error:
                logbook.note_exception("The private copy of the campaign was given up", error)
                self.close()

    def close(self) -> None:
        self._closing = True
        if copy := self.connection(wait=True):
            self._copy = None
            copy.close()
