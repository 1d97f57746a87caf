"""Work that the user waits for. A dialog with its progress and Cancel comes up only if it takes a while."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QWidget

from vtt.platform.i18n import _
from vtt.qt.widgets.basics import button, column, delayed, heading, row
from vtt.qt.widgets.dialogs import Dialog, inform
from vtt.qt.widgets.jobs import Job, Report
from vtt.qt.widgets.notice import explain

T = TypeVar("T")

_PATIENCE_MS = 250
# A frame. It adds to whatever the result takes to show.
_INSTANT_SECONDS = 0.016
_STEPS = 1000


class Waiting(Dialog):
    def __init__(self, parent: QWidget, title: str, job: Job, *, can_stop: bool = True) -> None:
        super().__init__(parent, title)
        self.can_stop = can_stop
        # It sweeps to and fro until the work says how far it is.
        self.progress = QProgressBar(textVisible=False, maximum=0)
        self.cancel = button(_("Cancel"), self.reject)
        self.setLayout(
            column(heading(title, 1.3), self.progress, row(None, self.cancel), spacing=14, margin=18)
        )
        self.job = job
        # One with no other owner ends with the dialog.
        job.setParent(job.parent() or self)
        self.cancel.setVisible(can_stop)
        self.job.ended.connect(self._end)
        self._late = delayed(self, _PATIENCE_MS, self._come_up)
        self._late.start()

    def hold_input(self, seconds: float = _INSTANT_SECONDS) -> None:
        """Unless the work ends in time. A modal dialog holds it even while it is not on the screen."""
        self.job.finish(seconds)
        if self.job.running:
            self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            self.open()

    def _end(self) -> None:
        if not self.job.running:
            self.accept()

    def _come_up(self) -> None:
        self.hide()
        self.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen, False)
        self.open()

    def done(self, result: int) -> None:
        if self.can_stop or not self.job.running:
            self._late.stop()
            self.job.cancel()
            super().done(result)

    def show_share(self, share: float) -> None:
        self.progress.setMaximum(_STEPS if share else 0)
        self.progress.setValue(round(share * _STEPS))


def wait_for(
    parent: QWidget, title: str, work: Callable[[Report], T], then: Callable[[T], object], *, failure: str
) -> Waiting:
    """The work reports its share done, from 0 to 1. A `UserError` in it is told under the title `failure`."""
    waiting = Waiting(parent, title, Job(None, partial(inform, parent, failure)))
    waiting.job.watch(work, then, waiting.show_share)
    return waiting


def after(job: Job, parent: QWidget, title: str, then: Callable[[], object]) -> None:
    """Once it has done all that it was given. Nothing else may be done meanwhile."""
    if job.running:
        job.queue(lambda: None, lambda _nothing: then())
        Waiting(parent, title, job, can_stop=False).hold_input()
    else:
        then()


def see_through(
    parent: QWidget,
    work: Callable[[], T],
    then: Callable[[T], object],
    *,
    title: str = "",
    failed: Callable[[str], object] | None = None,
) -> None:
    """For a change that cannot stop halfway, and beside which nothing else may be done.

    A `UserError` in it, or in `then`, goes to `failed`, or else is explained in the window.
    """
    failed = failed or partial(explain, parent.window(), lasting=True)
    waiting = Waiting(parent, title or _("Saving…"), Job(None, failed), can_stop=False)
    waiting.job.run(work, then)
    waiting.hold_input()
