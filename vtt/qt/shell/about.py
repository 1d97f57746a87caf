"""The About box: the version, the credits, and where the user's data and the log are."""

from pathlib import Path

from PySide6.QtCore import QLibraryInfo, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QIcon
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QWidget

from vtt.games import GAMES
from vtt.platform import logs, resources
from vtt.platform.i18n import _
from vtt.qt.widgets.basics import button, column, heading, label, panel, row
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.notice import explain

_OTHER_LIBRARIES = ("Python", "SQLite", *logs.LIBRARIES[1:])


class AboutDialog(Dialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, _("About Gettone"))
        emblem = QLabel()
        emblem.setPixmap(QIcon(str(resources.ASSETS / "icon.svg")).pixmap(72, 72))
        version = heading(_("Version {number}").format(number=logs.version_of("gettone")), 1.1)
        promise = _(
            "Free software under the MIT licence, © The Gettone developers. It never connects to the "
            "internet: phones reach it over your own Wi-Fi."
        )
        games = _(
            "The games ({games}) belong to their authors. The starter packs, with their "
            "drawings and texts, are this project’s own and unofficial."
        ).format(games=", ".join(game.name for game in GAMES.values()))
        libraries = _("Made with Qt {version} and PySide6, under the LGPL 3, and with {libraries}.").format(
            version=QLibraryInfo.version().toString(), libraries=", ".join(_OTHER_LIBRARIES)
        )
        fonts = _("Set in Cinzel and EB Garamond, under the SIL Open Font License.")
        credits = column(*(label(text, "muted", wrap=True) for text in (games, libraries, fonts)))
        if (licences := resources.ASSETS / "licences.txt").exists():
            credits.addLayout(row(self._opener(_("Third-party licences"), licences), None))
        data = _("Your campaigns, their backups and your cards. Copy this folder to keep them all.")
        log = _("Attach it when you report a problem. It holds nothing from your campaigns.")
        self.setMinimumWidth(720)
        self.ask(
            row(emblem, (column(None, version, label(promise, wrap=True), None, spacing=2), 1), spacing=16),
            credits,
            self._place(_("Data folder"), data, resources.data_dir(), _("Open the folder")),
            self._place(_("Log file"), log, resources.error_log_file(), _("Open the log")),
            verb=_("Close"),
        )
        self.resize(720, self.heightForWidth(720))
        self.ok.setFocus()

    def _place(self, title: str, purpose: str, path: Path, verb: str) -> QFrame:
        address = label(str(path), wrap=True)
        address.setMinimumWidth(1)
        address.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        words = column(heading(title), address, label(purpose, "muted", wrap=True), spacing=2)
        return panel(row((words, 1), self._opener(verb, path), spacing=12))

    def _opener(self, verb: str, path: Path) -> QPushButton:
        opener = button(verb, lambda: self._reveal(path))
        opener.setAutoDefault(True)
        return opener

    def _reveal(self, path: Path) -> None:
        if not path.exists():
            # Starting the log also makes the data folder.
            logs.note_start()
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            explain(self, _("No program on this computer could open {file}").format(file=path))
