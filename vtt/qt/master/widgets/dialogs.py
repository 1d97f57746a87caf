"""Dialogs that never block the event loop, and stay open while what was entered is refused."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QWidget

from vtt.i18n import _
from vtt.qt.master.widgets.basics import Part, button, column, heading, label, row, scrolling
from vtt.qt.master.widgets.fields import NumberField
from vtt.qt.master.widgets.notice import OVERRIDE_KEYS, override_in


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(460)
        self._confirm: Callable[[], bool] = lambda: True
        # The window's own keys do not reach a modal dialog.
        for key in OVERRIDE_KEYS:
            QShortcut(QKeySequence(key), self).activated.connect(self._override)

    def _override(self) -> None:
        override_in(self)

    def ask(self, *body: Part, verb: str, confirm: Callable[[], bool] | None = None) -> None:
        """Without `confirm` there is nothing to cancel, and the dialog only informs."""
        self.ok = button(verb, self._try, "primary")
        buttons = row(None, self.ok)
        if confirm:
            self._confirm, self._way_out = confirm, button(_("Cancel"), self.reject)
            buttons.insertWidget(1, self._way_out)
        self.setLayout(column(heading(self.windowTitle(), 1.3), *body, buttons, spacing=10, margin=18))
        self.ok.setDefault(True)
        self.open()

    def warn(self, warning: str, *, verb: str, confirm: Callable[[], bool] = lambda: True) -> None:
        """For what cannot be taken back: a stray Space or Enter cancels."""
        self.ask(label(warning, wrap=True), verb=verb, confirm=confirm)
        self._way_out.setDefault(True)
        self._way_out.setFocus()

    def open(self) -> None:
        # A minimum of its own would let the dialog be narrower than what it holds.
        self.setMinimumWidth(max(self.minimumWidth(), self.minimumSizeHint().width()))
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
