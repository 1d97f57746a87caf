"""Reading the parts of cases. They are no cards: only a deal or a check reads them."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from vtt.engine.card_fields import label_of
from vtt.engine.cards import BadField, Card, convert_fields
from vtt.engine.faults import faults_in
from vtt.features.adventure.linking import flowing
from vtt.features.cases.parts import PART_TYPES, AnyPart, Hook, Incident, Locale, Parts, Villain
from vtt.features.cases.proofreading import Known, part_faults
from vtt.games import GAMES
from vtt.packs.card_files import Problem, files_in, holds_only_parts, is_shipped, of_kind, read_tables
from vtt.packs.library import Library
from vtt.packs.packs import PART_KINDS
from vtt.packs.references import key_of
from vtt.platform.i18n import LANGUAGES, _

_RESULTS = ("then", "success", "failure", "victory")


def _spelt_out(value: Any, field: str = "") -> Any:
    """`success.it` stands for `success.text.it`, and a text breaks only at an empty line."""
    if isinstance(value, list):
        return [_spelt_out(part) for part in value]
    if field in _RESULTS and isinstance(value, str):
        value = {"text": value}
    if not isinstance(value, dict):
        return flowing(value)
    if field in _RESULTS and (text := {code: value[code] for code in LANGUAGES if code in value}):
        value = {name: part for name, part in value.items() if name not in text} | {"text": text}
    return {name: _spelt_out(part, name) for name, part in value.items()}


def typed_in(
    folder: Path, problems: list[Problem], kinds: Collection[str] = PART_KINDS, stem: str = ""
) -> Iterator[tuple[Path, str, Any]]:
    """Of a shipped pack, only the files whose names begin with `stem` are read."""
    shipped = is_shipped(folder)
    for file in files_in(folder):
        wanted = not shipped or (holds_only_parts(file) and file.name.startswith(stem))
        for table in read_tables(file) if wanted else ():
            if isinstance(table, Problem):
                # Those of any other file were met on reading its cards.
                problems += [table] * shipped
            else:
                yield from ((file, kind, one) for kind in kinds for one in of_kind(table, kind))


def has_parts(folder: Path) -> bool:
    return any(typed_in(folder, []))


def parts_to_add(source: Path, target: Path) -> list[tuple[str, Any]]:
    """Those of one folder, as typed and by kind, whose ids the other lacks."""

    def keyed(folder: Path) -> dict[tuple[str, str], Any]:
        typed = typed_in(folder, []) if folder.is_dir() else ()
        return {(kind, str(one.get("id"))): one for _file, kind, one in typed if isinstance(one, dict)}

    held = keyed(target)
    return [(key[0], fields) for key, fields in keyed(source).items() if key not in held]


def read_parts(
    folder: Path, system: str, cards: Sequence[Card], places: Collection[str] = ()
) -> tuple[list[AnyPart], list[Problem]]:
    """The sound ones, and the problems of the rest. They may name these `cards` and `places`."""
    teller, problems = GAMES[system].storyteller, list[Problem]()
    if teller is None:
        return [], []
    read: dict[tuple[str, str], tuple[Path, AnyPart]] = {}
    for file, kind, fields in typed_in(folder, problems, PART_TYPES, "cases"):
        written = _spelt_out(fields)
        if not (faults := list(faults_in(written, PART_TYPES[kind]))):
            part: AnyPart = convert_fields(written, PART_TYPES[kind])
            if read.setdefault((kind, part.id), (file, part))[1] is not part:
                faults = [BadField("id", _("another card in the pack has the same one"))]
        problems += (Problem(file, bad.problem, label_of(fields) or kind, bad.field) for bad in faults)

    @cache
    def ids(kinds: tuple[str, ...]) -> set[str]:
        return {key_of(card) for card in cards if not kinds or card.kind in kinds}

    own_places = (key for kind, key in read if kind == "place")
    known = Known(teller.adventure_type(name=""), teller.scale.words, {*places, *own_places}, ids)
    sound = []
    for file, part in read.values():
        label = label_of({"name": part.name, "id": part.id})
        found = dict.fromkeys(
            Problem(file, bad.problem, label, bad.field) for bad in part_faults(part, known)
        )
        problems += found
        sound += [part] * (not found)
    return sound, problems


def _shipped_parts(library: Library, system: str) -> list[AnyPart]:
    packs, cards = (one for one in library.packs_of(system) if not one.own), library.shipped(system)
    return [part for pack in packs for part in read_parts(pack.folder, system, cards)[0]]


def problems_of_parts(library: Library, folder: Path, system: str, own: Sequence[Card]) -> list[Problem]:
    if not any(typed_in(folder, broken := list[Problem]())):
        return broken
    places = [part.id for part in _shipped_parts(library, system) if isinstance(part, Locale)]
    return read_parts(folder, system, [*own, *library.shipped(system)], places)[1]


def parts_of(library: Library, system: str, left_out: list[Problem] | None = None) -> Parts:
    """Those of every pack of a game. A user's takes the place of a shipped one with its id."""
    found, shipped = _shipped_parts(library, system), library.shipped(system)
    places = [part.id for part in found if isinstance(part, Locale)]
    for pack in library.own_packs(system):
        own = [one.card for one in library.entries_of(pack)]
        sound, problems = read_parts(pack.folder, system, [*own, *shipped], places)
        found += sound
        if left_out is not None:
            left_out += problems
    return gathered(found)


def gathered(found: Sequence[AnyPart]) -> Parts:
    """Of two of a kind with one id, the later stays."""
    parts = {(type(part), part.id): part for part in found}.values()
    return Parts(
        tuple(one for one in parts if isinstance(one, Hook)),
        tuple(one for one in parts if isinstance(one, Villain)),
        tuple(one for one in parts if isinstance(one, Locale)),
        tuple(one for one in parts if isinstance(one, Incident)),
    )
