"""The journal's tables: what the user wrote, and an index of the story. See docs/formats.md.

A place orders notes and beats in one sequence: the step that they follow, then their turn within it.
"""

import re
import time
import zlib
from collections.abc import Iterator, Sequence

from vtt.platform.i18n import _, fold
from vtt.storage import cards
from vtt.storage.database import Database
from vtt.storage.schema import OLDEST_FORMAT

_STEP_BITS = 24
# Within a step, the beats come first and the notes after them.
_FIRST_NOTE = 1 << (_STEP_BITS - 1)
LAST_PLACE = 2**62
# Up to this length a beginning has its own index. SQLite would read every match of a longer one.
_LETTERS_INDEXED = 8

# A place, a kind and what is stored there.
Row = tuple[int, str, bytes]


def first_place(step: int) -> int:
    return step << _STEP_BITS


def step_of(place: int) -> int:
    return place >> _STEP_BITS


def is_note(place: int) -> bool:
    return bool(place & _FIRST_NOTE)


def words_of(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


class JournalTables:
    """Whatever writes must be called within a transaction."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._run = database.run

    def _rows(self, sql: str, *values: object) -> list[Row]:
        found = self.database.query(sql, *values)
        return [(place, kind, self.database.unpacked(data)) for place, kind, data in found]

    # Notes

    def free_place(self, head: int) -> int:
        """After every other note, even one that was written at a step since undone."""
        [(last,)] = self.database.query("SELECT max(place) FROM notes")
        return max(first_place(head) + _FIRST_NOTE, int(last or 0) + 1)

    def put_note(self, place: int, kind: str, data: bytes) -> None:
        self._run("INSERT OR REPLACE INTO notes VALUES (?, ?, 0, ?)", place, kind, zlib.compress(data))

    def set_deleted(self, place: int, deleted: bool) -> None:
        self._run("UPDATE notes SET deleted = ? WHERE place = ?", time.time() if deleted else 0, place)

    def drop_note(self, place: int) -> None:
        self._run("DELETE FROM notes WHERE place = ?", place)

    def notes(self, kind: str, first: int = 0, last: int = LAST_PLACE, limit: int = -1) -> list[Row]:
        """The newest first."""
        sql = "SELECT place, kind, data FROM notes WHERE kind = ? AND deleted = 0 AND place BETWEEN ? AND ?"
        return self._rows(f"{sql} ORDER BY place DESC LIMIT ?", kind, first, last, limit)

    def deleted_notes(self) -> list[tuple[float, bytes]]:
        """When each was deleted, the last one first."""
        rows = self.database.query("SELECT deleted, data FROM notes WHERE deleted ORDER BY deleted DESC")
        return [(deleted, self.database.unpacked(data)) for deleted, data in rows]

    def note_even_if_deleted(self, place: int) -> list[Row]:
        return self._rows("SELECT place, kind, data FROM notes WHERE place = ?", place)

    def every_note(self) -> list[Row]:
        return self._rows("SELECT place, kind, data FROM notes")

    def put_version(self, data: bytes) -> None:
        self._run("INSERT INTO versions (replaced, data) VALUES (?, ?)", time.time(), zlib.compress(data))

    def versions(self) -> list[tuple[float, bytes]]:
        """When each was written over, the last one first."""
        if self.database.format == OLDEST_FORMAT:
            return []
        rows = self.database.query("SELECT replaced, data FROM versions ORDER BY id DESC")
        return [(replaced, self.database.unpacked(data)) for replaced, data in rows]

    def keep_state(self, place: int, state: bytes) -> None:
        self._run("INSERT INTO checkpoints VALUES (?, ?)", place, zlib.compress(state))

    def kept_state(self, place: int) -> bytes:
        rows = self.database.query("SELECT state FROM checkpoints WHERE note = ?", place)
        if not rows:
            raise self.database.damage(_("a checkpoint is missing"))
        return cards.filled_in(self.database, self.database.unpacked(rows[0][0]))

    def kept_states(self) -> Iterator[bytes]:
        """The newest first, and those of deleted checkpoints too."""
        places = self.database.query("SELECT note FROM checkpoints ORDER BY note DESC")
        return (self.kept_state(place) for (place,) in places)

    # What is derived from the steps

    def put_beat(self, place: int, kind: str, data: bytes) -> None:
        self._run("INSERT OR REPLACE INTO beats VALUES (?, ?, ?)", place, kind, zlib.compress(data))

    def beats(
        self, first: int, last: int, kinds: Sequence[str] = (), limit: int = -1, *, forwards: bool = False
    ) -> list[Row]:
        """The newest first, unless `forwards`."""
        sql = "SELECT place, kind, data FROM beats WHERE place BETWEEN ? AND ?"
        order = f"ORDER BY place {'ASC' if forwards else 'DESC'} LIMIT ?"
        if not kinds:
            return self._rows(f"{sql} {order}", first, last, limit)
        # One query a kind, since only then does the index give the order too.
        rows = [
            r for kind in kinds for r in self._rows(f"{sql} AND kind = ? {order}", first, last, kind, limit)
        ]
        return sorted(rows, reverse=not forwards)[: limit if limit >= 0 else None]

    def put_vitals(self, step: int, data: bytes) -> None:
        self._run("INSERT INTO vitals VALUES (?, ?)", step, zlib.compress(data, 1))

    def vitals(self, up_to: int) -> list[tuple[int, bytes]]:
        rows = self.database.query("SELECT step, data FROM vitals WHERE step <= ? ORDER BY step", up_to)
        return [(step, self.database.unpacked(data)) for step, data in rows]

    def forget_after(self, step: int) -> None:
        """For steps that were undone and are being overwritten. Notes stay."""
        beyond = first_place(step + 1)
        for (place,) in self._run("DELETE FROM beats WHERE place >= ? RETURNING place", beyond).fetchall():
            self.index(place, "")
        self._run("DELETE FROM vitals WHERE step > ?", step)

    # Searching

    def index(self, place: int, text: str) -> None:
        self._run("DELETE FROM words WHERE rowid = ?", place)
        # A fight's log says the same few words over and over.
        if words := dict.fromkeys(words_of(" ".join(dict.fromkeys(text.split())))):
            self._run("INSERT INTO words (rowid, text) VALUES (?, ?)", place, " ".join(words))

    def matching(self, beginnings: Sequence[str], batch: int) -> Iterator[int]:
        """The places that may have a word for each of these beginnings, the newest first."""
        wanted, before = " ".join(f'"{word[:_LETTERS_INDEXED]}"*' for word in beginnings), LAST_PLACE
        sql = "SELECT rowid FROM words WHERE words MATCH ? AND rowid < ? ORDER BY rowid DESC LIMIT ?"
        while rows := self.database.query(sql, wanted, before, batch):
            yield from (place for (place,) in rows)
            if len(rows) < batch:
                return
            before = rows[-1][0]

    def check(self) -> None:
        """Every checksum."""
        for table, column in (
            ("notes", "data"),
            ("checkpoints", "state"),
            ("beats", "data"),
            ("vitals", "data"),
        ):
            for (blob,) in self.database.query(f"SELECT {column} FROM {table}"):
                self.database.unpacked(blob)
        self.versions()
        self.database.query("SELECT count(*) FROM words")
