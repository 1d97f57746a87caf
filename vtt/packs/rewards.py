"""The wares, levels and occasions in a game's packs. They are no cards, so start-up does not read them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import msgspec
from msgspec.structs import replace

from vtt.engine.card_fields import label_of
from vtt.engine.cards import BadField, Card, build_card, convert_fields
from vtt.engine.faults import faults_in
from vtt.engine.names import suggesting
from vtt.features.abilities.summons import with_summons
from vtt.features.adventure.linking import flowing
from vtt.features.rewards.catalogue import Catalogue, Occasion, Ware
from vtt.games import GAMES
from vtt.packs.card_files import Problem
from vtt.packs.case_parts import typed_in
from vtt.packs.library import Library
from vtt.packs.references import Directory, key_of, look_up, nearest_card
from vtt.platform.i18n import _, localise

_KEPT = WeakKeyDictionary[Library, dict[str, tuple[int, Catalogue]]]()


class _Reader:
    """Of one pack, which may name its own cards and the shipped ones."""

    def __init__(self, library: Library, folder: Path, system: str, own: Sequence[Card]) -> None:
        self._game, self._folder = GAMES[system], folder
        assert self._game.quartermaster
        self._keeper = self._game.quartermaster
        self._kinds = {
            str(one.__struct_config__.tag): one for one in (*self._keeper.goods, *self._keeper.lessons)
        }
        self._places = [Directory(own), Directory(library.shipped(system))]
        self.problems: list[Problem] = []

    def rows(self) -> Iterator[Any]:
        tables: dict[str, type[Any]] = {"ware": Ware, "occasion": Occasion, **self._keeper.tables}
        taken = set()
        for file, kind, fields in typed_in(self._folder, [], tables, "rewards"):
            if not (faults := list(faults_in(fields, tables[kind]))):
                try:
                    row = self._linked(convert_fields(fields, tables[kind]))
                    if (kind, row.id) in taken:
                        raise BadField("id", _("another card in the pack has the same one"))
                except BadField as bad:
                    faults = [bad]
                else:
                    taken.add((kind, row.id))
                    yield row
            label = label_of(fields) or kind
            self.problems += (Problem(file, bad.problem, label, bad.field) for bad in faults)

    def _find(self, name: str, field: str, kinds: Sequence[str] = ()) -> Card:
        if card := look_up(name, self._places, kinds):
            return card
        problem = _("nothing that fits here has the id “{id}”").format(id=name)
        raise BadField(field, suggesting(problem, nearest_card(name, self._places, kinds)))

    def _linked(self, row: Any) -> Any:
        if isinstance(row, Occasion):
            if not localise(row.name).strip():
                raise BadField("name", _("it is empty"))
            return replace(
                row,
                text=flowing(row.text),
                picture=row.picture and self._find(row.picture, "picture").picture,
                foes=tuple(self._find(foe, "foes", ("creature", "npc")).id for foe in row.foes),
            )
        if not isinstance(row, Ware) or row.withdrawn:
            return row
        if isinstance(row.card, dict):
            card = self._written(row.id, row.card)
        else:
            card = self._find(str(row.card or row.id), "card", list(self._kinds))
        if (price := self._keeper.printed_price(card) if row.price is None else row.price) is None:
            raise BadField("price", _("it is missing"))
        return replace(row, card=card, price=price)

    def _written(self, key: str, fields: dict[str, Any]) -> Card:
        """A card that only the shop or growth has."""

        def find(name: str, field: str = "") -> Any:
            return msgspec.to_builtins(self._find(name, field, [field] * (field in self._game.card_types)))

        def summoned(wanted: str | Card) -> Card | None:
            return (
                self._find(wanted, "card", ("creature", "npc", "ally")) if isinstance(wanted, str) else None
            )

        try:
            if (kind := str(fields.get("kind"))) not in self._kinds:
                raise BadField(
                    "kind", _("it must be one of: {choices}").format(choices=", ".join(self._kinds))
                )
            card = with_summons(build_card(self._kinds[kind], self._game.link(kind, fields, find)), summoned)
            picture = card.picture and self._find(card.picture, "picture").picture
        except BadField as bad:
            raise BadField(f"card.{bad.field}", bad.problem) from None
        return replace(card, id=f"{self._folder.name}/{key}", picture=picture)


def problems_of_rewards(library: Library, folder: Path, system: str, own: Sequence[Card]) -> list[Problem]:
    if GAMES[system].quartermaster is None:
        return []
    reader = _Reader(library, folder, system, own)
    list(reader.rows())
    return reader.problems


def _read(library: Library, system: str) -> Catalogue:
    """Of two rows with one id the later pack's stays. A card that carries a price needs no row."""
    keeper = GAMES[system].quartermaster
    assert keeper
    rows: dict[tuple[type, str], Any] = {}
    for pack in library.packs_of(system):
        own = [one.card for one in library.entries_of(pack)]
        for card in (one for one in own if isinstance(one, keeper.goods)):
            if price := keeper.printed_price(card):
                rows[Ware, key_of(card)] = Ware(id=key_of(card), card=card, price=price)
        # The library has reported a pack that cannot be read.
        with suppress(OSError):
            reader = _Reader(library, pack.folder, system, own)
            rows |= {(type(row), row.id): row for row in reader.rows()}
    return Catalogue([row for row in rows.values() if not (isinstance(row, Ware) and row.withdrawn)])


def catalogue_of(library: Library, system: str) -> Catalogue:
    kept = _KEPT.setdefault(library, {})
    if system not in kept or kept[system][0] != library.revision:
        kept[system] = library.revision, _read(library, system)
    return kept[system][1]
