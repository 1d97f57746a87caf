"""What is prepared, by kind and id, with every edit of it. See docs/formats.md."""

import time
import zlib
from collections.abc import Sequence
from typing import Any

from vtt.storage.database import Database
from vtt.storage.schema import OLDEST_FORMAT

# A kind, an id and the thing, which is None if it is deleted.
Row = tuple[str, str, bytes | None]
# Its number and its events.
Edit = tuple[int, bytes]

_DONE, _UNDONE, _ABANDONED = range(3)
# The first edit is what the campaign began with.
_OF_KIND = "id > 1 AND status = ? AND id IN (SELECT edit FROM prepared WHERE kind = ?)"


class PreparedTables:
    """Whatever writes must be called within a transaction. A row is never changed or removed."""

    def __init__(self, database: Database) -> None:
        self.database = database

    @property
    def exist(self) -> bool:
        return self.database.format > OLDEST_FORMAT

    def _query(self, sql: str, *values: object) -> list[Any]:
        return self.database.query(sql, *values) if self.exist else []

    def present(self) -> dict[tuple[str, str], bytes]:
        """By kind and id, in the order in which they were added."""
        things: dict[tuple[str, str], object] = {}
        sql = "SELECT kind, key, data FROM prepared JOIN edits ON id = edit WHERE status = ? ORDER BY number"
        for kind, key, data in self._query(sql, _DONE):
            things[kind, key] = data
            if data is None:
                del things[kind, key]
        return {place: self.database.unpacked(data) for place, data in things.items()}

    def add(self, rows: Sequence[Row], events: bytes = b"[]") -> None:
        run = self.database.run
        for kind in dict.fromkeys(row[0] for row in rows):
            run(f"UPDATE edits SET status = ? WHERE {_OF_KIND}", _ABANDONED, _UNDONE, kind)
        sql = "INSERT INTO edits (made, status, events) VALUES (?, ?, ?) RETURNING id"
        [(edit,)] = run(sql, time.time(), _DONE, zlib.compress(events)).fetchall()
        for kind, key, data in rows:
            sql = "INSERT INTO prepared (edit, kind, key, data) VALUES (?, ?, ?, ?)"
            run(sql, edit, kind, key, data and zlib.compress(data))

    def next_edit(self, kind: str, *, redo: bool) -> Edit | None:
        """The one to undo, or to redo."""
        status, order = (_UNDONE, "ASC") if redo else (_DONE, "DESC")
        rows = self._query(
            f"SELECT id, events FROM edits WHERE {_OF_KIND} ORDER BY id {order} LIMIT 1", status, kind
        )
        return (rows[0][0], self.database.unpacked(rows[0][1])) if rows else None

    def set_done(self, edit: int, done: bool) -> None:
        self.database.run("UPDATE edits SET status = ? WHERE id = ?", _DONE if done else _UNDONE, edit)

    def times(self) -> list[float]:
        """Of every edit that the user made."""
        return [made for (made,) in self._query("SELECT made FROM edits WHERE id > 1")]

    def check(self) -> None:
        """Every checksum."""
        for (blob,) in self._query(
            "SELECT events FROM edits UNION ALL SELECT data FROM prepared WHERE data NOT NULL"
        ):
            self.database.unpacked(blob)
