"""An open campaign. Every change goes through `submit`, and is on disk before anyone sees it."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import Struct

from vtt.content.library import Library
from vtt.content.pictures import PictureShelf
from vtt.core.errors import UserError
from vtt.display import LogLine
from vtt.i18n import _
from vtt.storage.database import damaged
from vtt.storage.steps import Step, StepStore
from vtt.systems import SYSTEMS, AnySystem


class Moment(Struct, frozen=True):
    """The events of one step."""

    step: int
    time: float
    events: list[Any]


class Campaign:
    def __init__(self, path: Path, shelf: PictureShelf | None = None, *, writable: bool = True) -> None:
        self.path = path
        self._shelf = shelf or PictureShelf()
        self._store = StepStore(path, writable=writable)
        try:
            if self._store.system not in SYSTEMS:
                message = _(
                    "{file} is a campaign of “{game}”, which this Gettone does not have. Please update."
                )
                raise UserError(message.format(file=path, game=self._store.system))
            self.system = SYSTEMS[self._store.system]
            if writable:
                # Nothing is ever added to a damaged file. Earlier states are checked when undo reaches them.
                self._store.check_pages()
                self._store.check_contents()
            self.state = self._decode(self._store.state(self._store.head), self.system.state_type)
            self._stored_pictures = self._store.picture_keys()
        except UserError:
            self.close()
            raise

    @classmethod
    def create(
        cls,
        path: Path,
        name: str,
        system: AnySystem,
        library: Library,
        *,
        setup: Sequence[object] = (),
        seed: int | None = None,
    ) -> Self:
        """`setup` commands are part of the first step, which cannot be undone."""
        state, events = system.new(secrets.randbits(63) if seed is None else seed, library.cards(system.id))
        for command in setup:
            state, more = system.apply(state, command)
            events += more
        first = _step(system, None, state, events)
        StepStore.create(
            path, name, system.id, first, _read_pictures(library.pictures, set(system.pictures(state)))
        )
        return cls(path, library.pictures)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._store.close()

    @property
    def name(self) -> str:
        return self._store.name

    @property
    def head(self) -> int:
        return self._store.head

    def _decode(self, data: bytes, into: Any) -> Any:
        try:
            return msgspec.json.decode(data, type=into)
        except msgspec.DecodeError as error:
            raise damaged(self.path, _("part of it cannot be read ({detail})").format(detail=error)) from None

    def submit(self, command: object, *, force: bool = False) -> list[Any]:
        """Raises `Refusal` or `UserError`, and then neither the file nor `state` has changed."""
        state, events = self.system.apply(self.state, command, force=force)
        pictures = _read_pictures(self._shelf, set(self.system.pictures(state)) - self._stored_pictures)
        self._store.append(_step(self.system, command, state, events), pictures)
        self._stored_pictures |= pictures.keys()
        self.state = state
        return events

    def undo(self) -> bool:
        return self._go_to(self._store.previous())

    def redo(self) -> bool:
        return self._go_to(self._store.following())

    def _go_to(self, step: int | None) -> bool:
        if step is None:
            return False
        state = self._decode(self._store.state(step), self.system.state_type)
        self._store.move_head(step)
        self.state = state
        return True

    def undo_name(self) -> str | None:
        return None if self._store.previous() is None else self._name_of(self.head)

    def redo_name(self) -> str | None:
        step = self._store.following()
        return None if step is None else self._name_of(step)

    def _name_of(self, step: int) -> str:
        lines = self._told(self.history(step, 1)[0], public=False)
        rank = {"heading": 0, "normal": 0, "quiet": 1, "minor": 2}
        return min(lines, key=lambda line: rank[line.weight]).text if lines else ""

    def history(self, up_to: int | None = None, limit: int = -1) -> list[Moment]:
        """The newest step first."""
        rows = self._store.events(self.head if up_to is None else up_to, limit)
        events_type = list[self.system.event_type]  # type: ignore[name-defined]
        return [Moment(step, time, self._decode(events, events_type)) for step, time, events in rows]

    def lines(self, moment: Moment, *, public: bool = False) -> list[LogLine]:
        return [line for line in self._told(moment, public=public) if line.weight != "quiet"]

    def _told(self, moment: Moment, *, public: bool) -> list[LogLine]:
        system = self.system
        told = (
            system.describe(event, public=True) if public else system.recount(self.state, event)
            for event in moment.events
        )
        return [line for line in told if line]

    def picture(self, key: str) -> bytes | None:
        return self._store.picture(key) or self._shelf.read(key)

    def verify(self) -> None:
        """Reads everything in the file; raises `UserError` at the first thing that is wrong."""
        self._store.check_pages()
        self._store.check_contents()
        self.history(up_to=2**62)
        for _step_id, data in self._store.kept_states():
            state = self._decode(data, self.system.state_type)
            if faults := self.system.faults(state):
                raise damaged(self.path, "; ".join(faults))
        if set(self.system.pictures(self.state)) - self._store.picture_keys():
            raise damaged(self.path, _("a picture is missing"))


def _step(system: AnySystem, command: object, state: object, events: list[Any]) -> Step:
    encode = msgspec.json.encode
    step = Step(encode(command), encode(events), encode(state), any(map(system.begins_session, events)))
    # Whatever a fault in the rules produces, nothing is written that could not be opened again.
    msgspec.json.decode(step.state, type=system.state_type)
    msgspec.json.decode(step.events, type=list[system.event_type])  # type: ignore[name-defined]
    return step


def _read_pictures(shelf: PictureShelf, keys: set[str]) -> dict[str, bytes]:
    """A file that has vanished from its pack is stored empty, and its card shows an emblem."""
    return {key: shelf.read(key) or b"" for key in keys}
