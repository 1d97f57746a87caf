"""Choosing which of a file's oracle tables to take, with a preview of each."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from vtt.engine.errors import UserError
from vtt.features.oracle.model import OracleTable
from vtt.packs.oracles.drafts import Draft
from vtt.packs.oracles.importing import placed, read_oracles
from vtt.packs.pack_writing import Change
from vtt.packs.reimporting import Import
from vtt.packs.user_packs import own_pack
from vtt.platform.i18n import _, fold, localise, ngettext
from vtt.qt.art.theme import theme
from vtt.qt.context.context import CardSource
from vtt.qt.pages.workshop.edits_choice import EditsChoice
from vtt.qt.pages.workshop.import_worker import ImportWorker
from vtt.qt.pages.workshop.oracle_preview import TablePreview
from vtt.qt.widgets.basics import button, column, label, row, set_tone, yielding
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import TextField
from vtt.qt.widgets.forms import labelled
from vtt.qt.widgets.notice import explain

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_MOST_NOTES = 3


class OracleImport(Dialog):
    holds_writing = False

    def __init__(
        self,
        parent: QWidget,
        source: CardSource,
        pack_name: str,
        file: Path | str,
        done: Callable[[Change], None],
    ) -> None:
        super().__init__(parent, _("Import oracle tables"))
        self._library, self._system, self._done = source.library, source.game.id, done
        self._drafts: list[Draft] = []
        own = [
            localise(pack.name) for pack in self._library.packs if pack.own and pack.system == self._system
        ]
        self.pack, self.name = TextField(_("Pack"), own), TextField(_("Name"))
        self.pack.set_value(pack_name)
        self.search, self.list, self.preview = TextField(_("Search by name")), QListWidget(), TablePreview()
        self.list.setAccessibleName(_("Oracle tables"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The style's own empty box cannot be seen on a dark list.
        self.list.setStyleSheet(
            f"::indicator:unchecked {{ border: 1px solid {theme().accent}; border-radius: 3px; }}"
        )
        self.notes, self.status = (yielding(label("", "muted", wrap=True)) for _one in range(2))
        self.status.setText(_("Reading…"))
        ticks = (
            button(_("Tick these"), partial(self._tick_shown, _TICKED)),
            button(_("Untick these"), partial(self._tick_shown, _UNTICKED)),
        )
        choice = column(row((self.search, 1), *ticks), (self.list, 1))
        detail = column(labelled([(_("Name"), self.name)]), (self.preview, 1), self.notes)
        self.replacing = EditsChoice()
        self.replacing.edited.connect(self._count)
        footer = row(
            (labelled([(_("Pack"), self.pack)]), 1), (column(self.status, self.replacing), 1), spacing=12
        )
        self.resize(1100, 640)
        self.ask((row((choice, 1), (detail, 1), spacing=12), 1), footer, verb=_("Import"), confirm=self._save)
        for control in (self.ok, self.name):
            control.setEnabled(False)
        self.list.currentRowChanged.connect(self._show)
        self.list.itemChanged.connect(self._count)
        self.pack.textChanged.connect(self._count)
        self.search.textChanged.connect(self._filter)
        self.name.textEdited.connect(self._rename)
        self._worker = ImportWorker(self)
        self._worker.failed.connect(partial(self._say, "bad"))
        self._worker.run(partial(read_oracles, file), self._offer)

    def _say(self, tone: str, text: str) -> None:
        self.status.setText(text)
        set_tone(self.status, tone)

    def _items(self) -> list[QListWidgetItem]:
        return [self.list.item(place) for place in range(self.list.count())]

    def _offer(self, drafts: list[Draft]) -> None:
        self._drafts = [replace(draft, fault=draft.problem()) for draft in drafts]
        for draft in self._drafts:
            item = QListWidgetItem(_title(draft))
            if draft.fault:
                item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
                item.setForeground(QColor(theme().bad))
            else:
                item.setCheckState(_TICKED)
            self.list.addItem(item)
        self.name.setEnabled(True)
        self.list.setCurrentRow(next((at for at, draft in enumerate(self._drafts) if draft.fault), 0))
        (self.list if self.name.text() else self.name).setFocus()
        self._count()

    def _show(self, place: int) -> None:
        if place >= 0:
            draft = self._drafts[place]
            self.name.set_value(draft.table.name)
            self.preview.show_table(draft.table, draft.fault)
            self.notes.setText(_first_few(draft.notes))
            self.notes.setVisible(bool(draft.notes))

    def _rename(self) -> None:
        place = self.list.currentRow()
        draft = self._drafts[place]
        self._drafts[place] = replace(draft, table=replace(draft.table, name=self.name.value()))
        self.list.item(place).setText(_title(self._drafts[place]))

    def _filter(self) -> None:
        words = fold(self.search.text()).split()
        for item in self._items():
            item.setHidden(not all(word in fold(item.text()) for word in words))

    def _tick_shown(self, state: Qt.CheckState) -> None:
        # Counted once at the end, not once for each.
        self.list.blockSignals(True)
        for item, draft in zip(self._items(), self._drafts, strict=True):
            if not item.isHidden() and not draft.fault:
                item.setCheckState(state)
        self.list.blockSignals(False)
        self._count()

    def _ticked(self) -> list[OracleTable]:
        both = zip(self._items(), self._drafts, strict=False)
        return [draft.table for item, draft in both if item.checkState() == _TICKED]

    def _outcome(self) -> Import:
        pack = own_pack(self._library, self.pack.text(), self._system)
        return Import(self._library, pack, placed(self._library, pack, self._ticked()), "oracle")

    def _count(self) -> None:
        if not self._drafts:
            return
        try:
            outcome = self._outcome()
        except UserError as error:
            self._say("bad", str(error))
            self.ok.setEnabled(False)
            return
        tables, edits = outcome.cards, self.replacing.offer(outcome)
        updated = len(outcome.rewritten(replacing=self.replacing.value()))
        faulty = sum(bool(one.fault) for one in self._drafts)
        count = ngettext("{n} table", "{n} tables", len(tables)).format(n=len(tables))
        changes = _("new: {new}, updated: {updated}").format(new=len(outcome.new), updated=updated)
        refused = ngettext("{n} table cannot be imported.", "{n} tables cannot be imported.", faulty)
        summary = f"{count} ({changes}). {refused.format(n=faulty) if faulty else ''}".strip()
        self._say("bad" if faulty else "", f"{summary}\n{_first_few(edits)}".strip())
        self.ok.setEnabled(bool(tables))

    def _save(self) -> bool:
        for place, item in enumerate(self._items()):
            if item.checkState() == _TICKED and not self._drafts[place].table.name:
                self.list.setCurrentRow(place)
                self.name.setFocus()
                explain(self.name, _("Give it a name."))
                return False
        try:
            self._done(self._outcome().save(replacing=self.replacing.value()))
        except UserError as error:
            explain(self.ok, str(error), lasting=True)
            return False
        return True


def _first_few(notes: Sequence[str]) -> str:
    return "\n".join(note[:200] for note in notes[:_MOST_NOTES]) + " …" * (len(notes) > _MOST_NOTES)


def _title(draft: Draft) -> str:
    name = localise(draft.table.name) or "…"
    return f"{name}: {draft.fault}" if draft.fault else name
