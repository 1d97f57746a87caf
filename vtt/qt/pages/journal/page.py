"""The Journal tab: the lists, the book with its charts and checkpoints, and the game's oracle."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from vtt.campaign.journal.notes import Change, Named, Person, Place
from vtt.campaign.views.journal import names_to_link
from vtt.engine.actions import Use
from vtt.platform.i18n import _
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.pages.journal.clocks import ClockShelf
from vtt.qt.pages.journal.history import JournalHistory
from vtt.qt.pages.journal.lists import NoteList, Shelf
from vtt.qt.pages.journal.recovery import RecoveryDialog
from vtt.qt.pages.journal.story_pane import StoryPane
from vtt.qt.pages.journal.threads import ThreadList
from vtt.qt.widgets.attempts import attempt
from vtt.qt.widgets.basics import button, column, holder, next_turn, row
from vtt.qt.widgets.notice import dismiss, explain
from vtt.storage.journal import words_of

if TYPE_CHECKING:
    from vtt.qt.pages.journal.charts import ChartsPane
    from vtt.qt.pages.journal.checkpoints import CheckpointsPane
    from vtt.qt.pages.oracle.panel import OraclePanel


class JournalPage(Page):
    """It opens in stages, each a short turn of the event loop: the empty book, the story, the oracle."""

    history_changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        notes, names = context.controller.notes, partial(context.ask, names_to_link)
        self._history = JournalHistory(context.controller, self)
        self.threads = ThreadList(notes, names)
        self.people = NoteList(
            notes, Person, _("People"), _("New person"), _("Those whom the heroes have met."), names
        )
        self.places = NoteList(
            notes, Place, _("Places"), _("New place"), _("Where the story has been."), names
        )
        self.clocks = ClockShelf(notes, names)
        self._shelves: tuple[Shelf[Any], ...] = (self.threads, self.people, self.places, self.clocks)
        self.story = StoryPane(context)
        self.views, self._stack = QTabBar(), QStackedWidget()
        self.views.setAccessibleName(_("Journal"))
        self.views.setDrawBase(False)
        self.views.setFont(heading_font(0.92))
        for title in (_("Story"), _("Charts"), _("Checkpoints")):
            self.views.addTab(title)
        self._stack.addWidget(self.story)
        self._bin = button(_("Recover…"), self._recover, flat=True)
        self._bin.setToolTip(_("Deleted or written over"))
        self._lists = column(*self._shelves)
        lists = holder(self._lists)
        lists.setFixedWidth(text_size() * 16)
        header = row(self.views, None, self._bin, button(_("Export the chronicle…"), self._export))
        layout = row(lists, (column(header, (self._stack, 1), spacing=4), 1), spacing=8)
        self._stages: list[Callable[[], object]] = [self._fill]
        self._next_stage = next_turn(self, self._go_on_opening)
        if context.game.oracle:
            self._beside = holder(column())
            self._beside.setFixedWidth(text_size() * 19)
            layout.addWidget(self._beside)
            self._stages.append(lambda: self.oracle)
            context.handle(Use.ORACLE, lambda _use: self._after_opening(lambda: self.oracle.focus_question()))
        self.setLayout(layout)
        self._open_view(0)

        self.views.currentChanged.connect(self._open_view)
        self.views.currentChanged.connect(lambda: self.refresh())
        self._history.changed.connect(self.history_changed)
        context.controller.stepped.connect(self._note_step)
        self.story.searched.connect(self._narrow_lists)
        self.story.edit_requested.connect(self._edit)
        self._notes_changed = next_turn(self, self._follow_notes)
        context.controller.note_changed.connect(self._note_changed)
        for shelf in self._shelves:
            shelf.opened.connect(self._open_subject)
        for source in (*self._shelves, self.story.composer):
            source.deleted.connect(self._point_to_bin)
        find = QShortcut(QKeySequence.StandardKey.Find, self, self._find)
        find.setContext(Qt.ShortcutContext.WindowShortcut)

    def _go_on_opening(self) -> None:
        self._stages.pop(0)()
        if self._stages:
            self._next_stage.start()

    def _after_opening(self, job: Callable[[], object]) -> None:
        if self._stages:
            self._stages.append(job)
        else:
            job()

    @cached_property
    def oracle(self) -> "OraclePanel":
        from vtt.qt.pages.oracle.panel import OraclePanel

        layout, panel = self._beside.layout(), OraclePanel(self.context)
        assert layout
        layout.addWidget(panel)
        panel.show()
        return panel

    @cached_property
    def charts(self) -> "ChartsPane":
        from vtt.qt.pages.journal.charts import ChartsPane

        self._stack.addWidget(pane := ChartsPane(self.context))
        return pane

    @cached_property
    def checkpoints(self) -> "CheckpointsPane":
        from vtt.qt.pages.journal.checkpoints import CheckpointsPane

        self._stack.addWidget(pane := CheckpointsPane(self.context))
        pane.shelf.deleted.connect(self._point_to_bin)
        return pane

    def _open_view(self, index: int) -> None:
        pane: QWidget = self.story if index == 0 else self.charts if index == 1 else self.checkpoints
        self._stack.setCurrentWidget(pane)
        self.setFocusProxy(pane)

    def _note_changed(self, change: Change) -> None:
        if isinstance(change.after or change.before, Named):
            self._notes_changed.start()

    def _follow_notes(self) -> None:
        """The oracle adds to the lists, and the lists add to the story."""
        if self.isVisible():
            self.refresh()

    def _open_subject(self, place: int) -> None:
        self.views.setCurrentIndex(0)
        self.story.open_subject(place)

    def _edit(self, note: Named) -> None:
        next(shelf for shelf in self._shelves if isinstance(note, shelf.sort)).edit(note)

    def refresh(self) -> None:
        if self._stages:
            self._next_stage.start()
        if self._fill not in self._stages:
            self._fill()

    def _fill(self) -> None:
        for number, shelf in enumerate(self._shelves):
            shelf.refresh()
            # A list with little in it leaves room for the others.
            self._lists.setStretch(
                number, 3 + min(len(shelf.shown), 6) * (2 if shelf in (self.threads, self.clocks) else 1)
            )
        if index := self.views.currentIndex():
            (self.charts if index == 1 else self.checkpoints).refresh()
        else:
            self.story.refresh(happened=bool(self.context.controller.events))

    def _note_step(self, step: int) -> None:
        if self.isVisible():
            self._history.record(step)

    def step_name(self, *, redo: bool) -> str | None:
        return self._history.name(redo=redo)

    def retrace(self, *, redo: bool) -> None:
        dismiss(self.window())
        if self.story.composer.put_down() and attempt(self, partial(self._history.retrace, redo=redo)):
            self.refresh()

    def finish_writing(self) -> None:
        if self.story.isVisible():
            self.story.composer.finish()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.story.subject:
            self.story.leave_subject()
        elif event.key() == Qt.Key.Key_Escape and (self.story.search.text() or self.story.search.hasFocus()):
            self.story.end_search()
        super().keyPressEvent(event)

    def _recover(self) -> None:
        if self.story.composer.put_down():
            RecoveryDialog(self, self.context.controller.notes, self._show_recovered)

    def _show_recovered(self) -> None:
        self.story.composer.show_draft()
        self.refresh()

    def _narrow_lists(self, typed: str) -> None:
        for shelf in self._shelves:
            shelf.narrow_to(words_of(typed))

    def _find(self) -> None:
        self.views.setCurrentIndex(0)
        self.story.search.setFocus()
        self.story.search.selectAll()

    def _point_to_bin(self) -> None:
        explain(self._bin, _("Deleted. You can bring it back from here."))

    def _export(self) -> None:
        from vtt.qt.pages.journal.export_dialog import ExportDialog

        ExportDialog(self, self.context.controller)
