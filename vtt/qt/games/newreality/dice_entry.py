"""Where real dice come in: a line for the table, and for the chat a box that takes pasted text too."""

from PySide6.QtCore import QEvent, QMimeData, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QPlainTextEdit

from vtt.engine.errors import Refusal
from vtt.engine.play import explain as explain_refusal
from vtt.engine.play import require_room
from vtt.games.newreality.model.commands import LONGEST_PASTE
from vtt.platform.i18n import _
from vtt.qt.widgets.keys import key_name
from vtt.qt.widgets.line_edit import ENTER, LineEdit, asks_for, asks_for_history
from vtt.qt.widgets.notice import explain

_ANY_HEIGHT = 2**24 - 1


class DieLine(LineEdit):
    def __init__(self) -> None:
        super().__init__(name=_("Real die"))
        self.setToolTip(_("The face of a real die, without bonuses. Then Enter."))
        self.setMinimumWidth(90)

    def expect(self, sides: int) -> None:
        self.setPlaceholderText(_("Real d{sides} · T").format(sides=sides))


class PasteBox(QPlainTextEdit):
    confirmed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Text from the chat, or a die"))
        self.setTabChangesFocus(True)

    def show_lines(self, count: int | None) -> None:
        """With no count, it takes the room that there is."""
        height = self.fontMetrics().lineSpacing() * (count or 2) + 16
        self.setMinimumHeight(height)
        self.setMaximumHeight(height if count else _ANY_HEIGHT)

    def insertFromMimeData(self, source: QMimeData) -> None:
        """Laying out a whole book would hold up the window before it could be refused."""
        try:
            require_room(source.text(), LONGEST_PASTE)
        except Refusal as refusal:
            explain(self, explain_refusal(refusal))
            return
        # A second paste starts a line of its own.
        apart = self.textCursor().positionInBlock() > 0 and not self.textCursor().hasSelection()
        self.insertPlainText("\n" * apart + source.text())

    def text(self) -> str:
        return self.toPlainText()

    def expect(self, sides: int) -> None:
        advice = _("Paste from the chat ({key}) or type the d{sides}, then Enter")
        self.setPlaceholderText(advice.format(key=key_name("Ctrl+V"), sides=sides))

    def event(self, event: QEvent) -> bool:
        # While it has no text of its own to copy or undo, those keys are the window's.
        copies_nothing = (
            asks_for(event, QKeySequence.StandardKey.Copy) and not self.textCursor().hasSelection()
        )
        if copies_nothing or (asks_for_history(event) and not self.text()):
            event.ignore()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.confirmed.emit()
