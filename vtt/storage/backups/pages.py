"""A backup as a list of the campaign's pages, each of which is stored once for all the backups in a folder.

SQLite never moves a picture or an old step, so two backups differ by little more than the play between them.
The pages lie in `parts`, in files that never change. See docs/formats.md.
"""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path

import msgspec
from msgspec import Struct

from vtt.platform import atomic

MAGIC = b"Gettone backup 1\n"
PARTS = "parts"
_PAGE, _DIGEST = 4096, 16
_PAGES_IN_A_PART = 2048
_ZLIB_HEADER, _READ_AT_A_TIME = 2, 2**14
# A part is written again once this share of it is in no backup.
_MOST_WASTE = 1 / 8


class Incomplete(Exception):
    """Some of a backup's pages are missing or have rotted."""


class Contents(Struct, frozen=True):
    digests: bytes
    # What the lists show of it, so that they need not put it together.
    caption: bytes = b""

    def pages(self) -> list[bytes]:
        return list(_cut(self.digests, _DIGEST))


def _cut(data: bytes, size: int) -> Iterator[bytes]:
    return (data[start : start + size] for start in range(0, len(data), size))


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()[:_DIGEST]


def _pages_of(file: Path) -> Iterator[bytes]:
    with file.open("rb") as opened:
        yield from iter(partial(opened.read, _PAGE), b"")


def digests_of(file: Path) -> bytes:
    return b"".join(map(_digest, _pages_of(file)))


def contents_of(backup: Path) -> Contents | None:
    """None if it is a whole campaign file, or cannot be understood."""
    with backup.open("rb") as opened, suppress(zlib.error, msgspec.DecodeError):
        if opened.read(len(MAGIC)) == MAGIC:
            return msgspec.msgpack.decode(zlib.decompress(opened.read()), type=Contents)
    return None


def _may_be_a_backup(file: Path) -> bool:
    # Opening a lock file, which is hidden, could drop the lock.
    return not (file.name.startswith(".") or file.is_dir())


def _parts(folder: Path) -> list[Path]:
    return sorted((folder / PARTS).glob("*.part"))


def _read(part: Path) -> dict[bytes, bytes]:
    """By their digests, which also tell the sound ones. So zlib's own check, of all or none, is skipped."""
    stream, chunks = zlib.decompressobj(-zlib.MAX_WBITS), []
    with suppress(OSError, zlib.error):
        for packed in _cut(part.read_bytes()[_ZLIB_HEADER:], _READ_AT_A_TIME):
            chunks.append(stream.decompress(packed))
    return {_digest(page): page for page in _cut(b"".join(chunks), _PAGE)}


def _name_of(digests: Iterable[bytes]) -> str:
    return f"{_digest(b''.join(digests)).hex()}.part"


def put_together(backup: Path, target: Path) -> None:
    if not (contents := contents_of(backup)):
        raise Incomplete
    places = defaultdict[bytes, list[int]](list)
    for place, digest in enumerate(contents.pages()):
        places[digest].append(place)
    read = set[Path]()
    with target.open("wb") as whole:
        # A backup that is made meanwhile may move pages to a new part.
        while places and (parts := set(_parts(backup.parent)) - read):
            read |= parts
            for digest, page in chain.from_iterable(_read(part).items() for part in parts):
                for place in places.pop(digest, ()):
                    whole.seek(place * _PAGE)
                    whole.write(page)
    if places:
        raise Incomplete


class Store:
    """It reads every part, so that what has rotted is stored again, which mends the older backups too."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._held = {part: list(_read(part)) for part in _parts(folder)}

    def add_pages(self, file: Path) -> None:
        self._write(_pages_of(file), self._stored())

    def add_backup(self, name: str, contents: Contents) -> None:
        """Only after its pages."""
        atomic.write(self._folder / name, MAGIC + zlib.compress(msgspec.msgpack.encode(contents), 1))

    def tidy(self) -> None:
        """Drops the pages that no file in the folder lists, whatever that is called."""
        backups = map(contents_of, (file for file in self._folder.iterdir() if _may_be_a_backup(file)))
        needed = {page for one in backups if one for page in one.pages()}
        # A part that is not all there, as while it is synchronised, may yet give what is missing.
        missing = needed - self._stored()
        wasteful = {
            part: held
            for part, digests in self._held.items()
            if not (missing and part.name != _name_of(digests))
            if len((held := set(digests)) - needed) >= len(held) * _MOST_WASTE
        }
        for part in wasteful:
            del self._held[part]
        # First those that free room without taking any.
        self._remove(wasteful, needed - self._stored())
        rescued = (page for part in wasteful for digest, page in _read(part).items() if digest in needed)
        self._write(rescued, self._stored())
        self._remove(wasteful, needed - self._stored())

    def _stored(self) -> set[bytes]:
        return set().union(*self._held.values())

    def _remove(self, parts: dict[Path, set[bytes]], nowhere_else: set[bytes]) -> None:
        for part, held in list(parts.items()):
            if part not in self._held and held.isdisjoint(nowhere_else):
                atomic.remove(part)
                del parts[part]

    def _write(self, pages: Iterable[bytes], known: set[bytes]) -> None:
        def fresh() -> Iterator[tuple[bytes, bytes]]:
            for page in pages:
                if (digest := _digest(page)) not in known:
                    known.add(digest)
                    yield digest, page

        waiting = fresh()
        while batch := dict(islice(waiting, _PAGES_IN_A_PART)):
            part = self._folder / PARTS / _name_of(batch)
            atomic.make_folder(part.parent)
            atomic.write(part, zlib.compress(b"".join(batch.values()), 1))
            self._held[part] = list(batch)
