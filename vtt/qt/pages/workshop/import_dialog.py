"""Importing a table: what its columns mean, what is wrong in it, and the cards that it gives."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPlainTextEdit, QWidget

from vtt.games import GAMES
from vtt.packs.spreadsheets import columns
from vtt.packs.spreadsheets.picture_finder import PictureFinder
from vtt.packs.spreadsheets.plan import plan_import
from vtt.packs.spreadsheets.report import Plan
from vtt.packs.spreadsheets.sources import Table, read_tables
from vtt.packs.spreadsheets.vocabulary import kind_label
from vtt.packs.user_packs import own_pack
from vtt.platform.i18n import _, ngettext
from vtt.qt.art.theme import theme
from vtt.qt.pages.workshop.import_panels import CardsPreview, ColumnChoices
from vtt.qt.pages.workshop.importing import Destination, Importing
from vtt.qt.widgets.basics import column, label, row
from vtt.qt.widgets.fields import ChoiceField

_MOST_PROBLEMS_SHOWN = 1000


class ImportDialog(Importing):
    def __init__(self, parent: QWidget, to: Destination, source: Path | str) -> None:
        """A `source` that is text is cells pasted from a spreadsheet."""
        file = source if isinstance(source, Path) else None
        title = _("Import {file}").format(file=file.name[:60]) if file else _("Import pasted cells")
        super().__init__(parent, title, to)
        self._finder = PictureFinder(file.parent if file else None, to.library.pictures)
        self._tables: list[Table] = []
        self._chosen: dict[int, str] = {}
        self.plan: Plan | None = None
        self._lay_out()
        self._read(partial(read_tables, source), self._take_tables)

    def _lay_out(self) -> None:
        self.pack.textChanged.connect(self._replan)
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
        self.progress.setFixedSize(260, 10)
        self.progress.setStyleSheet(
            f"QProgressBar {{ background: {theme().field}; border: none; }}"
            f"QProgressBar::chunk {{ background: {theme().accent}; }}"
        )
        self.report = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.report.setAccessibleName(_("Problems and defaults"))
        self.replacing.edited.connect(lambda: self._show_plan(self.plan) if self.plan else None)
        choices = row(
            *(label(_("Pack")), (self.pack, 1), label(_("Kind")), self.kind),
            *(self._sheet_caption, self.sheet, None),
            spacing=10,
        )
        results = column(
            self.preview, row((self.status, 1), self.progress), (self.report, 1), self.replacing, spacing=8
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
        self.plan = None
        library, system, name, finder = self._library, self._system, self.pack.text(), self._finder
        self._read(
            lambda progress: plan_import(
                library, own_pack(library, name, system), table, mapping, kind, finder, progress
            ),
            self._show_plan,
        )

    def _refuse(self, reason: str) -> None:
        super()._refuse(_("Nothing can be imported."))
        self.report.setPlainText(reason)
        self.replacing.hide()
        self.preview.show_cards(())

    def _show_plan(self, plan: Plan) -> None:
        self.plan, changes = plan, plan.changes(replacing=self.replacing.value())
        summary = _("{count} can be imported: {changes}.").format(count=plan.count(), changes=changes)
        self._say(summary, "bad" if plan.bad_cells else "good")
        problems = [*plan.bad_cells, *plan.bad_pictures]
        lines = [str(problem) for problem in problems[:_MOST_PROBLEMS_SHOWN]]
        if more := len(problems) - len(lines):
            lines.append(ngettext("And {n} more problem.", "And {n} more problems.", more).format(n=more))
        # A long list of problems must not bury the defaults.
        lines = lines + plan.statements() if len(lines) < 5 else plan.statements() + lines
        self.report.setPlainText("\n".join([*self._edits_in(plan.outcome), *lines]))
        self.preview.show_cards(plan.outcome.resulting(replacing=self.replacing.value()))
        self.ok.setEnabled(bool(plan.cards))

    def _save(self) -> bool:
        assert self.plan
        return self._keep(self.plan.outcome)
