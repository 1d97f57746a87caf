"""A master prepares a tomb, the heroes explore it, and the fight that a pin springs is played on the map."""

from pathlib import Path

import pytest

from tests.support.map_window import Mapper, shows_the_crypt, two_rooms
from tests.support.window import Master
from vtt.display import Spot
from vtt.features.stage.commands import AddHero
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform.i18n import localise


def explore_and_spring(master: Master, folder: Path, system: str, party: tuple[str, ...] = ()) -> Mapper:
    """It ends with the foes on the map, in the crypt, and the first hero just inside its door."""
    cards = Library().cards(system)
    heroes = [card for card in cards if card.kind == "hero" and (not party or card.id.endswith(party))]
    master.open(*map(AddHero, heroes[:2]), system=system)
    master.window.resize(1366, 690)
    master.window.tv.open(live=True)
    master.window.players.resize(960, 540)
    master.click("Map")
    mapper, stage = Mapper(master), master.window.stage
    mapper.drop_file(two_rooms(folder / "tomb.dd2vtt"))
    assert stage.on_show.map is None

    mapper.take("Prepare the map", "Rooms")
    mapper.drag((1, 1), (10, 9))
    master.fill("Name", "The hall", "Return")
    mapper.take("Pins")
    mapper.click((15, 5))
    master.fill("Secret note", "They wake at any light.")
    master.choose("Encounter", localise(next(card.name for card in cards if card.kind == "encounter")))
    master.click(master.dialog.ok)

    master.press("Esc")
    mapper.click(mapper.view.rooms[0].at)
    master.right_click(mapper.at(7, 7))
    master.pick("Put the party here")
    mapper.menu("The heroes’ sight", "As far as the walls")
    master.press("Space")
    assert not shows_the_crypt(mapper.tv(), 200)
    assert [chip.side for chip in stage.on_show.map.chips] == ["hero", "hero"]

    hero = mapper.view.chips[0]
    mapper.drag(hero.at, (9, 5))
    assert not shows_the_crypt(mapper.tv(), 200)
    mapper.click((10, 5))
    assert shows_the_crypt(mapper.tv(), 200)
    mapper.drag(mapper.chip(hero.front.name).at, (11.5, 5))
    assert mapper.view.fog.is_clear((11, 1.5))

    mapper.click((15, 5))
    assert "They wake at any light." in master.entries()
    master.pick("Spring")
    mapper.settle()
    assert mapper.view.pins[0].spent
    assert any(chip.side == "foe" for chip in stage.on_show.map.chips)
    return mapper


def allow_any_range(master: Master) -> None:
    if "and the range is" in master.notice:
        master.press("Ctrl+Return")


@pytest.mark.parametrize("system", GAMES)
def test_a_tomb_is_explored_and_its_fight_is_played_on_the_map(master, tmp_path, system) -> None:
    mapper, stage = explore_and_spring(master, tmp_path, system), master.window.stage
    if not master.state.fight:
        master.press("Shift+Space")
    heroes = {chip.key for chip in mapper.view.chips if chip.side == "hero"}
    foe = next(chip for chip in reversed(mapper.view.chips) if chip.side == "foe" and not chip.unseen)
    for _press in range(60):
        mapper.settle()
        acting = {chip.key for chip in mapper.view.chips if chip.highlight == "acting"}
        frightened = "Horror" in getattr(master.page.context.controller.view.controls, "title", "")
        if acting & heroes and not frightened and master.table.canvas.welcomes(Spot("deck"), foe.spot):
            break
        master.press("Space")
        allow_any_range(master)

    master.lift(mapper.spot("deck"), mapper.spot(foe.key))
    assert mapper.page.scene.chip_of(foe.key).inviting
    master.release(mapper.spot(foe.key))
    allow_any_range(master)
    mapper.settle()
    draw = stage.on_show.hand or stage.on_show.contest
    assert foe.front.name in draw.title
    assert stage.on_show.map
    for scene in (mapper.page.scene, stage):
        assert [one for one in (*scene.hand.values(), *scene.dice) if scene.sceneRect().contains(one.home)]

    master.right_click(mapper.spot(foe.key))
    master.pick("Hide from the players")
    assert mapper.chip(foe.front.name).unseen
    assert foe.front not in [chip.front for chip in stage.on_show.map.chips]
