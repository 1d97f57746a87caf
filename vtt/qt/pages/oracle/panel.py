"""Asking the oracle and drawing prompts, in a column beside the journal."""

from PySide6.QtCore import Qt

from vtt.campaign.views import oracle
from vtt.engine.actions import Use
from vtt.features.oracle.model import LIKELIHOOD_NAMES, AskOracle, DrawPrompt, OracleTable
from vtt.features.oracle.rules import linked_to
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.pages.oracle.answer_view import AnswerView
from vtt.qt.pages.oracle.chance_bar import ChanceBar
from vtt.qt.pages.oracle.table_list import SteppingLine, TableList
from vtt.qt.widgets.basics import button, column, heading, row, scrolling
from vtt.qt.widgets.fields import ChoiceField, FlagField


class OraclePanel(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        context.handle(Use.ORACLE, lambda _use: self.focus_question())
        self._revision = -1
        # The last question, and the step that answered it.
        self._asked = ("", 0)
        self.question = SteppingLine(_("Your question (optional)"), _("Question"))
        self.question.setToolTip(_("Enter asks. Up and Down change the likelihood."))
        self.likelihood = ChoiceField(
            {key: _(name) for key, name in LIKELIHOOD_NAMES.items()}, _("Likelihood")
        )
        self.likelihood.narrow(8).set_value("even")
        self.chances, self.tables = ChanceBar(), TableList()
        self.aloud = FlagField(_("Public answers"))
        self.aloud.setToolTip(
            _("They go in the public log and chronicle too. Otherwise only you can read them.")
        )
        # After a click on either, Enter still asks.
        for choice in (self.likelihood, self.aloud):
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.answer = AnswerView(context.pictures, deck=context.controller.view.table.deck)
        self.setLayout(
            column(
                heading(_("Oracle")),
                self.question,
                row((self.likelihood, 1), button(_("Ask") + " · ↵", self.ask, "primary")),
                self.chances,
                self.aloud,
                (scrolling(self.answer), 1),
                row(heading(_("Prompts")), None, button(_("Tables…"), self._edit_tables, flat=True)),
                self.tables,
                spacing=5,
            )
        )
        self.setFocusProxy(self.question)
        self.question.entered.connect(self.ask)
        self.question.stepped.connect(self._step)
        self.likelihood.currentIndexChanged.connect(self._show_chances)
        self.tables.chosen.connect(self._draw)

    def focus_question(self) -> None:
        self.question.setFocus()
        self.question.selectAll()

    def refresh(self) -> None:
        self.aloud.setVisible(not self.context.controller.solo)
        self._show_chances()
        self._follow_library()
        question, step = self._asked
        if self.context.controller.head < step:
            # Undo takes back the answer, not the typing.
            self._asked = ("", 0)
            self.question.setText(self.question.text() or question)
        if not (events := self.context.controller.events):
            self.answer.show_events(self.context.ask(oracle.last_said))
        elif said := oracle.said_in(events):
            self.answer.show_events(said, fresh=True)

    def _show_chances(self) -> None:
        self.chances.show_chances(self.context.ask(oracle.chances, self.likelihood.value()))

    def _follow_library(self) -> None:
        if self._revision != self.context.library.revision:
            self._revision = self.context.library.revision
            self.tables.hold(self._tables())

    def _tables(self) -> list[OracleTable]:
        """A copy of a shipped table takes its place. An untouched name is still in each language."""
        tables = self.context.cards(OracleTable)
        return list({one.id if isinstance(one.name, str) else str(one.name): one for one in tables}.values())

    def _step(self, step: int) -> None:
        place = self.likelihood.currentIndex() + step
        self.likelihood.setCurrentIndex(max(0, min(self.likelihood.count() - 1, place)))

    def ask(self) -> None:
        tables = self.context.cards(OracleTable)
        turns = next((table for table in reversed(tables) if table.complications and table.entries), None)
        linked = linked_to(turns, tables) if turns else ()
        self._submit(
            AskOracle(self.question.text(), self.likelihood.value(), turns, linked, self.aloud.value())
        )

    def _draw(self, table: OracleTable) -> None:
        linked = linked_to(table, self.context.cards(OracleTable))
        self._submit(DrawPrompt(table, self.question.text(), linked, self.aloud.value()))

    def _submit(self, command: AskOracle | DrawPrompt) -> None:
        if self.context.submit(command):
            self._asked = (command.question, self.context.controller.head)
            # Not `clear`, which would leave Ctrl+Z to the field instead of the campaign.
            self.question.setText("")

    def _edit_tables(self) -> None:
        from vtt.qt.pages.workshop.oracle_dialog import TablesDialog

        TablesDialog(self, self.context).finished.connect(self._follow_library)
