"""A campaign's history: one step a gesture, each with the state after it. See docs/formats.md."""

import os
import time
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.errors import UserError
from vtt.platform import atomic
from vtt.platform.i18n import _
from vtt.storage import cards, database, schema
from vtt.storage.backups.copies import Progress, failing_as, unwatched
from vtt.storage.database import Damaged, Database
from vtt.storage.guarded import GuardedDatabase
from vtt.storage.journal import JournalTables
from vtt.storage.prepared import PreparedTables, Row

UNDO_DEPTH = 500
# So that reading a whole campaign takes no more memory for a long one.
STEPS_AT_A_TIME = 500

# Fills a new file's journal from its first step.
Indexer = Callable[[JournalTables], None]


class Step(Struct, frozen=True):
    command: bytes
    events: bytes
    state: bytes
    # A landmark keeps its state for ever.
    landmark: bool = False
    # Those that the command and the state refer to, by key.
    cards: Mapping[str, bytes] = {}


class StepStore:
    def __init__(self, path: Path, *, writable: bool = True) -> None:
        self.database = (
            GuardedDatabase(path)
            if writable
            else Database(path, database.open_existing(path, writable=False))
        )
        self._query, self._unpacked = self.database.query, self.database.unpacked
        try:
            rows = self._query("SELECT name, system, head, checksum FROM campaign")
            if len(rows) != 1 or rows[0] != title_page(*rows[0][:3]):
                raise database.damaged(path, _("its title page cannot be read"))
        except UserError:
            self.close()
            raise
        self.journal = JournalTables(self.database)
        self.prepared = PreparedTables(self.database)
        self.name: str = rows[0][0]
        self.system: str = rows[0][1]
        self.head: int = rows[0][2]
        # Those that the last step stored, or found stored. None is ever removed.
        self._cards: Mapping[str, bytes] = {}

    @staticmethod
    def create(
        path: Path,
        name: str,
        system: str,
        first: Step,
        pictures: Mapping[str, bytes],
        index: Indexer | None = None,
        prepared: Sequence[Row] = (),
    ) -> None:
        """Built under another name and then moved, so a campaign is either whole or absent."""
        if os.path.lexists(path):
            raise UserError(_("{file} already exists. Choose another name.").format(file=path))
        with failing_as(_("{file} cannot be created: {reason}."), path):
            atomic.make_folder(path.parent)
            with atomic.replacing(path) as draft, closing(database.connect(draft, "rwc")) as connection:
                file = Database(path, connection)
                for statement in ("BEGIN", *schema.FORMAT_2):
                    file.run(statement)
                _upgrade(file, prepared)
                head = _insert(file, None, first, pictures)
                file.run("INSERT INTO campaign VALUES (?, ?, ?, ?, NULL)", *title_page(name, system, head))
                if index:
                    index(JournalTables(file))
                connection.commit()

    def close(self) -> None:
        self.database.close()

    def prepare_for_play(self, back_up: Callable[[Path], object], prepared: Sequence[Row]) -> None:
        """A file that cannot be migrated yet, as in a read-only folder, can be looked at meanwhile.

        Both arguments are for its migration.
        """
        assert isinstance(self.database, GuardedDatabase)
        migrate = partial(self._migrate, back_up, prepared)
        try:
            migrate()
        except Damaged:
            raise
        except UserError:
            self.database.before_writing = migrate
        self.database.make_twin()

    def _migrate(self, back_up: Callable[[Path], object], prepared: Sequence[Row]) -> None:
        """After a full check and a backup. One transaction: all of it or nothing."""
        assert isinstance(self.database, GuardedDatabase)
        if self.database.format < schema.FORMAT_VERSION:
            self.check_pages()
            self.check_contents()
            back_up(self.database.path)
            with self.database.transaction():
                _upgrade(self.database, prepared)

    def _set_title_page(self, name: str, step: int) -> None:
        sql = "UPDATE campaign SET name = ?, system = ?, head = ?, checksum = ?"
        self.database.run(sql, *title_page(name, self.system, step))

    def rename(self, name: str) -> None:
        with self.database.writing():
            self._set_title_page(name, self.head)
        self.name = name

    def append(
        self, step: Step, pictures: Mapping[str, bytes], also: Callable[[int], None] | None = None
    ) -> None:
        """`also` is given the new step's id, within the same transaction."""
        run, held = self.database.run, step.cards
        step = replace(step, cards={key: card for key, card in held.items() if key not in self._cards})
        with self.database.writing():
            # What was undone can no longer be redone, but its events stay in the file.
            if run("UPDATE steps SET abandoned = 1 WHERE id > ? AND NOT abandoned", self.head).rowcount:
                run("DELETE FROM states WHERE step > ?", self.head)
                self.journal.forget_after(self.head)
            new = _insert(self.database, self.head, step, pictures)
            # Each step takes one state out of undo's reach.
            beyond = "SELECT id, landmark FROM steps WHERE NOT abandoned ORDER BY id DESC LIMIT 1 OFFSET ?"
            run(
                f"DELETE FROM states WHERE step = (SELECT id FROM ({beyond}) WHERE NOT landmark)",
                UNDO_DEPTH + 1,
            )
            self._set_title_page(self.name, new)
            if also:
                also(new)
        self.head, self._cards = new, held

    def edit(self, rows: Sequence[Row], events: bytes, pictures: Mapping[str, bytes]) -> None:
        """Of what is prepared, which makes no step."""
        with self.database.writing():
            self.prepared.add(rows, events)
            _put_pictures(self.database, pictures)

    def add_pictures(self, pictures: Mapping[str, bytes]) -> None:
        with self.database.writing():
            _put_pictures(self.database, pictures)

    def move_head(self, step: int) -> None:
        with self.database.writing():
            self._set_title_page(self.name, step)
        self.head = step

    def previous(self) -> int | None:
        rows = self._query("SELECT step FROM states JOIN steps ON step = parent WHERE id = ?", self.head)
        return rows[0][0] if rows else None

    def following(self, step: int | None = None) -> int | None:
        rows = self._query(
            "SELECT id FROM steps WHERE id > ? AND NOT abandoned ORDER BY id LIMIT 1", step or self.head
        )
        return rows[0][0] if rows else None

    def state(self, step: int) -> bytes:
        if (state := state_if_kept(self.database, step)) is None:
            raise self.database.damage(_("step {number} is missing").format(number=step))
        return state

    def last_state(self) -> bytes:
        """Where redo ends."""
        return self.state(self._query("SELECT max(step) FROM states")[0][0])

    def events(self, up_to: int, limit: int = -1) -> list[tuple[int, float, bytes]]:
        """Each step's id, time and events, the newest first."""
        sql = "SELECT id, made, events FROM steps WHERE id <= ? AND NOT abandoned ORDER BY id DESC LIMIT ?"
        return [(step, made, self._unpacked(events)) for step, made, events in self._query(sql, up_to, limit)]

    def kept_states(self) -> Iterator[tuple[int, bytes]]:
        for (step,) in self._query("SELECT step FROM states"):
            # The open program may drop an old state while this reads.
            if (state := state_if_kept(self.database, step)) is not None:
                yield step, state

    def picture_keys(self) -> set[str]:
        return {key for (key,) in self._query("SELECT key FROM pictures")}

    def picture(self, key: str) -> bytes | None:
        rows = self._query("SELECT data FROM pictures WHERE key = ?", key)
        return rows[0][0] if rows else None

    def check_pages(self) -> None:
        (verdict,) = self._query("PRAGMA quick_check(1)")[0]
        if verdict != "ok":
            raise self.database.unreadable(verdict)

    def check_contents(self) -> None:
        """Every checksum but those of the states, and that the log leads to the present step."""
        self._check_steps(0)
        self._check_pictures()
        self.journal.check()
        if self.prepared.exist:
            self.prepared.check()
            cards.check(self.database)

    def check_recent(self, progress: Progress = unwatched) -> None:
        """As far back as undo goes, so that opening takes no longer for a long campaign."""
        sql = "SELECT id FROM steps WHERE id <= ? AND NOT abandoned ORDER BY id DESC LIMIT 1 OFFSET ?"
        rows = self._query(sql, self.head, UNDO_DEPTH)
        self._check_steps(rows[0][0] if rows else 0)
        self._check_pictures(progress)

    def _check_steps(self, after: int) -> None:
        parent, reached = after or None, False
        for step, recorded, made, abandoned, command, events in self._steps_after(after):
            self._unpacked(command)
            self._unpacked(events)
            if abandoned:
                continue
            if recorded != parent or not isinstance(made, float):
                raise self.database.damage(_("step {number} is missing").format(number=recorded))
            parent, reached = step, reached or step == self.head
        if not reached:
            raise self.database.damage(_("step {number} is missing").format(number=self.head))

    def _steps_after(self, step: int) -> Iterator[Any]:
        sql = (
            "SELECT id, parent, made, abandoned, command, events FROM steps WHERE id > ? ORDER BY id LIMIT ?"
        )
        while rows := self._query(sql, step, STEPS_AT_A_TIME):
            yield from rows
            step = rows[-1][0]

    def _check_pictures(self, progress: Progress = unwatched) -> None:
        # One at a time, since together they may be hundreds of megabytes.
        rows = self._query("SELECT rowid FROM pictures NOT INDEXED")
        for done, (row,) in enumerate(rows):
            progress(done / len(rows))
            found = self._query("SELECT checksum, data FROM pictures WHERE rowid = ?", row)
            checksum, data = found[0] if found else (0, None)
            if not isinstance(data, bytes) or zlib.crc32(data) != checksum:
                raise self.database.damage(_("a picture is corrupt"))


def steps_between(file: Database, first: int, last: int) -> list[tuple[int, bytes]]:
    """Each step's id and events, the oldest first."""
    sql = "SELECT id, events FROM steps WHERE id BETWEEN ? AND ? AND NOT abandoned ORDER BY id"
    return [(step, file.unpacked(events)) for step, events in file.query(sql, first, last)]


def state_if_kept(file: Database, step: int) -> bytes | None:
    rows = file.query("SELECT state FROM states WHERE step = ?", step)
    return cards.filled_in(file, file.unpacked(rows[0][0])) if rows else None


def _upgrade(file: Database, prepared: Sequence[Row]) -> None:
    for statement in schema.TO_FORMAT_3:
        file.run(statement)
    PreparedTables(file).add(prepared)


def title_page(name: str, system: str, head: int) -> tuple[str, str, int, int]:
    """Without the checksum, a flipped bit in `head` would pass for an undo."""
    return name, system, head, zlib.crc32(f"{name}\0{system}\0{head}".encode())


def _insert(file: Database, parent: int | None, step: Step, pictures: Mapping[str, bytes]) -> int:
    # zlib is also the checksum: a flipped bit fails to unpack.
    row = (parent, time.time(), step.landmark, zlib.compress(step.command), zlib.compress(step.events))
    sql = "INSERT INTO steps (parent, made, landmark, command, events) VALUES (?, ?, ?, ?, ?) RETURNING id"
    [(new,)] = file.run(sql, *row).fetchall()
    file.run("INSERT INTO states VALUES (?, ?)", new, zlib.compress(step.state, 1))
    cards.put(file, step.cards)
    _put_pictures(file, pictures)
    return int(new)


def _put_pictures(file: Database, pictures: Mapping[str, bytes]) -> None:
    for key, data in pictures.items():
        file.run("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", key, zlib.crc32(data), data)
