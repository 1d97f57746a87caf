"""Saving a scenario as a booklet, a little at a time, so that the window stays alive."""

from collections.abc import Generator
from pathlib import Path

from PySide6.QtCore import QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QProgressBar, QWidget

from vtt.engine.errors import UserError
from vtt.features.adventure.format import Story
from vtt.features.booklet import Telling
from vtt.packs.user_packs import slug
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import CardSource
from vtt.qt.print.booklet import Booklet
from vtt.qt.print.layout import Options
from vtt.qt.print.pdf import writing_pdf
from vtt.qt.widgets.basics import button, label, row, set_tone
from vtt.qt.widgets.choosers import ask_where_to_save, documents
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField, FlagField
from vtt.qt.widgets.forms import Form, captioned


class BookletDialog(Dialog):
    holds_writing = False

    def __init__(self, parent: QWidget, source: CardSource, story: Story) -> None:
        super().__init__(parent, _("The master’s booklet"))
        self._source, self._story, self._path = source, story, Path()
        self.writing: Generator[int, None, None] | None = None
        form = self._form = Form(Options(), self)
        paper = form.bind("paper", ChoiceField({"a4": "A4", "letter": "US Letter"}, _("Paper")))
        self._status = label(_("Every scene with its secrets, then the handouts, a page each."), wrap=True)
        self._progress = QProgressBar()
        self._open = button(
            _("Open the PDF"), lambda: QDesktopServices.openUrl(QUrl.fromLocalFile(str(self._path)))
        )
        # Not on a thread: the painters share the theme and their caches with the windows.
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._write_some)
        self.finished.connect(lambda: self._end("", ""))
        options = row(
            *captioned(paper),
            form.bind("save_ink", FlagField(_("Save ink: white grounds and outlines"))),
            None,
            spacing=10,
        )
        self.ask(
            options,
            row((self._status, 1), self._open),
            self._progress,
            verb=_("Save as PDF…"),
            confirm=self._ask_where,
        )
        for part in (self._progress, self._open):
            part.hide()

    def _ask_where(self) -> bool:
        suggested = documents() / f"{slug(localise(self._story.name)) or 'booklet'}.pdf"
        ask_where_to_save(self, _("Save as PDF…"), "PDF (*.pdf)", self._save, suggested)
        return False

    def _save(self, path: Path) -> None:
        game = self._source.game
        assert game.storyteller
        telling = Telling(self._story, game.storyteller.skill_name, game.back)
        self._booklet = Booklet(telling, game.theme, self._form.value(), self._source.library.pictures.read)
        self._path, self.writing = path, writing_pdf(self._booklet, path)
        self._show(_("Writing {file}…").format(file=path.name), "")
        self._timer.start()

    def _write_some(self) -> None:
        assert self.writing
        try:
            self._progress.setValue(next(self.writing))
            self._progress.setMaximum(self._booklet.page_count)
        except StopIteration:
            self._end(_("Saved as {file}.").format(file=self._path.name), "good")
        except UserError as error:
            self._end(str(error), "bad")

    def _end(self, outcome: str, tone: str) -> None:
        self._timer.stop()
        if self.writing:
            self.writing.close()
        self.writing = None
        self._show(outcome, tone)

    def _show(self, status: str, tone: str) -> None:
        self._status.setText(status)
        set_tone(self._status, tone)
        self._open.setVisible(tone == "good")
        self._progress.setVisible(self.writing is not None)
        self.ok.setEnabled(self.writing is None)
        self._way_out.setText(_("Close") if tone == "good" else _("Cancel"))
