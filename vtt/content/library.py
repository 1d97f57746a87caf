"""Every card that can be played: the shipped packs, then the user's."""

from collections.abc import Iterable
from itertools import chain
from pathlib import Path

from msgspec import Struct

from vtt import resources
from vtt.content.card_files import Problem
from vtt.content.history import History
from vtt.content.packs import Entry, Pack, PackReader, game_of
from vtt.content.pictures import PictureShelf
from vtt.core.cards import Card
from vtt.core.errors import UserError
from vtt.i18n import _, fold, localise, spellings


class _Contents(Struct, frozen=True):
    pack: Pack | None
    entries: list[Entry]
    problems: list[Problem]


class Library:
    """A pack is read when its game's cards are first asked for."""

    def __init__(self, roots: Iterable[Path] | None = None, *, keep_copies: bool = False) -> None:
        """With `keep_copies`, what is parsed is kept on disk, for the next window to open sooner."""
        self._keep_copies = keep_copies
        self.pictures = PictureShelf()
        # Counts the reloads, so that a list can tell when it is out of date.
        self.revision = 0
        self.history = History()
        roots = (resources.SHIPPED_PACKS, resources.user_packs_dir()) if roots is None else roots
        folders = (folder for root in roots for folder in sorted(root.glob("[!.]*/")))
        self._games = {folder: game_of(folder, keep_copy=keep_copies) for folder in folders}
        self._contents: dict[Path, _Contents] = {}

    def _read(self, folder: Path) -> _Contents:
        if folder not in self._contents:
            reader = PackReader(folder, self.pictures, keep_copies=self._keep_copies)
            try:
                entries = reader.read()
            except OSError as error:
                entries, reason = [], _("it cannot be read: {reason}").format(reason=error.strerror)
                reader.problems.append(Problem(folder, reason))
            self._contents[folder] = _Contents(reader.pack, entries, reader.problems)
        return self._contents[folder]

    def _of(self, system: str | None) -> list[_Contents]:
        """With the packs that name no game, which have only problems."""
        return [
            self._read(folder) for folder, game in self._games.items() if system in (None, game) or not game
        ]

    @property
    def packs(self) -> list[Pack]:
        return [contents.pack for contents in self._of(None) if contents.pack]

    @property
    def entries(self) -> list[Entry]:
        return list(chain.from_iterable(contents.entries for contents in self._of(None)))

    @property
    def problems(self) -> list[Problem]:
        return self.problems_of(None)

    def problems_of(self, system: str | None) -> list[Problem]:
        return [problem for contents in self._of(system) for problem in contents.problems]

    def reload(self, folder: Path) -> None:
        """Reads one of the user's packs again, after it has been written, made or removed."""
        self._games.pop(folder, None)
        self._contents.pop(folder, None)
        if folder.is_dir():
            self._games[folder] = game_of(folder)
            self._read(folder)
        self.revision += 1

    def cards(self, system: str) -> list[Card]:
        return [
            entry.card for one in self._of(system) for entry in one.entries if entry.pack.system == system
        ]

    def in_pack(self, pack: str) -> list[Entry]:
        """`pack` is a pack's folder or its name, in any case."""
        found = [one for one in self.packs if fold(pack) in (fold(one.id), *spellings(one.name))]
        if not found:
            known = ", ".join(dict.fromkeys(localise(one.name) for one in self.packs))
            raise UserError(
                _("There is no pack “{pack}”. The packs are: {known}.").format(pack=pack, known=known)
            )
        return [entry for entry in self.entries if entry.pack in found]
