"""Choosing which of a file's oracle tables to take, with a preview of each."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from vtt.engine.errors import UserError
from vtt.features.oracle.model import OracleTable
from vtt.packs.oracles.drafts import Draft
from vtt.packs.oracles.importing import read_oracles
from vtt.packs.oracles.placing import clashes, placed, with_needed
from vtt.packs.reimporting import Import
from vtt.platform.i18n import _, fold, localise, ngettext
from vtt.qt.art.theme import theme
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.pages.workshop.importing import Destination, Importing
from vtt.qt.pages.workshop.oracle_preview import TablePreview
from vtt.qt.widgets.basics import button, column, label, row, yielding
from vtt.qt.widgets.fields import FlagField, TextField
from vtt.qt.widgets.forms import labelled
from vtt.qt.widgets.notice import explain

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_MOST_NOTES, _MOST_IN_TOOLTIP = 3, 40


class OracleImport(Importing):
    def __init__(self, parent: QWidget, to: Destination, file: Path | str) -> None:
        super().__init__(parent, _("Import oracle tables"), to)
        self._drafts: list[Draft] = []
        self._refusals: list[str] = []
        self.name, self.dice = TextField(_("Name")), TextField(_("Dice"))
        self.dice.setPlaceholderText(_("Worked out, or 2d6, d100…"))
        self.search, self.list, self.preview = TextField(_("Search by name")), QListWidget(), TablePreview()
        self.list.setAccessibleName(_("Oracle tables"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setWordWrap(True)
        # The style's own empty box cannot be seen on a dark list.
        self.list.setStyleSheet(
            f"::indicator:unchecked {{ border: 1px solid {theme().accent}; border-radius: 3px; }}"
        )
        self.notes = yielding(label("", "muted", wrap=True))
        ticks = (
            button(_("Tick these"), partial(self._tick_shown, _TICKED)),
            button(_("Untick these"), partial(self._tick_shown, _UNTICKED)),
        )
        choice = column(row((self.search, 1), *ticks), (self.list, 1))
        about = labelled([(_("Name"), self.name), (_("Dice"), self.dice)])
        detail = column(about, (self.preview, 1), self.notes)
        self.supplanting = FlagField(_("Replace the tables with the same name"))
        self.supplanting.hide()
        for flag in (self.replacing, self.supplanting):
            flag.edited.connect(self._count)
        outcome = column(self.status, self.progress, self.supplanting, self.replacing)
        footer = row((labelled([(_("Pack"), self.pack)]), 1), (outcome, 1), spacing=12)
        self.resize(1100, 640)
        self.ask((row((choice, 1), (detail, 1), spacing=12), 1), footer, verb=_("Import"), confirm=self._save)
        for control in (self.name, self.dice):
            control.setEnabled(False)
        self.list.currentRowChanged.connect(self._show)
        self.list.itemChanged.connect(self._count)
        self.pack.textChanged.connect(self._count)
        self.search.textChanged.connect(self._filter)
        self.name.textEdited.connect(self._rename)
        self.dice.textEdited.connect(self._change_dice)
        self._read(partial(read_oracles, file), self._offer)

    def _items(self) -> list[QListWidgetItem]:
        return [self.list.item(place) for place in range(self.list.count())]

    def _offer(self, drafts: list[Draft]) -> None:
        self._drafts, self._refusals = drafts, [draft.refusal() for draft in drafts]
        items = [QListWidgetItem() for _draft in drafts]
        for place, item in enumerate(items):
            self._mark(item, place, _UNTICKED if drafts[place].doubtful else _TICKED)
            self.list.addItem(item)
        for field in (self.name, self.dice):
            field.setEnabled(True)
        self.list.setCurrentRow(next((at for at, refusal in enumerate(self._refusals) if refusal), 0))
        (self.list if self.name.text() else self.name).setFocus()
        self._count()

    def _mark(self, item: QListWidgetItem, place: int, state: Qt.CheckState) -> None:
        refusal, tickable = self._refusals[place], Qt.ItemFlag.ItemIsUserCheckable
        item.setText(refusal or localise(self._drafts[place].table.name) or "…")
        item.setFlags(item.flags() & ~tickable if refusal else item.flags() | tickable)
        item.setData(Qt.ItemDataRole.ForegroundRole, QColor(theme().bad) if refusal else None)
        item.setData(Qt.ItemDataRole.CheckStateRole, None if refusal else state)

    def _show(self, place: int) -> None:
        if place >= 0:
            draft = self._drafts[place]
            self.name.set_value(draft.table.name)
            self.dice.set_value(draft.table.dice)
            self.preview.show_table(draft.table, draft.fault)
            doubt = _("This may not be a random table, so it is imported only if you tick it.")
            notes = [doubt] * draft.doubtful + list(draft.notes)
            self.notes.setText(_first_few(notes))
            self.notes.setToolTip(plain_tooltip("\n".join(notes[:_MOST_IN_TOOLTIP])))
            self.notes.setVisible(bool(notes))

    def _rename(self) -> None:
        self._change(name=self.name.value())

    def _change_dice(self) -> None:
        draft = self._change(dice=self.dice.value())
        self.preview.show_table(draft.table, draft.fault)

    def _change(self, **fields: object) -> Draft:
        """A table that this mends is ticked."""
        place, item = self.list.currentRow(), self.list.currentItem()
        state = _TICKED if self._refusals[place] else item.checkState()
        draft = self._drafts[place] = self._drafts[place].changed(**fields)
        self._refusals[place] = draft.refusal()
        with QSignalBlocker(self.list):
            self._mark(item, place, state)
        self._count()
        return draft

    def _filter(self) -> None:
        words = fold(self.search.text()).split()
        for item in self._items():
            item.setHidden(not all(word in fold(item.text()) for word in words))

    def _tick_shown(self, state: Qt.CheckState) -> None:
        # Counted once at the end, not once for each.
        with QSignalBlocker(self.list):
            for item, refusal in zip(self._items(), self._refusals, strict=True):
                if not item.isHidden() and not refusal:
                    item.setCheckState(state)
        self._count()

    def _ticked(self) -> list[OracleTable]:
        both = zip(self._items(), self._drafts, strict=False)
        return with_needed(
            [draft.table for item, draft in both if item.checkState() == _TICKED], self._drafts
        )

    def _outcome(self) -> Import:
        pack = self._pack()
        tables = placed(self._library, pack, self._ticked(), replacing=self.supplanting.value())
        return Import(self._library, pack, tables, "oracle")

    def _count(self) -> None:
        if not self._drafts:
            return
        try:
            outcome = self._outcome()
        except UserError as error:
            self._refuse(str(error))
            return
        tables, edits = outcome.cards, self._edits_in(outcome)
        beside = clashes(self._library, self._pack(), self._ticked())
        self.supplanting.setVisible(bool(beside))
        edits += [] if self.supplanting.value() else beside
        updated = len(outcome.rewritten(replacing=self.replacing.value()))
        faulty = sum(map(bool, self._refusals))
        count = ngettext("{n} table", "{n} tables", len(tables)).format(n=len(tables))
        changes = _("new: {new}, updated: {updated}").format(new=len(outcome.new), updated=updated)
        refused = ngettext("{n} table cannot be imported.", "{n} tables cannot be imported.", faulty)
        summary = f"{count} ({changes}). {refused.format(n=faulty) if faulty else ''}".strip()
        self._say(f"{summary}\n{_first_few(edits)}".strip(), "bad" if faulty else "")
        self.ok.setEnabled(bool(tables))

    def _save(self) -> bool:
        for place, item in enumerate(self._items()):
            if item.checkState() == _TICKED and not self._drafts[place].table.name:
                self.list.setCurrentRow(place)
                self.name.setFocus()
                explain(self.name, _("Give it a name."))
                return False
        try:
            return self._keep(self._outcome())
        except UserError as error:
            self._refuse(str(error))
            return False


def _first_few(notes: Sequence[str]) -> str:
    return "\n".join(note[:200] for note in notes[:_MOST_NOTES]) + " …" * (len(notes) > _MOST_NOTES)
