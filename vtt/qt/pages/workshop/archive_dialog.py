"""Importing a zipped pack: it is read off the interface thread, and saved only when the user agrees."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QWidget

from vtt.packs.archives import plan_archive
from vtt.packs.card_files import Problem
from vtt.packs.library import Library
from vtt.packs.pack_writing import Change
from vtt.packs.reimporting import Import
from vtt.platform.i18n import _, localise, ngettext
from vtt.qt.pages.workshop.edits_choice import EditsChoice
from vtt.qt.pages.workshop.saving import save_and_close
from vtt.qt.widgets.basics import label
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import TextField
from vtt.qt.widgets.forms import labelled
from vtt.qt.widgets.jobs import Job


class ArchiveDialog(Dialog):
    holds_writing = False

    def __init__(
        self, parent: QWidget, library: Library, system: str, path: Path, done: Callable[[Change], None]
    ) -> None:
        super().__init__(parent, _("Import"))
        self._library, self._system, self._path, self._done = library, system, path, done
        self._found: tuple[Import, list[Problem]] | None = None
        self.replacing = EditsChoice()
        self.replacing.edited.connect(lambda: self._offer(*self._found) if self._found else None)
        self.pack = TextField(_("Pack"))
        known = (localise(pack.name) for pack in library.packs if pack.own and pack.id == path.stem)
        self.pack.set_value(next(known, path.stem))
        self.count, self.progress, self.report = label(), QProgressBar(), QPlainTextEdit()
        self.report.setReadOnly(True)
        self.report.setAccessibleName(_("Cards"))
        self._job = Job(self, partial(self._settle, _("Nothing can be imported.")))
        self.finished.connect(self._job.cancel)
        self.pack.textChanged.connect(self._read)
        self.resize(640, 460)
        body = (labelled([(_("Pack"), self.pack)]), self.count, self.progress, (self.report, 1))
        self.ask(*body, self.replacing, verb=_("Import"), confirm=self._save)
        self._read()

    def _read(self) -> None:
        self._found = None
        self._settle(_("Reading…"), "")
        self._show_progress(0, 0)
        self.progress.show()
        read = partial(plan_archive, self._library, self._path, self.pack.text(), self._system)
        self._job.watch(read, lambda found: self._offer(*found), self._show_progress)

    def _show_progress(self, done: int, total: int) -> None:
        self.progress.setRange(0, total)
        self.progress.setValue(done)

    def _offer(self, outcome: Import, problems: list[Problem]) -> None:
        self._found, replacing = (outcome, problems), self.replacing.value()
        count = ngettext("{n} card", "{n} cards", len(outcome.cards)).format(n=len(outcome.cards))
        updated = [
            _("{name}: updated").format(name=localise(card.name))
            for key, card in outcome.updated.items()
            if key not in outcome.edited
        ]
        names = (localise(card.name) for card in outcome.new)
        lines = [*map(str, problems), *self.replacing.offer(outcome), *updated, *names]
        self._settle(f"{count} · {outcome.changes(replacing=replacing)}", "\n".join(lines))

    def _settle(self, headline: str, details: str) -> None:
        self.count.setText(headline)
        self.report.setPlainText(details)
        self.progress.hide()
        self.ok.setEnabled(self._found is not None)

    def _save(self) -> bool:
        assert self._found
        save = partial(self._found[0].save, replacing=self.replacing.value())
        return save_and_close(self, save, self._done, self.ok)
