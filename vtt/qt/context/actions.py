"""One table of actions feeds the menus, the keys and the shortcut sheet."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QLineEdit, QMenu, QPlainTextEdit, QWidget

from vtt.qt.widgets.keys import bindings


class MenuEntry(Struct, frozen=True):
    text: str
    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    # Its key also works on pages where no game is being played.
    anywhere: bool = False
    # Whether its menu lists it now. Its key works either way.
    listed: Callable[[], bool] | None = None


# None is a separator.
Entries = Sequence[MenuEntry | None]


def fill_menu(menu: QMenu, entries: Entries) -> list[QAction]:
    made = []
    for entry in entries:
        if entry is None:
            menu.addSeparator()
            continue
        action = menu.addAction(entry.text)
        action.setShortcuts([way for key in entry.keys for way in bindings(key)])
        action.setAutoRepeat(False)
        action.setProperty("anywhere", entry.anywhere)
        action.triggered.connect(lambda _checked=False, run=entry.run: run())
        if entry.listed:
            menu.aboutToShow.connect(lambda one=action, listed=entry.listed: one.setVisible(listed()))
            menu.aboutToHide.connect(partial(action.setVisible, True))
        made.append(action)
    return made


def takes_text(widget: QWidget | None) -> bool:
    editable_choice = isinstance(widget, QComboBox) and widget.isEditable()
    return editable_choice or isinstance(widget, QLineEdit | QPlainTextEdit | QAbstractSpinBox)


def arm_keys(actions: Sequence[QAction], *, typing: bool, playing: bool) -> None:
    """A disarmed key belongs to the focused widget; its menu entry still works."""
    for action in actions:
        typed = any(not re.match(r"Ctrl\+|F\d", key.toString()) for key in action.shortcuts())
        armed = (playing or action.property("anywhere")) and not (typing and typed)
        action.setShortcutContext(
            Qt.ShortcutContext.WindowShortcut if armed else Qt.ShortcutContext.WidgetShortcut
        )
