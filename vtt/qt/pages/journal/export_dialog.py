"""Saving the chronicle: which version, and in what form."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QWidget

from vtt.campaign.journal.saving import Order
from vtt.campaign.journal.vault import free_folder, safe_name
from vtt.platform.i18n import _, language
from vtt.qt.controller import Controller
from vtt.qt.pages.journal.exporting import export_apart
from vtt.qt.widgets.basics import label
from vtt.qt.widgets.choosers import ask_for_folder, ask_where_to_save, documents
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField, FlagField
from vtt.qt.widgets.notice import tell
from vtt.qt.widgets.waiting import wait_for


class ExportDialog(Dialog):
    def __init__(self, parent: QWidget, controller: Controller) -> None:
        super().__init__(parent, _("Export the chronicle"))
        self._controller, self._page = controller, parent
        self.public = ChoiceField({True: _("Public"), False: _("Full")}, _("Version"))
        forms = {
            "a4": _("Illustrated PDF, A4"),
            "letter": _("Illustrated PDF, Letter"),
            "md": _("Markdown text"),
            "obsidian": _("A folder for Obsidian"),
        }
        self.form = ChoiceField(forms, _("Format"))
        self.blows = FlagField(_("Tell the fights blow by blow"))
        self._holds = label("", "muted", wrap=True)
        self._holds.setMinimumHeight(self.fontMetrics().lineSpacing() * 4)
        self._holds.setAlignment(Qt.AlignmentFlag.AlignTop)
        choices = QFormLayout()
        choices.addRow(_("Format"), self.form)
        choices.addRow(_("Version"), self.public)
        for choice in (self.form, self.public):
            choice.edited.connect(self._say_what_it_holds)
        self._say_what_it_holds()
        self.ask(choices, self._holds, self.blows, verb=_("Save as…"), confirm=self._ask_where)

    def _say_what_it_holds(self) -> None:
        public, solo = self.public.value(), self._controller.solo
        if public:
            text = _("What the players saw, without secrets or anything marked private. Safe to share.")
        elif solo:
            text = _("With everything marked private. Creatures that you have not beaten keep their secrets.")
        else:
            text = _("With the master’s secrets and everything marked private. Not for the players.")
        if self.form.value() == "obsidian":
            whole = _("Linked notes, with the pictures, the heroes’ sheets and the bestiary.")
            fronts = _(
                "Linked notes, with the pictures. Sheets and creatures’ backs are in the full version."
            )
            text += "\n" + (fronts if public and not solo else whole)
        self._holds.setText(text)

    def _ask_where(self) -> bool:
        name = safe_name(self._controller.name)
        name = name if self.public.value() else _("{name} (full)").format(name=name)
        if self.form.value() == "obsidian":
            title = _("Where to put the new folder")
            ask_for_folder(self, title, lambda parent: self._start(free_folder(parent, name)))
        else:
            suffix, kind = ("md", "Markdown") if self.form.value() == "md" else ("pdf", "PDF")
            suggested = documents() / f"{name}.{suffix}"
            ask_where_to_save(self, self.windowTitle(), f"{kind} (*.{suffix})", self._start, suggested)
        return False

    def _start(self, path: Path) -> None:
        self._controller.check_file()
        order = Order(self._controller.path, path, self.form.value(), self.public.value(), self.blows.value())
        title, work = _("Writing {file}…").format(file=path.name), partial(export_apart, order, language())
        wait_for(self, title, work, lambda _none: self._end(order), failure=self.windowTitle()).hold_input(0)

    def _end(self, order: Order) -> None:
        self.accept()
        vault = _("Saved as {file}. In Obsidian, open that folder as a vault.")
        message = vault if order.form == "obsidian" else _("Saved as {file}.")
        tell(self._page.window(), message.format(file=order.target.name))
