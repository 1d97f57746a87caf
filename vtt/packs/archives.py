"""A pack as one zip, to give to someone else."""

import os
import posixpath
import tempfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.engine.errors import UserError
from vtt.features.maps.card import MapCard
from vtt.packs.adventure_sources import Typed, sounds_of, typed_stories
from vtt.packs.card_files import Problem, files_in
from vtt.packs.case_parts import has_parts, parts_to_add
from vtt.packs.library import Library
from vtt.packs.outputs import saving_as
from vtt.packs.packs import Entry, Pack, PackReader
from vtt.packs.pictures.store import PictureShelf
from vtt.packs.reimporting import Import
from vtt.packs.spreadsheets.export import NOT_IN_TABLES
from vtt.packs.unzipping import refusal, unzip_pack
from vtt.packs.user_packs import folder_of, own_pack, source_of, with_encounters_as_they_are
from vtt.platform.i18n import _, localise

# Told how many of how many steps are done; 0 of 0 while that is unknown. It cancels by raising.
Progress = Callable[[int, int], object]


class Unpacked(NamedTuple):
    cards: list[Card]
    stories: Typed
    problems: list[Problem]
    # The parts of cases that the pack lacks, by kind.
    parts: list[tuple[str, Any]]


def _image_of(card: Card) -> dict[str, str]:
    """A map's key, by its file."""
    if not (isinstance(card, MapCard) and card.image_key):
        return {}
    return {posixpath.normpath(card.image.replace("\\", "/")): card.image_key}


def export_archive(library: Library, pack: Pack, path: Path) -> None:
    """The card files go in as they are, comments and all, with the pictures and sounds that the cards use."""
    folder = source_of(pack)
    pictures = {
        posixpath.normpath(entry.picture_file.replace("\\", "/"))
        for entry in library.entries
        if entry.pack == pack and entry.card.picture
    }
    sounds = {name for entry in library.entries if entry.pack == pack for name in sounds_of(entry.card)}
    pictures |= {name for entry in library.entries if entry.pack == pack for name in _image_of(entry.card)}
    with saving_as(path) as draft, zipfile.ZipFile(draft, "w", strict_timestamps=False) as archive:
        try:
            newer = with_encounters_as_they_are(library, pack)
            for file in files_in(folder):
                if text := newer.get(file):
                    archive.writestr(file.name, text, zipfile.ZIP_DEFLATED)
                else:
                    archive.write(file, file.name, zipfile.ZIP_DEFLATED)
            for name in sorted(pictures | sounds):
                archive.write(folder / name, os.path.relpath(folder / name, folder))
        except OSError as error:
            # One that names no file is about the zip itself.
            if not error.filename:
                raise
            message = _("{file} cannot be opened: {reason}.")
            raise UserError(message.format(file=error.filename, reason=error.strerror)) from None


def left_out_of_table(library: Library, pack: Pack) -> str:
    """A sentence for whoever exports the pack as a spreadsheet, if they lose anything by it."""
    if any(entry.pack == pack and entry.card.kind in NOT_IN_TABLES for entry in library.entries):
        return _("Maps, oracle tables and adventures are not in a spreadsheet. A zip holds everything.")
    return ""


def read_archive(library: Library, path: Path, pack: Pack, progress: Progress | None = None) -> Unpacked:
    """The good cards, ready to save in `pack`, and what was wrong with the others. It writes no pack."""
    report = progress or (lambda _done, _total: None)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # Named after the pack, so that the cards and their references get the ids they will have in it.
        folder = Path(scratch) / pack.id
        unzip_pack(path, folder, partial(report, 0, 0))
        entries, problems = _read(path, folder, pack.system, PictureShelf())
        problems += _mend_pictures(path, folder, entries, report)
        # Read again: mending changes the pictures' keys, in the encounters too.
        entries, _again = _read(path, folder, pack.system, library.pictures)
        for entry in entries:
            for key in (entry.card.picture, *(sounds_of(entry.card) | _image_of(entry.card)).values()):
                library.pictures.hold(key)
        stories, parts = typed_stories(folder), parts_to_add(folder, folder_of(pack))
    report(1, 1)
    return Unpacked([entry.card for entry in entries], stories, problems, parts)


def plan_archive(
    library: Library, path: Path, pack_name: str, system: str, progress: Progress | None = None
) -> tuple[Import, list[Problem]]:
    """The good cards, yet to be saved, and what was wrong with the others. A refusal is a `UserError`."""
    pack = own_pack(library, pack_name, system)
    found = read_archive(library, path, pack, progress)
    return Import(library, pack, found.cards, "zip", found.stories, found.parts), found.problems


def _read(path: Path, folder: Path, system: str, shelf: PictureShelf) -> tuple[list[Entry], list[Problem]]:
    reader = PackReader(folder, shelf)
    entries = reader.read()
    problems = [replace(one, file=path / one.file.relative_to(folder)) for one in reader.problems]
    if reader.pack and reader.pack.system != system:
        raise refusal(path, _("it is a pack of the other game"))
    if not (entries or has_parts(folder)):
        raise refusal(path, str(problems[0]) if problems else _("it holds no cards"))
    return entries, problems


def _mend_pictures(path: Path, folder: Path, entries: list[Entry], report: Progress) -> list[Problem]:
    """A pack zipped by hand may hold photos straight from a camera. An unreadable one is left out."""
    # Pillow is not needed until now, so it stays off the start-up path.
    from vtt.packs.maps.images import read_image
    from vtt.packs.pictures import portraits

    problems = []
    users = {entry.card.picture: (entry, entry.picture_file) for entry in entries if entry.card.picture}
    # A map keeps its resolution, even where a card has it as its picture.
    maps = {key: (entry, name) for entry in entries for name, key in _image_of(entry.card).items()}
    users |= maps
    for count, (key, (entry, name)) in enumerate(users.items()):
        report(count, len(users))
        file = (folder / name.replace("\\", "/")).resolve()
        try:
            if key in maps:
                file.write_bytes(read_image(file.read_bytes(), file.name).data)
            elif not portraits.is_ready_to_show(file):
                longest = portraits.longest_for(entry.card.kind)
                file.write_bytes(portraits.import_portrait(file, longest=longest))
        except portraits.TooLarge as error:
            raise refusal(path, str(error).rstrip(".")) from None
        except UserError as error:
            problems.append(Problem(path, str(error), localise(entry.card.name), "picture"))
            file.unlink()
        except OSError as error:
            raise refusal(path, error.strerror or str(error)) from None
    return problems
