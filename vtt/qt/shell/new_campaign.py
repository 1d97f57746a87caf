"""Starting a campaign: its name, its game, and whatever that game asks."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QStackedWidget, QWidget

from vtt.campaign.campaign import Campaign
from vtt.campaign.files.catalogue import free_path
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform.i18n import _
from vtt.qt.context.setup import Setup
from vtt.qt.games import widgets_of
from vtt.qt.shell.campaigns.opening import create_aside
from vtt.qt.widgets.attempts import attempt
from vtt.qt.widgets.basics import row, scrolling
from vtt.qt.widgets.dialogs import Dialog
from vtt.qt.widgets.fields import ChoiceField, TextField
from vtt.qt.widgets.notice import explain

# It still fits a laptop's screen.
_TALLEST = 660


class NewCampaignDialog(Dialog):
    def __init__(self, parent: QWidget, library: Library, opened: Callable[[Campaign], None]) -> None:
        super().__init__(parent, _("New campaign"))
        self._library = library
        self._opened, self._window = opened, parent
        self.name = TextField(_("Name of the campaign"))
        self.game = ChoiceField({system.id: system.name for system in GAMES.values()}, _("Game"))
        ways = {False: _("With a master and players"), True: _("Solo, with no master")}
        self.solo = ChoiceField(ways, _("Way of playing"))
        self._setups: dict[str, Setup] = {}
        self._pages = QStackedWidget()
        self.solo.edited.connect(self._suit_setups)
        self.game.currentIndexChanged.connect(self._show_game)
        self._show_game()
        self.resize(900, 500)
        self.ask(
            row((self.name, 1), self.game, self.solo),
            (self._pages, 1),
            verb=_("Create"),
            confirm=self._create,
        )
        self.name.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """It grows with the party and with the house rules, before it has to scroll."""
        if event.type() == QEvent.Type.LayoutRequest and isinstance(watched, QWidget) and watched.isVisible():
            port = watched.parentWidget()
            assert port
            wanted = max(watched.heightForWidth(port.width()), watched.minimumSizeHint().height())
            self.resize(
                self.width(), max(self.height(), min(_TALLEST, self.height() + wanted - port.height()))
            )
        return super().eventFilter(watched, event)

    def _show_game(self) -> None:
        """A game's page is made when that game is first chosen."""
        if (system := self.game.value()) not in self._setups:
            setup = self._setups[system] = widgets_of(system).setup(self._library, system)
            self._pages.addWidget(scrolling(setup))
            setup.installEventFilter(self)
            setup.play_solo(self.solo.value())
        self._pages.setCurrentIndex(list(self._setups).index(system))
        possible = GAMES[system].views.solo is not None
        self.solo.setEnabled(possible)
        if self.solo.value() and not possible:
            self.solo.set_value(False)
            self._suit_setups()

    def _suit_setups(self) -> None:
        for setup in self._setups.values():
            setup.play_solo(self.solo.value())

    def _create(self) -> bool:
        """The dialog stays until the file is made."""
        attempt(self.name, self._begin_making, beside=True)
        return False

    def _begin_making(self) -> None:
        name, system = self.name.value() or _("New campaign"), self.game.value()
        alone, setup = [SetSolo(SoloOptions(on=True))] if self.solo.value() else [], self._setups[system]
        create = partial(
            Campaign.create,
            free_path(name),
            name,
            GAMES[system],
            self._library,
            setup=[*alone, *setup.commands()],
            calendar=setup.calendar(),
        )
        create_aside(self, create, self._play, partial(explain, self.name))

    def _play(self, campaign: Campaign) -> None:
        self.accept()
        # Once this has gone, or it would be styled again for the game.
        QTimer.singleShot(0, self._window, partial(self._opened, campaign))
