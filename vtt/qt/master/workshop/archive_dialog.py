"""Importing a zipped pack: it is read off the interface thread, and saved only when the user agrees."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QWidget

from vtt.content.archives import Unpacked, read_archive
from vtt.content.library import Library
from vtt.content.packs import Pack
from vtt.content.user_packs import Change, own_pack, save_cards
from vtt.core.cards import Card
from vtt.core.errors import UserError
from vtt.i18n import _, localise, ngettext
from vtt.qt.master.widgets.basics import label
from vtt.qt.master.widgets.dialogs import Dialog
from vtt.qt.master.widgets.fields import TextField
from vtt.qt.master.widgets.forms import labelled
from vtt.qt.master.widgets.notice import explain
from vtt.qt.master.workshop.import_worker import ImportWorker


class ArchiveDialog(Dialog):
    def __init__(
        self, parent: QWidget, library: Library, system: str, path: Path, done: Callable[[Change], None]
    ) -> None:
        super().__init__(parent, _("Import"))
        self._library, self._system, self._path, self._done = library, system, path, done
        self._found: tuple[Pack, Unpacked] | None = None
        self.pack = TextField(_("Pack"))
        known = (localise(pack.name) for pack in library.packs if pack.own and pack.id == path.stem)
        self.pack.set_value(next(known, path.stem))
        self.count, self.progress, self.report = label(), QProgressBar(), QPlainTextEdit()
        self.report.setReadOnly(True)
        self.report.setAccessibleName(_("Cards"))
        self._worker = ImportWorker(self)
        self._worker.progressed.connect(self._show_progress)
        self._worker.failed.connect(partial(self._settle, _("Nothing can be imported.")))
        self.pack.textChanged.connect(self._read)
        self.resize(640, 460)
        body = (labelled([(_("Pack"), self.pack)]), self.count, self.progress, (self.report, 1))
        self.ask(*body, verb=_("Import"), confirm=self._save)
        self._read()

    def _read(self) -> None:
        self._found = None
        self._settle(_("Reading…"), "")
        self._show_progress(0, 0)
        self.progress.show()
        library, path, name, system = self._library, self._path, self.pack.text(), self._system

        def read(progress: Callable[[int, int], object]) -> tuple[Pack, Unpacked]:
            pack = own_pack(library, name, system)
            return pack, read_archive(library, path, pack, progress)

        self._worker.run(read, lambda found: self._offer(*found))

    def _show_progress(self, done: int, total: int) -> None:
        self.progress.setRange(0, total)
        self.progress.setValue(done)

    def _offer(self, pack: Pack, found: Unpacked) -> None:
        self._found, cards = (pack, found), found.cards
        count = ngettext("{n} card", "{n} cards", len(cards)).format(n=len(cards))
        held = {entry.card.id: entry.card for entry in self._library.entries}
        names = [localise(card.name) for card in cards if card.id not in held]
        replacing = [
            _("{name}: replaces your “{old}”").format(name=localise(card.name), old=localise(old.name))
            for card in cards
            if (old := held.get(card.id)) and self._differ(old, card)
        ]
        changes = _("{new} new, {updated} updated").format(new=len(names), updated=len(replacing))
        self._settle(f"{count} · {changes}", "\n".join([*map(str, found.problems), *replacing, *names]))

    def _differ(self, old: Card, new: Card) -> bool:
        """The same picture has another key in another folder."""
        read = self._library.pictures.read
        return replace(old, picture=new.picture) != new or read(old.picture) != read(new.picture)

    def _settle(self, headline: str, details: str) -> None:
        self.count.setText(headline)
        self.report.setPlainText(details)
        self.progress.hide()
        self.ok.setEnabled(self._found is not None)

    def _save(self) -> bool:
        assert self._found
        pack, found = self._found
        try:
            self._done(save_cards(self._library, pack, found.cards, found.stories))
        except UserError as error:
            explain(self.ok, str(error), lasting=True)
            return False
        return True
