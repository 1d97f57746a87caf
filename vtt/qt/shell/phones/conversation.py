"""A few words between the master and one player."""

from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QWidget

from vtt.engine import play
from vtt.engine.errors import Refusal, UserError
from vtt.platform.i18n import _
from vtt.qt.art.theme import theme
from vtt.qt.controller import Controller
from vtt.qt.widgets.basics import button, label, row
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.line_edit import LineEdit
from vtt.qt.widgets.notice import explain

_INDENT = 90


class Conversation(Dialog):
    def __init__(self, parent: QWidget, controller: Controller, hero: str, name: str) -> None:
        super().__init__(parent, _("Messages"))
        self._mail, self._hero = controller.room().mail, hero
        self.letters = QTextEdit(readOnly=True, placeholderText=_("Nothing has been written yet."))
        self.letters.setAccessibleName(_("Messages"))
        self.letters.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.line = LineEdit()
        self.line.setAccessibleName(_("Your message"))
        self.line.setPlaceholderText(_("Your message"))
        send = button(_("Send"), self._send, "primary")
        about = _("Between you and the player of {who}. It is never on the TV or in the chronicle.")
        self.resize(520, 440)
        self.ask(
            label(about.format(who=name), "muted", wrap=True),
            (self.letters, 1),
            row(self.line, send),
            verb=_("Close"),
        )
        self.ok.setProperty("tone", "")
        self.ok.style().polish(self.ok)
        send.setDefault(True)
        self.line.setFocus()
        controller.mail_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        self.letters.clear()
        cursor = QTextCursor(self.letters.document())
        for place, message in enumerate(self._mail.thread(self._hero)):
            block, letters = QTextBlockFormat(), QTextCharFormat()
            block.setBottomMargin(8)
            if message.from_master:
                block.setAlignment(Qt.AlignmentFlag.AlignRight)
                block.setLeftMargin(_INDENT)
            else:
                block.setRightMargin(_INDENT)
            letters.setForeground(QColor(theme().muted if message.from_master else theme().bright))
            if place:
                cursor.insertBlock()
            cursor.setBlockFormat(block)
            cursor.insertText(message.text, letters)
        self.letters.moveCursor(QTextCursor.MoveOperation.End)
        # They stay unread if the file cannot be written, and sending one says why.
        with suppress(UserError):
            self._mail.mark_read(self._hero)

    def _send(self) -> None:
        try:
            self._mail.send(self._hero, self.line.text(), from_master=True)
        except Refusal as refusal:
            explain(self.line, play.explain(refusal))
        except UserError as error:
            explain(self.line, str(error), lasting=True)
        else:
            self.line.clear()
