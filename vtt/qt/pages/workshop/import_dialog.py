"""Importing a table: what its columns mean, what is wrong in it, and the cards that it gives."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QProgressBar, QWidget

from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.packs.pack_writing import Change
from vtt.packs.spreadsheets import columns
from vtt.packs.spreadsheets.picture_finder import PictureFinder
from vtt.packs.spreadsheets.plan import plan_import
from vtt.packs.spreadsheets.report import Plan
from vtt.packs.spreadsheets.sources import Table, read_tables
from vtt.packs.spreadsheets.vocabulary import kind_label
from vtt.packs.user_packs import own_pack
from vtt.platform.i18n import _, ngettext
from vtt.qt.art.theme import theme
from vtt.qt.pages.workshop.edits_choice import EditsChoice
from vtt.qt.pages.workshop.import_panels import CardsPreview, ColumnChoices
from vtt.qt.pages.workshop.saving import save_and_close
from vtt.qt.widgets.basics import column, label, row, set_tone, yielding
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField, TextField
from vtt.qt.widgets.jobs import Job

_MOST_PROBLEMS_SHOWN = 1000


class ImportDialog(Dialog):
    holds_writing = False

    def __init__(
        self,
        parent: QWidget,
        library: Library,
        system: str,
        pack_name: str,
        source: Path | str,
        done: Callable[[Change], None],
    ) -> None:
        """A `source` that is text is cells pasted from a spreadsheet."""
        file = source if isinstance(source, Path) else None
        title = _("Import {file}").format(file=file.name[:60]) if file else _("Import pasted cells")
        super().__init__(parent, title)
        self._library, self._system, self._done = library, system, done
        self._finder = PictureFinder(file.parent if file else None, library.pictures)
        self._tables: list[Table] = []
        self._chosen: dict[int, str] = {}
        self.plan: Plan | None = None
        self.busy = True
        self._lay_out(pack_name)
        self._job = Job(self, self._refuse)
        self.finished.connect(self._job.cancel)
        self._wait()
        self._job.watch(
            lambda progress: read_tables(source, progress), self._take_tables, self._show_progress
        )

    def _lay_out(self, pack_name: str) -> None:
        self.pack = TextField(_("Pack"))
        self.pack.set_value(pack_name)
        self.pack.textEdited.connect(self._replan)
        titles = GAMES[self._system].views.kinds
        kinds = {
            kind: _(titles[kind]) if kind in titles else kind_label(kind)
            for kind in columns.two_sided_kinds(self._system)
        }
        self.kind = ChoiceField(kinds, _("Kind"))
        self.kind.set_value(columns.DEFAULT_KIND)
        self.kind.edited.connect(self._replan)
        self.sheet = ChoiceField({}, _("Sheet")).narrow(16)
        self.sheet.edited.connect(self._show_sheet)
        self._sheet_caption = label(_("Sheet"))
        self.columns = ColumnChoices()
        self.columns.chosen.connect(self._choose)
        self.preview = CardsPreview(self._library, self._system)
        self.count = yielding(label())
        self.progress = QProgressBar(textVisible=False)
        self.progress.setFixedSize(260, 10)
        self.progress.setStyleSheet(
            f"QProgressBar {{ background: {theme().field}; border: none; }}"
            f"QProgressBar::chunk {{ background: {theme().accent}; }}"
        )
        self.report = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.report.setAccessibleName(_("Problems and defaults"))
        self.replacing = EditsChoice()
        self.replacing.edited.connect(lambda: self._show_plan(self.plan) if self.plan else None)
        choices = row(
            *(label(_("Pack")), (self.pack, 1), label(_("Kind")), self.kind),
            *(self._sheet_caption, self.sheet, None),
            spacing=10,
        )
        results = column(
            self.preview, row((self.count, 1), self.progress), (self.report, 1), self.replacing, spacing=8
        )
        self._sheet_caption.hide()
        self.sheet.hide()
        self.resize(1200, 640)
        self.ask(
            choices, (row(self.columns, (results, 1), spacing=14), 1), verb=_("Import"), confirm=self._save
        )

    def _take_tables(self, tables: list[Table]) -> None:
        self._tables = tables
        self.sheet.set_choices({at: table.sheet for at, table in enumerate(tables)})
        for widget in (self._sheet_caption, self.sheet):
            widget.setVisible(len(tables) > 1)
        self._show_sheet()

    def _show_sheet(self) -> None:
        self._chosen = {}
        self.columns.show_table(self._tables[self.sheet.value()])
        self._replan()

    def _choose(self, at: int, target: str) -> None:
        """A field has one column, so the one that had it gives it up."""
        self._chosen = {other: "" if one == target else one for other, one in self._chosen.items()}
        self._chosen[at] = target
        self._replan()

    def _replan(self) -> None:
        if not self._tables:
            return
        table, kind = self._tables[self.sheet.value()], self.kind.value()
        mapping = columns.suggest(table, self._system, kind, self._chosen)
        targets = columns.targets(self._system, columns.kinds_in(table, mapping, self._system, kind))
        self.columns.show_mapping(mapping, list(targets))
        self._wait()
        library, system, name, finder = self._library, self._system, self.pack.text(), self._finder
        self._job.watch(
            lambda progress: plan_import(
                library, own_pack(library, name, system), table, mapping, kind, finder, progress
            ),
            self._show_plan,
            self._show_progress,
        )

    def _wait(self) -> None:
        self.plan, self.busy = None, True
        self.ok.setEnabled(False)
        self._say(_("Reading…"), "muted")
        self._show_progress(0, 0)
        self.progress.show()

    def _show_progress(self, done: int, total: int) -> None:
        self.progress.setRange(0, total)
        self.progress.setValue(done)

    def _say(self, text: str, tone: str) -> None:
        self.count.setText(text)
        set_tone(self.count, tone)

    def _settle(self, plan: Plan | None, lines: list[str]) -> None:
        self.plan, self.busy = plan, False
        self.progress.hide()
        self.report.setPlainText("\n".join([*self.replacing.offer(plan.outcome if plan else None), *lines]))
        self.preview.show_cards(plan.outcome.resulting(replacing=self.replacing.value()) if plan else ())
        self.ok.setEnabled(bool(plan and plan.cards))

    def _refuse(self, reason: str) -> None:
        self._say(_("Nothing can be imported."), "bad")
        self._settle(None, [reason])

    def _show_plan(self, plan: Plan) -> None:
        changes = plan.changes(replacing=self.replacing.value())
        summary = _("{count} can be imported: {changes}.").format(count=plan.count(), changes=changes)
        self._say(summary, "bad" if plan.bad_cells else "good")
        problems = [*plan.bad_cells, *plan.bad_pictures]
        lines = [str(problem) for problem in problems[:_MOST_PROBLEMS_SHOWN]]
        if more := len(problems) - len(lines):
            lines.append(ngettext("And {n} more problem.", "And {n} more problems.", more).format(n=more))
        # A long list of problems must not bury the defaults.
        self._settle(plan, lines + plan.statements() if len(lines) < 5 else plan.statements() + lines)

    def _save(self) -> bool:
        if not (self.plan and self.plan.cards):
            return False
        save = partial(self.plan.outcome.save, replacing=self.replacing.value())
        return save_and_close(self, save, self._done, self.ok)
