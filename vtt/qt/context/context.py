"""What every page of an open campaign works with, whatever the game."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from vtt.display import Back
from vtt.engine.cards import Card
from vtt.features.solo.options import veiled_back
from vtt.games import AnySystem
from vtt.packs.library import Library
from vtt.packs.nesting import refreshed
from vtt.platform.i18n import localise
from vtt.qt.art.cache import Pictures
from vtt.qt.context.actions import Entries
from vtt.qt.controller import Controller
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.tv.scene import PlayerScene
from vtt.qt.widgets.basics import literal

C = TypeVar("C", bound=Card)


class CardSource(QObject):
    """What a card's editor needs. Outside a campaign, `state` is that of a new one."""

    def __init__(self, library: Library, system: AnySystem, pictures: Pictures, parent: QObject) -> None:
        super().__init__(parent)
        self.library = library
        self.system = system
        self.pictures = pictures

    @property
    def state(self) -> Any:
        return self.system.new(0, self.library.cards(self.system.id))[0]

    def cards(self, card_type: type[C]) -> list[C]:
        concealed = self.concealed()
        cards = (card for card in self.library.cards(self.system.id) if card.id not in concealed)
        return [card for card in cards if isinstance(card, card_type) and type(card) is card_type]

    def concealed(self) -> frozenset[str]:
        """The ids of the cards that no list may show."""
        return frozenset()


class Context(CardSource):
    selection_changed = Signal(str)
    page_requested = Signal(str)

    def __init__(
        self, controller: Controller, library: Library, players: PlayerScene, parent: QObject
    ) -> None:
        super().__init__(library, controller.campaign.system, Pictures(controller.campaign.picture), parent)
        self.controller = controller
        self.players = players
        self.selected = ""

    @property
    def state(self) -> Any:
        return self.controller.state

    def submit(self, command: object) -> bool:
        return self.controller.submit(command)

    def back_of(self, card: Card) -> Back | None:
        """Of a card from the library, as whoever sits at this window may read it."""
        return self.system.back(card) if self.state.solo.shows(card) else veiled_back(localise(card.name))

    def concealed(self) -> frozenset[str]:
        solo = self.state.solo
        return self.library.concealed(self.system.id, solo.has_met) if solo.veiled else frozenset()

    def select(self, key: str) -> None:
        self.selected = key
        self.selection_changed.emit(key)

    def encounters(self, encounter_type: type[C]) -> list[C]:
        """The campaign's own, then the packs' that it has not made its own."""
        saved: list[C] = [
            refreshed(one, self.library.originals(self.system.id, one.id)) for one in self.state.encounters
        ]
        taken = {encounter.id for encounter in saved}
        return [*saved, *(card for card in self.cards(encounter_type) if card.id not in taken)]

    def gate(self, control: QAction | QPushButton, command: object) -> None:
        """Disables a control that the rules refuse outright, and has it say why. What can be waived stays."""
        objection = self.controller.objection(command)
        control.setEnabled(objection is None or objection.waivable)
        control.setToolTip(plain_tooltip(objection.reason if objection else ""))

    def offer(self, menu: QMenu, text: str, command: object) -> QAction:
        action = menu.addAction(literal(text), lambda: self.submit(command))
        self.gate(action, command)
        return action


class Page(QWidget):
    """Refreshed after every change while it is showing, and when it is shown again."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        context.controller.changed.connect(self._changed)

    def refresh(self, events: Sequence[Any] = ()) -> None:
        raise NotImplementedError

    def _changed(self, events: Sequence[Any]) -> None:
        if self.isVisible():
            self.refresh(events)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def submit_or_revert(self, command: object) -> None:
        """For a field that already shows the new value."""
        if not self.context.submit(command):
            self.refresh()


class Tab(Struct, frozen=True):
    key: str
    title: str
    # Called when the tab is first opened.
    make: Callable[[], QWidget]
    # Whether single keys, such as Space, play the game here.
    plays: bool = False
    # It shows creatures' backs, so a solo player has it only after lifting the secrets.
    secret: bool = False


class GameWindow(Struct, frozen=True):
    """A game's part of the master's window."""

    tabs: Sequence[Tab]
    menus: Sequence[tuple[str, Entries]]
    # The date or the like, in the header.
    calendar: QWidget
