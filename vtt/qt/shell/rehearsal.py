"""A window in which a scenario is tried, on a campaign that is thrown away with it."""

import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QCloseEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from vtt.campaign.campaign import Campaign
from vtt.engine.commands import Command
from vtt.engine.errors import Refusal, UserError
from vtt.engine.play import explain
from vtt.features.scenario.menus import EditScenario
from vtt.games.record import Game
from vtt.packs.library import Library
from vtt.platform.i18n import _
from vtt.qt.art.style import running_application
from vtt.qt.context.actions import MenuEntry, arm_keys, fill_menu, takes_text
from vtt.qt.shell.campaign_menus import campaign_menus
from vtt.qt.shell.campaign_screen import CampaignScreen
from vtt.qt.shell.tv.control import TvControl
from vtt.qt.widgets.basics import button
from vtt.qt.widgets.waiting import see_through


def rehearse(parent: QWidget, game: Game, library: Library, setup: Sequence[Command]) -> None:
    folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)

    def create() -> Campaign:
        try:
            return Campaign.create(
                Path(folder.name) / "trial.gettone", _("Trial run"), game, library, setup=setup
            )
        except Refusal as refusal:
            folder.cleanup()
            raise UserError(explain(refusal)) from None

    def build(campaign: Campaign) -> None:
        # Copying, building and painting have a turn of the event loop each.
        QTimer.singleShot(0, parent, partial(Rehearsal, parent, library, folder, campaign))

    see_through(parent, create, build, title=_("Copying the scenario"))


class Rehearsal(QMainWindow):
    def __init__(
        self, parent: QWidget, library: Library, folder: tempfile.TemporaryDirectory[str], campaign: Campaign
    ) -> None:
        super().__init__(parent)
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Trial run: nothing that happens here is kept"))
        self.tv = TvControl(self)
        screen = self.campaign_screen = CampaignScreen(campaign, library, self.tv)
        screen.destroyed.connect(lambda: folder.cleanup())
        self.setCentralWidget(screen)
        screen.context.opens(EditScenario, lambda *_request: self.close())
        # They write to the packs, which are not thrown away.
        for index in (place for place, tab in enumerate(screen.offered) if tab.secret):
            screen.tabs.setTabEnabled(index, False)
        self._actions: list[QAction] = []
        closed = [_(tab.title) for tab in screen.offered if tab.secret]
        leave = MenuEntry(_("Back to the editor"), self.close, ("Ctrl+W",), anywhere=True)
        for name, entries in ((campaign.name, (leave,)), *campaign_menus(self, screen, self.tv)):
            kept = [one for one in entries if one is None or one.text not in closed]
            self._actions += fill_menu(self.menuBar().addMenu(name), kept)
        self._leave = button(leave.text, self.close, "primary")
        self.statusBar().addPermanentWidget(self._leave)
        self.statusBar().showMessage(self.windowTitle())
        running_application().focusChanged.connect(self._arm_keys)
        screen.tab_changed.connect(self._arm_keys)
        self.resize(parent.size())
        # Building it and painting it are each half of a stall.
        QTimer.singleShot(0, self, self._open)

    def _open(self) -> None:
        controller = self.campaign_screen.context.controller
        self.show()
        controller.announce()
        self.campaign_screen.show_page("adventure" if controller.solo else "table")
        self._arm_keys()

    def _arm_keys(self) -> None:
        arm_keys(
            self._actions, typing=takes_text(QApplication.focusWidget()), playing=self.campaign_screen.playing
        )

    def closeEvent(self, event: QCloseEvent) -> None:
        self.campaign_screen.context.controller.blockSignals(True)
        self.tv.clear()
        self.tv.close()
        self.tv.window.deleteLater()
        super().closeEvent(event)
