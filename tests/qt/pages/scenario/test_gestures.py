"""Looking, showing and giving, with the mouse and the keys."""

import pytest
from PySide6.QtCore import QPoint

from tests.support.scenarios import write_pack
from vtt.features.stage.commands import AddHero
from vtt.packs.library import Library


@pytest.fixture
def rectory(master):
    write_pack("angoli")
    heroes = [AddHero(card) for card in Library().cards("angoli") if card.kind == "hero"][:2]
    master.open(*heroes).click("Run a scenario")
    master.pick("The Eels")
    master.window.tv.open(live=True)
    master.settle()
    master.click(master.cell(master.table.scenario.order.scenes, "The Rectory"))
    return master


def switch(master, tiles, name):
    place = tiles.switch_in(tiles.visualRect(master.index(tiles, name)))
    return tiles.viewport().mapToGlobal(place.center())


def test_a_card_is_seen_large_first_and_shown_with_one_click(rectory):
    master, page, tv = rectory, rectory.table.scenario.scene, rectory.window.stage
    before = tv.on_show
    master.click(master.cell(page.cards, "Don Anselmo"))
    assert page.rehearsed.stage.on_show.shown.front.name == "Don Anselmo"
    master.press("F")
    assert "feeds the Mother" in page.rehearsed.stage.on_show.back.special_rules
    assert tv.on_show == before

    master.press("B")
    master.click(switch(master, page.cards, "Salt"))
    assert page.rehearsed.isVisible()
    assert page.rehearsed.stage.on_show.shown.text == "It leads down."
    assert not any("Salt" in line for line in master.log(public=True))
    master.press("B")
    assert page.live.isVisible()
    assert any("Salt" in line for line in master.log(public=True))
    master.click(switch(master, page.heroes, "Ada"))
    assert (tv.on_show.shown.front.name, bool(tv.on_show.shown.blocks)) == ("Ada", True)
    master.press("Space")
    assert tv.on_show.shown is None


def test_cards_are_dragged_to_the_tv_and_to_heroes_and_stay_first_in_the_library(rectory):
    master, page, sides = rectory, rectory.table.scenario.scene, rectory.table.sides
    master.drag_row(page.cards, "Storm lamp", sides.preview.mapToGlobal(QPoint(150, 100)))
    assert master.window.stage.on_show.shown.text == "It never goes out."
    master.drag_row(page.cards, "Salt", master.cell(page.heroes, "Ada"))
    assert master.state.staging.find("eels/salt").hero == "h1"
    names = [card.name for card in sides.library.library.cards[:3]]
    assert names == ["Salt on the stairs", "Storm lamp", "Don Anselmo"]

    master.press("J")
    master.drag_from_library("A wet key", master.spot("h2"))
    assert master.state.staging.find("eels/key").hero == "h2"
    master.drag_from_library("Don Anselmo")
    assert (page.isVisible(), page.looking, master.state.creatures) == (True, "eels/anselmo", ())


def test_a_prepared_check_takes_two_inputs_and_is_played_over_the_scene(rectory):
    master, inputs = rectory, rectory.inputs
    master.click("Search the desk")
    master.pick("Ada")
    assert master.inputs - inputs == 2
    assert master.window.stage.on_show.hand
    assert master.table.panel.isVisible()
    assert master.table.scenario.scene.isVisible()
    master.press("Space")
    assert master.state.staging.find("eels/key").hero == "h1"
    assert master.table.scenario.scene.looking == "eels/key"
    assert not master.table.panel.isVisible()


def test_the_centre_follows_a_board_and_dice_so_that_space_takes_them_off(master):
    write_pack("newreality", lambda text: text.replace(', gives = ["key"]', ""))
    hero = next(card for card in Library().cards("newreality") if card.kind == "hero")
    master.open(AddHero(hero), system="newreality").click("Run a scenario")
    master.pick("The Eels")
    master.press("Ctrl+Down", "Space", "Right", "Shift+I")
    page, tv = master.table.scenario.scene, master.window.stage
    assert (page.live.isVisible(), tv.on_show.shown.title) == (True, "Clues")
    master.press("Space")
    assert (page.live.isVisible(), tv.on_show.shown) == (True, None)

    master.press("Right")
    inputs = master.inputs
    master.click("Search the desk")
    master.pick(next(reversed(master.entries())))
    assert (master.inputs - inputs, page.live.isVisible(), bool(tv.on_show.contest)) == (2, True, True)
    master.press("Space")
    assert (tv.on_show.contest, tv.on_show.shown, tv.on_show.heading) == (None, None, "The Rectory")
    assert not any("table again" in line for line in master.log())
