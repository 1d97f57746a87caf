"""A box to write in. After `[[` it offers the names that can be linked to."""

import re
from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCompleter, QListView, QPlainTextEdit

from vtt.campaign.journal.story import has_words
from vtt.platform.i18n import _
from vtt.qt.widgets.line_edit import ENTER, asks_for_history
from vtt.storage.journal import words_of

Names = Callable[[], Sequence[str]]

_BEGUN = re.compile(r"(?<!\\)\[\[([^\[\]|]*)$")
_MOST_OFFERED = 40


def markup_hint() -> str:
    return _("*italic*  **bold**  [[link]]")


class WritingField(QPlainTextEdit):
    def __init__(self, name: str, names: Names) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setTabChangesFocus(True)
        self._names, self._known = names, list[str]()
        self._offered = QStringListModel(self)
        self._completer: QCompleter | None = None

    @property
    def offers(self) -> list[str]:
        popup = self._completer and self._completer.popup()
        return self._offered.stringList() if popup and popup.isVisible() else []

    def event(self, event: QEvent) -> bool:
        # The window decides between the typing and what came before it.
        if asks_for_history(event):
            event.ignore()
            return True
        if (
            isinstance(event, QKeyEvent)
            and event.key() in (*ENTER, Qt.Key.Key_Tab, Qt.Key.Key_Escape)
            and self.offers
        ):
            # Left for the list of names.
            event.setAccepted(event.type() == QEvent.Type.ShortcutOverride)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.text().isprintable() or event.key() == Qt.Key.Key_Backspace:
            self._offer(typed=bool(event.text()))

    def _begun(self) -> str | None:
        cursor = self.textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        found = _BEGUN.search(cursor.selectedText())
        return found[1] if found else None

    def _offer(self, *, typed: bool) -> None:
        begun, showing = self._begun(), bool(self.offers)
        if begun is None or not (typed or showing):
            matches = []
        else:
            self._known = self._known if showing else list(self._names())
            wanted = words_of(begun)
            matches = [name for name in self._known if has_words(name, wanted)][:_MOST_OFFERED]
        if matches or showing:
            self._show_offers(matches)

    def _show_offers(self, names: list[str]) -> None:
        completer = self._completer = self._completer or self._new_completer()
        popup = completer.popup()
        assert popup
        self._offered.setStringList(names)
        if not names:
            popup.hide()
            return
        box = self.cursorRect().translated(self.viewport().pos())
        box.setWidth(min(self.width(), popup.sizeHintForColumn(0) + 40))
        completer.complete(box)
        popup.setCurrentIndex(completer.completionModel().index(0, 0))

    def _new_completer(self) -> QCompleter:
        completer = QCompleter(self._offered, self)
        popup = QListView()
        popup.setAccessibleName(_("Names to link to"))
        completer.setPopup(popup)
        completer.setWidget(self)
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        completer.activated.connect(self._complete)
        return completer

    def _complete(self, name: str) -> None:
        cursor, begun = self.textCursor(), self._begun() or ""
        # Qt counts in UTF-16.
        start = cursor.position() - len(begun.encode("utf-16-le", "surrogatepass")) // 2
        ahead = QTextCursor(cursor)
        ahead.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
        cursor.setPosition(cursor.position() + 2 * ahead.selectedText().startswith("]]"))
        cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(f"{name}]]")
        self.setTextCursor(cursor)
