"""Keys as this computer has them. The source writes them as Qt does, where Ctrl means Command on a Mac."""

import sys

from PySide6.QtCore import QKeyCombination, QPointF, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

# A laptop reaches the F keys only through Fn, and a MacBook has no Delete key.
_SECOND_KEYS = {
    "F1": "Ctrl+Shift+K",
    "F2": "Ctrl+R",
    "F5": "Ctrl+T",
    "F6": "Ctrl+,",
    "F7": "Ctrl+Shift+T",
    "Del": "Ctrl+Backspace",
}
# On a Mac these hide the program and minimise its window.
_INSTEAD_ON_A_MAC = {"Ctrl+H": "Ctrl+Shift+H", "Ctrl+M": "Ctrl+Shift+M"}


# For a picture that is moved and zoomed.
ARROWS: dict[int, QPointF] = {
    Qt.Key.Key_Left: QPointF(-1, 0),
    Qt.Key.Key_Right: QPointF(1, 0),
    Qt.Key.Key_Up: QPointF(0, -1),
    Qt.Key.Key_Down: QPointF(0, 1),
}
ZOOM_KEYS: dict[int, int] = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


def bindings(key: str) -> list[QKeySequence]:
    """Every way to press it, the handiest first."""
    key = QKeySequence(key).toString()
    ways = [key, _SECOND_KEYS[key]] if key in _SECOND_KEYS else [key]
    if sys.platform == "darwin":
        ways = [_INSTEAD_ON_A_MAC.get(way, way) for way in reversed(ways)]
    return [QKeySequence(way) for way in ways]


def key_name(key: str) -> str:
    """For a message. No message spells a key itself."""
    return bindings(key)[0].toString(QKeySequence.SequenceFormat.NativeText)


def presses(event: QKeyEvent, key: str) -> bool:
    """The keypad's keys count as the main ones."""
    pressed = Qt.Key.Key_Return if event.key() == Qt.Key.Key_Enter else Qt.Key(event.key())
    modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    return QKeySequence(QKeyCombination(modifiers, pressed)) in bindings(key)
