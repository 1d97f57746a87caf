"""A page of an open campaign, and what a game adds to the window."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from vtt.engine.actions import Request
from vtt.engine.commands import Command
from vtt.packs.library import Library
from vtt.qt.context.card_kinds import CardKinds, card_kinds_of
from vtt.qt.context.context import Context
from vtt.qt.context.setup import Setup, party_only


class Page(QWidget):
    """Refreshed after every change while it is showing, and when it is shown again."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        context.controller.changed.connect(self._changed)

    def refresh(self) -> None:
        raise NotImplementedError

    def _changed(self) -> None:
        if self.isVisible():
            self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def submit_or_revert(self, command: Command) -> None:
        """For a field that already shows the new value."""
        if not self.context.submit(command):
            self.refresh()


class Tab(Struct, frozen=True):
    key: str
    # Untranslated.
    title: str
    # Called when the tab is first opened.
    make: Callable[[Context], QWidget]
    # Whether single keys, such as Space, play the game here.
    plays: bool = False
    # It shows creatures' backs, so a solo player has it only after lifting the secrets.
    secret: bool = False


class GameWidgets(Struct, frozen=True, kw_only=True):
    """A game plays with none of these. Each imports what it makes, so that start-up waits for no tab."""

    party: Callable[[Context], QWidget] | None = None
    preparation: Callable[[Context], QWidget] | None = None
    house_rules: Callable[[Context], QWidget] | None = None
    # The master's further tabs.
    tabs: Sequence[Tab] = ()
    # In place of the usual panel under the master's table. It is given the way to hand the keyboard back.
    controls: Callable[[Context, Callable[[], object]], QWidget] | None = None
    # For the game's own requests, by their type.
    dialogs: Mapping[type[Request], Callable[[QWidget, Context, Any], object]] = {}
    # In the master's header.
    corner: Callable[[Context], QWidget] | None = None
    setup: Callable[[Library, str], Setup] = party_only
    card_kinds: Callable[[], CardKinds] = card_kinds_of
