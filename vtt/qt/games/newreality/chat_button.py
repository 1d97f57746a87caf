"""The way to the chat window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QPushButton, QWidget

from vtt.games.newreality.model import commands as c
from vtt.games.newreality.views.keys import OpenChat
from vtt.platform.i18n import _
from vtt.qt.context.context import Context
from vtt.qt.widgets.basics import discard


class ChatButton(QPushButton):
    """Opens the chat window, and takes it away when the campaign's own screen goes."""

    def __init__(self, context: Context) -> None:
        super().__init__(_("Play by chat"))
        self._context = context
        self._chat: QWidget | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.clicked.connect(self.open_chat)
        context.handle(OpenChat, lambda _request: self.open_chat())

    def open_chat(self) -> None:
        from vtt.qt.games.newreality.chat_window import ChatWindow

        if not self._context.controller.view.controls.chat:
            self._context.submit(c.SetChat(True))
        self._chat = self._chat or ChatWindow(self._context)
        self._chat.showNormal()
        self._chat.raise_()
        self._chat.activateWindow()

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        # Minimising, or hiding the whole window for a while, must not take the chat away.
        if self._chat and not event.spontaneous() and self.window().isVisible():
            discard(self._chat)
            self._chat = None
