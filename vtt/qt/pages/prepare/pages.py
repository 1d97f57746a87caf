"""Pages for one kind of prepared thing, and the tabs that hold them."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QTabWidget, QWidget

from vtt.campaign import preparing
from vtt.engine.actions import Say
from vtt.engine.commands import Command
from vtt.engine.prepared import PreparedKind, Retrace
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.context.page import Page
from vtt.qt.pages.author.page import ScenariosPage
from vtt.qt.widgets.basics import column, row, scrolling
from vtt.qt.widgets.keyed_list import KeyedList
from vtt.qt.widgets.line_edit import LineEdit
from vtt.qt.widgets.notice import explain


class PreparedPage(Page):
    def __init__(self, context: Context, kind: PreparedKind) -> None:
        super().__init__(context)
        self.kind = kind

    def go_to(self, key: str) -> None:
        """Chooses the thing with that id."""
        raise NotImplementedError

    def submit_and_show(self, command: Command) -> bool:
        """For one that may add or change another thing than the one on show."""
        before = self.context.ask(preparing.prepared, self.kind)
        done = self.context.submit(command)
        for key, thing in self.context.ask(preparing.prepared, self.kind).items():
            if thing != before.get(key):
                self.go_to(key)
        return done


class ListPage(PreparedPage):
    """A name is enough to add one to the list, and the chosen one is edited beside it."""

    def __init__(self, context: Context, kind: PreparedKind, title: str, invitation: str) -> None:
        super().__init__(context, kind)
        self.list = self.make_list(title)
        self.new_name = LineEdit(invitation)
        self.new_name.returnPressed.connect(self._create)

    def make_list(self, title: str) -> KeyedList:
        return KeyedList(title)

    def lay_out(self, editor: QWidget, stretch: int) -> None:
        self._editor = editor
        self.setLayout(row((column(self.new_name, (self.list, 1)), 1), (scrolling(editor), stretch)))
        self.list.moved.connect(self.show_current)

    def adding(self, name: str) -> Command | Say:
        raise NotImplementedError

    def load(self) -> None:
        """Puts the chosen one in the editor."""
        raise NotImplementedError

    def show_current(self) -> None:
        self._editor.setVisible(self.list.current is not None)
        if self.list.current is not None:
            self.load()

    def go_to(self, key: str) -> None:
        self.list.setCurrentIndex(self.list.items.index_of(key))

    def _create(self) -> None:
        name = self.new_name.text().strip()
        outcome = self.adding(name) if name else Say(_("Give it a name."))
        if isinstance(outcome, Say):
            explain(self.new_name, outcome.text)
        elif self.submit_and_show(outcome):
            self.new_name.clear()


class PrepareTabs(QTabWidget):
    """Undo acts on the kind of thing on show. House rules are part of the game, and have its undo."""

    history_changed = Signal()

    def __init__(self, context: Context, pages: Mapping[str, Callable[[Context], QWidget]]) -> None:
        """Each of the `pages` is made when it is first opened."""
        super().__init__()
        self._context = context
        self.setObjectName("prepare")
        self.scenarios = ScenariosPage(context)
        self.addTab(self.scenarios, _("Scenarios"))
        self._unmade = {self.addTab(QWidget(), title): make for title, make in pages.items()}
        self.currentChanged.connect(self._make_page)
        self.scenarios.history_changed.connect(self.history_changed)
        # The editor needs the room, and has its own way back.
        self.scenarios.currentChanged.connect(lambda index: self.tabBar().setVisible(not index))
        self.currentChanged.connect(self.history_changed)

    def _make_page(self, index: int) -> None:
        if (make := self._unmade.pop(index, None)) and (blank := self.widget(index)):
            with QSignalBlocker(self):
                self.setCurrentIndex(self.insertTab(index, make(self._context), self.tabText(index)))
                self.removeTab(index + 1)
            blank.deleteLater()

    def retrace(self, *, redo: bool) -> None:
        page = self.currentWidget()
        if not isinstance(page, PreparedPage):
            (page if isinstance(page, ScenariosPage) else self._context.controller).retrace(redo=redo)
        elif self.step_name(redo=redo) is not None:
            page.submit_and_show(Retrace(page.kind.field, redo))

    def step_name(self, *, redo: bool) -> str | None:
        page = self.currentWidget()
        if isinstance(page, PreparedPage):
            return self._context.ask(preparing.edit_name, page.kind, redo=redo)
        return (page if isinstance(page, ScenariosPage) else self._context.controller).step_name(redo=redo)
