"""Naming the folder that also receives the backups."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from vtt.campaign.files.backups import second_folder
from vtt.platform.i18n import _
from vtt.platform.settings import update_settings
from vtt.qt.widgets.basics import button, column, heading, label, row
from vtt.qt.widgets.choosers import ask_for_folder


class SecondFolder(QWidget):
    def __init__(self, named: Callable[[], object]) -> None:
        super().__init__()
        self._named = named
        self.address = label("", "muted", wrap=True)
        self.address.setMinimumWidth(1)
        self.choose = button(_("Choose a folder…"), self._ask)
        self.forget = button(_("Stop using it"), lambda: self._set(None))
        words = column(heading(_("Second folder for backups")), self.address, spacing=2)
        self.setLayout(row((words, 1), self.forget, self.choose, spacing=8))
        self._show()

    def _ask(self) -> None:
        ask_for_folder(self, _("Second folder for backups"), self._set)

    def _set(self, folder: Path | None) -> None:
        update_settings(second_backups=str(folder or ""))
        self._show()
        if folder:
            self._named()

    def _show(self) -> None:
        folder = second_folder()
        advice = _("A USB disk or a synchronised folder keeps your campaigns safe if this computer breaks.")
        self.address.setText(str(folder or advice))
        self.forget.setVisible(bool(folder))
