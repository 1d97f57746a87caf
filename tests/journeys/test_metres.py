"""A round of New Reality on the map: a move split around an attack, and an area placed by hand."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.journeys.test_map import explore_and_spring
from tests.support.map_window import Mapper, finish_work, shows_the_crypt
from tests.support.newreality_window import referee
from vtt.features.maps.commands import MoveChip
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model.events import Attacked, Used
from vtt.qt.games.newreality.chat_window import ChatWindow
from vtt.qt.games.newreality.slot_bar import SlotBar

__all__ = ["referee"]

PLACES = {"Kael": (11.5, 5), "Mira": (11.5, 7), "Dire": (14.5, 5), "Goblin": (17.5, 7), "Slime": (17.5, 3)}


def line_up(mapper: Mapper) -> None:
    """In a known order and in known places, whatever was rolled."""
    controller = mapper.master.page.context.controller
    for place, (name, at) in enumerate(PLACES.items()):
        key = mapper.chip(name).key
        controller.submit(c.SetNumber(key, "initiative", 90 - place))
        controller.submit(MoveChip(mapper.view.key, key, (at,)), force=True)
        if mapper.master.state.fight.turn.spent:
            controller.submit(c.EndRound(), force=True)
    mapper.settle()


def test_a_round_is_played_with_a_split_move_and_an_area(referee, tmp_path) -> None:
    master, mapper = referee, explore_and_spring(referee, tmp_path, "newreality", ("kael", "mira"))
    stage, metres = master.window.stage, master.find(SlotBar).buttons["movement"]
    line_up(mapper)
    master.press("Space")
    assert master.notice.endswith("is 4.5 m from Kael, and the range is 2 m.")

    master.lift(mapper.at(11.5, 5), mapper.at(13.5, 5))
    assert mapper.page.canvas.tool.held.text == "3 m · 7 m left"
    master.release(mapper.at(13.5, 5))
    mapper.settle()
    master.press("Space")
    assert master.events(Attacked)[-1].target.id == mapper.chip("Dire").key
    # To the nearest pixel.
    halfway = mapper.chip("Kael").at
    assert halfway == pytest.approx((13.5, 5), abs=0.03)
    mapper.drag((13.5, 5), (13.5, 2))
    assert (metres.text(), stage.on_show.map.shapes[0].label) == ("● 2.5 m", "2.5 m left")
    master.press("Ctrl+Z")
    mapper.settle()
    assert (metres.text(), mapper.chip("Kael").at) == ("● 7 m", halfway)
    mapper.drag((13.5, 5), (13.5, 3))
    master.press("Space")

    master.choose("Action", "Ember Storm")
    mapper.click((14.5, 5))
    assert "Friendly fire: this also reaches Kael" in master.page.context.controller.view.controls.words
    master.lift(mapper.at(15.5, 5), mapper.at(15, 5))
    assert "Kael" in mapper.page.canvas.tool.held.shaping.warning
    master.hover(mapper.at(17.5, 6))
    marked = {item.chip.key for item in mapper.page.scene.all_chips() if item.chip.highlight == "targeted"}
    assert marked == {mapper.chip("Dire").key, mapper.chip("Goblin").key}
    master.release(mapper.at(17.5, 6))
    mapper.settle()
    master.press("Space")
    assert {who.id for who in master.events(Used)[-1].targets} == marked
    assert stage.on_show.map.shapes[-1].label == "Ember Storm (3)"

    master.press("Space")
    mapper.drag((14.5, 5), (12.5, 3))
    assert master.state.areas[0].inside == (mapper.chip("Goblin").key,)
    master.press("Space", "Space", "N", "N", "Return")
    assert master.state.find(mapper.chip("Kael").key).incoming
    assert stage.on_show.map.shapes[-1].label == "Ember Storm (2)"

    master.press("Shift+J")
    QApplication.clipboard().clear()
    chat: ChatWindow = master.to_chat()
    master.click(chat.more)
    master.pick("Copy the players’ map")
    finish_work(chat.map_copier)
    assert shows_the_crypt(QApplication.clipboard().image(), 200)
