"""The controls under the table are redrawn after it. A quick typist must not notice."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton

from tests.support.window import Master
from vtt.games import GAMES
from vtt.qt.widgets.fitted_text import FittedText

# Into the second round of either sample fight.
PRESSES = 14


def words_on_show(master: Master) -> list[str]:
    buttons = [control.text() for control in master.visible(QPushButton, master.table)]
    return buttons + [line.text for line in master.visible(FittedText, master.table)]


@pytest.mark.parametrize("system", GAMES)
def test_keys_that_arrive_before_any_repaint_end_where_slow_ones_do(master: Master, system: str) -> None:
    at_first = words_on_show(master.open_sample(system))
    master.press(*["Space"] * PRESSES)
    slowly = master.log(), words_on_show(master)
    assert slowly[1] != at_first

    actions = master.open_sample(system).window.findChildren(QAction)
    space = next(action for action in actions if action.shortcut() == Qt.Key.Key_Space)
    for _press in range(PRESSES):
        space.trigger()
    master.settle()
    assert (master.log(), words_on_show(master)) == slowly
