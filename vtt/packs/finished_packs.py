"""A pack's finished cards, kept on disk, so that a pack that has not changed is not checked again."""

import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec import Struct

from vtt.engine.cards import Card
from vtt.games import GAMES
from vtt.packs import parsed_files
from vtt.packs.packs import Entry, Pack, Reference
from vtt.packs.pictures.store import PictureShelf
from vtt.platform import resources
from vtt.platform.i18n import language

C = TypeVar("C", bound=Card)
Stamps = dict[str, object]

# Those that have a part in making a card.
_PACKAGES = ("display", "engine", "features", "games", "packs", "platform")


class _Finished(Struct, Generic[C]):
    pack: Pack
    entries: list[tuple[C, str, str, str, tuple[Reference, ...]]]
    pictures: dict[str, str]


def _files_under(folder: Path | str) -> Iterator[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as found:
        for one in found:
            if not one.is_dir(follow_symlinks=False):
                yield one
            elif one.name != "__pycache__":
                yield from _files_under(one.path)


def _stamp(file: os.DirEntry[str] | Path) -> tuple[int, ...]:
    try:
        status = file.stat()
    except OSError:
        return ()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def stamps_of(folder: Path) -> Stamps:
    """Card files go by their bytes too, since two edits can fall within one tick of the disk's clock."""
    stamps: Stamps = {}
    # A scenario's draft is no part of the pack yet.
    for file in (one for one in _files_under(folder) if not one.name.endswith(".json")):
        with suppress(OSError):
            text = Path(file).read_bytes() if file.name.lower().endswith(".toml") else b""
            stamps[file.path] = _stamp(file), zlib.crc32(text)
    return stamps


@cache
def program_stamp() -> str:
    """A clone's version number stays when it is updated, and a bundle's code is within its executable."""
    code = (Path(__file__).parents[1] / name for name in _PACKAGES)
    files = (
        file for one in (*code, resources.LOCALES, resources.SHIPPED_PACKS) for file in _files_under(one)
    )
    return ascii([_stamp(Path(sys.executable)), *((file.name, _stamp(file)) for file in files)])


def _source(stamps: Stamps) -> bytes:
    return f"{program_stamp()} {language()} {resources.user_packs_dir()!a} {stamps!a}".encode()


def _type_for(system: str) -> Any:
    return _Finished.__class_getitem__(reduce(or_, GAMES[system].card_types.values()))  # type: ignore[attr-defined]


def recall(folder: Path, system: str, stamps: Stamps, shelf: PictureShelf) -> tuple[Pack, list[Entry]] | None:
    if not (kept := parsed_files.recall(folder, _source(stamps), _type_for(system))):
        return None
    shelf.add_files({key: Path(path) for key, path in kept.pictures.items()})
    file = cache(folder.joinpath)
    entries = [
        Entry(kept.pack, card, picture, file(name), *rest) for card, picture, name, *rest in kept.entries
    ]
    return kept.pack, entries


def keep(folder: Path, stamps: Stamps, pack: Pack, entries: list[Entry], pictures: dict[str, Path]) -> None:
    rows = [(one.card, one.picture_file, one.file.name, one.address, one.references) for one in entries]
    finished = _Finished(pack, rows, {key: str(path) for key, path in pictures.items()})
    parsed_files.keep(folder, _source(stamps), finished, _type_for(pack.system))
