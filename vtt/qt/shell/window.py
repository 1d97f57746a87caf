"""The master's window: the home screen or an open campaign, and the menus."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget

from vtt.campaign.campaign import Campaign
from vtt.campaign.files import catalogue
from vtt.campaign.recent import remember
from vtt.display import HOME_THEME
from vtt.engine.commands import Command
from vtt.engine.errors import UserError
from vtt.games import FIRST_GAME, GAMES
from vtt.games.record import Game
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.platform.i18n import _
from vtt.qt.art.style import dress, running_application
from vtt.qt.context.actions import Entries, MenuEntry, arm_keys, fill_menu, takes_text
from vtt.qt.games import widgets_of
from vtt.qt.shell.campaign_menus import campaign_menus, screen_options, undo_entries
from vtt.qt.shell.campaign_screen import CampaignScreen
from vtt.qt.shell.campaigns import opening
from vtt.qt.shell.campaigns.backups import AutomaticBackups
from vtt.qt.shell.campaigns.leaving import Leaving
from vtt.qt.shell.phones.comeback import Comeback
from vtt.qt.shell.shortcut_sheet import show_shortcuts
from vtt.qt.shell.tv.control import TvControl
from vtt.qt.shell.undo_bar import name_steps_in
from vtt.qt.shell.witness import Witness
from vtt.qt.widgets.basics import discard
from vtt.qt.widgets.dialogs import inform
from vtt.qt.widgets.notice import dismiss, explain
from vtt.qt.widgets.waiting import after, see_through

if TYPE_CHECKING:
    from vtt.qt.phones.phones import Phones


class MasterWindow(QMainWindow):
    campaign_opened = Signal()

    def __init__(self, library: Library) -> None:
        dress(HOME_THEME)
        super().__init__()
        self.library = library
        self.tv = TvControl(self)
        self.stage, self.players = self.tv.stage, self.tv.window
        self.open_campaign: CampaignScreen | None = None
        # Its file, for backups and for closing. What is in it is reached only through the controller.
        self.campaign: Campaign | None = None
        self._phones: Phones | None = None
        self.backups = AutomaticBackups(self)
        self.backups.failed.connect(lambda reason: explain(self, reason, lasting=True))
        self._leaving = Leaving(self)
        self._actions: list[QAction] = []
        self._menus: list[QMenu] = []
        self.resize(1366, 690)
        running_application().focusChanged.connect(self._arm_keys)

    def show_home(self) -> None:
        from vtt.qt.shell.home import HomeScreen

        if not self._may_leave(self.show_home):
            return
        self._close_campaign()
        dress(HOME_THEME)
        home = HomeScreen(self.library)
        home.open_requested.connect(self.open_file)
        home.sample_requested.connect(self.open_sample)
        home.one_shot_requested.connect(self.open_one_shot)
        home.new_requested.connect(self._ask_new)
        home.browse_requested.connect(lambda: self.do_chore("browse_files"))
        home.import_requested.connect(lambda: self.do_chore("import_file"))
        home.bin_requested.connect(lambda: self.do_chore("open_bin"))
        home.chore_requested.connect(self.do_chore)
        home.workshop_requested.connect(partial(self.show_workshop, FIRST_GAME))
        self._present(home, "Gettone", [])
        home.show_campaigns(catalogue.list_campaigns())

    def show_workshop(self, system: str) -> None:
        from vtt.qt.pages.workshop.screen import WorkshopScreen

        self._close_campaign()
        dress(GAMES[system].theme)
        screen = WorkshopScreen(self.library, system, widgets_of(system).card_kinds())
        screen.game_requested.connect(self.show_workshop)
        screen.home_requested.connect(self.show_home)
        self._present(screen, f"{_('Card workshop')} · Gettone", [(_("Edit"), undo_entries(screen.page))])
        name_steps_in(self._menus[1], screen.page)
        screen.page.setFocus()

    def rehearse(self, game: Game, setup: Sequence[Command]) -> None:
        from vtt.qt.shell.rehearsal import rehearse

        rehearse(self, game, self.library, setup)

    def do_chore(self, chore: str, *about: object) -> None:
        """It names a method of `CampaignFiles`."""
        from vtt.qt.shell.campaigns.files import CampaignFiles

        # A file must not be moved, nor its backups listed, while one of them is being made.
        do = partial(getattr(CampaignFiles(self, self.open_file), chore), *about)
        after(self.backups.hasten(), self, _("Making a backup"), do)

    def open_file(self, path: Path) -> None:

        def show(found: Campaign | UserError) -> None:
            if isinstance(found, UserError):
                self.do_chore("explain_refusal", path, found)
            else:
                self.play(found)
                # In a turn of its own, after the table is painted.
                QTimer.singleShot(0, self, self.recap)

        # If it is the open campaign again, what is being typed has to be in the file first.
        if not self._may_leave(partial(self.open_file, path)):
            return
        if self.campaign and os.path.realpath(self.campaign.path) == os.path.realpath(path):
            # No phone may write to it between its reading and its showing.
            self.show_home()
        opening.open_aside(self, path, self.library, self._leaving.as_answered(show))

    def recap(self) -> None:
        from vtt.qt.pages.journal.recap import offer_recap

        if self.open_campaign:
            offer_recap(self.open_campaign, self.open_campaign.context)

    def _create(
        self, create: Callable[[Game, Library], Campaign], system: str, then: Callable[[Campaign], object]
    ) -> None:
        failed = partial(inform, self, _("The campaign cannot be opened"))
        opening.create_aside(self, partial(create, GAMES[system], self.library), then, failed)

    def open_sample(self, system: str) -> None:
        def play(campaign: Campaign) -> None:
            self.play(campaign)
            self._offer_tour()

        self._create(catalogue.create_sample, system, play)

    def open_one_shot(self, system: str) -> None:
        self._create(catalogue.create_one_shot, system, self.play)

    def _offer_tour(self) -> None:
        if not self.tv.settings.tour_seen:
            self.tv.change(tour_seen=True)
            self._start_tour()

    def _start_tour(self) -> None:
        from vtt.qt.shell.tour import Tour

        if self.open_campaign is None:
            self.tv.change(tour_seen=False)
            self.open_sample(FIRST_GAME)
        elif not any(tour.isVisible() for tour in self.findChildren(Tour)):
            self.open_campaign.show_page("table")
            Tour(self.open_campaign.table)

    def play(self, campaign: Campaign) -> None:
        if not self._may_leave(partial(self.play, campaign), stay=campaign.close):
            return
        self._close_campaign()
        dress(campaign.game.theme)
        remember(campaign.path)
        self.campaign = campaign
        screen = self.open_campaign = CampaignScreen(campaign, self.library, self.tv)
        controller = screen.context.controller
        screen.tab_changed.connect(self._arm_keys)
        screen.phones_requested.connect(self._show_phones)
        Comeback(campaign.begun).offer_on(screen.phones)
        self._witness = Witness(controller, self.players)
        self._present(screen, f"{campaign.name} · Gettone", campaign_menus(self, screen, self.tv))
        name_steps_in(self._menus[1], screen.history)
        controller.announce()
        controller.changed.connect(lambda: self.backups.played(controller.events))
        self.backups.opened(campaign)
        screen.page.setFocus()
        self.campaign_opened.emit()

    def _show_phones(self) -> None:
        self.phones()
        self._desk.answer_button()

    def phones(self) -> "Phones":
        from vtt.qt.phones.phones import Phones
        from vtt.qt.shell.phones.desk import PhonesDesk

        assert self.open_campaign
        assert self.campaign
        if self._phones is None:
            phones = self._phones = Phones(self.open_campaign.context, self.campaign.begun)
            witness = self._witness
            phones.changed.connect(lambda: witness.set_seen_elsewhere(phones.watchers > 0))
            self._desk = PhonesDesk(self.open_campaign, self.tv, phones, Comeback(self.campaign.begun))
        return self._phones

    def _may_leave(self, again: Callable[[], object], stay: Callable[[], object] = lambda: None) -> bool:
        return not self.open_campaign or self._leaving.may_leave(
            self.open_campaign.context.controller, again, stay
        )

    def _close_campaign(self) -> None:
        if self.campaign and (screen := self.open_campaign):
            if self._phones:
                self._phones.close()
                self._phones = None
            self.campaign.let_go()
            screen.hide()
            screen.context.controller.blockSignals(True)
            self.tv.clear()
            self.open_campaign = self.campaign = None
            self.backups.closed()
            # Now, or all of its pages would be styled again for the next screen's theme.
            screen.deleteLater()
            QApplication.sendPostedEvents(screen, QEvent.Type.DeferredDelete)

    def _present(self, screen: QWidget, title: str, menus: list[tuple[str, Entries]]) -> None:
        dismiss(self)
        if previous := self.takeCentralWidget():
            discard(previous)
        self.setCentralWidget(screen)
        self.setWindowTitle(title)
        self.menuBar().clear()
        for menu in self._menus:
            menu.deleteLater()
        self._menus, self._actions = [], []
        for name, entries in ((_("Campaign"), self._file_menu()), *menus, (_("Help"), self._help_menu())):
            self._menus.append(QMenu(name, self))
            self.menuBar().addMenu(self._menus[-1])
            self._actions += fill_menu(self._menus[-1], entries)
        self._arm_keys()

    def _open_listing(self) -> catalogue.Listing:
        assert self.open_campaign
        assert self.campaign
        # The path must be that of the game on show.
        self.open_campaign.context.controller.check_file()
        return catalogue.Listing(self.campaign.path, self.campaign.name, "", 0)

    def _file_menu(self) -> Entries:
        of_this_campaign = (
            MenuEntry(_("Earlier states…"), lambda: self.do_chore("browse_history", self._open_listing())),
            MenuEntry(_("Export as one file…"), lambda: self.do_chore("export", self._open_listing())),
        )
        return (
            MenuEntry(_("New campaign…"), self._ask_new, ("Ctrl+N",), anywhere=True),
            MenuEntry(_("Open a file…"), lambda: self.do_chore("browse_files"), ("Ctrl+O",), anywhere=True),
            MenuEntry(_("Home screen"), self.show_home, ("Ctrl+W",), anywhere=True),
            None,
            *(of_this_campaign if self.open_campaign else ()),
            MenuEntry(_("Import a campaign…"), lambda: self.do_chore("import_file")),
            MenuEntry(_("Bin…"), lambda: self.do_chore("open_bin")),
            # In a campaign it is under Players.
            *(() if self.open_campaign else (None, screen_options(self, self.tv))),
            None,
            MenuEntry(_("Quit"), self.close, ("Ctrl+Q",), anywhere=True),
        )

    def _show_shortcuts(self) -> None:
        show_shortcuts(self, self._actions, self.open_campaign.table.gestures() if self.open_campaign else "")

    def _help_menu(self) -> Entries:
        return (
            MenuEntry(_("Keys and gestures"), self._show_shortcuts, ("F1",), anywhere=True),
            MenuEntry(_("A short tour"), self._start_tour),
            MenuEntry(_("Problems in card files"), self.report_card_problems),
            None,
            MenuEntry(_("About Gettone"), self._show_about),
        )

    def _arm_keys(self) -> None:
        playing = bool(self.open_campaign and self.open_campaign.playing)
        arm_keys(self._actions, typing=takes_text(QApplication.focusWidget()), playing=playing)

    def mention_card_problems(self) -> None:
        game = self.open_campaign.context.game.id if self.open_campaign else None
        if problems := self.library.problems_of(game):
            advice = _("Some cards could not be read. See Help, Problems in card files.")
            explain(self, f"{advice}\n{problems[0]}", lasting=True)

    def report_card_problems(self) -> None:
        from vtt.packs.checking import every_problem

        def show(problems: Sequence[object]) -> None:
            text = "\n\n".join(map(str, problems)) or _("Every card file was read without a problem.")
            folder = _("Your own packs go in {folder}").format(folder=resources.user_packs_dir())
            inform(self, _("Problems in card files"), f"{text}\n\n{folder}")

        see_through(self, lambda: list(every_problem(self.library)), show, title=_("Reading…"))

    def _ask_new(self) -> None:
        from vtt.qt.shell.new_campaign import NewCampaignDialog

        NewCampaignDialog(self, self.library, self.play)

    def _show_about(self) -> None:
        from vtt.qt.shell.about import AboutDialog

        AboutDialog(self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            dismiss(self)
        super().keyPressEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_leave(self.close):
            event.ignore()
            return
        self._close_campaign()
        self.tv.close()
        self.backups.finish()
        super().closeEvent(event)
