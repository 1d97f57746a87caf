"""Random keys, clicks and drags on the real window. pytest-qt fails the test on any exception or warning."""

import os
import random

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QTabBar,
)

from tests.support.window import Master
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.games import GAMES
from vtt.packs.library import Library

SEEDS = range(int(os.environ.get("GETTONE_SEEDS", "1")))
# Asking for seeds asks for the long run, which would take a quarter of CI's time.
INPUTS, SOLO_INPUTS = (5000, 2000) if "GETTONE_SEEDS" in os.environ else (1200, 800)
# These leave the campaign, or open a window that the driver does not follow.
_LEAVING_KEYS = {"Ctrl+Q", "Ctrl+W", "Ctrl+N", "Ctrl+O", "Ctrl+L", "F6"}
_TEXTS = ("3", "-2", "+1", "20", "0", "", "abc", "ghoul x2", "5 4 10 K", "2 hits", "<b>è</b> & x", "99999")


class Monkey:
    def __init__(self, master: Master, seed: int) -> None:
        self.master, self.random = master, random.Random(seed)
        menus = [entry.menu() for entry in master.window.menuBar().actions()]
        keys = {action.shortcut().toString() for menu in menus for action in menu.actions()}
        self.keys = sorted(keys - _LEAVING_KEYS - {""})

    def act(self) -> None:
        master, popup, roll = self.master, QApplication.activePopupWidget(), self.random.random()
        if isinstance(master.dialog, QFileDialog) or ((popup or master.dialog) and roll < 0.15):
            master.press("Esc")
        elif popup:
            self._pick_from(popup)
        elif master.dialog:
            master.press("Return") if roll < 0.35 else self._use_a_control()
        elif roll < 0.3:
            master.press(self.random.choice(self.keys))
        elif roll < 0.7 and master.window.open_campaign.table.isVisible():
            self._use_the_table()
        else:
            self._use_a_control()

    def _point_in(self, widget) -> QPoint:
        box = widget.visibleRegion().boundingRect()
        x, y = (self.random.randint(0, max(0, side - 1)) for side in (box.width(), box.height()))
        return widget.mapToGlobal(box.topLeft() + QPoint(x, y))

    def _pick_from(self, popup) -> None:
        for _step in range(self.random.randint(1, 12)):
            self.master.press("Down")
        self.master.press("Return" if not isinstance(popup, QMenu) or popup.activeAction() else "Esc")

    def _use_the_table(self) -> None:
        master, scene = self.master, self.master.table.scene
        master.table.canvas.setFocus()
        spots = ["felt", "deck", *scene.pieces, *scene.seats, *["pot"] * scene.pot.isVisible()]
        here, there = (master.spot(self.random.choice(spots)) for _spot in range(2))
        gestures = (
            lambda: master.press("Space"),
            lambda: master.press("Space"),
            lambda: master.click(here),
            lambda: master.right_click(here),
            lambda: master.drag(master.spot("deck"), there),
            lambda: master.drag(here, there),
        )
        self.random.choice(gestures)()

    def _use_a_control(self) -> None:
        master, kinds = self.master, (QAbstractButton, QLineEdit, QComboBox, QTabBar, QAbstractItemView)
        controls = [
            one for kind in kinds for one in master.visible(kind) if not one.visibleRegion().isEmpty()
        ]
        control = self.random.choice([one for one in controls if one.isEnabled()])
        if isinstance(control, QAbstractButton) and control.text() == "Play by chat":
            return
        master.click(
            self._point_in(control.viewport() if isinstance(control, QAbstractItemView) else control)
        )
        if isinstance(control, QLineEdit) and control.hasFocus():
            master.press("Ctrl+A")
            master.type(self.random.choice(_TEXTS))
            master.press(self.random.choice(("Return", "Tab")))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("solo", [False, True], ids=["master", "solo"])
@pytest.mark.parametrize("system", GAMES)
def test_a_monkey_breaks_nothing(master: Master, system: str, solo: bool, seed: int) -> None:
    sample = GAMES[system].sample(Library().cards(system))
    master.open(*[SetSolo(SoloOptions(on=True))] * solo, *sample, system=system, seed=seed)
    master.window.tv.change(reduced_motion=True)
    monkey = Monkey(master, seed)
    while master.inputs < (SOLO_INPUTS if solo else INPUTS):
        monkey.act()
        assert master.campaign.game.faults(master.state) == []
    assert len(master.campaign.history()) > 5
    master.campaign.verify()
