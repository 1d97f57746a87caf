"""The cards that a table would make in a pack. Nothing is written here."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from vtt.engine.cards import BadField, Card, build_card
from vtt.engine.errors import UserError
from vtt.engine.names import name_key, name_keys
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.packs.nesting import reunited
from vtt.packs.packs import Pack
from vtt.packs.references import Directory, look_up
from vtt.packs.reimporting import Import
from vtt.packs.spreadsheets.cells import BadCell, fields_of
from vtt.packs.spreadsheets.grid import Progress, unwatched
from vtt.packs.spreadsheets.picture_finder import PictureFinder
from vtt.packs.spreadsheets.report import Plan
from vtt.packs.spreadsheets.rows import Reading, RowReader
from vtt.packs.spreadsheets.sources import Table
from vtt.platform.i18n import Text, _


def plan_import(
    library: Library,
    pack: Pack,
    table: Table,
    mapping: Sequence[str],
    kind: str,
    pictures: PictureFinder | None = None,
    progress: Progress = unwatched,
) -> Plan:
    if not any(target.partition(".")[0] == "name" for target in mapping):
        message = _("No column gives the cards’ names. Map one of these to the name: {columns}.")
        raise UserError(message.format(columns=", ".join(table.headers)))
    planner = _Planner(
        library, pack, table, mapping, kind, pictures or PictureFinder(table.folder, library.pictures)
    )
    for done, row in enumerate(table.rows):
        progress(done, len(table.rows))
        planner.add(planner.reader.read(row))
    planner.plan.cards[:] = reunited(planner.plan.cards)
    planner.plan.outcome = Import(library, pack, planner.plan.cards, "spreadsheet")
    return planner.plan


def _identities(kind: str, name: Text, playing_card: str) -> list[tuple[str, str]]:
    """An Event or a Malus goes by its playing card."""
    return [(kind, one) for one in ([playing_card] if playing_card else sorted(name_keys(name)))]


def _merged(old: Text, new: Text, languages: Iterable[str]) -> Text:
    """A translation stays unless the table replaces it. `languages` are those that have a column."""
    if isinstance(old, str):
        return new
    if isinstance(new, dict):
        return {code: text for code, text in old.items() if code not in languages} | new
    same = {code: new for code, text in old.items() if name_key(text) == name_key(new)}
    return old | same if same else new


class _Planner:
    def __init__(
        self,
        library: Library,
        pack: Pack,
        table: Table,
        mapping: Sequence[str],
        kind: str,
        finder: PictureFinder,
    ) -> None:
        self.plan = Plan(pack, len(table.rows))
        self.plan.notes += table.notes
        self.plan.unmapped += [
            header
            for column, header in enumerate(table.headers)
            if not mapping[column] and any(row.cell(column) for row in table.rows)
        ]
        self.reader = RowReader(table, mapping, pack.system, kind, self._find)
        self._finder = finder
        self._embedded = table.pictures
        names = [
            column for target, column in self.reader.columns.items() if target.partition(".")[0] == "name"
        ]
        self._names = {name_key(row.cell(column)) for row in table.rows for column in names}
        packs = defaultdict[str, Directory](Directory)
        self._held = defaultdict[tuple[str, str], list[Card]](list)
        self._held_ids: set[str] = set()
        self._claimed: dict[str, int] = {}
        self._seen = defaultdict[tuple[str, str], dict[str, int]](dict)
        for entry in list(library.entries):
            card = entry.card
            if entry.pack.system == pack.system:
                packs[entry.pack.id].cards.append(card)
            if entry.pack.id == pack.id:
                self._held_ids.add(card.id)
                for identity in _identities(card.kind, card.name, getattr(card, "card", "")):
                    self._held[identity].append(card)
        # The table's own rows first, then its pack, and the shipped ones last.
        own = packs.pop(pack.id, Directory())
        self._directories = [Directory(), own, *reversed(packs.values())]

    def _find(self, types: tuple[type, ...], name: str) -> Card | None:
        kinds = [kind for kind, one in GAMES[self.plan.pack.system].card_types.items() if one in types]
        try:
            return look_up(name, self._directories, kinds)
        except BadField as bad:
            raise BadCell(bad.problem) from None

    def add(self, reading: Reading) -> None:
        try:
            if not reading.problems:
                self._add(reading)
        except BadField as bad:
            field = re.split(r"[.\[]", bad.field)[0]
            reason = bad.problem if field == bad.field else str(bad)
            reading.problems.append(self.reader.problem(reading.row, field, reason))
        self.plan.bad_cells += reading.problems

    def _add(self, reading: Reading) -> None:
        plan, values, number = self.plan, reading.values, reading.row.number
        given, picture = values.pop("id", "").removeprefix(f"{plan.pack.id}/"), values.pop("picture", "")
        wanted = f"{plan.pack.id}/{given}" if given else ""
        identities = _identities(reading.kind, values["name"], values.get("card", ""))
        old = self._match(identities, wanted)
        card_type = GAMES[plan.pack.system].card_types[reading.kind]
        card = build_card(card_type, values)
        kept = self._kept(old, card, values) if old else {}
        # An id alone never replaces a card: two unrelated tables may both count from 1.
        card_id = old.id if old else "" if wanted in self._held_ids else wanted
        picture = self._picture(reading, picture, old.picture if old else "")
        card = replace(card, **kept, id=card_id, picture=picture)

        for identity in identities:
            self._seen[identity][wanted] = number
        if old:
            self._claimed[old.id] = number
            plan.updated += 1
        plan.cards.append(card)
        self._directories[0].cards.append(card)
        for name, field in fields_of(card_type).items():
            if name not in values and name not in kept and field.default not in ("", ()):
                plan.defaults[name, field.default] += 1
        for remark in reading.remarks:
            plan.remarks[remark].append(number)

    def _match(self, identities: list[tuple[str, str]], wanted: str) -> Card | None:
        """Two rows may share a name only if their ids tell them apart."""
        held = [card for identity in identities for card in self._held.get(identity, ())]
        free = [card for card in held if card.id not in self._claimed]
        earlier = [
            seen.get(wanted) or seen.get("") if wanted else next(iter(seen.values()))
            for identity in identities
            if (seen := self._seen.get(identity))
        ]
        if held and not free and not wanted:
            earlier.append(self._claimed[held[0].id])
        if row := next(filter(None, earlier), None):
            raise BadField("name", _("row {row} is already this card").format(row=row))
        return next((card for card in free if card.id == wanted), free[0] if free else None)

    def _kept(self, old: Card, new: Card, values: dict[str, Any]) -> dict[str, Any]:
        kept = {}
        for name in fields_of(type(old)).keys() - {"id", "picture"}:
            before = getattr(old, name)
            if name not in self.reader.covered:
                kept[name] = before
            elif isinstance(before, dict) and name in values:
                languages = [code for code in before if f"{name}.{code}" in self.reader.columns]
                kept[name] = _merged(before, getattr(new, name), languages)
        return kept

    def _picture(self, reading: Reading, cell: str, present: str) -> str:
        """An empty cell keeps the picture, which was probably chosen in the editor."""
        try:
            if cell:
                return self._finder.shelve(self._finder.locate(cell), reading.kind)
            if embedded := self._embedded.get(reading.row.number):
                if len(set(embedded)) > 1:
                    raise BadCell(_("several pictures lie on this row"))
                if not embedded[0]:
                    raise BadCell(_("the picture is only linked, and is not in the workbook"))
                return self._finder.shelve(embedded[0], reading.kind)
            if not present and (path := self._finder.named_after(reading.values["name"], self._names)):
                present = self._finder.shelve(path, reading.kind)
                reading.remarks.append(_("the picture is the file that has the card’s name"))
        except BadCell as bad:
            reason = _("{reason}; the card is imported without it").format(reason=bad)
            self.plan.bad_pictures.append(self.reader.problem(reading.row, "picture", reason))
        return present
