"""What is prepared. The game's undo and checkpoints leave it alone, and each kind has its own undo."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from vtt.campaign.journal.index import events_type
from vtt.campaign.snapshots import field_types
from vtt.engine.errors import Refusal
from vtt.engine.play import CommonWhy
from vtt.games.record import Game
from vtt.platform.i18n import _
from vtt.storage.prepared import PreparedTables, Row

# By kind, which is a field of the state.
Things = Mapping[str, tuple[Any, ...]]


def things_in(game: Game, state: object) -> Things:
    return {kind.field: getattr(state, kind.field) for kind in game.prepared}


def changes(game: Game, before: Things, after: Things) -> list[Row]:
    rows: list[Row] = []
    for kind in game.prepared:
        old, new = kind.by_id(before.get(kind.field, ())), kind.by_id(after[kind.field])
        rows += [(kind.field, key, None) for key in old if key not in new]
        rows += [
            (kind.field, key, msgspec.json.encode(one)) for key, one in new.items() if one != old.get(key)
        ]
    return rows


class PreparedThings:
    def __init__(self, game: Game, tables: PreparedTables, things: Things | None = None) -> None:
        """`things` are those of a file that has no tables for them yet."""
        self._game, self._tables = game, tables
        self.things = self._read() if things is None else things

    def _read(self) -> Things:
        stored, file = self._tables.present(), self._tables.database
        things, places = {}, set[tuple[str, str]]()
        for kind in self._game.prepared:
            listed = b",".join(data for (field, _key), data in stored.items() if field == kind.field)
            things[kind.field] = file.decoded(b"[%b]" % listed, field_types(self._game)[kind.field])
            places |= {(kind.field, key) for key in kind.by_id(things[kind.field])}
        # Kinds and ids have no checksum of their own.
        if places != stored.keys():
            raise file.damage(_("a card is missing"))
        return things

    def laid_over(self, state: Any) -> Any:
        """Any state of the campaign, with what is prepared now."""
        return self._game.follow_prepared(replace(state, **self.things))

    def retrace(self, kind: str, *, redo: bool) -> None:
        if (edit := self._tables.next_edit(kind, redo=redo)) is None:
            raise Refusal(CommonWhy.NO_CHANGE)
        with self._tables.database.writing():
            self._tables.set_done(edit[0], redo)
            things = self._read()
        self.things = things

    def next_edit(self, kind: str, *, redo: bool) -> list[Any]:
        """The events of the one to undo, or to redo. Empty if there is no such edit."""
        edit = self._tables.next_edit(kind, redo=redo)
        return self._tables.database.decoded(edit[1], events_type(self._game)) if edit else []

    def edits(self) -> set[tuple[str, float]]:
        """A mark of each that was ever made, to tell two copies of a campaign apart."""
        return {("edit", made) for made in self._tables.times()}
