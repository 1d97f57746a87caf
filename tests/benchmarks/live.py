"""The real windows inside this process, with the event loop turned by hand so that each turn is timed."""

import time
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tests.benchmarks.figures import clock
from vtt.campaign.campaign import Campaign
from vtt.packs.library import Library
from vtt.qt.app import settle_memory
from vtt.qt.art.drawings import prepare_deck
from vtt.qt.shell.window import MasterWindow


def turn(gesture: Callable[[], object] = QApplication.processEvents) -> float:
    """Seconds from a gesture until the X server has every pixel that it and the timers changed."""
    start = clock()
    # No further turn of the loop, whose timers would make two frames of one.
    gesture()
    # A scene posts its changes to its views, and they post a repaint. No timer may fire meanwhile.
    for _round in range(3):
        QApplication.sendPostedEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    # The server answers in order, so by now it has drawn.
    QCursor.pos()
    return clock() - start


def pause(seconds: float) -> None:
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        turn()
        time.sleep(0.004)


def press(window: QWidget, key: Qt.Key) -> None:
    QTest.keyPress(window.focusWidget() or window, key)


def bring_up(window: QWidget) -> None:
    window.activateWindow()
    assert QTest.qWaitForWindowActive(window, 30_000)
    pause(0.5)


class Live(QObject):
    """The master's window filling one monitor, and the players' the other."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.window = MasterWindow(library)
        # The program does this in a thread, a second after its very first start.
        prepare_deck()
        self._painted = False

    def play(self, campaign: Campaign) -> None:
        window = self.window
        window.play(campaign)
        self.screen, self.campaign = window.open_campaign, campaign
        if not window.isVisible():
            window.tv.monitors.show_master()
            window.tv.open(live=True)
            settle_memory()
        # Nobody's first key comes as soon as the backup on opening.
        window.backups.finish()
        bring_up(window)
        assert window.width() == window.players.width() == 1920
        for view in (self.screen.table.canvas, window.players):
            view.viewport().installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        self._painted |= event.type() == QEvent.Type.Paint
        return False

    def frames(self, gesture: Callable[[], object]) -> list[float]:
        """The gesture's own frame, and all that follow from it on either screen."""
        scenes = self.screen.table.scene, self.window.stage

        def moving() -> bool:
            return any(scene.motion.running or scene.budget.busy for scene in scenes)

        self._painted = False
        taken, deadline = [turn(gesture)], time.monotonic() + 30
        assert self._painted or moving(), "Nothing happened"
        while moving():
            assert time.monotonic() < deadline, "An animation never ended"
            time.sleep(0.001)
            self._painted = False
            seconds = turn()
            if self._painted:
                taken.append(seconds)
        return taken
