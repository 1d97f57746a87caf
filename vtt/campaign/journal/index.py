"""The index of the story: which events the journal tells, noted as each step is saved.

A beat holds no words. They come from its event when it is shown, so they follow the language and the veil.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import count
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from vtt.display import Front
from vtt.features.adventure.progress import AdventureEvent, SceneEntered
from vtt.features.journal import Face, Returned, faces_in
from vtt.features.oracle.model import OracleEvent
from vtt.features.stage.presenting import PropGiven, PropShown, SceneShown, Witnessed
from vtt.games.record import Game
from vtt.platform.i18n import LANGUAGES, _, localise, speaking
from vtt.storage.journal import LAST_PLACE, JournalTables, Row, first_place, step_of
from vtt.storage.steps import state_if_kept, steps_between

Kind = Literal[
    "session", "date", "fight", "faces", "fight_end", "deed", "oracle", "scene", "backdrop", "return", "prop"
]
# What a master's scene has in `unseen`.
_TITLE = "title"
FIGHT_BOUNDS = ("fight", "fight_end")


class Indexed(Struct, frozen=True, omit_defaults=True):
    place: int
    kind: Kind
    # Which of its step's events.
    event: int = 0
    picture: str = ""
    faces: tuple[Face, ...] = ()
    # Its picture, or the ids of its faces or its prop, until they have been on the TV with the curtain up.
    unseen: tuple[str, ...] = ()
    prop: str = ""


def last_place(step: int) -> int:
    return first_place(step + 1) - 1


@cache
def events_type(system: Game) -> Any:
    return list[system.event_type | Returned]  # type: ignore[name-defined]


class IndexReader:
    def __init__(self, system: Game, tables: JournalTables) -> None:
        self.system, self.tables, self.chronicle = system, tables, system.journal

    def _decoded(self, rows: Iterable[Row]) -> list[Indexed]:
        return [self.tables.database.decoded(data, Indexed) for _place, _kind, data in rows]

    def beats(self, first: int, last: int, kinds: Sequence[str] = (), limit: int = -1) -> list[Indexed]:
        """The newest first."""
        return self._decoded(self.tables.beats(first, last, kinds, limit))

    def latest(self, last: int, *kinds: str) -> Indexed | None:
        return next(iter(self.beats(0, last, kinds, 1)), None)

    def following(self, first: int, last: int, *kinds: str) -> Indexed | None:
        return next(iter(self._decoded(self.tables.beats(first, last, kinds, 1, forwards=True))), None)

    def first_beat(self) -> Indexed:
        """Every campaign begins with a session."""
        if beat := self.following(0, LAST_PLACE, "session"):
            return beat
        raise self.tables.database.damage(_("step {number} is missing").format(number=1))

    def open_fight(self, last: int) -> Indexed | None:
        bound = self.latest(last, *FIGHT_BOUNDS)
        return bound if bound and bound.kind == "fight" else None

    def props(self, step: int) -> dict[str, bool]:
        """Whether each that had been shown or given by then has been seen, by id."""
        beats = self.beats(0, last_place(step), ("prop",))
        return {beat.prop: not beat.unseen for beat in beats}

    def witnessed(self, step: int) -> set[int]:
        """Which of a step's scenes and props the players have seen, by their place among its events."""
        beats = self.beats(first_place(step), last_place(step), ("scene", "prop"))
        return {beat.event for beat in beats if not beat.unseen}

    def steps(self, first: int, last: int) -> Iterator[tuple[int, list[Any]]]:
        file = self.tables.database
        for step, events in steps_between(file, first, last):
            yield step, file.decoded(events, events_type(self.system))

    def event_of(self, beat: Indexed) -> Any:
        return next(iter(self.events(beat, beat)))

    def events(self, first: Indexed, last: Indexed | int) -> list[Any]:
        """From one beat's event to another's, or to the end of a step."""
        start = step_of(first.place), first.event
        end = (last, LAST_PLACE) if isinstance(last, int) else (step_of(last.place), last.event)
        found = [
            event
            for step, events in self.steps(start[0], end[0])
            for number, event in enumerate(events)
            if start <= (step, number) <= end
        ]
        if not found:
            raise self.tables.database.damage(_("step {number} is missing").format(number=start[0]))
        return found


class Indexer(IndexReader):
    def record(self, step: int, events: Sequence[Any], before: Any, after: Any) -> None:
        """There is no state `before` the first step."""
        places = count(first_place(step))
        for kind, number, extras in self._beats_in(step, events, before, after):
            beat = Indexed(next(places), kind, number, **extras)
            # A solo player's own window is the players' screen.
            if kind in ("backdrop", "faces") and not after.solo.options.on:
                beat = replace(beat, unseen=tuple(face.who.id for face in beat.faces) or (beat.picture,))
            if kind == "fight_end" and (began := self.open_fight(beat.place)):
                met = self.beats(began.place, beat.place, ("faces",))
                self._index(beat, self.events(began, beat), [face for one in met for face in one.faces])
            elif kind in ("session", "date", "deed", "oracle", "scene", "return", "prop"):
                self._index(beat, [events[number]])
            self.tables.put_beat(beat.place, kind, msgspec.json.encode(beat))
        vitals = self.chronicle.vitals(after)
        if before is None or vitals != self.chronicle.vitals(before):
            self.tables.put_vitals(step, msgspec.json.encode(vitals))

    def note_picture_seen(self, head: int, picture: str) -> None:
        backdrops = self.beats(0, last_place(head), ("backdrop",))
        self._strike_off([beat for beat in backdrops if beat.picture == picture][:1], lambda _beat: {picture})

    def note_fronts_seen(self, head: int, fronts: Collection[Front]) -> None:
        def seen(beat: Indexed) -> set[str]:
            return {face.who.id for face in beat.faces if Front(str(face.who), face.picture) in fronts}

        now = last_place(head)
        if began := self.open_fight(now):
            self._strike_off(self.beats(began.place, now, ("faces",)), seen)

    def note_scene_seen(self, head: int) -> None:
        self._strike_off(self.beats(0, last_place(head), ("scene",), 1), lambda _beat: {_TITLE})

    def note_props_seen(self, head: int, ids: set[str]) -> None:
        self._strike_off(self.beats(0, last_place(head), ("prop",)), lambda _beat: ids)

    def _strike_off(self, beats: Iterable[Indexed], seen_of: Callable[[Indexed], set[str]]) -> None:
        """In one transaction, since each waits for the disk and a whole crowd may come into sight at once."""
        changed = [
            replace(beat, unseen=tuple(key for key in beat.unseen if key not in seen))
            for beat in beats
            if beat.unseen and (seen := seen_of(beat)).intersection(beat.unseen)
        ]
        if changed:
            with self.tables.database.writing():
                for beat in changed:
                    self.tables.put_beat(beat.place, beat.kind, msgspec.json.encode(beat))

    def _beats_in(
        self, step: int, events: Sequence[Any], before: Any, after: Any
    ) -> Iterator[tuple[Kind, int, dict[str, Any]]]:
        fighting = bool(before and before.fight)
        faces = faces_in(after) if after.fight else ()
        known = faces_in(before) if faces and fighting else ()
        backdrop = _new_picture(before, after)
        for number, event in enumerate(events):
            role = self.chronicle.role(event)
            if isinstance(event, Returned):
                # The fight that is left, and the one that is taken up again, are told apart.
                if fighting:
                    yield "fight_end", number, {}
                yield "return", number, {}
                if after.fight:
                    yield "fight", number, {}
                known, backdrop = (), ""
            elif isinstance(event, OracleEvent):
                yield "oracle", number, {}
            elif isinstance(event, AdventureEvent):
                picture = event.picture if isinstance(event, SceneEntered) else ""
                yield "scene", number, {"picture": picture}
                backdrop = "" if picture else backdrop
            elif isinstance(event, Witnessed):
                yield from self._presented(step, number, event)
                backdrop = "" if isinstance(event, SceneShown) else backdrop
            elif role in ("fight", "fight_end"):
                fighting, known = role == "fight", ()
                yield role, number, {}
            elif role in ("session", "date"):
                yield role, number, {}
            elif role in ("deed", "fall") and not fighting:
                yield "deed", number, {}
        if arrivals := tuple(face for face in faces if face not in known):
            yield "faces", 0, {"faces": arrivals}
        if backdrop:
            yield "backdrop", 0, {"picture": backdrop}

    def _presented(
        self, step: int, number: int, event: SceneShown | PropShown | PropGiven
    ) -> Iterator[tuple[Kind, int, dict[str, Any]]]:
        """A card that is shown again is no news."""
        if isinstance(event, SceneShown):
            yield "scene", number, {"picture": event.picture, "unseen": (_TITLE,)}
            return
        prop, seen = event.prop, self.props(step).get(event.prop.id)
        if seen is None or isinstance(event, PropGiven):
            picture = prop.picture if isinstance(event, PropShown) and prop.of == "handout" else ""
            yield "prop", number, {"prop": prop.id, "picture": picture, "unseen": () if seen else (prop.id,)}

    def _index(self, beat: Indexed, events: Sequence[Any], faces: Sequence[Face] = ()) -> None:
        """In every wording. A search keeps only what it then finds in the words that the reader is shown."""
        texts = [event.name for event in events if isinstance(event, Returned)]
        told = [event for event in events if not isinstance(event, Returned)]
        for language in LANGUAGES:
            with speaking(language):
                whole = [(one, self.system.describe(one)) for one in told]
                # Half of a fight's events are never shown, and need no other wording.
                told = [one for one, line in whole if line and line.weight != "quiet"]
                lines = (
                    *(line for _one, line in whole),
                    *(self.system.describe_in_public(one) for one in told),
                )
                texts += (*(str(line) for line in lines if line), *(localise(f.who.name) for f in faces))
                texts += (localise(one.text) for one in told if isinstance(one, SceneShown))
        self.tables.index(beat.place, " ".join(texts))


def _new_picture(before: Any, after: Any) -> str:
    """On the players' screen. A scene that comes back from behind a handout is not new."""
    if before is None:
        return ""
    picture = str(after.staging.scenery.picture)
    return "" if picture in (before.staging.scenery.picture, before.staging.behind) else picture


def index_history(system: Game, tables: JournalTables) -> None:
    """The first step of a new file."""
    indexer = Indexer(system, tables)
    [(step, events)] = indexer.steps(0, LAST_PLACE)
    state = state_if_kept(tables.database, step)
    assert state
    indexer.record(step, events, None, tables.database.decoded(state, system.state_type))
