"""Tells the journal what the players have really seen, which is all that the Public chronicle may show."""

from contextlib import suppress

from PySide6.QtCore import QObject

from vtt.campaign.journal.index import Indexer
from vtt.engine.errors import UserError
from vtt.qt.controller import Controller
from vtt.qt.tv.window import PlayerWindow


class Witness(QObject):
    def __init__(self, controller: Controller, players: PlayerWindow) -> None:
        super().__init__(controller)
        self._controller, self._players = controller, players
        self._picture = ""
        self._table: object = None
        players.stage.laid.connect(self._look)
        players.shown.connect(self._look)

    def _look(self) -> None:
        # A campaign that has been closed lives on for a moment, while the TV shows the next.
        if self._controller.signalsBlocked() or not self._players.isVisible() or self._players.isMinimized():
            self._picture, self._table = "", None
            return
        view, campaign = self._players.stage.on_show, self._controller.campaign
        picture, fronts = view.scenery.picture, {figure.front for figure in view.figures}
        # If the file cannot be written they stay private until the next look. The next action says why.
        with suppress(UserError):
            scribe = Indexer(campaign.game, campaign.tables)
            if picture and picture != self._picture:
                scribe.note_picture_seen(campaign.head, picture)
            # The heading tells when a fight begins among those who were already there.
            if fronts and (fronts, view.heading) != self._table:
                scribe.note_fronts_seen(campaign.head, fronts)
            self._picture, self._table = picture, (fronts, view.heading)
