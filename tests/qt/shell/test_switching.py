"""Going from one campaign straight to another, whose game has its own theme."""

import pytest

from tests.support.window import Master
from vtt.games import GAMES
from vtt.qt.art.theme import theme


@pytest.mark.parametrize(("first", "second"), [("angoli", "newreality"), ("newreality", "angoli")])
def test_a_new_campaign_of_the_other_game_replaces_the_open_one(master: Master, first, second) -> None:
    master.open_sample(first).press("Space", "Ctrl+2", "Ctrl+3", "Ctrl+1", "Ctrl+N")
    master.choose("Game", GAMES[second].name)
    master.click("Create")
    assert (master.campaign.game.id, theme()) == (second, GAMES[second].theme)
    assert master.window.stage.figures == {}
