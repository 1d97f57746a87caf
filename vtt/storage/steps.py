"""A campaign's history: one step a gesture, each with the whole state after it. See docs/formats.md."""

import os
import sqlite3
import time
import uuid
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from vtt.core.errors import UserError
from vtt.i18n import _
from vtt.storage import database

UNDO_DEPTH = 500


class Step(Struct, frozen=True):
    command: bytes
    events: bytes
    state: bytes
    # A landmark keeps its state for ever.
    landmark: bool = False


class StepStore:
    def __init__(self, path: Path, *, writable: bool = True) -> None:
        self.path = path
        self._connection = database.open_existing(path, writable=writable)
        try:
            rows = self._query("SELECT name, system, head, checksum FROM campaign")
            if len(rows) != 1 or rows[0] != _title_page(*rows[0][:3]):
                raise database.damaged(path, _("its title page cannot be read"))
        except UserError:
            self.close()
            raise
        self.name: str = rows[0][0]
        self.system: str = rows[0][1]
        self.head: int = rows[0][2]

    @staticmethod
    def create(path: Path, name: str, system: str, first: Step, pictures: Mapping[str, bytes]) -> None:
        """Built under another name and then moved, so a campaign is either whole or absent."""
        if os.path.lexists(path):
            raise UserError(_("{file} already exists. Choose another name.").format(file=path))
        draft = path.with_name(f".{uuid.uuid4().hex}.draft")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with closing(database.connect(draft, "rwc")) as connection:
                connection.executescript(f"BEGIN; {database.SCHEMA}")
                head = _insert(connection, None, first, pictures)
                connection.execute(
                    "INSERT INTO campaign VALUES (?, ?, ?, ?)", _title_page(name, system, head)
                )
                connection.commit()
            draft.rename(path)
        except (OSError, sqlite3.Error) as error:
            with suppress(OSError):
                draft.unlink()
            reason = getattr(error, "strerror", None) or error
            raise UserError(
                _("{file} cannot be created: {reason}.").format(file=path, reason=reason)
            ) from None

    def close(self) -> None:
        self._connection.close()

    def _query(self, sql: str, *values: object) -> list[Any]:
        with database.reading(self.path):
            return self._connection.execute(sql, values).fetchall()

    def _unpacked(self, blob: object) -> bytes:
        with database.reading(self.path):
            return zlib.decompress(blob if isinstance(blob, bytes) else b"")

    def _set_head(self, step: int) -> None:
        sql = "UPDATE campaign SET name = ?, system = ?, head = ?, checksum = ? WHERE head = ?"
        moved = self._connection.execute(sql, (*_title_page(self.name, self.system, step), self.head))
        if not moved.rowcount:
            raise UserError(_("Another window has changed this campaign. Close it here and open it again."))

    def append(self, step: Step, pictures: Mapping[str, bytes]) -> None:
        run = self._connection.execute
        with database.transaction(self._connection, self.path):
            # What was undone can no longer be redone, but its events stay in the file.
            run("UPDATE steps SET abandoned = 1 WHERE id > ? AND NOT abandoned", (self.head,))
            run("DELETE FROM states WHERE step > ?", (self.head,))
            new = _insert(self._connection, self.head, step, pictures)
            oldest = "SELECT step FROM states ORDER BY step DESC LIMIT 1 OFFSET ?"
            landmark = "SELECT landmark FROM steps WHERE id = step"
            run(f"DELETE FROM states WHERE step < ({oldest}) AND NOT ({landmark})", (UNDO_DEPTH,))
            self._set_head(new)
        self.head = new

    def move_head(self, step: int) -> None:
        with database.transaction(self._connection, self.path):
            self._set_head(step)
        self.head = step

    def previous(self) -> int | None:
        rows = self._query("SELECT step FROM states JOIN steps ON step = parent WHERE id = ?", self.head)
        return rows[0][0] if rows else None

    def following(self) -> int | None:
        rows = self._query(
            "SELECT id FROM steps WHERE id > ? AND NOT abandoned ORDER BY id LIMIT 1", self.head
        )
        return rows[0][0] if rows else None

    def state(self, step: int) -> bytes:
        rows = self._query("SELECT state FROM states WHERE step = ?", step)
        if not rows:
            raise database.damaged(self.path, _("step {number} is missing").format(number=step))
        return self._unpacked(rows[0][0])

    def events(self, up_to: int, limit: int = -1) -> list[tuple[int, float, bytes]]:
        """Each step's id, time and events, the newest first."""
        sql = "SELECT id, made, events FROM steps WHERE id <= ? AND NOT abandoned ORDER BY id DESC LIMIT ?"
        return [(step, made, self._unpacked(events)) for step, made, events in self._query(sql, up_to, limit)]

    def kept_states(self) -> Iterator[tuple[int, bytes]]:
        for (step,) in self._query("SELECT step FROM states"):
            # The open program may drop an old state while this reads.
            for (blob,) in self._query("SELECT state FROM states WHERE step = ?", step):
                yield step, self._unpacked(blob)

    def picture_keys(self) -> set[str]:
        return {key for (key,) in self._query("SELECT key FROM pictures")}

    def picture(self, key: str) -> bytes | None:
        rows = self._query("SELECT data FROM pictures WHERE key = ?", key)
        return rows[0][0] if rows else None

    def check_pages(self) -> None:
        (verdict,) = self._query("PRAGMA quick_check(1)")[0]
        if verdict != "ok":
            raise database.damaged(
                self.path, _("part of it cannot be read ({detail})").format(detail=verdict)
            )

    def check_contents(self) -> None:
        """The checksums of the log and the pictures, and that the log leads to the present step."""
        parent, reached = None, False
        sql = "SELECT id, parent, made, abandoned, command, events FROM steps ORDER BY id"
        for step, recorded, made, abandoned, command, events in self._query(sql):
            self._unpacked(command)
            self._unpacked(events)
            if abandoned:
                continue
            if recorded != parent or not isinstance(made, float):
                raise database.damaged(self.path, _("step {number} is missing").format(number=recorded))
            parent, reached = step, reached or step == self.head
        if not reached:
            raise database.damaged(self.path, _("step {number} is missing").format(number=self.head))
        for checksum, data in self._query("SELECT checksum, data FROM pictures"):
            if not isinstance(data, bytes) or zlib.crc32(data) != checksum:
                raise database.damaged(self.path, _("a picture is corrupt"))


def _title_page(name: str, system: str, head: int) -> tuple[str, str, int, int]:
    """Without the checksum, a flipped bit in `head` would pass for an undo."""
    return name, system, head, zlib.crc32(f"{name}\0{system}\0{head}".encode())


def _insert(
    connection: sqlite3.Connection, parent: int | None, step: Step, pictures: Mapping[str, bytes]
) -> int:
    # zlib is also the checksum: a flipped bit fails to unpack.
    row = (parent, time.time(), step.landmark, zlib.compress(step.command), zlib.compress(step.events))
    sql = "INSERT INTO steps (parent, made, landmark, command, events) VALUES (?, ?, ?, ?, ?) RETURNING id"
    [(new,)] = connection.execute(sql, row).fetchall()
    connection.execute("INSERT INTO states VALUES (?, ?)", (new, zlib.compress(step.state, 1)))
    rows = ((key, zlib.crc32(data), data) for key, data in pictures.items())
    connection.executemany("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", rows)
    return int(new)
