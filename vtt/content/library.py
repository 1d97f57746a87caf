"""Every card that can be played: the shipped packs, then the user's."""

from collections.abc import Iterable
from pathlib import Path

from vtt import resources
from vtt.content.card_files import Problem
from vtt.content.history import History
from vtt.content.packs import Entry, Pack, PackReader
from vtt.content.pictures import PictureShelf
from vtt.core.cards import Card
from vtt.core.errors import UserError
from vtt.i18n import _, fold, localise, spellings


class Library:
    def __init__(self, roots: Iterable[Path] | None = None) -> None:
        self.pictures = PictureShelf()
        # Counts the reloads, so that a list can tell when it is out of date.
        self.revision = 0
        self.history = History()
        self.packs: list[Pack] = []
        self.entries: list[Entry] = []
        self.problems: list[Problem] = []
        for root in (resources.SHIPPED_PACKS, resources.user_packs_dir()) if roots is None else roots:
            for folder in sorted(root.glob("[!.]*/")):
                self._read(folder)

    def _read(self, folder: Path) -> None:
        reader = PackReader(folder, self.pictures)
        try:
            self.entries += reader.read()
        except OSError as error:
            self.problems.append(
                Problem(folder, _("it cannot be read: {reason}").format(reason=error.strerror))
            )
        self.packs += [reader.pack] if reader.pack else []
        self.problems += reader.problems

    def reload(self, folder: Path) -> None:
        """Reads one of the user's packs again, after it has been written, made or removed."""
        gone = [pack for pack in self.packs if pack.own and pack.id == folder.name]
        self.packs = [pack for pack in self.packs if pack not in gone]
        self.entries = [entry for entry in self.entries if entry.pack not in gone]
        self.problems = [problem for problem in self.problems if not problem.file.is_relative_to(folder)]
        if folder.is_dir():
            self._read(folder)
        self.revision += 1

    def cards(self, system: str) -> list[Card]:
        return [entry.card for entry in self.entries if entry.pack.system == system]

    def in_pack(self, pack: str) -> list[Entry]:
        """`pack` is a pack's folder or its name, in any case."""
        found = [one for one in self.packs if fold(pack) in (fold(one.id), *spellings(one.name))]
        if not found:
            known = ", ".join(dict.fromkeys(localise(one.name) for one in self.packs))
            raise UserError(
                _("There is no pack “{pack}”. The packs are: {known}.").format(pack=pack, known=known)
            )
        return [entry for entry in self.entries if entry.pack in found]
