"""A dialog's change to a pack, made off the interface thread."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from vtt.packs.pack_writing import Change
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.waiting import see_through


def save_and_close(
    dialog: QDialog, save: Callable[[], Change], done: Callable[[Change], object], beside: QWidget
) -> bool:
    """As a dialog's `confirm`. It stays open until the change is made, and if that is refused."""

    def close(change: Change) -> None:
        done(change)
        dialog.accept()

    see_through(dialog, save, close, failed=partial(explain, beside, lasting=True))
    return False
