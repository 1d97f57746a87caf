"""An open campaign. Every change goes through `submit`, and is on disk before anyone sees it."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from random import SystemRandom
from typing import Any, Self

import msgspec
from msgspec import Struct

from vtt.campaign import migration, recent
from vtt.campaign.journal.index import Indexer, IndexReader, events_type, index_history, last_place
from vtt.campaign.journal.notes import Change, Checkpoint, Notebook
from vtt.campaign.prepared import PreparedThings, changes, things_in
from vtt.campaign.snapshots import check_readable, snapshot, step_of
from vtt.display import LogLine
from vtt.engine.commands import Command, Intent
from vtt.engine.errors import Refusal, UserError
from vtt.engine.prepared import Preparation, Retrace
from vtt.features.journal import Returned
from vtt.features.stage.commands import StartSession
from vtt.features.stage.presenting import Witnessed, evening_line
from vtt.features.table.viewpoint import Seating
from vtt.games import GAMES
from vtt.games.record import Game
from vtt.packs.library import Library
from vtt.packs.pictures.store import PictureShelf
from vtt.platform import logs
from vtt.platform.i18n import _
from vtt.storage import cards
from vtt.storage.backups import taking
from vtt.storage.backups.copies import Progress, unwatched
from vtt.storage.database import damaged
from vtt.storage.guarded import GuardedDatabase
from vtt.storage.journal import JournalTables
from vtt.storage.steps import STEPS_AT_A_TIME, StepStore

_BYTES_A_LOAD = 1_000_000


class Moment(Struct, frozen=True):
    """The events of one step."""

    step: int
    time: float
    events: list[Any]


class Campaign:
    def __init__(
        self,
        path: Path,
        shelf: PictureShelf | None = None,
        *,
        writable: bool = True,
        progress: Progress = unwatched,
    ) -> None:
        # Counts every change, undo and redo, so that an action chosen before one can be told apart.
        self.revision = 0
        self.seating = Seating()
        self._shelf = shelf or PictureShelf()
        self._store = StepStore(path, writable=writable)
        # Pictures and sounds are read on other threads, under which the file must not close.
        self._reading = threading.Lock()
        # Called with the former path, when another program has taken the file and play goes on in a new one.
        self.moved: Callable[[Path], object] = lambda _former: None
        # For each choice of target that is not saved yet, the state before it and its events.
        self._pencilled: list[tuple[Any, list[Any]]] = []
        self._guarded = file if isinstance(file := self._store.database, GuardedDatabase) else None
        try:
            if self._store.system not in GAMES:
                message = _(
                    "{file} is a campaign of “{game}”, which this Gettone does not have. Please update."
                )
                raise UserError(message.format(file=path, game=self._store.system))
            self.game = GAMES[self._store.system]
            self._decode, self._events_type = self._store.database.decoded, events_type(self.game)
            if writable:
                # Earlier steps and states are checked as they are read, and all of them by `verify`.
                self._store.check_recent(progress)
            old = None if self._store.prepared.exist else migration.gathered(self.game, self._store)
            self.prepared = PreparedThings(self.game, self._store.prepared, old)
            self.state = self._restored(self._store.state(self._store.head))
            self._stored_pictures = self._store.picture_keys()
            if self._guarded:
                rows = changes(self.game, {}, old) if old else []
                self._store.prepare_for_play(partial(taking.take, reason="migration"), rows)
                self._guarded.moved = self._settle_in
        except Exception:
            self.close()
            raise

    @classmethod
    def create(
        cls,
        path: Path,
        name: str,
        system: Game,
        library: Library,
        *,
        setup: Sequence[Command] = (),
        calendar: Command | None = None,
        seed: int | None = None,
    ) -> Self:
        """`setup` commands are part of the first step, which cannot be undone. `calendar` sets its date."""
        state, events = system.new(
            SystemRandom().getrandbits(63) if seed is None else seed, library.cards(system.id)
        )
        if calendar:
            # The first session begins again, on that day.
            state = system.apply(state, calendar)[0]
            state.session = 0
            state, events = system.apply(state, StartSession())
        for command in setup:
            state, more = system.apply(state, command)
            events += more
        first = step_of(system, None, state, events)
        pictures = _read_pictures(library.pictures, set(system.pictures(state)))
        prepared = changes(system, {}, things_in(system, state))
        StepStore.create(path, name, system.id, first, pictures, partial(index_history, system), prepared)
        return cls(path, library.pictures)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        try:
            self.safeguard()
        except UserError as error:
            logs.note_exception("A campaign was closed without its file", error)
        self.let_go()
        with self._reading:
            self._store.close()

    def safeguard(self, *, wait: bool = True) -> None:
        """Makes sure that what was done here is in the file at `path`, as every change does first."""
        if self._guarded and self._guarded.written:
            self._guarded.safeguard(wait=wait)

    def let_go(self) -> None:
        """From here on the file may change, as when the window opens it again."""
        if self._guarded:
            self._guarded.written = False

    def _settle_in(self, former: Path) -> None:
        recent.remember(self.path)
        with suppress(UserError):
            self.rename(recent.kept_name(self.name))
        self.moved(former)

    def _restored(self, stored: bytes) -> Any:
        return self.prepared.laid_over(self._decode(stored, self.game.state_type))

    @property
    def state(self) -> Any:
        return self._state

    @state.setter
    def state(self, state: Any) -> None:
        self._state = state
        self.revision += 1

    @property
    def path(self) -> Path:
        return self._store.database.path

    @property
    def name(self) -> str:
        return self._store.name

    @property
    def head(self) -> int:
        return self._store.head

    @property
    def begun(self) -> float:
        """When its first step was made, which no renaming, copying or undoing changes."""
        return self.history(1, 1)[0].time

    def rename(self, name: str) -> None:
        if not name.strip():
            raise UserError(_("A campaign needs a name."))
        self._store.rename(name.strip())

    @property
    def tables(self) -> JournalTables:
        return self._store.journal

    @cached_property
    def notes(self) -> Notebook:
        """What the user wrote. The game's undo and checkpoints leave it alone."""
        store = self._store
        return Notebook(self.tables, lambda: store.head)

    def submit(self, command: Command, *, force: bool = False, by_seat: str = "") -> list[Any]:
        """Raises `Refusal` or `UserError`, and then neither the file nor `state` has changed."""
        if isinstance(command, Retrace):
            self.prepared.retrace(command.kind, redo=command.redo)
            self.state = self.prepared.laid_over(self.state)
            return []
        state, events = self.game.apply(
            self.state, command, force=force, seated=self.seating.playing, by_seat=by_seat
        )
        edited = things_in(self.game, state) != things_in(self.game, self.state)
        assert edited == isinstance(command, Preparation), "it would not be saved"
        if edited:
            self._edit(state, events)
        elif isinstance(command, Intent) and not force and self.step_to_redo() is not None:
            # A step would cost what can be redone, so it is saved with the next one.
            self._pencilled.append((self.state, events))
            self.state = state
        else:
            self._record(command, state, events)
        return events

    def _new_pictures(self, state: Any) -> dict[str, bytes]:
        return _read_pictures(self._shelf, set(self.game.pictures(state)) - self._stored_pictures)

    def heavy_pictures(self, command: Command) -> list[str]:
        """The pictures and sounds that it would copy into the file, unless that would be quick."""
        try:
            state = self.game.apply(self.state, command)[0]
        except Refusal:
            return []
        keys = sorted(set(self.game.pictures(state)) - self._stored_pictures)
        return keys if sum(map(self._shelf.size, keys)) > _BYTES_A_LOAD else []

    def take_in(self, keys: Sequence[str], progress: Progress) -> None:
        """For another thread, ahead of the command that needs them. It writes a few megabytes at a time."""
        load = set[str]()
        for done, key in enumerate(keys, start=1):
            load.add(key)
            if done == len(keys) or sum(map(self._shelf.size, load)) > _BYTES_A_LOAD:
                self._store.add_pictures(_read_pictures(self._shelf, load))
                self._stored_pictures |= load
                load = set()
                progress(done / len(keys))

    def _edit(self, state: Any, events: list[Any]) -> None:
        check_readable(self.game, state, events, self.state)
        things, pictures = things_in(self.game, state), self._new_pictures(state)
        self._store.edit(
            changes(self.game, self.prepared.things, things), msgspec.json.encode(events), pictures
        )
        self._stored_pictures |= pictures.keys()
        self.prepared.things = things
        self.state = self.prepared.laid_over(self.state)

    def _record(
        self, command: object, state: Any, events: list[Any], also: Callable[[], object] | None = None
    ) -> None:
        pictures = self._new_pictures(state)
        before = self._pencilled[0][0] if self._pencilled else self.state

        def index(step: int) -> None:
            Indexer(self.game, self._store.journal).record(step, events, before, state)
            if also:
                also()

        self._store.append(step_of(self.game, command, state, events, before), pictures, index)
        self._stored_pictures |= pictures.keys()
        self.state, self._pencilled = state, []

    def add_checkpoint(self, name: str) -> Checkpoint:
        if not name.strip():
            raise UserError(_("A checkpoint needs a name."))
        with self._store.database.writing():
            checkpoint = self._keep_present(name.strip())
        self.notes.changed(Change(None, checkpoint))
        return checkpoint

    def _keep_present(self, name: str) -> Checkpoint:
        checkpoint = Checkpoint(name=name, session=self.state.session, step=self.head)
        state, referred = snapshot(self.game, self.state)
        cards.put(self._store.database, referred)
        return self.notes.put_checkpoint(checkpoint, state)

    def checkpoint_state(self, checkpoint: Checkpoint) -> Any:
        return self._restored(self.tables.kept_state(checkpoint.place))

    def return_to(self, checkpoint: Checkpoint) -> None:
        """One more step, so it can be undone. The present is kept as a checkpoint too."""
        state = self.checkpoint_state(checkpoint)
        # The evenings played meanwhile stay in the book, and keep their numbers.
        begun = IndexReader(self.game, self.tables).beats(0, last_place(self.head), ("session",))
        state.session = len(begun)
        if state == self.state:
            raise UserError(_("That is how it already stands."))
        left = _("Before returning to “{name}”").format(name=checkpoint.name)
        self._record(None, state, [Returned(checkpoint.name)], partial(self._keep_present, left))

    def undo(self) -> bool:
        if self._pencilled:
            self.state = self.prepared.laid_over(self._pencilled.pop()[0])
            return True
        return self._go_to(self._store.previous())

    def redo(self) -> bool:
        return self._go_to(self._store.following())

    def _go_to(self, step: int | None) -> bool:
        if step is None:
            return False
        state = self._restored(self._store.state(step))
        self._store.move_head(step)
        self.state, self._pencilled = state, []
        return True

    def step_to_redo(self) -> int | None:
        return self._store.following()

    def undo_name(self) -> str | None:
        if self._pencilled:
            return self._name_of(Moment(self.head, 0, self._pencilled[-1][1]))
        return None if self._store.previous() is None else self._name_of(self.history(limit=1)[0])

    def redo_name(self) -> str | None:
        step = self._store.following()
        return None if step is None else self._name_of(self.history(step, 1)[0])

    def _name_of(self, moment: Moment) -> str:
        """By its first line of any weight. A whole round may have hundreds after that."""
        lesser = []
        for line in self._told(moment, public=False):
            if line.weight in ("heading", "normal"):
                return line.text
            lesser.append(line)
        return min(lesser, key=lambda line: line.weight == "minor").text if lesser else ""

    def history(self, up_to: int | None = None, limit: int = -1) -> list[Moment]:
        """The newest step first."""
        rows = self._store.events(self.head if up_to is None else up_to, limit)
        return [Moment(step, made, self._decode(events, self._events_type)) for step, made, events in rows]

    def from_the_start(self) -> Iterator[Moment]:
        """A few at a time, however long the campaign."""
        for before in range(0, self.head, STEPS_AT_A_TIME):
            moments = self.history(min(before + STEPS_AT_A_TIME, self.head), STEPS_AT_A_TIME)
            yield from (moment for moment in reversed(moments) if moment.step > before)

    def moment_after(self, step: int) -> Moment | None:
        following = self._store.following(step) if step < self.head else None
        return self.history(following, 1)[0] if following else None

    def lines(self, moment: Moment, *, public: bool = False) -> list[LogLine]:
        return [line for line in self._told(moment, public=public) if line.weight != "quiet"]

    def _told(self, moment: Moment, *, public: bool) -> Iterator[LogLine]:
        shown = public and any(isinstance(event, Witnessed) for event in moment.events)
        seen = IndexReader(self.game, self.tables).witnessed(moment.step) if shown else ()
        lines = (
            evening_line(event, public=True)
            if place in seen and isinstance(event, Witnessed)
            else self.line(event, public=public)
            for place, event in enumerate(moment.events)
        )
        return filter(None, lines)

    def line(self, event: Any, *, public: bool = False) -> LogLine | None:
        if isinstance(event, Returned):
            # A master's name for a checkpoint may give the plot away.
            name = "" if public else event.name
            return LogLine("checkpoint", _("The story returns to a checkpoint"), name, "heading")
        return self.game.describe_in_public(event) if public else self.game.recount(self.state, event)

    def picture(self, key: str) -> bytes | None:
        with self._reading:
            return self._store.picture(key) or self._shelf.read(key)

    def verify(self, progress: Progress = unwatched) -> None:
        """Reads everything in the file; raises `UserError` at the first thing that is wrong."""
        if self._guarded:
            # The file itself, and not the twin that play reads from.
            with Campaign(self.path, writable=False) as reader:
                reader.verify(progress)
            return
        self._store.check_pages()
        self._store.check_contents()
        step = 2**62
        while moments := self.history(step, STEPS_AT_A_TIME):
            step = moments[-1].step - 1
            progress(max(0, 1 - step / self.head))
        states = (data for _step_id, data in self._store.kept_states())
        kept = (note.place for note in self.notes.everything() if isinstance(note, Checkpoint))
        self.notes.earlier()
        for data in chain(states, map(self.tables.kept_state, kept)):
            if faults := self.game.faults(self._restored(data)):
                raise damaged(self.path, "; ".join(faults))
        if set(self.game.pictures(self.state)) - self._store.picture_keys():
            raise damaged(self.path, _("a picture is missing"))


def _read_pictures(shelf: PictureShelf, keys: set[str]) -> dict[str, bytes]:
    """A file that has vanished from its pack is stored empty, and its card shows an emblem."""
    return {key: shelf.read(key) or b"" for key in keys}
