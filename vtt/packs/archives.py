"""A pack as one zip, to give to someone else."""

import os
import tempfile
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.engine.errors import UserError
from vtt.features.maps.card import MapCard
from vtt.packs.adventure_sources import sounds_of, typed_stories
from vtt.packs.card_files import Problem, files_in, plain_path, unopened
from vtt.packs.case_parts import has_parts, parts_to_add
from vtt.packs.library import Library
from vtt.packs.outputs import saving_as
from vtt.packs.packs import Entry, Pack, PackReader
from vtt.packs.pictures.store import PictureShelf
from vtt.packs.reimporting import Import
from vtt.packs.spreadsheets.export import NOT_IN_TABLES, export_table
from vtt.packs.spreadsheets.grid import Progress, unwatched
from vtt.packs.unzipping import refusing, unzip_pack
from vtt.packs.user_packs import folder_of, own_pack, with_encounters_as_they_are
from vtt.platform.i18n import _, localise


def _image_of(card: Card) -> dict[str, str]:
    """A map's key, by its file."""
    return {plain_path(card.image): card.image_key} if isinstance(card, MapCard) and card.image_key else {}


def export_archive(library: Library, pack: Pack, path: Path, progress: Progress = unwatched) -> None:
    """The card files go in as they are, comments and all, with the pictures and sounds that the cards use."""
    folder, entries = pack.folder, library.entries_of(pack)
    used = {plain_path(entry.picture_file) for entry in entries if entry.card.picture}
    used |= {name for entry in entries for name in sounds_of(entry.card) | _image_of(entry.card)}
    with saving_as(path) as draft, zipfile.ZipFile(draft, "w", strict_timestamps=False) as archive:
        try:
            newer = with_encounters_as_they_are(library, pack)
            for file in files_in(folder):
                if text := newer.get(file):
                    archive.writestr(file.name, text, zipfile.ZIP_DEFLATED)
                else:
                    archive.write(file, file.name, zipfile.ZIP_DEFLATED)
            for done, name in enumerate(sorted(used)):
                progress(done, len(used))
                archive.write(folder / name, os.path.relpath(folder / name, folder))
            progress(1, 1)
        except OSError as error:
            # One that names no file is about the zip itself.
            if not error.filename:
                raise
            raise unopened(error.filename, error) from None


def export_pack(
    library: Library, pack: Pack, path: Path, separator: Callable[[], str], progress: Progress = unwatched
) -> str:
    """In the form that the name's ending asks for. Returns a sentence on what is lost by it, if anything."""
    if path.suffix.lower() == ".zip":
        export_archive(library, pack, path, progress)
        return ""
    export_table(library, pack, path, separator(), progress)
    if any(entry.card.kind in NOT_IN_TABLES for entry in library.entries_of(pack)):
        return _("Maps, oracle tables and adventures are not in a spreadsheet. A zip holds everything.")
    return ""


def plan_archive(
    library: Library, path: Path, pack_name: str, system: str, progress: Progress = unwatched
) -> tuple[Import, list[Problem]]:
    """The good cards, yet to be saved, and what was wrong with the others. A refusal is a `UserError`."""
    pack = own_pack(library, pack_name, system)
    with refusing(path), tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        # Named after the pack, so that the cards and their references get the ids they will have in it.
        folder = Path(scratch) / pack.id
        unzip_pack(path, folder, partial(progress, 0, 0))
        entries, problems = _read(path, folder, pack.system, PictureShelf())
        problems += _mend_pictures(path, folder, entries, progress)
        # Read again: mending changes the pictures' keys, in the encounters too.
        entries, _again = _read(path, folder, pack.system, library.pictures)
        for entry in entries:
            for key in (entry.card.picture, *(sounds_of(entry.card) | _image_of(entry.card)).values()):
                library.pictures.hold(key)
        stories, parts = typed_stories(folder), parts_to_add(folder, folder_of(pack))
    progress(1, 1)
    return Import(library, pack, [entry.card for entry in entries], "zip", stories, parts), problems


def _read(path: Path, folder: Path, system: str, shelf: PictureShelf) -> tuple[list[Entry], list[Problem]]:
    reader = PackReader(folder, shelf)
    entries = reader.read()
    problems = [replace(one, file=path / one.file.relative_to(folder)) for one in reader.problems]
    if reader.pack and reader.pack.system != system:
        raise UserError(_("it is a pack of the other game"))
    if not (entries or has_parts(folder)):
        raise UserError(str(problems[0]) if problems else _("it holds no cards"))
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
        except portraits.TooLarge:
            raise
        except UserError as error:
            problems.append(Problem(path, str(error), localise(entry.card.name), "picture"))
            file.unlink()
    return problems
