"""A pack is a folder with pack.toml, TOML files of cards, and pictures. See docs/formats.md."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.cards import BadField, Card, build_card, convert_fields
from vtt.games import GAMES
from vtt.packs.card_files import Problem, files_in, read_tables
from vtt.packs.nesting import Original, refreshed, within_pack
from vtt.packs.pictures.store import PictureShelf
from vtt.platform import resources
from vtt.platform.i18n import Text, _, fold, localise

PACK_FORMAT = 1
MANIFEST = "pack.toml"


class Pack(Struct, frozen=True):
    id: str
    name: Text
    system: str
    # The user's, and so open to editing.
    own: bool = False


class Entry(Struct, frozen=True):
    pack: Pack
    card: Card
    # As the pack wrote it; the card itself holds the picture's key.
    picture_file: str = ""

    def refreshed(self, original: Original) -> "Entry":
        card = refreshed(self.card, original)
        return self if card is self.card else replace(self, card=card)


class _Manifest(Struct):
    format: int = PACK_FORMAT
    system: str = ""
    name: Text = ""


def default_id(kind: str, name: Text, playing_card: str) -> str:
    """The name, in a fixed language; an Event or a Malus goes by its playing card."""
    return f"{kind}-{playing_card}" if playing_card else fold(localise(name, "en"))


def game_of(folder: Path, *, keep_copy: bool = False) -> str:
    """From the manifest alone. Empty if that names no game of ours."""
    parts = read_tables(folder / MANIFEST, keep_copy=keep_copy)
    tables = (table for table in parts if not isinstance(table, Problem))
    game = next(tables, {}).get("system")
    return game if isinstance(game, str) and game in GAMES else ""


class PackReader:
    """Collects a pack's good cards and a problem for each bad one."""

    def __init__(self, folder: Path, shelf: PictureShelf, *, keep_copies: bool = False) -> None:
        self._keep_copies = keep_copies
        self._folder = folder
        self._shelf = shelf
        self._by_id: dict[str, Entry] = {}
        self.pack: Pack | None = None
        self.problems: list[Problem] = []

    def read(self) -> list[Entry]:
        files = files_in(self._folder)
        tables = [(file, table) for file in files for table in self._tables(file)]
        pack = self.pack = self._pack([table for file, table in tables if file.name.lower() == MANIFEST])
        if pack is None:
            return []
        kinds = GAMES[pack.system].card_types
        for file, table in tables:
            for key in table.keys() - kinds.keys() if file.name.lower() != MANIFEST else ():
                reason = _("each card must start with a line such as [[creature]]; the kinds are {kinds}")
                self.problems.append(Problem(file, reason.format(kinds=", ".join(kinds)), field=key))
        for kind in kinds:
            for file, table in tables:
                found = table.get(kind, [])
                for position, fields in enumerate(found if isinstance(found, list) else [found], start=1):
                    self._add(pack, file, kind, fields, position)
        original = within_pack(entry.card for entry in self._by_id.values())
        return [entry.refreshed(original) for entry in self._by_id.values()]

    def _tables(self, file: Path) -> list[dict[str, Any]]:
        parts = list(read_tables(file, keep_copy=self._keep_copies))
        self.problems += [part for part in parts if isinstance(part, Problem)]
        return [part for part in parts if not isinstance(part, Problem)]

    def _pack(self, tables: list[dict[str, Any]]) -> Pack | None:
        try:
            manifest = self._manifest(tables)
        except BadField as bad:
            self.problems.append(Problem(self._folder / MANIFEST, bad.problem, field=bad.field))
            return None
        own = self._folder.parent == resources.user_packs_dir()
        return Pack(self._folder.name, manifest.name or self._folder.name, manifest.system, own)

    def _manifest(self, tables: list[dict[str, Any]]) -> _Manifest:
        if not tables:
            raise BadField("", _("the pack cannot be read without this file"))
        manifest = convert_fields(tables[0], _Manifest)
        if manifest.format > PACK_FORMAT:
            raise BadField("format", _("the pack was made for a newer Gettone"))
        if manifest.system not in GAMES:
            raise BadField("system", _("it must be one of: {choices}").format(choices=", ".join(GAMES)))
        return manifest

    def _add(self, pack: Pack, file: Path, kind: str, fields: object, position: int) -> None:
        system = GAMES[pack.system]
        label = _label(fields) or f"{kind} {position}"
        try:
            find = self._find_or_borrow if kind == "adventure" else self._find
            linked = system.link(kind, fields, find) if isinstance(fields, dict) else fields
            card = build_card(system.card_types[kind], linked)
            card_id = card.id or default_id(kind, card.name, getattr(card, "card", ""))
            if card_id in self._by_id:
                raise BadField("id" if card.id else "name", _("another card in the pack has the same one"))
        except BadField as bad:
            self.problems.append(Problem(file, bad.problem, label, bad.field))
            return
        picture = self._picture(file, label, card.picture)
        self._by_id[card_id] = Entry(
            pack, replace(card, id=f"{pack.id}/{card_id}", picture=picture), card.picture
        )

    def _find(self, card_id: str) -> object:
        entry = self._by_id.get(card_id) or self._by_id.get(fold(card_id))
        if entry is None:
            raise BadField("card", _("the pack has no card with the id “{id}”").format(id=card_id))
        return msgspec.to_builtins(entry.card)

    def _find_or_borrow(self, card_id: str) -> object:
        """An adventure may also use its game's shipped cards, so that writing one takes one file."""
        try:
            return self._find(card_id)
        except BadField:
            for reader in self._shipped:
                with suppress(BadField):
                    return reader._find(card_id)
            raise

    @cached_property
    def _shipped(self) -> "list[PackReader]":
        if self._folder.parent == resources.SHIPPED_PACKS or self.pack is None:
            return []
        readers = [PackReader(one, self._shelf) for one in sorted(resources.SHIPPED_PACKS.glob("[!.]*/"))]
        return [one for one in readers if one.read() and one.pack and one.pack.system == self.pack.system]

    @cached_property
    def _real_folder(self) -> Path:
        return self._folder.resolve()

    def _picture(self, file: Path, label: str, relative: str) -> str:
        """A card whose picture is missing still plays, with an emblem."""
        if not relative:
            return ""
        try:
            path = (self._folder / relative.replace("\\", "/")).resolve()
            if not path.is_relative_to(self._real_folder):
                reason = _("“{picture}” is outside the pack’s folder")
            elif not path.is_file():
                reason = _("“{picture}” was not found")
            else:
                return self._shelf.add_file(path)
        except (OSError, ValueError, RuntimeError):
            reason = _("“{picture}” was not found")
        self.problems.append(Problem(file, reason.format(picture=relative), label, "picture"))
        return ""


def _label(fields: object) -> str:
    name = (fields.get("name") or fields.get("id") or "") if isinstance(fields, dict) else ""
    return str(localise(name) if isinstance(name, dict) else name).strip()
