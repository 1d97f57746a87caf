"""Saving the chronicle: which version, and in what form."""

import re
from collections.abc import Generator
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFormLayout, QWidget

from vtt.campaign.access import Access
from vtt.campaign.journal.markdown import write_markdown
from vtt.engine.errors import UserError
from vtt.platform.i18n import _
from vtt.qt.controller import Controller
from vtt.qt.pages.journal.pdf import ChronicleBook, writing_chronicle
from vtt.qt.widgets.basics import label, set_tone
from vtt.qt.widgets.choosers import ask_where_to_save, documents
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField, FlagField
from vtt.qt.widgets.notice import tell


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, _("Export the chronicle"))
        self._controller, self._page = controller, parent
        self._job: Generator[None, None, None] | None = None
        self._path = Path()
        self.public = ChoiceField({True: _("Public"), False: _("Full")}, _("Version"))
        forms = {
            "a4": _("Illustrated PDF, A4"),
            "letter": _("Illustrated PDF, Letter"),
            "md": _("Markdown text"),
        }
        self.form = ChoiceField(forms, _("Format"))
        self.blows = FlagField(_("Tell the fights blow by blow"))
        self._holds, self.status = label("", "muted", wrap=True), label(wrap=True)
        self._holds.setMinimumHeight(self.fontMetrics().lineSpacing() * 2)
        self._holds.setAlignment(Qt.AlignmentFlag.AlignTop)
        choices = QFormLayout()
        choices.addRow(_("Format"), self.form)
        choices.addRow(_("Version"), self.public)
        # Not on a thread: the painters share the theme and their caches with the windows.
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._write_some)
        self.public.edited.connect(self._say_what_it_holds)
        self.finished.connect(self._stop)
        self._say_what_it_holds()
        self.ask(choices, self._holds, self.blows, self.status, verb=_("Save as…"), confirm=self._ask_file)

    def _say_what_it_holds(self) -> None:
        if self.public.value():
            text = _("What the players saw, without secrets or anything marked private. Safe to share.")
        elif self._controller.solo:
            text = _("With everything marked private. Creatures that you have not beaten keep their secrets.")
        else:
            text = _("With the master’s secrets and everything marked private. Not for the players.")
        self._holds.setText(text)

    def _ask_file(self) -> bool:
        suffix, kind = ("md", "Markdown") if self.form.value() == "md" else ("pdf", "PDF")
        name = re.sub(r"[^\w ,'’-]+", " ", self._controller.name).strip()[:60] or _("Chronicle")
        name = name if self.public.value() else _("{name} (full)").format(name=name)
        suggested = documents() / f"{name}.{suffix}"
        ask_where_to_save(self, self.windowTitle(), f"{kind} (*.{suffix})", self._start, suggested)
        return False

    def _start(self, path: Path) -> None:
        self._path = path
        self._job = self._writing(self.form.value(), public=self.public.value(), blows=self.blows.value())
        self._report(_("Writing {file}…").format(file=self._path.name))
        self.ok.setEnabled(False)
        self._timer.start()

    def _writing(self, form: str, *, public: bool, blows: bool) -> Generator[None, None, None]:
        controller = self._controller
        chronicle = controller.ask(Access.chronicle, public=public, blows=blows)
        if form == "md":
            write_markdown(chronicle, self._path)
        else:
            book = ChronicleBook(
                chronicle, controller.game.id, "a4" if form == "a4" else "letter", controller.picture
            )
            yield from writing_chronicle(book, self._path)

    def _write_some(self) -> None:
        assert self._job
        try:
            next(self._job)
        except StopIteration:
            self.accept()
            tell(self._page.window(), _("Saved as {file}.").format(file=self._path.name))
        except UserError as error:
            self._stop()
            self._report(str(error), "bad")

    def _report(self, text: str, tone: str = "") -> None:
        self.status.setText(text)
        set_tone(self.status, tone)

    def _stop(self) -> None:
        self._timer.stop()
        self.ok.setEnabled(True)
        if self._job:
            self._job.close()
        self._job = None
