"""Every key, read from the menus themselves."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QGridLayout, QWidget

from vtt.platform.i18n import _
from vtt.qt.art.style import text_size
from vtt.qt.widgets.basics import holder, label, row, scrolling
from vtt.qt.widgets.dialogs import Dialog

_COLUMNS = 3


def show_shortcuts(parent: QWidget, actions: Sequence[QAction], gestures: str) -> None:
    keyed = [action for action in actions if not action.shortcut().isEmpty()]
    grid = QGridLayout()
    grid.setHorizontalSpacing(14)
    grid.setVerticalSpacing(0)
    for index, action in enumerate(keyed):
        place, line = divmod(index, -(-len(keyed) // _COLUMNS))
        names = (way.toString(QKeySequence.SequenceFormat.NativeText) for way in action.shortcuts())
        # Italian has one name for Return and Enter.
        first, *others = dict.fromkeys(names)
        grid.addWidget(label(first, "heading"), line, place * 2, Qt.AlignmentFlag.AlignRight)
        grid.addLayout(
            row(label(action.text()), label(", ".join(others), "muted"), None), line, place * 2 + 1
        )
        grid.setColumnStretch(place * 2 + 1, 1)
    grid.setRowStretch(grid.rowCount(), 1)
    dialog = Dialog(parent, _("Keys and gestures"))
    dialog.resize(1240, 664)
    keys = holder(grid)
    # So that they all fit on a small laptop.
    keys.setStyleSheet(f"QLabel {{ font-size: {round(text_size() * 0.87)}px; }}")
    dialog.ask((scrolling(keys), 1), label(gestures, "muted", wrap=True), verb=_("Close"))
