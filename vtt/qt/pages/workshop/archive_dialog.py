"""Importing a zipped pack."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from vtt.packs.archives import plan_archive
from vtt.packs.card_files import Problem
from vtt.packs.reimporting import Import
from vtt.platform.i18n import _, localise, ngettext
from vtt.qt.pages.workshop.importing import Destination, Importing
from vtt.qt.widgets.forms import labelled


class ArchiveDialog(Importing):
    def __init__(self, parent: QWidget, to: Destination, path: Path) -> None:
        known = (localise(pack.name) for pack in to.library.packs if pack.own and pack.id == path.stem)
        super().__init__(parent, _("Import"), to._replace(pack_name=next(known, path.stem)))
        self._path = path
        self.replacing.edited.connect(lambda: self._offer(*self._found))
        self.report = QPlainTextEdit(readOnly=True)
        self.report.setAccessibleName(_("Cards"))
        self.pack.textChanged.connect(self._plan)
        self.resize(640, 460)
        body = (labelled([(_("Pack"), self.pack)]), self.status, self.progress, (self.report, 1))
        self.ask(*body, self.replacing, verb=_("Import"), confirm=lambda: self._keep(self._found[0]))
        self._plan()

    def _plan(self) -> None:
        self.report.clear()
        self.replacing.hide()
        plan = partial(plan_archive, self._library, self._path, self.pack.text(), self._system)
        self._read(plan, lambda found: self._offer(*found))

    def _offer(self, outcome: Import, problems: list[Problem]) -> None:
        self._found, replacing = (outcome, problems), self.replacing.value()
        count = ngettext("{n} card", "{n} cards", len(outcome.cards)).format(n=len(outcome.cards))
        updated = [
            _("{name}: updated").format(name=localise(card.name))
            for key, card in outcome.updated.items()
            if key not in outcome.edited
        ]
        names = (localise(card.name) for card in outcome.new)
        lines = [*map(str, problems), *self._edits_in(outcome), *updated, *names]
        self._say(f"{count} · {outcome.changes(replacing=replacing)}")
        self.report.setPlainText("\n".join(lines))
        self.ok.setEnabled(True)

    def _refuse(self, reason: str) -> None:
        super()._refuse(_("Nothing can be imported."))
        self.report.setPlainText(reason)
