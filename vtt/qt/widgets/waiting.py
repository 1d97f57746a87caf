"""Work that the user waits for. A dialog with its progress and Cancel comes up only if it takes a while."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from vtt.platform.i18n import _
from vtt.qt.widgets.basics import button, column, heading, row
from vtt.qt.widgets.dialogs import Dialog, inform
from vtt.qt.widgets.jobs import Job, Report

T = TypeVar("T")

_PATIENCE_MS = 250
_STEPS = 1000


class Waiting(Dialog):
    def __init__(self, parent: QWidget, title: str, failure: str) -> None:
        super().__init__(parent, title)
        self._failure = failure
        # It sweeps to and fro until the work says how far it is.
        self.progress = QProgressBar(textVisible=False, maximum=0)
        self.cancel = button(_("Cancel"), self.reject)
        self.setLayout(
            column(heading(title, 1.3), self.progress, row(None, self.cancel), spacing=14, margin=18)
        )
        self.job = Job(self, self._failed)
        self._late = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._late.timeout.connect(self.open)
        self._late.start()

    def done(self, result: int) -> None:
        self._late.stop()
        self.job.cancel()
        super().done(result)

    def show_share(self, share: float) -> None:
        self.progress.setMaximum(_STEPS)
        self.progress.setValue(round(share * _STEPS))

    def _failed(self, reason: str) -> None:
        self.reject()
        inform(self.parentWidget() or self, self._failure, reason)


def wait_for(
    parent: QWidget, title: str, work: Callable[[Report], T], then: Callable[[T], object], *, failure: str
) -> None:
    """The work reports its share done, from 0 to 1. A `UserError` in it is told under the title `failure`."""
    waiting = Waiting(parent, title, failure)

    def finish(result: T) -> None:
        waiting.accept()
        then(result)

    waiting.job.watch(work, finish, waiting.show_share)
