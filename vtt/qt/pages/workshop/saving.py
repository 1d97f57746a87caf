"""Writing a pack or exporting one, off the interface thread, with progress and Cancel."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtWidgets import QDialog, QWidget

from vtt.packs.archives import export_pack
from vtt.packs.library import Library
from vtt.packs.pack_writing import Change
from vtt.packs.packs import Pack
from vtt.packs.spreadsheets.grid import Cancelled, Progress
from vtt.platform.i18n import _
from vtt.qt.models.separator import csv_separator
from vtt.qt.widgets.choosers import ask_where_to_save, documents
from vtt.qt.widgets.jobs import Job, Report
from vtt.qt.widgets.notice import explain, tell
from vtt.qt.widgets.waiting import Waiting

T = TypeVar("T")


class _Writing(Waiting):
    """Cancel only asks. Input is held until the work has put everything back, or has ended all the same."""

    def __init__(
        self, parent: QWidget, work: Callable[[Progress], T], then: Callable[[T], object], beside: QWidget
    ) -> None:
        super().__init__(parent, _("Saving…"), Job(None, partial(explain, beside, lasting=True)))
        self._stopping, stopped = False, partial(tell, beside, _("Stopped. Nothing was saved."))

        def watched(report: Report) -> Callable[[], object]:
            try:
                return partial(then, work(partial(self._pass_on, report)))
            except Cancelled:
                return stopped

        self.job.watch(watched, lambda outcome: outcome(), self.show_share)
        self.hold_input()

    def _pass_on(self, report: Report, done: int, total: int) -> None:
        if self._stopping:
            raise Cancelled
        if total:
            report(done / total)

    def done(self, result: int) -> None:
        self._stopping = True
        self.cancel.setEnabled(False)
        if not self.job.running:
            super().done(result)


def save_and_close(
    dialog: QDialog, save: Callable[[Progress], Change], done: Callable[[Change], object], beside: QWidget
) -> bool:
    """As a dialog's `confirm`. It stays open until the change is made, and if that is refused or stopped."""

    def close(change: Change) -> None:
        done(change)
        dialog.accept()

    _Writing(dialog, save, close, beside)
    return False


def ask_to_export(page: QWidget, title: str, library: Library, pack: Pack, suffix: str) -> None:
    def export(path: Path) -> None:
        window, saved = page.window(), _("Saved as {file}").format(file=path)
        work = partial(export_pack, library, pack, path, csv_separator)
        _Writing(page, work, lambda lacking: tell(window, f"{saved}\n{lacking}".strip()), window)

    ask_where_to_save(page, title, f"*{suffix}", export, documents() / (pack.id + suffix))
