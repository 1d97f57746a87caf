"""What every page of an open campaign works with, whatever the game."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from PySide6.QtCore import QObject, QPoint, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QPushButton, QWidget
from shiboken6 import isValid

from vtt.campaign.access import Access, Retell
from vtt.campaign.viewing import NoCampaign
from vtt.engine.actions import GoTo, Menu, Outcome, Paced, Request, Say, Select, Steps
from vtt.engine.cards import Card
from vtt.engine.commands import Command
from vtt.engine.questions import Question
from vtt.features.adventure.running import SaveScenario
from vtt.features.maps.commands import SaveMap
from vtt.games.record import Game
from vtt.packs.library import Library
from vtt.platform.i18n import _
from vtt.qt.art.cache import Pictures
from vtt.qt.context.paced_steps import PacedSteps
from vtt.qt.controller import Controller
from vtt.qt.models.history import HistoryModel
from vtt.qt.models.rows import plain_tooltip
from vtt.qt.tv.scene import PlayerScene
from vtt.qt.widgets.basics import button, pop_up
from vtt.qt.widgets.jobs import Decoding
from vtt.qt.widgets.menus import add_actions
from vtt.qt.widgets.notice import explain
from vtt.qt.widgets.question_dialog import QuestionDialog
from vtt.qt.widgets.waiting import wait_for

C = TypeVar("C", bound=Card)
P = ParamSpec("P")
T = TypeVar("T")


class CardSource(QObject):
    """What a card's editor needs. Outside a campaign, its views are of a new one."""

    def __init__(self, library: Library, game: Game, pictures: Pictures, parent: QObject) -> None:
        super().__init__(parent)
        self.library = library
        self.game = game
        self.pictures = pictures

    def ask(self, view: Callable[Concatenate[Any, P], T], *about: P.args, **named: P.kwargs) -> T:
        return NoCampaign(self.game, self.library, self.concealed()).ask(view, *about, **named)

    def cards(self, card_type: type[C]) -> list[C]:
        return self.library.of_type(self.game.id, card_type, self.concealed())

    def concealed(self) -> frozenset[str]:
        """The ids of the cards that no list may show."""
        return frozenset()


def _on_show(page: QWidget, window: QWidget) -> bool:
    return isValid(page) and page.isVisible() and page.window() is window


class Context(CardSource):
    page_requested = Signal(str)

    def __init__(
        self, controller: Controller, library: Library, players: PlayerScene, parent: QObject
    ) -> None:
        super().__init__(library, controller.game, Pictures(controller.picture), parent)
        self.controller, self.players = controller, players
        self.decoding = Decoding(self)
        self.pictures.queue = self.decoding.in_turn
        self.submit, self.select = controller.submit, controller.select
        self.pacer = PacedSteps(controller, self)
        self._dialogs: dict[object, Callable[[QWidget, Context, Any], object]] = {}
        self._handlers: dict[object, list[tuple[QWidget | None, Callable[[Any], object]]]] = {}

    def ask(self, view: Callable[Concatenate[Any, P], T], *about: P.args, **named: P.kwargs) -> T:
        return self.controller.ask(view, *about, **named)

    def concealed(self) -> frozenset[str]:
        return self.ask(Access.concealed)

    def history(self, parent: QObject, retell: Retell | None = None) -> HistoryModel:
        """The log, or another account of the same steps."""
        return HistoryModel(
            lambda: self.controller.head,
            lambda up_to, limit: self.ask(Access.past, up_to, limit, retell),
            parent,
        )

    def handle(
        self, request: type[Request] | Enum, handler: Callable[[Any], object], page: QWidget | None = None
    ) -> None:
        """With a `page`, only while that is on show. If none that handles it is, the table takes it."""
        self._handlers.setdefault(request, []).append((page, handler))

    def opens(self, request: type[Request], dialog: Callable[[QWidget, "Context", Any], object]) -> None:
        self._dialogs[request] = dialog

    def do(self, outcome: Outcome, source: QWidget, where: QPoint | None = None) -> bool:
        """Whatever an action does. A menu opens at `where`. Says whether it went through."""
        match outcome := self.controller.resolve(outcome):
            case SaveScenario() | SaveMap():
                return self._do_steps((outcome,), source, where)
            case Command():
                return self.submit(outcome)
            case Steps():
                return self._do_steps(outcome.outcomes, source, where)
            case Say():
                explain(source.window(), outcome.text)
                return False
            case Paced():
                self.pacer.toggle(outcome, source)
            case GoTo():
                self.page_requested.emit(outcome.page)
            case Select():
                self.select(outcome.key)
            case Question():
                QuestionDialog(source, outcome, partial(self.do, source=source))
            case Request() if type(outcome) in self._dialogs:
                self._dialogs[type(outcome)](source, self, outcome)
            case Request() | Enum():
                self._hand_over(outcome, source.window())
            case Iterable():
                window = source.window()
                place = where or window.mapToGlobal(window.rect().center())
                pop_up(source, place, lambda menu: self._add(menu, outcome, source))
        return True

    def _do_steps(self, steps: Sequence[Outcome], source: QWidget, where: QPoint | None) -> bool:
        """They pause at a heavy scenario or map, while its pictures are copied."""
        for place, step in enumerate(map(self.controller.resolve, steps)):
            if isinstance(step, Steps):
                return self._do_steps((*step.outcomes, *steps[place + 1 :]), source, where)
            if not isinstance(step, SaveScenario | SaveMap):
                done = self.do(step, source, where)
            elif keys := self.controller.heavy_pictures(step):
                self._take_in(keys, source, partial(self._do_steps, steps[place:], source, where))
                break
            else:
                done = self.submit(step)
            if not done:
                return False
        return True

    def _take_in(self, keys: Sequence[str], source: QWidget, then: Callable[[], object]) -> None:
        # If play has to go on in another file, this is the thread to say so.
        self.controller.check_file()
        work, failure = partial(self.controller.take_in, keys), _("The last action was not saved")
        wait_for(source, _("Saving…"), work, lambda _nothing: then(), failure=failure).hold_input(0)

    def _hand_over(self, request: Request | Enum, window: QWidget) -> None:
        handlers = self._handlers[request if isinstance(request, Enum) else type(request)]
        ready = [handler for page, handler in handlers if page is None or _on_show(page, window)]
        if not ready:
            self.page_requested.emit("table")
        (ready or [handlers[0][1]])[-1](request)

    def _add(self, menu: QMenu, entries: Menu, source: QWidget) -> None:
        add_actions(menu, entries, partial(self.do, source=source))

    def fill(self, menu: QMenu, entries: Outcome, source: QWidget) -> None:
        """For a menu that has entries of the window's own too."""
        if isinstance(resolved := self.controller.resolve(entries), Iterable):
            self._add(menu, resolved, source)

    def press(self, control: QWidget, outcome: Outcome) -> bool:
        return self.do(outcome, control, control.mapToGlobal(control.rect().bottomLeft()))

    def menu_button(self, text: str, entries: Callable[[], Outcome], *, flat: bool = False) -> QPushButton:
        made = button(f"{text} ▾", lambda: self.press(made, entries()), flat=flat)
        return made

    def gate(self, control: QAction | QPushButton, command: Command) -> None:
        """Disables a control that the rules refuse outright, and has it say why. What can be waived stays."""
        objection = self.controller.objection(command)
        control.setEnabled(objection is None or objection.waivable)
        control.setToolTip(plain_tooltip(objection.reason if objection else ""))
