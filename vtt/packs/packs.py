"""A pack is a folder with pack.toml, TOML files of cards, and pictures. See docs/formats.md."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.card_fields import label_of
from vtt.engine.cards import BadField, Card, Faults, build_card, convert_fields
from vtt.engine.errors import UserError
from vtt.engine.faults import faults_in
from vtt.engine.names import name_key, nearest, suggesting
from vtt.features.abilities.summons import with_summons
from vtt.features.adventure.format import KINDS_NAMED, Story
from vtt.features.maps.card import PINNED, MapCard
from vtt.features.oracle.model import OracleTable
from vtt.games import GAMES
from vtt.packs.card_files import Problem, files_in, holds_only_parts, is_shipped, of_kind, read_tables
from vtt.packs.maps import notation
from vtt.packs.nesting import Original, refreshed, within_pack
from vtt.packs.pictures.store import PictureShelf
from vtt.packs.references import Directory, key_of, kinds_held, look_up, nearest_card, relinked
from vtt.packs.sounds import MOST_SOUND_MEGABYTES
from vtt.platform import resources
from vtt.platform.i18n import Text, _, fold, localise, spellings

PACK_FORMAT = 1
MANIFEST = "pack.toml"
# The tables that `case_parts` and `rewards` read.
PART_KINDS = ("hook", "antagonist", "place", "case_scene", "ware", "occasion", "advancement", "training")


class Pack(Struct, frozen=True):
    id: str
    name: Text
    system: str
    # The user's, and so open to editing.
    own: bool = False

    @property
    def folder(self) -> Path:
        return (resources.user_packs_dir() if self.own else resources.SHIPPED_PACKS) / self.id

    def is_called(self, name: str) -> bool:
        return fold(name) in (fold(self.id), *spellings(self.name))


class Reference(NamedTuple):
    """A card that another calls by its name."""

    field: str
    name: str
    key: str


class Entry(Struct, frozen=True):
    pack: Pack
    card: Card
    # As the pack wrote it; the card itself holds the picture's key.
    picture_file: str = ""
    file: Path = Path()
    # What tells its lines from the others' in that file.
    address: str = ""
    references: tuple[Reference, ...] = ()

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


def address_of(kind: str, fields: dict[str, Any]) -> str:
    name = name_key(localise(fields.get("name", ""), "en"))
    return f"{kind}/{fields.get('id', '')}/{fields.get('card', '')}/{name}".replace("\N{NO-BREAK SPACE}", " ")


def game_of(folder: Path, *, keep_copy: bool = False) -> str:
    """From the manifest alone. Empty if that names no game of ours."""
    parts = read_tables(folder / MANIFEST, keep_copy=keep_copy)
    tables = (table for table in parts if not isinstance(table, Problem))
    game = next(tables, {}).get("system")
    return game if isinstance(game, str) and game in GAMES else ""


def pack_in(folder: Path) -> Pack | None:
    """From the manifest alone, so that no game's code is loaded for it."""
    with suppress(OSError):
        return PackReader(folder, PictureShelf()).read_manifest()
    return None


class _Typed(NamedTuple):
    file: Path
    kind: str
    fields: Any
    label: str


class PackReader:
    """Collects a pack's good cards and every problem of the others."""

    def __init__(
        self,
        folder: Path,
        shelf: PictureShelf,
        *,
        keep_copies: bool = False,
        read_shipped: Callable[[Path], list[Entry]] | None = None,
    ) -> None:
        """A library gives `read_shipped`, since it has those cards already."""
        self._read_shipped = read_shipped or (lambda one: PackReader(one, shelf).read())
        self._keep_copies = keep_copies
        self._folder = folder
        self._shelf = shelf
        self._by_id: dict[str, Entry] = {}
        self.directory = Directory()
        self._broken: set[str] = set()
        self.pack: Pack | None = None
        self.problems: list[Problem] = []

    def read(self) -> list[Entry]:
        files = [file for file in files_in(self._folder) if not holds_only_parts(file)]
        tables = [(file, table) for file in files for table in self._tables(file)]
        pack = self.pack = self._pack([table for file, table in tables if file.name.lower() == MANIFEST])
        if pack is None:
            return []
        kinds = GAMES[pack.system].card_types
        known = (*kinds, *PART_KINDS)
        for file, table in tables:
            for key in [key for key in table if key not in known and file.name.lower() != MANIFEST]:
                reason = _("each card must start with a line such as [[creature]]; the kinds are {kinds}")
                reason = suggesting(reason.format(kinds=", ".join(kinds)), _word_meant(key, known))
                self.problems.append(Problem(file, reason, field=key))
        typed = [one for kind in kinds for file, table in tables for one in _cards_in(file, table, kind)]
        first = [self._add(pack, one, Faults()) for one in typed]
        # A card may have failed only because it names one that is read after it.
        waiting = [one.fields for one, entry in zip(typed, first, strict=True) if not entry]
        self._broken = {fold(problem.card) for problem in self.problems if problem.field != "picture"}
        self._broken |= {fold(name) for fields in waiting for name in _names(fields)}
        found = [entry or self._add_or_report(pack, one) for one, entry in zip(typed, first, strict=True)]
        entries = [self._with_links(entry) for entry in found if entry]
        entries = self._with_summons(pack, entries)
        # A card that is lost matters more than a picture.
        self.problems.sort(key=lambda problem: problem.field == "picture")
        original = within_pack(entry.card for entry in entries)
        return [entry.refreshed(original) for entry in entries]

    def _tables(self, file: Path) -> list[dict[str, Any]]:
        parts = list(read_tables(file, keep_copy=self._keep_copies))
        self.problems += [part for part in parts if isinstance(part, Problem)]
        return [part for part in parts if not isinstance(part, Problem)]

    def read_manifest(self) -> Pack | None:
        manifests = (file for file in files_in(self._folder) if file.name.lower() == MANIFEST)
        return self._pack([table for file in manifests for table in self._tables(file)])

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
            problem = _("it must be one of: {choices}").format(choices=", ".join(GAMES))
            raise BadField("system", suggesting(problem, nearest(manifest.system, GAMES)))
        return manifest

    def _add_or_report(self, pack: Pack, typed: _Typed) -> Entry | None:
        if entry := self._add(pack, typed, faults := Faults(), explain=True):
            return entry
        told = dict.fromkeys(Problem(typed.file, bad.problem, typed.label, bad.field) for bad in faults)
        self.problems += told
        if isinstance(typed.fields, dict) and isinstance(picture := typed.fields.get("picture"), str):
            self._picture(typed.file, typed.label, picture)
        return None

    def _add(self, pack: Pack, typed: _Typed, faults: Faults, *, explain: bool = False) -> Entry | None:
        """With `explain`, it takes the time to find every fault and what was meant."""
        game, (file, kind, fields, label) = GAMES[pack.system], typed
        references: list[Reference] = []
        find, linked = partial(self._find, pack, kind, references, faults, explain), None
        with faults.gathering():
            if not isinstance(fields, dict):
                linked = fields
            else:
                linked = notation.from_typed(fields) if kind == "map" else game.link(kind, fields, find)
            card = build_card(game.card_types[kind], linked)
            key = self._free_id(card)
        if faults:
            if explain:
                faults[:] = _explained(faults, game.card_types[kind], fields, linked)
            return None
        placed = replace(card, id=f"{pack.id}/{key}", picture=self._picture(file, label, card.picture))
        if isinstance(placed, Story):
            placed = placed.with_sounds(partial(self._picture, file, label, field="sound"))
        if isinstance(placed, MapCard):
            placed = self._with_image(placed, typed)
            placed = notation.with_pinned(placed, partial(self._pinned, typed, references))
        entry = Entry(pack, placed, card.picture, file, address_of(kind, fields), tuple(references))
        self._by_id[key] = entry
        self.directory.cards.append(placed)
        return entry

    def _with_image(self, card: MapCard, typed: _Typed) -> MapCard:
        card = replace(card, image_key=self._picture(typed.file, typed.label, card.image, "image"))
        if card.image_key and "size" not in typed.fields:
            from vtt.packs.maps import images

            # Checking the pack tells of one that cannot be read.
            with suppress(UserError):
                pixels = images.pixels_of(self._folder / card.image.replace("\\", "/"))
                card = replace(card, size=images.likely_size(pixels, card.image))
        return card

    def _pinned(self, typed: _Typed, used: list[Reference], field: str, name: str) -> str:
        """A map still plays without it. Another pack's card, or a campaign's, goes by its whole id."""
        if "/" in name or name.startswith("#"):
            return name
        try:
            return self._required(name, field, PINNED[field], used).id
        except BadField as bad:
            self.problems.append(Problem(typed.file, bad.problem, typed.label, f"pins.{field}"))
            return name

    def _named(self, name: str, field: str, kinds: Sequence[str], used: list[Reference]) -> Card | None:
        """One of the pack's own, or else a shipped one."""
        card = look_up(name, [self.directory], kinds) or look_up(name, self._shipped, kinds)
        if card and key_of(card) != name:
            used.append(Reference(field, name, key_of(card)))
        return card

    def _required(self, name: str, field: str, kinds: Sequence[str], used: list[Reference]) -> Card:
        if card := self._named(name, field, kinds, used):
            return card
        raise BadField("card", self._missing(name, [self.directory, *self._shipped], kinds))

    def _free_id(self, card: Card) -> str:
        key = card.id or default_id(card.kind, card.name, getattr(card, "card", ""))
        if key in self._by_id and not card.id and not hasattr(card, "card"):
            # An id has no accents, unless only they tell two names apart.
            exact = name_key(localise(card.name, "en"))
            if exact != name_key(localise(self._by_id[key].card.name, "en")):
                key = f"{key} 2" if exact == key else exact
        if key in self._by_id:
            raise BadField("id" if card.id else "name", _("another card in the pack has the same one"))
        return key

    def _find(
        self,
        pack: Pack,
        kind: str,
        used: list[Reference],
        faults: Faults,
        explain: bool,
        name: str,
        field: str = "",
    ) -> Any:
        types = GAMES[pack.system].card_types
        allowed = kinds_held(types[kind]).get(field, ())
        likely = allowed or [held for one in types.values() for held in kinds_held(one).get(field, ())]
        likely = likely or KINDS_NAMED.get(field) or [field] * (field in types)
        # An adventure may also use its game's shipped cards, so that writing one takes one file.
        places = [self.directory, *(self._shipped if kind == "adventure" else ())]
        try:
            card = look_up(name, places, likely) or look_up(name, places)
            if card is None:
                raise BadField(field, self._missing(name, places, likely) if explain else "")
            if allowed and card.kind not in allowed:
                raise BadField(field, _("“{id}” is the wrong kind of card for this list").format(id=name))
        except BadField as bad:
            if not allowed:
                raise BadField(field, bad.problem) from None
            # With a stand-in, the rest of the card can be checked.
            faults.append(BadField(field, bad.problem))
            return {"kind": allowed[0], "name": "?"}
        if key_of(card) != name:
            used.append(Reference(field, name, key_of(card)))
        return msgspec.to_builtins(card)

    def _missing(self, name: str, places: list[Directory], kinds: Sequence[str]) -> str:
        if fold(name) in self._broken:
            return _("it needs “{name}”, which has a problem of its own").format(name=name)
        problem = _("the pack has no card with the id or name “{id}”").format(id=name)
        return suggesting(problem, nearest_card(name, places, kinds))

    def _with_summons(self, pack: Pack, entries: list[Entry]) -> list[Entry]:
        """Once all are read, since a creature may summon a later one, or itself."""
        vocabulary = GAMES[pack.system].abilities
        kinds = [str(one.__struct_config__.tag) for one in vocabulary.summonable] if vocabulary else []
        original, kept = within_pack(entry.card for entry in entries), []
        for entry in entries:
            references = list(entry.references)
            try:
                card = with_summons(entry.card, partial(self._summoned, kinds, original, references))
            except BadField as bad:
                self.problems.append(Problem(entry.file, bad.problem, localise(entry.card.name), bad.field))
            else:
                kept.append(
                    entry if card is entry.card else replace(entry, card=card, references=(*references,))
                )
        return kept

    def _summoned(
        self, kinds: list[str], original: Original, used: list[Reference], wanted: str | Card
    ) -> Card | None:
        """A copy of a card that is neither the pack's own nor shipped stays as it is."""
        if isinstance(wanted, Card):
            shipped = (card for one in self._shipped for card in one.cards if card.id == wanted.id)
            found = next(shipped, None) or original(wanted)
            return found if type(found) is type(wanted) else None
        return self._required(wanted, "effects", kinds, used)

    def _with_links(self, entry: Entry) -> Entry:
        """An oracle table with ids for the tables that it names. An unknown one may be another pack's id."""
        if not isinstance(table := entry.card, OracleTable):
            return entry
        references: list[Reference] = []

        def key_for(field: str, name: str) -> str:
            try:
                found = self._named(name, field, ["oracle"], references)
            except BadField as bad:
                self.problems.append(Problem(entry.file, bad.problem, localise(table.name), field))
                return name
            return key_of(found) if found else name

        return replace(entry, card=relinked(table, key_for), references=tuple(references))

    @cached_property
    def _shipped(self) -> list[Directory]:
        if is_shipped(self._folder) or self.pack is None:
            return []
        folders = sorted(resources.SHIPPED_PACKS.glob("[!.]*/"))
        ours = (one for one in folders if game_of(one) == self.pack.system)
        return [Directory(entry.card for entry in self._read_shipped(one)) for one in ours]

    @cached_property
    def _real_folder(self) -> Path:
        return self._folder.resolve()

    def _picture(self, file: Path, label: str, relative: str, field: str = "picture") -> str:
        """A card whose picture is missing still plays, with an emblem. So does a scene without its sound."""
        if not relative:
            return ""
        try:
            path = (self._folder / relative.replace("\\", "/")).resolve()
            if not path.is_relative_to(self._real_folder):
                reason = _("“{picture}” is outside the pack’s folder")
            elif not path.is_file():
                reason = _("“{picture}” was not found")
            elif field == "sound" and path.stat().st_size > MOST_SOUND_MEGABYTES * 1_000_000:
                reason = _("“{picture}” is larger than {limit} MB")
            else:
                return self._shelf.add_file(path)
        except (OSError, ValueError, RuntimeError):
            reason = _("“{picture}” was not found")
        reason = reason.format(picture=relative, limit=MOST_SOUND_MEGABYTES)
        self.problems.append(Problem(file, reason, label, field))
        return ""


def _word_meant(typed: str, known: Collection[str]) -> str:
    # Start-up does not wait for what only a mistake needs.
    from vtt.packs.spreadsheets.vocabulary import word_meant

    return word_meant(typed, known)


def _cards_in(file: Path, table: dict[str, Any], kind: str) -> Iterator[_Typed]:
    for position, fields in enumerate(of_kind(table, kind), start=1):
        yield _Typed(file, kind, fields, label_of(fields) or f"{kind} {position}")


def _explained(found: Faults, card_type: type[Card], typed: Any, linked: Any) -> list[BadField]:
    """With the faults that the first one hid. `linked` is None if linking the card failed."""
    if whole := linked is not None:
        fields = linked
    else:
        unlinked = (*kinds_held(card_type), "scenes", "cards", "walls", "doors", "rooms", "pins")
        fields = {name: value for name, value in typed.items() if name not in unlinked}
    wrong = Faults(faults_in(fields, card_type, _word_meant))
    places = {bad.field for bad in wrong}
    if wrong and whole and isinstance(fields, dict):
        spoilt = {re.split(r"[.\[]", place)[0] for place in places}
        rest, later = {"name": "?"} | {k: v for k, v in fields.items() if k not in spoilt}, Faults()
        with later.gathering():
            build_card(card_type, rest)
        wrong += (bad for bad in later if bad.field in rest or bad.field.startswith(("choices", "gives")))
    return [*wrong, *(bad for bad in found if bad.field not in places)]


def _names(fields: object) -> list[str]:
    names = [fields.get("id"), fields.get("name")] if isinstance(fields, dict) else []
    return [
        str(one) for name in names if name for one in (name.values() if isinstance(name, dict) else [name])
    ]
