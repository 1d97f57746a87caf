"""Starting a campaign: its name, its game, and whatever that game asks."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QStackedWidget, QWidget

from vtt.campaign.campaign import Campaign
from vtt.campaign.files.catalogue import free_path
from vtt.engine.errors import UserError
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform.i18n import _
from vtt.qt.games import widgets_of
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
        self._opened = opened
        self.name = TextField(_("Name of the campaign"))
        self.game = ChoiceField({system.id: system.name for system in GAMES.values()}, _("Game"))
        ways = {False: _("With a master and players"), True: _("Solo, with no master")}
        self.solo = ChoiceField(ways, _("Way of playing"))
        self.solo.edited.connect(self._suit_setups)
        self.setups = {system: widgets_of(system).setup(library, system) for system in GAMES}
        pages = QStackedWidget()
        for setup in self.setups.values():
            pages.addWidget(scrolling(setup))
            setup.installEventFilter(self)
        self.game.currentIndexChanged.connect(pages.setCurrentIndex)
        self.game.currentIndexChanged.connect(self._offer_solo)
        self._offer_solo()
        self.resize(900, 500)
        self.ask(
            row((self.name, 1), self.game, self.solo), (pages, 1), verb=_("Create"), confirm=self._create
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

    def _offer_solo(self) -> None:
        possible = GAMES[self.game.value()].views.solo is not None
        self.solo.setEnabled(possible)
        if self.solo.value() and not possible:
            self.solo.set_value(False)
            self._suit_setups()

    def _suit_setups(self) -> None:
        for setup in self.setups.values():
            setup.play_solo(self.solo.value())

    def _create(self) -> bool:
        name, system = self.name.value() or _("New campaign"), self.game.value()
        try:
            alone = [SetSolo(SoloOptions(on=True))] if self.solo.value() else []
            setup = [*alone, *self.setups[system].commands()]
            campaign = Campaign.create(
                free_path(name),
                name,
                GAMES[system],
                self._library,
                setup=setup,
                calendar=self.setups[system].calendar(),
            )
        except UserError as error:
            explain(self.name, str(error))
            return False
        self._opened(campaign)
        return True
