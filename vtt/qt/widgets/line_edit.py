"""The line of text behind every field, and how it shares the keyboard and the mouse with the game."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, SignalInstance
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def asks_for(event: QEvent, *keys: QKeySequence.StandardKey) -> bool:
    """Whether a field is being asked if it wants one of these for itself."""
    return (
        isinstance(event, QKeyEvent)
        and event.type() == QEvent.Type.ShortcutOverride
        and any(map(event.matches, keys))
    )


def asks_for_history(event: QEvent) -> bool:
    return asks_for(event, QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


def takes_enter(event: QEvent, entered: SignalInstance) -> bool:
    """For a widget that has its own use for Enter, whatever that does in the window around."""
    if not (isinstance(event, QKeyEvent) and event.key() in ENTER):
        return False
    if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
        entered.emit()
    event.accept()
    return True


class LineEdit(QLineEdit):
    def __init__(self, placeholder: str = "", name: str = "") -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(name or placeholder)

    def event(self, event: QEvent) -> bool:
        # With nothing typed, Ctrl+Z belongs to the campaign.
        if asks_for_history(event) and not self.isModified():
            event.ignore()
            return True
        held = isinstance(event, QKeyEvent) and event.isAutoRepeat() and event.key() in ENTER
        return held or super().event(event)


class _ClickStopper(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.MouseButtonPress and isinstance(watched, QAbstractButton)


def stop_this_click(field: QLineEdit) -> None:
    """For a field that a click is leaving: the button must not act on a value other than the one typed."""
    application, stopper = QApplication.instance(), _ClickStopper(field)
    assert application
    application.installEventFilter(stopper)
    QTimer.singleShot(0, stopper, stopper.deleteLater)
