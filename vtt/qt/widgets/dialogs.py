"""Dialogs that never block the event loop, and stay open while what was entered is refused."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QWidget

from vtt.platform.i18n import _
from vtt.qt.widgets.basics import Part, button, column, heading, label, row, scrolling
from vtt.qt.widgets.fields import NumberField, ProseField, TextField
from vtt.qt.widgets.forms import Form, RowsField
from vtt.qt.widgets.notice import OVERRIDE_KEYS, explain, override_in


class Dialog(QDialog):
    """Where something has been written, Esc never drops it, and Cancel asks once more."""

    # False where the fields only say what to do with a file, and hold no writing.
    holds_writing = True

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(460)
        self._confirm: Callable[[], bool] = lambda: True
        self._at_first: list[object] = []
        self._warned_of: list[object] | None = None
        # The window's own keys do not reach a modal dialog.
        for key in OVERRIDE_KEYS:
            QShortcut(QKeySequence(key), self).activated.connect(self._override)

    def _override(self) -> None:
        override_in(self)

    def ask(self, *body: Part, verb: str, confirm: Callable[[], bool] | None = None) -> None:
        """Without `confirm` there is nothing to cancel, and the dialog only informs."""
        self.ok = button(verb, self._try, "primary")
        buttons = self.last_row = row(None, self.ok)
        if confirm:
            self._confirm, self._way_out = confirm, button(_("Cancel"), self.close)
            buttons.insertWidget(1, self._way_out)
        self.setLayout(column(heading(self.windowTitle(), 1.3), *body, buttons, spacing=10, margin=18))
        self.ok.setDefault(True)
        self.open()
        if confirm and self.holds_writing:
            self._at_first = self._written()

    def _written(self) -> list[object]:
        """A list speaks for its rows, which are made anew at every change and linger until deleted."""
        kinds: tuple[Any, ...] = (Form, RowsField, TextField, ProseField)
        in_rows = {part for rows in self.findChildren(RowsField) for part in rows.findChildren(QObject)}
        return [part.value() for kind in kinds for part in self.findChildren(kind) if part not in in_rows]

    def _has_unsaved_writing(self) -> bool:
        return bool(self._at_first) and self._written() != self._at_first

    def _warn_of_loss(self) -> None:
        self._warned_of = self._written()
        message = _("Your changes are not saved. “{verb}” keeps them, and “{cancel}” drops them.")
        explain(self.ok, message.format(verb=self.ok.text(), cancel=self._way_out.text()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Cancel) and self._has_unsaved_writing():
            self._warn_of_loss()
        else:
            super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._has_unsaved_writing() and self._written() != self._warned_of:
            self._warn_of_loss()
            event.ignore()
        else:
            super().closeEvent(event)

    def warn(self, warning: str, *, verb: str, confirm: Callable[[], bool] = lambda: True) -> None:
        """For what cannot be taken back: a stray Space or Enter cancels."""
        self.ask(label(warning, wrap=True), verb=verb, confirm=confirm)
        self._way_out.setDefault(True)
        self._way_out.setFocus()

    def _make_room(self) -> None:
        """A minimum of its own would let the dialog be narrower than what it holds."""
        self.setMinimumWidth(max(self.minimumWidth(), self.minimumSizeHint().width()))

    def event(self, event: QEvent) -> bool:
        # An answer may bring longer words.
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self._make_room()
            if layout := self.layout():
                self.resize(self.width(), max(self.height(), layout.minimumHeightForWidth(self.width())))
        return super().event(event)

    def open(self) -> None:
        self._make_room()
        if not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            # Qt does this by itself only on the main monitor.
            self.adjustSize()
        super().open()

    def _try(self) -> None:
        if all(field.accept_text() for field in self.findChildren(NumberField)) and self._confirm():
            self.accept()


def inform(parent: QWidget, title: str, text: str) -> None:
    message = label(text, wrap=True)
    message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    message.setAlignment(Qt.AlignmentFlag.AlignTop)
    dialog = Dialog(parent, title)
    dialog.setMinimumWidth(600)
    dialog.ask((scrolling(message), 1), verb=_("Close"))
