"""Tells the journal what the players have really seen, which is all that the Public chronicle may show."""

from contextlib import suppress

from PySide6.QtCore import QObject

from vtt.campaign.access import Access
from vtt.engine.errors import UserError
from vtt.qt.controller import Controller
from vtt.qt.tv.window import PlayerWindow


class Witness(QObject):
    def __init__(self, controller: Controller, players: PlayerWindow) -> None:
        super().__init__(controller)
        self._controller, self._players = controller, players
        self._picture = ""
        self._table: object = None
        self._shown: object = None
        self._seen_elsewhere = False
        players.stage.laid.connect(self._look)
        players.shown.connect(self._look)

    def set_seen_elsewhere(self, seen: bool) -> None:
        """Through the link to the TV's picture."""
        if seen != self._seen_elsewhere:
            self._seen_elsewhere = seen
            self._look()

    def _look(self) -> None:
        on_the_tv = self._players.isVisible() and not self._players.isMinimized()
        # A campaign that has been closed lives on for a moment, while the TV shows the next.
        if self._controller.signalsBlocked() or not (on_the_tv or self._seen_elsewhere):
            self._picture, self._table, self._shown = "", None, None
            return
        view = self._players.stage.on_show
        picture, fronts = view.scenery.picture, {figure.front for figure in view.figures}
        # The heading tells when a fight begins among those who were already there.
        table = fronts, view.heading
        # If the file cannot be written they stay private until the next look. The next action says why.
        with suppress(UserError):
            self._controller.ask(
                Access.note_seen,
                picture if picture != self._picture else "",
                fronts if table != self._table else (),
            )
            if (shown := (view.heading, view.place, picture, view.shown)) != self._shown:
                self._controller.ask(Access.note_shown, view)
            self._picture, self._table, self._shown = picture, table, shown
