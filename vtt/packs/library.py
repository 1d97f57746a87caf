"""Every card that can be played: the shipped packs, then the user's."""

import threading
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from vtt.engine.cards import Card
from vtt.engine.errors import UserError
from vtt.features.oracle.model import OracleTable
from vtt.packs import finished_packs
from vtt.packs.card_files import Problem, is_shipped
from vtt.packs.finished_packs import Stamps, program_stamp, stamps_of
from vtt.packs.nesting import Original, within_pack
from vtt.packs.packs import Entry, Pack, PackReader, game_of, pack_in
from vtt.packs.pictures.store import PictureShelf
from vtt.packs.undo import History
from vtt.platform import resources
from vtt.platform.i18n import _, localise


class _Contents(Struct, frozen=True):
    pack: Pack | None
    entries: list[Entry]
    problems: list[Problem]
    # Of its files, from just before they were read.
    stamps: Stamps


C = TypeVar("C", bound=Card)


class Library:
    """A pack is read when its game's cards are first asked for."""

    def __init__(self, roots: Iterable[Path] | None = None, *, keep_copies: bool = False) -> None:
        """With `keep_copies`, what is read is kept on disk, for the next window to open sooner."""
        self._keep_copies = keep_copies
        # Now, since the program may be updated while it runs.
        program_stamp()
        self.pictures = PictureShelf()
        # Counts the reloads, so that a list can tell when it is out of date.
        self.revision = 0
        self.history = History()
        self._reloading = threading.Lock()
        roots = (resources.SHIPPED_PACKS, resources.user_packs_dir()) if roots is None else roots
        folders = (folder for root in roots for folder in sorted(root.glob("[!.]*/")))
        self._games = {folder: game_of(folder, keep_copy=keep_copies) for folder in folders}
        self._contents: dict[Path, _Contents] = {}
        self._editable: dict[str, dict[str, Card]] = {}
        self._listed: dict[str | None, list[Entry]] = {}

    def _read(self, folder: Path) -> _Contents:
        if (contents := self._contents.get(folder)) is None:
            contents = self._contents.setdefault(
                folder, self._read_afresh(folder, self._games.get(folder, ""))
            )
        return contents

    def _read_afresh(self, folder: Path, system: str) -> _Contents:
        stamps, shelf = {} if is_shipped(folder) else stamps_of(folder), PictureShelf()
        if system and (kept := finished_packs.recall(folder, system, stamps, self.pictures)):
            return _Contents(*kept, [], stamps)
        reader = PackReader(
            folder, shelf, keep_copies=self._keep_copies, read_shipped=lambda one: self._read(one).entries
        )
        try:
            entries = reader.read()
        except OSError as error:
            entries, reason = [], _("it cannot be read: {reason}").format(reason=error.strerror)
            reader.problems.append(Problem(folder, reason))
        self.pictures.add_files(shelf.files())
        if self._keep_copies and reader.pack and not reader.problems:
            finished_packs.keep(folder, stamps, reader.pack, entries, shelf.files())
        return _Contents(reader.pack, entries, reader.problems, stamps)

    def _of(self, system: str | None) -> list[_Contents]:
        """With the packs that name no game, which have only problems."""
        return [
            self._read(folder) for folder, game in self._games.items() if system in (None, game) or not game
        ]

    @property
    def packs(self) -> list[Pack]:
        known = self._contents
        return list(filter(None, (known[one].pack if one in known else pack_in(one) for one in self._games)))

    def packs_of(self, system: str) -> list[Pack]:
        return [contents.pack for contents in self._of(system) if contents.pack]

    def own_packs(self, system: str) -> list[Pack]:
        return [pack for pack in self.packs_of(system) if pack.own]

    def entries_of(self, pack: Pack) -> list[Entry]:
        return [entry for entry in self._entries(pack.system) if entry.pack == pack]

    def held_in(self, pack: Pack) -> dict[str, Entry]:
        """By the card's id. The pack may have been renamed since it was read."""
        return {entry.card.id: entry for entry in self._entries(pack.system) if entry.pack.id == pack.id}

    @property
    def entries(self) -> list[Entry]:
        return self._entries(None)

    def _entries(self, system: str | None) -> list[Entry]:
        """An encounter may hold cards of another pack."""
        if system not in (listed := self._listed):
            listed[system] = [
                entry.refreshed(self.originals(entry.pack.system))
                if entry.card.kind == "encounter"
                else entry
                for contents in self._of(system)
                for entry in contents.entries
            ]
        return list(listed[system])

    def originals(self, system: str, holder: str = "") -> Original:
        """A shipped card cannot be edited, so a copy of one differs only where it was meant to.

        A copy with no id is looked for in the pack of the card that holds it, whose id is `holder`.
        """
        if system not in (editable := self._editable):
            folders = (one for one, game in self._games.items() if game == system and not is_shipped(one))
            editable[system] = {e.card.id: e.card for one in folders for e in self._read(one).entries}
        cards, pack = editable[system], holder.partition("/")[0]

        def original(copy: Card) -> Card | None:
            if copy.id or not pack:
                return cards.get(copy.id)
            return within_pack(card for card in cards.values() if card.id.startswith(f"{pack}/"))(copy)

        return original

    def outdated(self, pack: Pack) -> list[Entry]:
        """Its encounters, as they are now, whose files hold an older copy of another pack's card."""
        written = [
            entry for contents in self._of(pack.system) if contents.pack == pack for entry in contents.entries
        ]
        original = self.originals(pack.system)
        return [fresh for entry in written if (fresh := entry.refreshed(original)) is not entry]

    def concealed(self, system: str, known: Callable[[Card], bool]) -> frozenset[str]:
        """The ids of the cards not yet `known` to a solo player that came with Gettone or an adventure.

        A talent, a backdrop or a pin's encounter that nobody else has goes with them.
        """
        cards, original = self.cards(system), self.originals(system)
        cast = {one.id for story in cards for one in getattr(story, "cards", {}).values()}
        secret = {one.id for one in cards if (one.id in cast or not original(one)) and not known(one)}
        held = [(one.id in secret, talent.id) for one in cards for talent in getattr(one, "talents", ())]
        backdrops = {one.picture: one.id for one in cards if one.kind == "scene"}
        scenes = ((one.id in secret, scene.picture) for one in cards for scene in getattr(one, "scenes", ()))
        held += [(hidden, backdrops[picture]) for hidden, picture in scenes if picture in backdrops]
        pins = ((one.id in secret, pin) for one in cards for pin in getattr(one, "pins", ()))
        held += [(hidden, pin.encounter) for hidden, pin in pins if pin.encounter]
        theirs = {key for hidden, key in held if hidden} - {key for hidden, key in held if not hidden}
        return frozenset(secret | theirs)

    @property
    def problems(self) -> list[Problem]:
        return self.problems_of(None)

    def problems_of(self, system: str | None) -> list[Problem]:
        return [problem for contents in self._of(system) for problem in contents.problems]

    def reload(self, folder: Path) -> bool:
        """Reads one of the user's packs again, if it has been written, made or removed. Says whether.

        The window may be reading while another thread does so, and finds the old pack or the new one.
        """
        with self._reloading:
            known = self._contents.get(folder) if folder in self._games else None
            if known and known.stamps and known.stamps == stamps_of(folder):
                return False
            games = {one: game for one, game in self._games.items() if one != folder}
            if folder.is_dir():
                games[folder] = game_of(folder)
                self._contents[folder] = self._read_afresh(folder, games[folder])
            self._games, self._editable, self._listed = games, {}, {}
            self.revision += 1
            return True

    def _of_game(self, system: str) -> list[Entry]:
        return [entry for entry in self._entries(system) if entry.pack.system == system]

    def cards(self, system: str) -> list[Card]:
        return [entry.card for entry in self._of_game(system)]

    def shipped(self, system: str) -> list[Card]:
        return [entry.card for entry in self._of_game(system) if not entry.pack.own]

    def offered(self, system: str) -> list[Entry]:
        """The game's cards, then the user's oracle tables from the other games' packs."""
        own = self._of_game(system)
        tables = [entry.card for entry in own if isinstance(entry.card, OracleTable)]

        def is_new(table: OracleTable) -> bool:
            """An edited copy of a shipped table keeps its name in each language, and stays in its game."""
            copy = not isinstance(table.name, str)
            return not any(
                one.name == table.name and (copy or one.entries == table.entries) for one in tables
            )

        folders = (one for one, game in self._games.items() if game != system and not is_shipped(one))
        others = (entry for folder in folders for entry in self._read(folder).entries)
        return own + [one for one in others if isinstance(one.card, OracleTable) and is_new(one.card)]

    def _tables(self, system: str) -> Iterator[Card]:
        """Each game keeps its own unexpected turns."""
        for entry in self.offered(system):
            if isinstance(table := entry.card, OracleTable):
                yield table if entry.pack.system == system else replace(table, complications=False)

    def of_type(self, system: str, card_type: type[C], concealed: Collection[str] = ()) -> list[C]:
        found = self._tables(system) if issubclass(card_type, OracleTable) else self.cards(system)
        cards = (card for card in found if card.id not in concealed)
        return [card for card in cards if isinstance(card, card_type) and type(card) is card_type]

    def in_pack(self, pack: str) -> list[Entry]:
        """`pack` is a pack's folder or its name, in any case."""
        found = [one for one in self.packs if one.is_called(pack)]
        if not found:
            known = ", ".join(dict.fromkeys(localise(one.name) for one in self.packs))
            raise UserError(
                _("There is no pack “{pack}”. The packs are: {known}.").format(pack=pack, known=known)
            )
        return [entry for entry in self.entries if entry.pack in found]
