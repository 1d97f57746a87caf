"""What the user writes in a campaign. None of it is part of the state, so no undo can take it away."""

import datetime
import time
from collections.abc import Callable, Iterable
from typing import Annotated, TypeVar

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from vtt.storage.journal import LAST_PLACE, JournalTables, Row

FEWEST_SEGMENTS, MOST_SEGMENTS = 2, 12


class Note(Struct, frozen=True, kw_only=True, tag_field="kind"):
    # Its identity, and its place in the story. Zero until it is saved.
    place: int = 0
    made: float = field(default_factory=time.time)
    text: str = ""
    private: bool = False


class Entry(Note, frozen=True, kw_only=True, tag="entry"):
    # In the game's calendar.
    date: datetime.date | None = None


class Draft(Note, frozen=True, kw_only=True, tag="draft"):
    """The entry that is being typed. There is one at most."""


class Named(Note, frozen=True, kw_only=True):
    name: str = ""


class Thread(Named, frozen=True, kw_only=True, tag="thread"):
    closed: bool = False


class Person(Named, frozen=True, kw_only=True, tag="person"):
    pass


class Clock(Named, frozen=True, kw_only=True, tag="clock"):
    segments: Annotated[int, Meta(ge=FEWEST_SEGMENTS, le=MOST_SEGMENTS)] = 6
    filled: int = 0

    def turned_to(self, filled: int) -> "Clock":
        return replace(self, filled=max(0, min(self.segments, filled)))


class Checkpoint(Named, frozen=True, kw_only=True, tag="checkpoint"):
    session: int = 1
    step: int = 0


AnyNote = Entry | Draft | Thread | Person | Clock | Checkpoint
N = TypeVar("N", bound=Note)


def _kind(note_type: type[Note]) -> str:
    return str(note_type.__struct_config__.tag)


def _storable(text: str) -> str:
    """Half an emoji can come from the clipboard, and JSON has no way to hold it."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class Notebook:
    """Every change is on disk when its method returns, or else raises `UserError` and changes nothing."""

    def __init__(self, tables: JournalTables, head: Callable[[], int]) -> None:
        self._tables, self._head = tables, head
        self._writing = tables.database.writing

    def _decoded(self, rows: Iterable[Row], into: object) -> list[N]:
        return [self._tables.database.decoded(data, into) for _place, _kind, data in rows]

    def all(self, note_type: type[N], first: int = 0, last: int = LAST_PLACE, limit: int = -1) -> list[N]:
        """The oldest first. A limit keeps the newest."""
        return self._decoded(reversed(self._tables.notes(_kind(note_type), first, last, limit)), note_type)

    def find(self, note_type: type[N], place: int) -> N | None:
        return next(iter(self.all(note_type, place, place)), None)

    def deleted(self) -> list[AnyNote]:
        """The last one deleted first."""
        return self._decoded(self._tables.deleted_notes(), AnyNote)

    def everything(self) -> list[AnyNote]:
        return self._decoded(self._tables.every_note(), AnyNote)

    def _put(self, note: N) -> N:
        place = note.place or self._tables.free_place(self._head())
        note = replace(note, place=place, text=_storable(note.text))
        if isinstance(note, Named):
            note = replace(note, name=_storable(note.name))
        data = msgspec.json.encode(note)
        # Nothing is written that could not be read again.
        msgspec.json.decode(data, type=type(note))
        self._tables.put_note(place, _kind(type(note)), data)
        if isinstance(note, Entry):
            self._tables.index(place, note.text)
        return note

    def save(self, note: N) -> N:
        """Adds a new note, replaces an old one, or brings back a deleted one."""
        with self._writing():
            return self._put(note)

    def delete(self, note: Note) -> None:
        """It stays in the file, among the `deleted`."""
        with self._writing():
            self._tables.set_deleted(note.place, True)
            self._tables.index(note.place, "")

    def put_checkpoint(self, checkpoint: Checkpoint, state: bytes) -> Checkpoint:
        """Within the campaign's transaction."""
        checkpoint = self._put(checkpoint)
        self._tables.keep_state(checkpoint.place, state)
        return checkpoint

    def draft(self) -> Draft:
        return next(iter(self.all(Draft)), Draft())

    def keep_draft(self, text: str, *, private: bool = False) -> None:
        self.save(replace(self.draft(), text=text, private=private))

    def add_entry(self, entry: Entry) -> Entry:
        """Turns the draft into an entry in one transaction, so a crash leaves one or the other."""
        with self._writing():
            self._tables.drop_note(self.draft().place)
            return self._put(entry)
