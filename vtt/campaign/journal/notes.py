"""What the user writes in a campaign. None of it is part of the state, so the game's undo cannot reach it."""

import datetime
import heapq
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, takewhile
from typing import Annotated, Literal, Self, TypeVar

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from vtt.campaign.journal import markup
from vtt.features.oracle.loose_ends import LooseEnd, Sort
from vtt.platform.i18n import N_, in_every_language
from vtt.storage.journal import LAST_PLACE, JournalTables, Row, is_note, step_of, words_of

FEWEST_SEGMENTS, MOST_SEGMENTS = 2, 12
MOST_PROGRESS = 10
_READ_AT_ONCE = 200
# To lose fewer is to mend a slip.
_LETTERS_WORTH_KEEPING = 8


class Note(Struct, frozen=True, kw_only=True, tag_field="kind"):
    # Its identity, and its place in the story. Zero until it is saved.
    place: int = 0
    made: float = field(default_factory=time.time)
    text: str = ""
    private: bool = False
    # Whether `text` is markup. Otherwise its asterisks and brackets are only that.
    marked: bool = False

    @property
    def words(self) -> str:
        return self.text

    @property
    def prose(self) -> markup.Prose:
        return markup.parsed(self.text, self.made) if self.marked else markup.as_typed(self.text)

    @property
    def plain(self) -> str:
        return markup.words_in(self.prose) if self.marked else self.text

    @property
    def source(self) -> str:
        """For an editor, which always writes markup."""
        return self.text if self.marked else markup.kept_literal(self.text)

    def rewritten(self, source: str) -> Self:
        return self if source == self.source else replace(self, text=source, marked=True)


class Entry(Note, frozen=True, kw_only=True, tag="entry"):
    # In the game's calendar.
    date: datetime.date | None = None


class Draft(Note, frozen=True, kw_only=True, tag="draft"):
    """The entry that is being typed. There is one at most."""


class Named(Note, frozen=True, kw_only=True):
    name: str = ""
    # That of the loose end that it was made from.
    origin: str = ""
    # Each earlier name, and until when it was borne. Links go by them too.
    former: tuple[tuple[str, float], ...] = ()

    def renamed(self, name: str) -> Self:
        left = ((self.name, time.time()),) if self.name not in ("", name) else ()
        return replace(self, name=name, former=self.former + left)

    @property
    def words(self) -> str:
        return f"{self.name}\n{self.text}"


class Thread(Named, frozen=True, kw_only=True, tag="thread"):
    closed: bool = False
    progress: Annotated[int, Meta(ge=0, le=MOST_PROGRESS)] = 0

    def advanced_to(self, progress: int) -> "Thread":
        return replace(self, progress=max(0, min(MOST_PROGRESS, progress)))


class Person(Named, frozen=True, kw_only=True, tag="person"):
    pass


class Place(Named, frozen=True, kw_only=True, tag="place"):
    pass


class Clock(Named, frozen=True, kw_only=True, tag="clock"):
    segments: Annotated[int, Meta(ge=FEWEST_SEGMENTS, le=MOST_SEGMENTS)] = 6
    filled: int = 0

    @property
    def full(self) -> bool:
        return self.filled >= self.segments

    def turned_to(self, filled: int) -> "Clock":
        return replace(self, filled=max(0, min(self.segments, filled)))


Turn = Literal["closed", "reopened", "filled", "wound_back"]
TURN_WORDS: dict[Turn, str] = {
    "closed": N_("A thread is closed"),
    "reopened": N_("A thread opens again"),
    "filled": N_("A clock is full"),
    "wound_back": N_("A clock is turned back"),
}


class Milestone(Named, frozen=True, kw_only=True, tag="milestone"):
    """What became of the thread or the clock whose place is `about`, under the name that it had."""

    about: int
    turn: Turn


def _turn_between(before: Note | None, after: Note) -> Turn | None:
    if isinstance(before, Thread) and isinstance(after, Thread) and before.closed != after.closed:
        return "closed" if after.closed else "reopened"
    if isinstance(before, Clock) and isinstance(after, Clock) and before.full != after.full:
        return "filled" if after.full else "wound_back"
    return None


class Checkpoint(Named, frozen=True, kw_only=True, tag="checkpoint"):
    session: int = 1
    step: int = 0

    def renamed(self, name: str) -> Self:
        """Nothing links to it."""
        return replace(self, name=name)


class Message(Note, frozen=True, kw_only=True, tag="message"):
    """Between the master and one hero's player. It is no part of the story."""

    hero: str
    from_master: bool
    # By the master.
    read: bool = False


class Glimpse(Note, frozen=True, kw_only=True, tag="glimpse"):
    """A card that one player has seen on their phone, and perhaps nobody else."""

    hero: str
    prop: str


AnyNote = Entry | Draft | Thread | Person | Place | Clock | Milestone | Checkpoint | Message | Glimpse
SORTS: dict[Sort, type[Named]] = {"thread": Thread, "person": Person, "place": Place}
N = TypeVar("N", bound=Note)


def _kind(note_type: type[Note]) -> str:
    return str(note_type.__struct_config__.tag)


def _wording(note: Note) -> tuple[int, str]:
    # A draft has another place each time.
    return 0 if isinstance(note, Draft) else note.place, note.words


def _storable(text: str) -> str:
    """Half an emoji can come from the clipboard, and JSON has no way to hold it."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _shared_start(one: str, other: str) -> int:
    return len(list(takewhile(bool, map(str.__eq__, one, other))))


def _letters_lost(before: str, after: str) -> int:
    start = _shared_start(before, after)
    return len(before) - start - _shared_start(before[start:][::-1], after[start:][::-1])


class _Progress(Struct, frozen=True):
    """Of a sitting: the most that the note has said since a version was kept, and that version."""

    fullest: Note | None = None
    kept: str = ""

    def after(self, stored: Note | None, saved: Note) -> tuple["_Progress", Note | None]:
        """Also what to keep: the words that it began with, and any passage that is typed and then removed."""
        if self.fullest is None:
            if stored and stored.words == saved.words:
                return self, None
            carried_on = isinstance(stored, Draft) and saved.words.startswith(stored.words)
            lost = None if carried_on else stored
        elif _letters_lost(self.fullest.words, saved.words) >= _LETTERS_WORTH_KEEPING:
            # A held Backspace takes the same passage away bit by bit.
            lost = None if self.kept.startswith(self.fullest.words) else self.fullest
        else:
            return replace(self, fullest=max(saved, self.fullest, key=lambda note: len(note.words))), None
        return _Progress(saved, lost.words if lost else self.kept), lost


class Sitting:
    """One spell of typing in one note. It is saved many times, and is one change to undo."""

    progress = _Progress()


class Change(Struct, frozen=True):
    """None is a note that is not there, or deleted."""

    before: Note | None
    after: Note | None
    sitting: Sitting | None = None


class Earlier(Struct, frozen=True):
    """A note as it was until it was deleted or written over."""

    note: Note
    until: float
    deleted: bool


class Notebook:
    """Every change is on disk when its method returns, or else raises `UserError` and changes nothing."""

    def __init__(self, tables: JournalTables, head: Callable[[], int]) -> None:
        self._tables, self._head = tables, head
        self._writing = tables.database.writing
        # Told of each change to anything but the draft, once it is on disk.
        self.changed: Callable[[Change], object] = lambda _change: None

    def _decoded(self, rows: Iterable[Row], into: object) -> list[N]:
        return [self._tables.database.decoded(data, into) for _place, _kind, data in rows]

    def all(self, note_type: type[N], first: int = 0, last: int = LAST_PLACE, limit: int = -1) -> list[N]:
        """The oldest first. A limit keeps the newest."""
        return self._decoded(reversed(self._tables.notes(_kind(note_type), first, last, limit)), note_type)

    def find(self, note_type: type[N], place: int) -> N | None:
        return next(iter(self.all(note_type, place, place)), None)

    def earlier(self) -> list[Earlier]:
        """All that can be brought back, the latest first. Each wording of a note is there once."""
        decoded, tables = self._tables.database.decoded, self._tables
        found = [Earlier(decoded(data, AnyNote), when, True) for when, data in tables.deleted_notes()]
        seen = {_wording(note) for note in self.everything()}
        for when, data in tables.versions():
            if _wording(note := decoded(data, AnyNote)) not in seen:
                seen.add(_wording(note))
                found.append(Earlier(note, when, False))
        return sorted(found, key=lambda one: -one.until)

    def bring_back(self, note: Note) -> None:
        """A note that is still there takes only its words, and what was private stays so."""
        present = self.draft() if isinstance(note, Draft) else self.find(type(note), note.place)
        if present:
            if isinstance(present, Named) and isinstance(note, Named):
                present = present.renamed(note.name)
            private = present.private or note.private
            note = replace(present, text=note.text, marked=note.marked, private=private)
        self.save(note)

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
            self._tables.index(place, f"{note.text} {note.plain}")
        elif isinstance(note, Milestone):
            self._tables.index(
                place, " ".join((note.name, *in_every_language(TURN_WORDS[note.turn]).values()))
            )
        return note

    def _mark(self, note: Named, turn: Turn) -> None:
        """What is taken back before anything else has happened was a slip, and leaves no trace."""
        since = max((entry.place for entry in self.all(Entry, limit=1)), default=0)
        for last in reversed(self.all(Milestone, since)):
            if last.about == note.place and step_of(last.place) >= self._head():
                self._tables.drop_note(last.place)
                self._tables.index(last.place, "")
                return
        self._put(Milestone(name=note.name, private=note.private, about=note.place, turn=turn))

    def told(self, first: int = 0, last: int = LAST_PLACE, limit: int = -1) -> list[Entry | Milestone]:
        """Those that have a place in the story, in no order. A limit keeps the newest of each kind."""
        return [
            *self.all(Entry, first, last, limit),
            *map(self._veiled, self.all(Milestone, first, last, limit)),
        ]

    def _veiled(self, milestone: Milestone) -> Milestone:
        """It is private while its thread or clock is."""
        about: list[Note] = self._decoded(self._tables.note_even_if_deleted(milestone.about), AnyNote)
        return replace(milestone, private=any(one.private for one in (milestone, *about)))

    def naming(self, names: Iterable[str]) -> Iterator[Entry | Milestone]:
        """Whatever is told and may have one of these names in it, the newest first."""
        wanted = [words_of(name) for name in names]
        if not all(wanted):
            # The index has no entry for a name without letters.
            yield from sorted(self.told(), key=lambda note: -note.place)
            return
        found = (self._tables.matching(words, _READ_AT_ONCE) for words in wanted)
        for place, _repeats in groupby(heapq.merge(*found, reverse=True)):
            yield from self.told(place, place) if is_note(place) else ()

    def save(self, note: N, sitting: Sitting | None = None) -> N:
        """Adds a new note, replaces an old one, or brings back a deleted one."""
        before, sitting = self.find(type(note), note.place), sitting or Sitting()
        stored: list[N] = self._decoded(self._tables.note_even_if_deleted(note.place), type(note))
        with self._writing():
            saved = self._put(note)
            if isinstance(saved, Named) and (turn := _turn_between(before, saved)):
                self._mark(saved, turn)
            progress, lost = sitting.progress.after(next(iter(stored), None), saved)
            if lost and lost.words.strip():
                self._tables.put_version(msgspec.json.encode(lost))
        sitting.progress = progress
        if not isinstance(note, Draft):
            self.changed(Change(before, saved, sitting))
        return saved

    def delete(self, note: Note) -> None:
        """It stays in the file, among the `earlier`."""
        before = self.find(type(note), note.place)
        with self._writing():
            self._tables.set_deleted(note.place, True)
            self._tables.index(note.place, "")
        self.changed(Change(before, None))

    def take_up(self, ends: Iterable[LooseEnd]) -> list[Named]:
        """Gives the new notes. An origin is taken up once, even if its note was renamed or deleted since."""
        named: list[Named] = [note for note in self.everything() if isinstance(note, Named)]
        taken = {(type(note), note.origin) for note in named}
        added = []
        for end in ends:
            if not end.origin or (SORTS[end.sort], end.origin) not in taken:
                taken.add((SORTS[end.sort], end.origin))
                added.append(self.save(SORTS[end.sort](name=end.name, text=end.text, origin=end.origin)))
        return added

    def settle(self, origin: str) -> None:
        """Closes the thread that came from there."""
        for thread in self.all(Thread):
            if origin and thread.origin == origin and not thread.closed:
                self.save(replace(thread, closed=True))

    def put_checkpoint(self, checkpoint: Checkpoint, state: bytes) -> Checkpoint:
        """Within the campaign's transaction."""
        checkpoint = self._put(checkpoint)
        self._tables.keep_state(checkpoint.place, state)
        return checkpoint

    def draft(self) -> Draft:
        return next(iter(self.all(Draft)), Draft())

    def keep_draft(self, text: str, *, private: bool = False, sitting: Sitting | None = None) -> None:
        self.save(replace(self.draft(), text=text, private=private, marked=True), sitting)

    def add_entry(self, entry: Entry) -> Entry:
        """Turns the draft into an entry in one transaction, so a crash leaves one or the other."""
        with self._writing():
            self._tables.drop_note(self.draft().place)
            entry = self._put(entry)
        self.changed(Change(None, entry))
        return entry
