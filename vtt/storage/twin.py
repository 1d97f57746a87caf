"""A private copy of the open campaign, which no other program can reach."""

import sqlite3
import threading
import time

from vtt.platform import logs
from vtt.storage import database

Statement = tuple[str, tuple[object, ...]]

_PAGES_AT_A_TIME = 256
# One of 4 MB is copied sooner than a window opens, and is waited for.
_FEW_PAGES = 1024


class Twin:
    """It is copied in a thread while play goes on, and then repeats each transaction. Either may fail.

    SQLite keeps a database without a name in a temporary file, which ends with the process.
    """

    def __init__(self, seal: object) -> None:
        self._copy: sqlite3.Connection | None = None
        self._closing = False
        # The transactions that the copy may lack, each with the seal before it, and the seal after the last.
        self._missed: list[tuple[object, list[Statement]]] = [(seal, [])]
        self._seal = seal
        self._copier: threading.Thread | None = None

    def copy_from(self, source: sqlite3.Connection) -> None:
        """The writer's own connection, since a write by any other makes SQLite start the copy again."""
        [(pages,)] = source.execute("PRAGMA page_count").fetchall()
        self._copier = threading.Thread(target=self._fill, args=(source,))
        self._copier.start()
        if pages <= _FEW_PAGES:
            self._copier.join()

    def _fill(self, source: sqlite3.Connection) -> None:
        def go_on(_status: int, _left: int, pages: int) -> None:
            if self._closing:
                raise InterruptedError
            if pages > _FEW_PAGES:
                # The window's turn with the connection.
                time.sleep(0.001)

        copy = sqlite3.connect("", isolation_level=None, check_same_thread=False)
        try:
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy, pages=_PAGES_AT_A_TIME, progress=go_on, sleep=0.01)
        except (sqlite3.Error, InterruptedError) as error:
            copy.close()
            if not self._closing:
                logs.note_exception("No private copy of the campaign was made", error)
        else:
            self._copy = copy

    def connection(self, *, wait: bool = False) -> sqlite3.Connection | None:
        """None unless it holds just what the campaign does."""
        if self._copier and wait:
            self._copier.join()
        if not self._copier or self._copier.is_alive():
            return None
        missed, self._missed = self._missed, []
        if missed and self._copy and not self._caught_up(self._copy, missed):
            self.close()
        return self._copy

    def _caught_up(self, copy: sqlite3.Connection, missed: list[tuple[object, list[Statement]]]) -> bool:
        try:
            for seal, statements in missed:
                if database.seal_of(copy) == seal:
                    for sql, values in (("BEGIN", ()), *statements, ("COMMIT", ())):
                        copy.execute(sql, values).fetchall()
            return database.seal_of(copy) == self._seal
        except sqlite3.Error as error:
            logs.note_exception("The private copy of the campaign was given up", error)
            return False

    def repeat(self, statements: list[Statement], seal: object) -> None:
        """`seal` is the one that they led to."""
        self._missed.append((self._seal, statements))
        self._seal = seal
        self.connection()

    def close(self) -> None:
        self._closing = True
        if self._copier:
            self._copier.join()
        if self._copy:
            self._copy.close()
        self._copy = None
