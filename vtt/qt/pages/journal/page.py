"""The Journal tab: the lists, the book with its charts and checkpoints, and the game's oracle."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QStackedWidget, QTabBar

from vtt.campaign.journal.notes import Person
from vtt.platform.i18n import _
from vtt.qt.art.style import heading_font, text_size
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.pages.journal.autosave import attempt
from vtt.qt.pages.journal.charts import ChartsPane
from vtt.qt.pages.journal.checkpoints import CheckpointsPane
from vtt.qt.pages.journal.clocks import ClockShelf
from vtt.qt.pages.journal.history import JournalHistory
from vtt.qt.pages.journal.lists import NoteList, Shelf, ThreadList
from vtt.qt.pages.journal.recovery import RecoveryDialog
from vtt.qt.pages.journal.story_pane import StoryPane
from vtt.qt.pages.oracle.panel import OraclePanel
from vtt.qt.widgets.basics import button, column, holder, row
from vtt.qt.widgets.notice import dismiss, explain
from vtt.storage.journal import words_of


class JournalPage(Page):
    history_changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        notes = context.controller.notes
        self._history = JournalHistory(context.controller, self)
        self.threads = ThreadList(notes)
        self.people = NoteList(
            notes, Person, _("People"), _("New person"), _("Those whom the heroes have met.")
        )
        self.clocks = ClockShelf(notes)
        self._shelves: tuple[Shelf[Any], ...] = (self.threads, self.people, self.clocks)
        self.story, self.charts, self.checkpoints = (
            StoryPane(context),
            ChartsPane(context),
            CheckpointsPane(context),
        )
        self.views, self._stack = QTabBar(), QStackedWidget()
        self.views.setAccessibleName(_("Journal"))
        self.views.setDrawBase(False)
        self.views.setFont(heading_font(0.92))
        for title, pane in (
            (_("Story"), self.story),
            (_("Charts"), self.charts),
            (_("Checkpoints"), self.checkpoints),
        ):
            self.views.addTab(title)
            self._stack.addWidget(pane)
        self._bin = button(_("Recover…"), self._recover, flat=True)
        self._bin.setToolTip(_("Deleted or written over"))
        lists = holder(column(*((shelf, 1) for shelf in self._shelves)))
        lists.setFixedWidth(text_size() * 16)
        header = row(self.views, None, self._bin, button(_("Export the chronicle…"), self._export))
        layout = row(lists, (column(header, (self._stack, 1), spacing=4), 1), spacing=8)
        if context.game.oracle:
            self.oracle = OraclePanel(context)
            self.oracle.setFixedWidth(text_size() * 19)
            layout.addWidget(self.oracle)
        self.setLayout(layout)
        self._open_view(0)

        self.views.currentChanged.connect(self._open_view)
        self.views.currentChanged.connect(lambda: self.refresh())
        self._history.changed.connect(self.history_changed)
        context.controller.stepped.connect(self._note_step)
        self.story.searched.connect(self._narrow_lists)
        for source in (*self._shelves, self.checkpoints.shelf, self.story.composer):
            source.deleted.connect(self._point_to_bin)
        find = QShortcut(QKeySequence.StandardKey.Find, self, self._find)
        find.setContext(Qt.ShortcutContext.WindowShortcut)

    def _open_view(self, index: int) -> None:
        self._stack.setCurrentIndex(index)
        self.setFocusProxy((self.story, self.charts, self.checkpoints)[index])

    def refresh(self) -> None:
        for shelf in self._shelves:
            shelf.refresh()
        pane = self._stack.currentWidget()
        if isinstance(pane, ChartsPane | CheckpointsPane):
            pane.refresh()
        else:
            self.story.refresh(happened=bool(self.context.controller.events))

    def _note_step(self, step: int) -> None:
        if self.isVisible():
            self._history.record(step)

    def take_back(self) -> None:
        self._travel(self._history.undo)

    def do_again(self) -> None:
        self._travel(self._history.redo)

    def undo_name(self) -> str | None:
        return self._history.undo_name()

    def redo_name(self) -> str | None:
        return self._history.redo_name()

    def _travel(self, move: Callable[[], None]) -> None:
        dismiss(self.window())
        if self.story.composer.put_down() and attempt(self, move):
            self.refresh()

    def finish_writing(self) -> None:
        if self.story.isVisible():
            self.story.composer.finish()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and (self.story.search.text() or self.story.search.hasFocus()):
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
