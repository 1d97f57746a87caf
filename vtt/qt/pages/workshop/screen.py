"""The workshop outside a campaign, where either game can be chosen."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform.i18n import _
from vtt.qt.context.card_kinds import CardKinds
from vtt.qt.pages.solo.spoilers import DiscreetSource
from vtt.qt.pages.workshop.page import WorkshopPage
from vtt.qt.widgets.basics import button, column, heading, row
from vtt.qt.widgets.fields import ChoiceField


class WorkshopScreen(QWidget):
    game_requested = Signal(str)
    home_requested = Signal()

    def __init__(self, library: Library, system: str, card_kinds: CardKinds) -> None:
        super().__init__()
        source = DiscreetSource(library, GAMES[system], self)
        self.page = WorkshopPage(source, card_kinds)
        game = ChoiceField({one.id: one.name for one in GAMES.values()}, _("Game"))
        game.set_value(system)
        game.edited.connect(lambda: self.game_requested.emit(game.value()))
        header = row(
            heading(_("Card workshop"), 1.3),
            game,
            None,
            source.switch(self.page.show_what_is_known),
            button(_("Home screen"), self.home_requested.emit),
            spacing=14,
        )
        self.setLayout(column(header, (self.page, 1), margin=8))
