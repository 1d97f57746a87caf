"""Importing cards that a pack has already: what the file changed is taken, and the user's edits stay.

The two are told apart by a record, in the pack, of each card as it was last imported.
"""

import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal

import msgspec

from vtt.engine.cards import Card
from vtt.features.maps.card import MapCard
from vtt.packs import adventure_sources
from vtt.packs.adventure_sources import Typed
from vtt.packs.card_text import written
from vtt.packs.library import Library
from vtt.packs.merging import Marks, Version, merge
from vtt.packs.nesting import naming_summons, nested, with_nested
from vtt.packs.pack_writing import Change, Files, contents
from vtt.packs.packs import Pack
from vtt.packs.spreadsheets.grid import Progress, unwatched
from vtt.packs.user_packs import cards_of, folder_of, save_cards
from vtt.platform.i18n import _, localise

# Each has a record of its own, so that what a spreadsheet changed is an edit when the zip comes again.
Origin = Literal["spreadsheet", "zip", "oracle", "map"]


class Import:
    """What importing would do to the pack as the library has it. Only `save` writes."""

    def __init__(
        self,
        library: Library,
        pack: Pack,
        cards: Sequence[Card],
        origin: Origin,
        stories: Typed | None = None,
        parts: Sequence[tuple[str, Any]] = (),
    ) -> None:
        """`parts` are those of cases, as typed and by kind."""
        self._parts = parts
        self._library, self._pack, self._origin, self._stories = library, pack, origin, stories or {}
        self.cards, self._held = cards, cards_of(library, pack)
        self._file = folder_of(pack) / f".imported-{origin}.json"
        self._coming = self._held | {card.id: card for card in cards if card.id}
        self._held_stories = adventure_sources.typed_stories(folder_of(pack)) if self._stories else {}
        self.new = [card for card in cards if card.id not in self._held]
        # By id. An edited card may be updated too, in its other fields.
        self.updated: dict[str, Card] = {}
        self.edited: dict[str, Card] = {}
        record = self._record()
        for card in cards:
            if old := self._held.get(card.id):
                self._weigh(old, card, record.get(_key(card.id)))

    def _record(self) -> dict[str, Marks]:
        with suppress(OSError, msgspec.DecodeError):
            return msgspec.json.decode(self._file.read_bytes(), type=dict[str, Marks])
        return {}

    def _weigh(self, old: Card, new: Card, base: Marks | None) -> None:
        mine, theirs = Version(old, self._marks_held(old)), Version(new, self._marks_coming(new))
        if mine.marks == theirs.marks:
            return
        # A spreadsheet is the user's own writing too: a cell that changed is their latest word.
        by_hand = self._origin == "spreadsheet"
        if base == mine.marks or (by_hand and base is None):
            self.updated[old.id] = new
        elif base is None or old.kind != new.kind or old.kind == adventure_sources.KIND:
            self.edited[old.id] = old
        else:
            card = (merge(base, theirs, mine) if by_hand else merge(base, mine, theirs)).card
            marks = self._marks(card, self._stories, self._held, self._coming)
            if marks != mine.marks:
                self.updated[old.id] = card
            if marks != theirs.marks:
                self.edited[old.id] = old

    def _marks_held(self, card: Card) -> Marks:
        return self._marks(card, self._held_stories, self._held)

    def _marks_coming(self, card: Card) -> Marks:
        return self._marks(card, self._stories, self._coming)

    def _marks(self, card: Card, stories: Typed, *packs: Mapping[str, Card]) -> Marks:
        """They are the same in any folder. A nested card that is the pack's own stands for itself."""
        fields = _plain(stories.get(card.id) or naming_summons(card, packs[-1]))
        for name, position, inner in () if card.id in stories else nested(card):
            if any(pack.get(inner.id) == inner for pack in packs):
                part, whole = fields[name][position], getattr(card, name)[position] is inner
                fields[name][position] = _key(inner.id) if whole else part | {"card": _key(inner.id)}
        marks = {name: value for name, value in fields.items() if name != "image"}
        for name in ("picture", "image_key") if isinstance(card, MapCard) else ("picture",):
            picture = self._library.pictures.read(getattr(card, name))
            marks[name] = hashlib.sha256(picture).hexdigest()[:24] if picture else ""
        return marks

    def statements(self, *, replacing: bool = False) -> list[str]:
        wording = _("{name}: your edits are replaced") if replacing else _("{name}: your edits are kept")
        return [wording.format(name=localise(card.name)) for card in self.edited.values()]

    def rewritten(self, *, replacing: bool = False) -> dict[str, Card]:
        """The pack's cards that change, as they will be."""
        return self.updated | {key: self._coming[key] for key in self.edited if replacing}

    def changes(self, *, replacing: bool = False) -> str:
        updated = len(self.rewritten(replacing=replacing))
        return _("{new} new, {updated} updated").format(new=len(self.new) + len(self._parts), updated=updated)

    def resulting(self, *, replacing: bool = False) -> list[Card]:
        """The file's cards as the pack will hold them."""
        final = self._coming | self._held | self.rewritten(replacing=replacing)
        return [self._following(final.get(card.id, card), final) for card in self.cards]

    def save(self, progress: Progress = unwatched, *, replacing: bool = False) -> Change:
        """With `replacing`, the file's cards take the place of edited ones too."""
        wanted = self.resulting(replacing=replacing)
        places = [place for place, card in enumerate(wanted) if card != self._held.get(card.id)]
        ids = [card.id for card in self.cards]

        def recorded(saved_as: Sequence[str]) -> Files:
            for place, key in zip(places, saved_as, strict=True):
                ids[place] = key
            file, added = folder_of(self._pack) / "cases.toml", (written(*part) for part in self._parts)
            parts = (
                {file: b"\n".join((contents(file) or b"", *map(str.encode, added)))} if self._parts else {}
            )
            return {self._file: msgspec.json.encode(self._next_record(ids)), **parts}

        cards = [wanted[place] for place in places]
        change = save_cards(
            self._library, self._pack, cards, self._stories, seen=self._held, also=recorded, progress=progress
        )
        change.ids = tuple(ids)
        return change

    def _next_record(self, ids: Sequence[str]) -> dict[str, Marks]:
        record = self._record()
        for key, card in zip(ids, self.cards, strict=True):
            marks, last = self._marks_coming(card), record.get(_key(key), {})
            if self._origin == "spreadsheet" and (old := self._held.get(key)):
                # A missing column repeats the pack's own value, which stays the user's if it was.
                mine = self._marks_held(old)
                marks = {
                    name: last.get(name, one) if one == mine.get(name) else one for name, one in marks.items()
                }
            record[_key(key)] = marks
        return record

    def _following(self, card: Card, final: Mapping[str, Card]) -> Card:
        """An encounter that named a card of its pack gets that card with the user's edits."""

        def final_of(inner: Card) -> Card | None:
            return (
                final[inner.id] if inner in (self._coming.get(inner.id), self._held.get(inner.id)) else None
            )

        return with_nested(card, final_of)


def _key(card_id: str) -> str:
    return card_id.partition("/")[2]


def _plain(value: object) -> Any:
    """As it comes back from the record, without the ids and picture keys that depend on the folder."""

    def bare(part: Any) -> Any:
        if isinstance(part, dict):
            return {name: bare(one) for name, one in part.items() if name not in ("id", "picture")}
        return [bare(one) for one in part] if isinstance(part, list | tuple) else part

    return bare(msgspec.to_builtins(value))
