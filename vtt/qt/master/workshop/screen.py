"""The workshop outside a campaign, where either game can be chosen."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from vtt.content.library import Library
from vtt.i18n import _
from vtt.qt.master.solo.spoilers import DiscreetSource
from vtt.qt.master.widgets.basics import button, column, heading, row
from vtt.qt.master.widgets.fields import ChoiceField
from vtt.qt.master.workshop.page import WorkshopPage
from vtt.systems import SYSTEMS


class WorkshopScreen(QWidget):
    game_requested = Signal(str)
    home_requested = Signal()

    def __init__(self, library: Library, system: str) -> None:
        super().__init__()
        source = DiscreetSource(library, SYSTEMS[system], self)
        self.page = WorkshopPage(source)
        game = ChoiceField({one.id: one.name for one in SYSTEMS.values()}, _("Game"))
        game.set_value(system)
        game.edited.connect(lambda: self.game_requested.emit(game.value()))
        header = row(
            heading(_("Card workshop"), 1.3),
            game,
            None,
            source.switch(self.page.gallery.reload),
            button(_("Home screen"), self.home_requested.emit),
            spacing=14,
        )
        self.setLayout(column(header, (self.page, 1), margin=8))
