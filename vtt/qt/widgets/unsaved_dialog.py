"""The question before a campaign or a note is left with something that is not on disk."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QBoxLayout, QPlainTextEdit, QWidget

from vtt.packs.outputs import save_as
from vtt.platform.i18n import _
from vtt.qt.widgets.attempts import attempt
from vtt.qt.widgets.basics import button, column, holder, row
from vtt.qt.widgets.choosers import ask_where_to_save, documents
from vtt.qt.widgets.dialogs import Dialog


class UnsavedDialog(Dialog):
    def __init__(
        self, parent: QWidget, reason: str, texts: Sequence[str], leave: Callable[[], object]
    ) -> None:
        super().__init__(parent, _("Not everything is saved"))
        self._text = "\n\n".join(filter(str.strip, texts))
        self.setMinimumWidth(600)
        if self._text:
            self.resize(640, 440)
        self.accepted.connect(leave)
        advice = _("Make some room and try again, or it will be lost when you leave.")
        self.warn(f"{reason}\n\n{advice}", verb=_("Leave anyway"), confirm=self._copy)
        if self._text:
            words = QPlainTextEdit(self._text, readOnly=True, tabChangesFocus=True)
            words.setAccessibleName(_("What you typed"))
            elsewhere = button(_("Save this text elsewhere…"), self._ask_where)
            layout = self.layout()
            assert isinstance(layout, QBoxLayout)
            layout.insertWidget(layout.count() - 1, holder(column(words, row(elsewhere, None))), 1)

    def _copy(self) -> bool:
        if self._text:
            QGuiApplication.clipboard().setText(self._text)
        return True

    def _ask_where(self) -> None:
        pattern = f"{_('Text')} (*.txt)"
        ask_where_to_save(self, self.windowTitle(), pattern, self._save_in, documents() / "gettone.txt")

    def _save_in(self, path: Path) -> None:
        if attempt(self, partial(save_as, path, self._text.encode(errors="replace"))):
            self.accept()
