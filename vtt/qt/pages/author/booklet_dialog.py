"""Saving a scenario as a booklet."""

from PySide6.QtWidgets import QWidget

from vtt.features.adventure.format import Story
from vtt.features.booklet import Telling
from vtt.packs.user_packs import file_slug
from vtt.platform.i18n import _, localise
from vtt.qt.context.context import CardSource
from vtt.qt.pages.workshop.pdf_saving import PdfSaving, paper_field
from vtt.qt.print.booklet import Booklet
from vtt.qt.print.layout import Options
from vtt.qt.widgets.basics import row
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import FlagField
from vtt.qt.widgets.forms import captioned


class BookletDialog(Dialog):
    holds_writing = False

    def __init__(self, parent: QWidget, source: CardSource, story: Story) -> None:
        super().__init__(parent, _("The master’s booklet"))
        self._source, self._story, self.saving = source, story, PdfSaving(self)
        self._paper, self._ink = paper_field(), FlagField(_("Save ink: white grounds and outlines"))
        self.saving.status.setText(_("Every scene with its secrets, then the handouts, a page each."))
        self.saving.changed.connect(self._show_writing)
        options = row(*captioned(self._paper), self._ink, None, spacing=10)
        outcome = row((self.saving.status, 1), self.saving.open)
        self.ask(options, outcome, self.saving.progress, verb=_("Save as PDF…"), confirm=self._ask_where)

    def _ask_where(self) -> bool:
        self.saving.ask_where(file_slug(localise(self._story.name), "booklet"), self._booklet)
        return False

    def _booklet(self) -> Booklet:
        game, options = self._source.game, Options(self._paper.value(), save_ink=self._ink.value())
        assert game.storyteller
        telling = Telling(self._story, game.storyteller.skill_name, game.back)
        return Booklet(telling, game.theme, options, self._source.library.pictures.read)

    def _show_writing(self, writing: bool, saved: bool) -> None:
        self.ok.setEnabled(not writing)
        self._way_out.setText(_("Close") if saved else _("Cancel"))
