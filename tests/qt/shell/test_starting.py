"""The first window is whole."""

import pytest

from tests.support.packs import write_pack
from vtt.campaign.files.catalogue import create_sample
from vtt.campaign.journal.notes import Thread
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.qt.app import show_first
from vtt.qt.pages.journal.recap import RecapCard
from vtt.qt.shell.window import MasterWindow
from vtt.qt.widgets.notice import notice_in


@pytest.fixture
def start(qtbot):
    def start(system, prepare=lambda _campaign: None):
        library = Library()
        campaign = create_sample(GAMES[system], library, seed=1)
        prepare(campaign)
        window = MasterWindow(library)
        qtbot.addWidget(window)
        show_first(window, campaign, players=False, resumed=True)
        return window

    return start


@pytest.mark.parametrize("system", GAMES)
def test_the_table_and_its_sides_are_there_before_the_event_loop_turns(start, system):
    table = start(system).open_campaign.table
    assert table.sides.library.isVisible()
    assert {row.key for row in table.sides.order.roster.rows} == {*table.scene.seats, *table.scene.pieces}
    assert table.sides.library.library.rowCount() > 0
    assert table.sides.back.face


def test_the_recap_and_broken_card_files_are_still_mentioned(start):
    write_pack(resources.user_packs_dir(), '[[creature]]\nname = "Moth"\nhit_points = "many"')
    window = start("angoli", lambda campaign: campaign.notes.save(Thread(name="The key")))
    assert window.findChild(RecapCard).isVisible()
    assert "Some cards could not be read" in notice_in(window).message.text()
