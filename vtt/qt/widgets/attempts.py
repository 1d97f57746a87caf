"""Doing something to the user's files, which may be refused."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from vtt.engine.errors import UserError
from vtt.qt.widgets.notice import explain


def attempt(where: QWidget, action: Callable[[], object]) -> bool:
    try:
        action()
    except UserError as error:
        explain(where.window(), str(error), lasting=True)
        return False
    return True
