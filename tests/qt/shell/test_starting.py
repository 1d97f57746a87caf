"""At start-up the table is shown first, and nothing that waits for it is forgotten."""

import pytest
from PySide6.QtTest import QTest

from tests.support.packs import write_pack
from vtt.campaign.files.catalogue import create_sample
from vtt.campaign.journal.notes import Thread
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.qt.app import show_first
from vtt.qt.pages.journal.recap import RecapCard
from vtt.qt.pages.table.library_panel import LibraryPanel
from vtt.qt.shell.window import MasterWindow
from vtt.qt.widgets.notice import notice_in


@pytest.fixture
def start(qtbot):
    """Returns before the first paint, with a list that gains an entry when the start is complete."""

    def start(system, prepare=lambda _campaign: None):
        library, finished = Library(), []
        campaign = create_sample(GAMES[system], library, seed=1)
        prepare(campaign)
        window = MasterWindow(library)
        qtbot.addWidget(window)
        show_first(window, campaign, players=False, resumed=True, then=lambda: finished.append(True))
        return window, finished

    return start


@pytest.mark.parametrize("system", GAMES)
def test_the_sides_follow_the_table_and_know_of_a_key_pressed_before_them(start, qtbot, system):
    window, finished = start(system)
    table, campaign = window.open_campaign.table, window.open_campaign.context.controller.campaign
    assert table.scene.seats
    assert not window.findChildren(LibraryPanel)

    head = campaign.head
    next(action for action in window._actions if action.shortcut().toString() == "Space").trigger()
    assert campaign.head == head + 1

    qtbot.waitUntil(lambda: bool(finished))
    qtbot.waitUntil(table.sides.library.isVisible)
    assert table.sides.order.roster.rows == table.order_rows()
    assert table.sides.library.library.rowCount() > 0
    window.repaint()
    QTest.qWait(20)
    assert finished == [True]


def test_the_recap_and_broken_card_files_are_still_mentioned(start, qtbot):
    write_pack(resources.user_packs_dir(), '[[creature]]\nname = "Moth"\nhit_points = "many"')
    window, finished = start("angoli", lambda campaign: campaign.notes.save(Thread(name="The key")))
    qtbot.waitUntil(lambda: bool(finished))
    assert window.findChild(RecapCard).isVisible()
    assert "Some cards could not be read" in notice_in(window).message.text()
