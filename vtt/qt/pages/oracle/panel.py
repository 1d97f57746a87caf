"""Asking the oracle and drawing prompts, in a column beside the journal."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from vtt.campaign.journal.notes import Clock, Thread
from vtt.campaign.views import oracle
from vtt.features.oracle.loose_ends import Sort
from vtt.features.oracle.model import (
    LIKELIHOOD_NAMES,
    AskOracle,
    DrawPrompt,
    OracleEvent,
    OracleTable,
    Strand,
    gist,
)
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.pages.oracle.answer_view import AnswerView
from vtt.qt.pages.oracle.chance_bar import ChanceBar
from vtt.qt.pages.oracle.table_list import SteppingLine, TableList
from vtt.qt.widgets.attempts import attempt
from vtt.qt.widgets.basics import button, column, heading, row, scrolling
from vtt.qt.widgets.fields import ChoiceField, FlagField
from vtt.qt.widgets.notice import explain


class OraclePanel(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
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
        self._scenes: OracleTable | None = None
        # What the answer on show has moved on.
        self._moved: dict[Strand, Thread | Clock] = {}
        self.next_scene = button(_("Next scene"), self._set_scene)
        self.next_scene.setToolTip(_("Draws on the open threads, the people, the places and the clocks."))
        self.next_scene.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setLayout(
            column(
                row(heading(_("Oracle")), None, self.next_scene),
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
        self.answer.kept.connect(self._keep)
        self.answer.advanced.connect(self._advance)
        context.controller.note_changed.connect(self._show_kept)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.tables.fit_within(round(self.height() * 0.24))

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
            self._moved.clear()
            self.answer.show_events(said, fresh=True)
        self._show_kept()

    def _show_kept(self) -> None:
        attempt(self, self._read_kept)

    def _read_kept(self) -> None:
        notes, gifts = self.context.controller.notes, self.answer.gifts
        moved = [strand for strand, note in self._moved.items() if notes.find(type(note), note.place) == note]
        kept = self.context.ask(oracle.kept_as, [gist(event) for event, _gift in gifts])
        for (_event, gift), sorts in zip(gifts, kept, strict=True):
            gift.show_kept(sorts, moved)

    def _keep(self, event: OracleEvent, sort: Sort) -> None:
        note = oracle.note_from(sort, gist(event), private=event.secret)
        attempt(self, lambda: self.context.controller.notes.save(note))

    def _advance(self, strand: Strand) -> None:
        notes = self.context.controller.notes
        if thread := notes.find(Thread, strand.note):
            self._moved[strand] = thread.advanced_to(thread.progress + 1)
        elif clock := notes.find(Clock, strand.note):
            self._moved[strand] = clock.turned_to(clock.filled + 1)
        else:
            explain(self.answer, _("“{name}” is no longer in the journal.").format(name=strand.name))
            return
        attempt(self, lambda: notes.save(self._moved[strand]))

    def _show_chances(self) -> None:
        self.chances.show_chances(self.context.ask(oracle.chances, self.likelihood.value()))

    def _follow_library(self) -> None:
        if self._revision != self.context.library.revision:
            self._revision = self.context.library.revision
            cabinet, self._scenes = self.context.ask(oracle.cabinet)
            self.tables.hold(cabinet)
            self.next_scene.setEnabled(self._scenes is not None)

    def _step(self, step: int) -> None:
        place = self.likelihood.currentIndex() + step
        self.likelihood.setCurrentIndex(max(0, min(self.likelihood.count() - 1, place)))

    def ask(self) -> None:
        asked = (self.question.text(), self.likelihood.value(), self.aloud.value())
        self._submit(self.context.ask(oracle.asking, *asked))

    def _set_scene(self) -> None:
        if self._scenes:
            self._draw(self._scenes)

    def _draw(self, table: OracleTable) -> None:
        self._submit(self.context.ask(oracle.drawing, table, self.question.text(), self.aloud.value()))

    def _submit(self, command: AskOracle | DrawPrompt) -> None:
        if self.context.submit(command):
            self._asked = (command.question, self.context.controller.head)
            # Not `clear`, which would leave Ctrl+Z to the field instead of the campaign.
            self.question.setText("")

    def _edit_tables(self) -> None:
        from vtt.qt.pages.workshop.oracle_dialog import TablesDialog

        TablesDialog(self, self.context).finished.connect(self._follow_library)
