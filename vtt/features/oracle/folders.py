"""Hundreds of tables, laid out in folders, with the favourites first."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property

from msgspec import Struct

from vtt.features.oracle.model import OracleTable
from vtt.platform.i18n import fold, localise, spellings

# An imported table's name starts with those of its collections.
_WITHIN = " › "
# A pack with more has a folder of its own.
_MOST_LOOSE = 8

Path = tuple[str, ...]


class Row(Struct, frozen=True):
    key: str
    title: str
    depth: int = 0
    # A folder has none.
    table: OracleTable | None = None
    path: Path = ()
    # Of a folder: how many tables are in it.
    count: int = 0
    # A folder that is open, or a table that is a favourite.
    on: bool = False


def identity(table: OracleTable) -> str:
    """An edited copy of a shipped table has its name in each language still, and stands for it."""
    return table.id if isinstance(table.name, str) else " / ".join(table.name.values())


def short_name(name: str) -> str:
    return name.rpartition(_WITHIN)[2]


def _pack(table: OracleTable) -> str:
    return table.id.partition("/")[0]


class Cabinet:
    """`packs` are the names of the user's own packs, by id."""

    def __init__(self, tables: Sequence[OracleTable], packs: Mapping[str, str]) -> None:
        sizes = Counter(_pack(table) for table in tables if isinstance(table.name, str))

        def path(table: OracleTable) -> Path:
            boxed = isinstance(table.name, str) and sizes[_pack(table)] > _MOST_LOOSE
            pack, folder = packs.get(_pack(table), "") if boxed else "", localise(table.folder)
            parts = (
                pack,
                *(re.split("[/›]", folder) if folder else localise(table.name).split(_WITHIN)[:-1]),
            )
            return tuple(filter(None, map(str.strip, parts)))

        self._tables = [(table, path(table)) for table in tables]

    def __len__(self) -> int:
        return len(self._tables)

    @cached_property
    def _searched(self) -> list[str]:
        folders = {path: fold(" ".join(path)) for path in {path for _table, path in self._tables}}
        return [" ".join((folders[path], *spellings(table.name))) for table, path in self._tables]

    def rows(self, opened: Collection[Path], favourites: Collection[str]) -> list[Row]:
        """A favourite is at the top instead of in its folder."""
        first = [_leaf(table, path, 0, True) for table, path in self._tables if identity(table) in favourites]
        others = [one for one in self._tables if identity(one[0]) not in favourites]
        return [*first, *_level(others, 0, opened)]

    def found(self, typed: str, favourites: Collection[str]) -> list[Row]:
        """Those with every word in their name or their folders'."""
        words = fold(typed).split()
        rows = [
            _leaf(table, path, 0, identity(table) in favourites)
            for (table, path), text in zip(self._tables, self._searched, strict=True)
            if all(word in text for word in words)
        ]
        return sorted(rows, key=lambda row: not row.on)


def _leaf(table: OracleTable, path: Path, depth: int, favourite: bool) -> Row:
    return Row(identity(table), short_name(localise(table.name)), depth, table, path, on=favourite)


def _level(tables: Sequence[tuple[OracleTable, Path]], depth: int, opened: Collection[Path]) -> Iterator[Row]:
    folders: dict[Path, list[tuple[OracleTable, Path]]] = {}
    for table, path in tables:
        if len(path) == depth:
            yield _leaf(table, path, depth, False)
        else:
            folders.setdefault(path[: depth + 1], []).append((table, path))
    for path, within in folders.items():
        yield Row("\n".join(("", *path)), path[-1], depth, None, path, len(within), path in opened)
        yield from _level(within, depth + 1, opened) if path in opened else ()
