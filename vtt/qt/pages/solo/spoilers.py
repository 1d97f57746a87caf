"""The workshop of the home screen belongs to no campaign, so it keeps the secrets of every solo one."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox

from vtt.campaign.views.solo import earned_in_any_campaign
from vtt.games.record import Game
from vtt.packs.library import Library
from vtt.platform.i18n import _
from vtt.qt.art.cache import Pictures
from vtt.qt.context.context import CardSource
from vtt.qt.widgets.jobs import Decoding


class DiscreetSource(CardSource):
    """The workshop shows backs, so a creature is left out until it has been beaten in one of them."""

    def __init__(self, library: Library, system: Game, parent: QObject) -> None:
        super().__init__(library, system, Pictures(library.pictures.read), parent)
        self.pictures.queue = Decoding(self).in_turn
        self._earned = earned_in_any_campaign(system)
        self._lifted = False

    def concealed(self) -> frozenset[str]:
        if self._lifted or not self._earned:
            return frozenset()
        return self.library.concealed(self.game.id, self._earned)

    def switch(self, changed: Callable[[], object]) -> QCheckBox:
        """Lifts the secrets until the workshop is left."""
        box = QCheckBox(_("Show unbeaten creatures and one-shots"))
        box.setToolTip(_("They are still a secret in your solo campaigns."))
        if not self._earned:
            box.hide()

        def lift(lifted: bool) -> None:
            self._lifted = lifted
            changed()

        box.toggled.connect(lift)
        return box
