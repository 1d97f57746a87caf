"""Three scenes, prepared through the widgets alone and run with no file dialog."""

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.support.preparing import prepare_evening
from vtt.campaign.journal.story import Story
from vtt.features.stage.commands import AddHero
from vtt.games import GAMES
from vtt.packs.library import Library


@pytest.mark.parametrize("system", GAMES)
def test_an_evening_is_prepared_and_run(master, tmp_path, monkeypatch, system):
    heroes = [AddHero(card) for card in Library().cards(system) if card.kind == "hero"][:2]
    prepare_evening(master.open(*heroes, system=system), tmp_path, system)
    monkeypatch.setattr(QFileDialog, "__init__", lambda *_args, **_named: pytest.fail("A file dialog opened"))
    master.window.tv.open(live=True)
    master.settle()
    tv, panels = master.window.stage, master.table.scenario
    cards, size = panels.scene.cards, master.window.size()

    master.press("Space", "Ctrl+Down")
    assert (tv.on_show.heading, "SECRET of The Rectory" in master.texts()) == ("The Quay", True)
    master.press("Space", "Right", "Space")
    assert (tv.on_show.shown.front.name, master.state.staging.sound.file[-4:]) == ("Don Anselmo", ".wav")
    assert not master.state.creatures

    master.click(master.cell(cards, "A wet key"))
    master.press("Shift+L")
    master.pick(master.state.heroes[0].card.name)
    master.press("Shift+I")
    assert [clue.front.name for clue in tv.on_show.shown.clues] == ["A wet key"]

    master.press("Ctrl+Down", "Space")
    master.click(master.cell(cards, "Plan"))
    master.press("Space")
    assert master.campaign.picture(tv.on_show.shown.picture)
    master.click("Start the encounter")
    assert master.state.fight
    assert master.table.canvas.isVisible()
    assert panels.order.isVisible()
    assert tv.on_show.figures
    assert tv.on_show.scenery.picture == master.state.scenarios[0].scenes[2].picture
    assert master.window.size() == size
    master.menu("Fight", "End in retreat")

    story = Story(master.campaign, public=True).read()
    assert [one.title for one in story if one.kind == "scene"] == [
        "The Quay",
        "The Rectory",
        "The Crypt",
        "Handout: Plan",
    ]
    assert "SECRET" not in repr(story) + repr(master.log(public=True))
