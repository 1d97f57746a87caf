import threading
from functools import partial

import pytest
from PySide6.QtWidgets import QApplication, QMenu

from vtt.qt.widgets.menus import add_in_parts
from vtt.qt.widgets.waiting import Waiting, see_through


def test_a_slow_change_holds_input_and_cannot_be_dismissed(master, qtbot):
    master.start().patient = False
    go, results = threading.Event(), []
    see_through(master.window, partial(go.wait, 60), results.append)
    waiting = QApplication.activeModalWidget()
    assert not waiting.windowHandle().isVisible()
    master.press("Ctrl+N", "Esc")
    qtbot.waitUntil(waiting.windowHandle().isVisible)
    waiting.close()
    assert (QApplication.activeModalWidget(), results) == (waiting, [])
    go.set()
    waiting.job.finish()
    assert (QApplication.activeModalWidget(), results) == (None, [True])


def test_a_fault_in_a_slow_change_lets_the_window_go(master):
    master.start()
    go = threading.Event()
    see_through(master.window, lambda: go.wait(60) / 0, print)
    go.set()
    with pytest.raises(ZeroDivisionError):
        master.find(Waiting, within=master.window).job.finish()
    assert QApplication.activeModalWidget() is None


def test_a_very_long_menu_offers_everything_in_parts(qapp):
    menu, names = QMenu(), [f"Beast {number}" for number in range(1000)]
    add_in_parts(menu, names, str, lambda place, name: place.addAction(name))
    parts = [entry.menu() for entry in menu.actions()]
    assert (len(parts), parts[0].title(), parts[0].actions()) == (33, "Beast 0 – Beast 30", [])
    for part in parts * 2:
        part.aboutToShow.emit()
    assert [entry.text() for part in parts for entry in part.actions()] == names
