"""Named moments of the game, and returning to one."""

import datetime
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from vtt.campaign.access import Access
from vtt.campaign.journal.notes import Checkpoint
from vtt.engine.wording import date_words
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.pages.journal.lists import NoteList
from vtt.qt.widgets.attempts import attempt
from vtt.qt.widgets.basics import button, column, label, row
from vtt.qt.widgets.keyed_list import Item
from vtt.qt.widgets.keys import key_name
from vtt.qt.widgets.line_edit import LineEdit
from vtt.qt.widgets.notice import tell


class _CheckpointList(NoteList[Checkpoint]):
    def __init__(self, pane: "CheckpointsPane", context: Context) -> None:
        hint = _("None yet. Keep one before a fight that you may want to play again.")
        super().__init__(context.controller.notes, Checkpoint, _("Checkpoints"), "", hint)
        self._pane = pane
        self.add.hide()
        self.list.setSpacing(3)

    def fill(self) -> None:
        self.shown.reverse()
        super().fill()
        if not self.current:
            self.list.choose_row(0)
        self._pane.show_choice()

    def item(self, note: Checkpoint) -> Item:
        made = datetime.datetime.fromtimestamp(note.made)
        kept = _("kept on {date} at {time}").format(date=date_words(made), time=f"{made:%H:%M}")
        session = _("Session {number}").format(number=note.session)
        return replace(super().item(note), text=f"{note.name}\n{session} · {kept}")

    def offer(self, menu: QMenu, note: Checkpoint) -> None:
        menu.addAction(_("Return to this checkpoint"), self._pane.go_back)
        super().offer(menu, note)


class CheckpointsPane(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._controller = context.controller
        self.name = LineEdit(_("A name for this moment"))
        self.name.returnPressed.connect(self._keep)
        keep = button(_("Keep a checkpoint"), self._keep, "primary")
        self.shelf = _CheckpointList(self, context)
        self._summary = label("", wrap=True)
        self._choices = (
            button(_("Return to this checkpoint"), self.go_back),
            button(_("Edit…"), lambda: self._with_choice(self.shelf.edit)),
            button(_("Delete"), lambda: self._with_choice(self.shelf.delete)),
        )
        promise = _(
            "Returning puts the heroes, the table and the calendar back as they were. "
            "Your writing stays, the present is kept as another checkpoint, and {key} takes the return back."
        ).format(key=key_name("Ctrl+Z"))
        self.setLayout(
            column(
                row((self.name, 1), keep),
                (self.shelf, 1),
                self._summary,
                row(*self._choices, None),
                label(promise, "muted", wrap=True),
            )
        )
        self.setFocusProxy(self.name)
        self.shelf.list.moved.connect(self.show_choice)

    def refresh(self) -> None:
        self.shelf.refresh()

    def show_choice(self) -> None:
        chosen = self.shelf.current
        for control in self._choices:
            control.setEnabled(chosen is not None)
        self._summary.clear()
        if chosen:
            attempt(self, lambda: self._summary.setText(self._controller.ask(Access.summary_at, chosen)))

    def _with_choice(self, act: Callable[[Checkpoint], None]) -> None:
        if chosen := self.shelf.current:
            act(chosen)

    def _keep(self) -> None:
        keep = partial(self._controller.ask, Access.keep_checkpoint, self.name.text())
        if attempt(self.name, keep, beside=True):
            self.name.clear()
            self.refresh()
            self.shelf.list.choose_row(0)

    def go_back(self) -> None:
        chosen = self.shelf.current
        if chosen and attempt(self._choices[0], partial(self._controller.return_to, chosen), beside=True):
            tell(self.window(), _("The game is back at “{name}”.").format(name=chosen.name))
