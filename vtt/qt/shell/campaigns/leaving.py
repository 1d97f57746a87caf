"""The way out of an open campaign, which nothing unsaved passes without a question."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from vtt.platform.i18n import _
from vtt.qt.controller import Controller
from vtt.qt.pages.journal.autosave import Autosave
from vtt.qt.widgets.basics import label
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.unsaved_dialog import UnsavedDialog

T = TypeVar("T")


def _typed_in(field: QWidget | None) -> str:
    if isinstance(field, QLineEdit):
        return field.text()
    return field.toPlainText() if isinstance(field, QPlainTextEdit) else ""


class Leaving:
    def __init__(self, window: QWidget) -> None:
        self._window = window
        self._answered = False

    def _without_asking(self, leave: Callable[..., object], *about: object) -> None:
        self._answered = True
        try:
            leave(*about)
        finally:
            self._answered = False

    def as_answered(self, leave: Callable[[T], object]) -> Callable[[T], object]:
        """For a leaving that ends later. If it has been agreed to by now, nobody is asked again."""
        return partial(self._without_asking, leave) if self._answered else leave

    def may_leave(
        self, controller: Controller, again: Callable[[], object], stay: Callable[[], object]
    ) -> bool:
        """If not, a dialog is open, and its answer calls `again` or `stay`."""
        if self._answered:
            return True
        failures: list[str] = []
        moves: list[str] = []
        focus = QApplication.focusWidget()
        typed = _typed_in(focus)
        failed, moved = failures.append, moves.append
        controller.write_failed.connect(failed)
        controller.moved.connect(moved)
        if focus:
            # Leaving a field is what saves it.
            focus.clearFocus()
        texts = [typed] if failures else []
        unsaved = [writing for writing in self._window.findChildren(Autosave) if not writing.flush()]
        controller.check_file()
        controller.write_failed.disconnect(failed)
        controller.moved.disconnect(moved)
        failures += [writing.failure for writing in unsaved]
        if not failures and not moves:
            return True

        leave = partial(self._without_asking, again)
        if focus:
            focus.setFocus()
        if failures:
            texts += [writing.text() for writing in unsaved]
            UnsavedDialog(self._window, failures[0], texts, leave).rejected.connect(stay)
        else:
            dialog = Dialog(self._window, _("The campaign is in a new file"))
            dialog.ask(label(moves[-1], wrap=True), verb=_("Close"))
            dialog.finished.connect(lambda: leave())
        return False
