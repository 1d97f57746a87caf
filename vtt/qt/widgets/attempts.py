"""Doing something to the user's files, which may be refused."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from vtt.engine.errors import UserError
from vtt.qt.widgets.notice import explain


def attempt(where: QWidget, action: Callable[[], object], *, beside: bool = False) -> bool:
    """Says why not: for good in the window, or for a while `beside` the field that was wrong."""
    try:
        action()
    except UserError as error:
        explain(where if beside else where.window(), str(error), lasting=not beside)
        return False
    return True
