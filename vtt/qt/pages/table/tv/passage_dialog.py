"""Writing a text for the TV, with the room that is left always in sight."""

from collections.abc import Callable

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from vtt.features.stage.staging import LONGEST_LINE
from vtt.platform.i18n import _
from vtt.qt.widgets.basics import label, set_tone
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ProseField
from vtt.qt.widgets.line_edit import ENTER


def tidy(text: str) -> str:
    return " ".join(text.split())


class _Paragraph(ProseField):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            event.ignore()
        else:
            super().keyPressEvent(event)


class PassageDialog(Dialog):
    def __init__(self, parent: QWidget, text: str, show: Callable[[str], bool]) -> None:
        super().__init__(parent, _("A line of text…"))
        self.setMinimumWidth(680)
        self._field = _Paragraph(_("Shown large, until you go back to the table"), lines=7)
        self._count = label()
        self._field.setPlainText(text)
        self._field.textChanged.connect(self._measure)
        self._measure()
        self.ask(self._field, self._count, verb=_("Show"), confirm=lambda: show(self._field.toPlainText()))

    def _measure(self) -> None:
        length = len(tidy(self._field.toPlainText()))
        over = length > LONGEST_LINE
        words = _("{length} characters: the TV has room for {limit}") if over else "{length} / {limit}"
        self._count.setText(words.format(length=length, limit=LONGEST_LINE))
        set_tone(self._count, "bad" if over else "muted")
