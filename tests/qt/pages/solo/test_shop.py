"""From a drawn encounter to the shop and to growth, with the keys and the mouse."""

import pytest

from tests.support.adventures import solo_setup
from tests.support.window import Master
from vtt.features.adventure.progress import SceneEntered
from vtt.features.rewards.model import Rewarded
from vtt.features.stage.commands import EndFight
from vtt.games import GAMES
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.growth import Award
from vtt.qt.pages.rewards.stall import TileButton
from vtt.qt.widgets.jobs import Job


def test_a_victory_is_spent_on_the_party_page(master: Master, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(GAMES["newreality"].arena, "turns_per_second", 1)
    master.open(*solo_setup("newreality", "kael"), Award("h1", 79, 30), system="newreality").press("O")
    master.pick("Fair")
    for job in master.table.findChildren(Job):
        job.finish()
    master.settle()
    (scene,) = master.events(SceneEntered)
    assert scene.text["en"] in master.texts()
    for foe in master.state.creatures:
        master.table.context.submit(c.SetNumber(foe.id, "hit_points", 0))
    master.table.context.submit(EndFight("victory"))
    master.settle()
    assert scene.text["en"] not in master.texts()

    master.press("L")
    coins, potions = master.state.earnings["h1"].coins, master.state.heroes[0].card.items[0].count
    for_sale = [one for one in master.visible(TileButton) if one.tile.tag.price == "12"]
    master.double_click(for_sale[0])
    assert master.state.heroes[0].card.items[0].count == potions + 1
    assert f"{coins - 12} coins" in master.texts()
    master.press("Ctrl+Z")
    assert master.state.earnings["h1"].coins == coins

    master.click("Grow •")
    assert "Unofficial" in master.texts()
    master.click("Dexterity")
    assert "Points needed: 3" in master.notice
    master.click("Level 4")
    master.click("Dexterity")
    assert [event.what for event in master.events(Rewarded)][-2:] == ["level", "raised"]
    assert "Kael raises Dexterity to 9" in master.log()
