"""The pictures that lie beside a table. Nothing outside its folder is read, and nothing is fetched."""

import re
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path, PurePosixPath

from vtt.engine.errors import UserError
from vtt.engine.names import name_key, name_keys
from vtt.packs.picture_folders import SUFFIXES, spaced
from vtt.packs.pictures.store import PictureShelf
from vtt.packs.spreadsheets.cells import BadCell
from vtt.packs.spreadsheets.vocabulary import key
from vtt.platform.i18n import Text, _, fold, spellings

_USUAL_FOLDERS = {"pictures", "images", "img", "art", "immagini", "foto", "ritratti"}
_MOST_FILES = 60_000
# How the name of an exported table's folder of pictures ends.
EXPORTED = "-pictures"


class PictureFinder:
    """Remembers what it has decoded, so that a change of mapping costs nothing."""

    def __init__(self, folder: Path | None, shelf: PictureShelf) -> None:
        self._folder = folder.resolve() if folder else None
        self._shelf = shelf
        self._decoded: dict[tuple[Path | bytes, int], str | UserError] = {}

    @cached_property
    def _nearby(self) -> dict[str, list[Path]]:
        """By folded file name and by stem, for tables written where case does not matter."""
        found, folders = defaultdict(list), [self._folder] if self._folder else []
        for folder in folders:
            with suppress(OSError):
                for path in islice(folder.iterdir(), _MOST_FILES):
                    if path.suffix.lower() in SUFFIXES and self._inside(path):
                        for name in {fold(path.name), key(path.stem)} - {""}:
                            found[name].append(path)
                    elif folder == self._folder and fold(path.name) in _USUAL_FOLDERS and self._inside(path):
                        folders.append(path)
        return dict(found)

    def _inside(self, path: Path) -> bool:
        with suppress(OSError, ValueError, RuntimeError):
            return self._folder is not None and path.resolve().is_relative_to(self._folder)
        return False

    def named_after(self, name: Text, taken: Collection[str]) -> Path | None:
        """A file may lack the name's accents, unless it then has one of the `taken` names."""
        paths = {path for one in spellings(name) if self._nearby for path in self._nearby.get(key(one), ())}
        exact = {path for path in paths if spaced(name_key(path.stem)) in map(spaced, name_keys(name))}
        paths = exact or {path for path in paths if spaced(name_key(path.stem)) not in taken}
        return paths.pop() if len(paths) == 1 else None

    def locate(self, cell: str) -> Path:
        if self._folder is None:
            raise BadCell(_("pasted cells have no folder in which to find a picture"))
        if re.match(r"\w{2,}://|[\\/]{2}", cell):
            raise BadCell(_("pictures are never downloaded; save it beside the table"))
        relative = PurePosixPath(cell.replace("\\", "/"))
        if not self._inside(path := self._folder / relative):
            raise BadCell(_("the picture is outside the table’s folder"))
        with suppress(OSError):
            if path.is_file():
                return path
        paths = self._nearby.get(fold(relative.name)) or self._nearby.get(key(relative.name), [])
        paths = [
            one for one in paths if name_key(relative.name) in map(name_key, (one.name, one.stem))
        ] or paths
        if len(paths) > 1:
            raise BadCell(_("several pictures beside the table have this name"))
        if not paths:
            raise BadCell(_("the picture was not found beside the table"))
        return paths[0]

    def shelve(self, path: Path | bytes, kind: str) -> str:
        # Pillow is not needed until now, so it stays off the start-up path.
        from vtt.packs.pictures import portraits

        wanted = path, portraits.longest_for(kind)
        if wanted not in self._decoded:
            try:
                # What an export wrote comes back byte for byte.
                if (
                    isinstance(path, Path)
                    and path.parent.name.endswith(EXPORTED)
                    and portraits.is_ready_to_show(path)
                ):
                    key = self._shelf.add_file(path)
                    self._shelf.hold(key)
                else:
                    key = self._shelf.add(portraits.import_portrait(path, longest=wanted[1]))
                self._decoded[wanted] = key
            except UserError as error:
                self._decoded[wanted] = error
        if isinstance(result := self._decoded[wanted], UserError):
            raise BadCell(str(result).rstrip("."))
        return result
