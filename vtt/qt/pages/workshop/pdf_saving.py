"""Painting for paper, a little at each turn, so that the window stays alive.

Not on a thread: the painters share the theme and their caches with the windows.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path

from PySide6.QtCore import QLocale, QObject, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QDialog, QProgressBar

from vtt.engine.errors import UserError
from vtt.platform.i18n import _
from vtt.qt.print.pdf import Paged, writing_pdf
from vtt.qt.widgets.basics import button, label, set_tone, yielding
from vtt.qt.widgets.choosers import ask_where_to_save, documents
from vtt.qt.widgets.fields import ChoiceField


class Steps(QTimer):
    """Takes a generator one step further at each turn of the event loop, until its dialog closes."""

    def __init__(self, dialog: QDialog) -> None:
        super().__init__(dialog)
        self._steps: Generator[object, None, None] | None = None
        self.timeout.connect(self._take_one)
        dialog.finished.connect(self.drop)

    def take(self, steps: Generator[object, None, None]) -> None:
        self.drop()
        self._steps = steps
        self.start()

    def drop(self) -> None:
        self.stop()
        if self._steps:
            self._steps.close()

    def _take_one(self) -> None:
        if self._steps is None or next(self._steps, self) is self:
            self.stop()


def paper_field() -> ChoiceField:
    field = ChoiceField({"a4": "A4", "letter": _("US Letter")}, _("Paper"))
    if QLocale.system().territory() in (QLocale.Country.UnitedStates, QLocale.Country.Canada):
        field.set_value("letter")
    return field


class PdfSaving(QObject):
    """Its dialog lays out `status`, `progress` and `open`."""

    # With whether it is writing, and whether it has saved.
    changed = Signal(bool, bool)

    def __init__(self, dialog: QDialog) -> None:
        super().__init__(dialog)
        self._dialog, self._path, self._steps = dialog, Path(), Steps(dialog)
        self.status, self.progress = yielding(label(wrap=True)), QProgressBar(textVisible=False)
        self.progress.setFixedHeight(8)
        self.open = button(
            _("Open the PDF"), lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(self._path))
        )
        for part in (self.progress, self.open):
            part.hide()

    def ask_where(self, name: str, pages: Callable[[], Paged]) -> None:
        folder = self._path.parent if self._path.name and self._path.parent.is_dir() else documents()

        def save(path: Path) -> None:
            self._path = path
            self._steps.take(self._write(pages()))
            self.progress.reset()
            self._show(_("Writing {file}…").format(file=path.name), writing=True)

        ask_where_to_save(self._dialog, _("Save as PDF…"), "PDF (*.pdf)", save, folder / f"{name}.pdf")

    def stop(self) -> None:
        self._steps.drop()
        self._show(_("Stopped. Nothing was saved."))

    def _write(self, pages: Paged) -> Generator[None, None, None]:
        try:
            with closing(writing_pdf(pages, self._path)) as written:
                for count in written:
                    self.progress.setMaximum(pages.page_count)
                    self.progress.setValue(count)
                    yield
        except UserError as error:
            self._show(str(error), "bad")
        else:
            self._show(_("Saved as {file}.").format(file=self._path.name), "good")

    def _show(self, status: str, tone: str = "", *, writing: bool = False) -> None:
        self.status.setText(status)
        set_tone(self.status, tone)
        self.open.setVisible(tone == "good")
        self.progress.setVisible(writing)
        self.changed.emit(writing, tone == "good")
