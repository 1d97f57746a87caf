"""New Reality in the master's window: fights with the examples' cast, and a driver that knows the chat."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QApplication, QPushButton, QScrollArea, QWidget

from tests.support.window import Master
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.cards import HeroCard
from vtt.games.newreality.rules import turns
from vtt.qt.games.newreality.chat_window import ChatWindow


def seated(*cards: Any, mode: str = "", fight: bool = True) -> list[c.Command]:
    """They act in the order given. Heroes are h1, h2… and creatures c1, c2…; heroes alone fight a duel."""
    heroes = [card for card in cards if isinstance(card, HeroCard)]
    mode = mode or ("refereed_pvp" if len(heroes) == len(cards) else "quest")
    commands: list[c.Command] = [] if mode == "quest" else [c.SetMode(mode)]
    made = {"h": 0, "c": 0}
    for place, card in enumerate(cards):
        letter = "h" if card in heroes else "c"
        made[letter] += 1
        commands.append(AddHero(card) if card in heroes else AddCreatures(card, reveal=True))
        if fight:
            commands.append(c.SetNumber(f"{letter}{made[letter]}", "initiative", 50 - place))
    return [*commands, c.StartFight()] if fight else commands


def chat_windows() -> list[ChatWindow]:
    return [window for window in QApplication.topLevelWidgets() if isinstance(window, ChatWindow)]


class Referee(Master):
    """Works in the master's window, or in the chat window between `to_chat` and `to_table`."""

    _at_chat = False

    def sit(self, *cards: Any, mode: str = "", fight: bool = True, then: tuple = ()) -> "Referee":
        self.open(*seated(*cards, mode=mode, fight=fight), *then, system="newreality")
        return self

    @property
    def chat(self) -> ChatWindow:
        (window,) = (window for window in chat_windows() if window.isVisible())
        return window

    @property
    def front(self) -> QWidget:
        shown = [window for window in chat_windows() if self._at_chat and window.isVisible()]
        return QApplication.activeModalWidget() or next(iter(shown), self.window)

    def to_chat(self) -> ChatWindow:
        self.to_table()
        self._at_chat = True
        if self.front is self.window:
            self.click("Play by chat")
        self.settle()
        return self.chat

    def to_table(self) -> None:
        self._at_chat = False
        self.settle()

    def paste(self, text: str) -> None:
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def copied(self) -> str:
        self.press("Ctrl+C")
        return QApplication.clipboard().text()

    def dice(self, *faces: int) -> None:
        """Real dice, typed at the table."""
        for face in faces:
            self.fill("Real die", str(face), then="Return")

    def on(self, key: str, *path: str) -> None:
        """From a character's own menu."""
        self.right_click(self.spot(key))
        self.pick(*path)

    def slot(self, name: str, *path: str) -> None:
        self.click(self.controls.slots.buttons[name])
        self.pick(*path)

    @property
    def controls(self) -> Any:
        return self.front.controls if isinstance(self.front, ChatWindow) else self.table.panel.controls

    @property
    def acting(self) -> str:
        actor = turns.current_actor(self.state)
        return str(self.state.who(actor)) if actor else ""

    def hit_points(self, key: str) -> int:
        return self.state.find(key).hit_points

    def badges_on_tv(self, key: str) -> tuple[str, ...]:
        return tuple(map(str, self.window.stage.seats[key].seat.badges))


def assert_chat_fits(referee: Referee) -> None:
    chat = referee.chat
    assert chat.size() == QSize(440, 690)
    for area in referee.visible(QScrollArea, chat):
        assert area.horizontalScrollBar().maximum() == 0
    for control in referee.visible(QPushButton, chat):
        assert chat.rect().contains(QRect(control.mapTo(chat, QPoint()), control.size())), control.text()
        assert control.width() >= control.fontMetrics().horizontalAdvance(control.text()), control.text()


@pytest.fixture
def referee(warm_cache: None, qapp: QApplication, tmp_path: Path) -> Iterator[Referee]:
    driver = Referee(tmp_path)
    yield driver
    driver.quit()
