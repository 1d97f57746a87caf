"""A game that no shared file has heard of plays in the real window, from its `Game` record alone."""

import pytest
from PySide6.QtCore import QObject
from PySide6.QtWidgets import QAbstractButton, QComboBox

from tests.support.packs import write_pack
from vtt.games import GAMES
from vtt.platform import resources
from vtt.qt.pages.journal.page import JournalPage

CARDS = """
[[hero]]
name = "Primo"

[[creature]]
name = "Bruiser"
description = "He has a glass jaw."
"""


@pytest.fixture
def ring(master, monkeypatch):
    """The New campaign dialog, with the game chosen."""
    monkeypatch.setitem(GAMES.modules, "fisticuffs", "tests.third_game.game")
    write_pack(resources.user_packs_dir(), CARDS, 'format = 1\nsystem = "fisticuffs"\nname = "Gym"\n')
    master.start().click("New campaign")
    master.type("Saturday")
    master.choose("Game", "Fisticuffs")
    return master


def create(ring):
    ring.click("Primo")
    ring.click("Create")
    return ring


def wind(ring):
    return {actor.card.name: actor.hit_points for actor in ring.state.actors}


def on_the_tv(ring):
    view = ring.window.players.stage._shown
    figures = [(figure.front.name, figure.down) for figure in view.figures]
    return figures, [(seat.front.name, seat.meters[0].value) for seat in view.seats]


def test_it_plays_on_both_screens_and_is_saved_reopened_and_undone(ring):
    create(ring).press("F5", "B")
    assert ring.window.players.isVisible()
    ring.drag_from_library("Bruiser")
    assert on_the_tv(ring) == ([], [("Primo", 3)])
    assert "Bruiser" not in " ".join(ring.log(public=True))

    ring.press("V", "Space")
    ring.menu("Ring", "Hit back")
    assert wind(ring) == {"Primo": 2, "Bruiser": 1}
    assert on_the_tv(ring) == ([("Bruiser", False)], [("Primo", 2)])
    ring.right_click(ring.spot("c1"))
    ring.pick("Hide from the players")
    assert on_the_tv(ring)[0] == []
    ring.press("V")
    ring.click("Punch")
    assert on_the_tv(ring)[0] == [("Bruiser", True)]

    path, log = ring.campaign.path, ring.log()
    ring.start().window.open_file(path)
    ring.settle()
    assert (wind(ring), ring.log()) == ({"Primo": 2, "Bruiser": 0}, log)
    ring.press("Ctrl+Z")
    assert wind(ring) == {"Primo": 2, "Bruiser": 1}
    ring.campaign.verify()


def test_it_has_the_shared_tabs_and_no_part_of_another_game(ring):
    create(ring).drag_from_library("Bruiser")
    ring.press("V", "Space")
    assert [tab.key for tab in ring.window.open_campaign.offered] == ["table", "journal", "workshop"]
    ring.tab("Journal")
    assert ring.page.isVisible()
    assert isinstance(ring.page, JournalPage)
    ring.tab("Workshop")
    assert [entry.card.name for entry in ring.page.gallery.cards.entries] == ["Bruiser", "Primo"]
    widgets = ring.window.findChildren(QObject)
    assert not ring.window.open_campaign.table.scene.die.isVisible()
    assert [one for one in widgets if type(one).__module__.startswith("vtt.qt.games")] == []


def test_a_game_that_cannot_play_by_itself_is_not_offered_solo(ring):
    ring.choose("Game", "Angoli")
    ring.choose("Way of playing", "Solo")
    ring.choose("Game", "Fisticuffs")
    ways = ring.find(QComboBox, "Way of playing")
    assert (ways.currentText(), ways.isEnabled()) == ("With a master and players", False)
    assert ring.find(QAbstractButton, "Primo").isVisible()
