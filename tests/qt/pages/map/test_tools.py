"""The map's tools, with a real pointer and keys."""

import random
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.support.map_window import HALL, Mapper, two_rooms
from tests.support.window import PLAIN
from vtt.features.stage.commands import AddHero
from vtt.packs.library import Library
from vtt.qt.pages.map.canvas import MapCanvas


@pytest.fixture
def mapper(master, tmp_path) -> Mapper:
    master.open(*[AddHero(card) for card in Library().cards("angoli") if card.kind == "hero"][:2])
    master.window.resize(1366, 690)
    return Mapper(master).open(two_rooms(tmp_path / "tomb.dd2vtt"))


def clear(mapper: Mapper, *places) -> list[bool]:
    return [mapper.view.fog.is_clear(place) for place in places]


def colour(mapper: Mapper, x: float, y: float) -> str:
    window = mapper.master.window
    return window.grab().toImage().pixelColor(window.mapFromGlobal(mapper.at(x, y))).name()


def test_each_way_of_revealing_and_covering_is_one_step_and_only_the_master_sees_it_coming(mapper) -> None:
    master = mapper.master
    master.press("Space", "2")
    master.lift(mapper.at(3, 3), mapper.at(7, 3))
    assert (colour(mapper, 5, 3), clear(mapper, (5, 3))) == (HALL, [False])
    master.press("Esc")
    master.release(mapper.at(7, 3))
    mapper.settle()
    assert colour(mapper, 5, 3) != HALL
    assert not any(master.window.stage.on_show.map.fog.bits)

    mapper.drag((3, 3), (7, 3), (7, 7))
    assert clear(mapper, (5, 3), (7, 5), (5, 5)) == [True, True, False]
    master.press("2")
    mapper.drag((12, 2), (15, 4))
    master.press("2")
    mapper.click((12, 6), (18, 6), (18, 9), (12, 6))
    mapper.drag((2, 6), (4, 6), (4, 9), (2, 9))
    assert clear(mapper, (14, 3), (17, 7), (3, 8), (13, 8.5)) == [True, True, True, False]
    mapper.take("Cover with fog", "Up to the walls")
    mapper.click((15, 5))
    assert clear(mapper, (14, 3), (17, 7), (5, 3)) == [False, False, True]
    master.press("Ctrl+Z", "Ctrl+Z")
    assert clear(mapper, (14, 3), (17, 7), (3, 8)) == [True, True, False]


def test_a_blank_sheet_is_sketched_walled_and_corrected_with_an_undo_of_its_own(mapper) -> None:
    master = mapper.master
    mapper.menu("Open a map", "A blank sheet")
    mapper.take("Pen")
    mapper.drag((20, 5), (24, 5), (24, 9))
    assert [(one.colour, len(one.points)) for one in mapper.view.strokes] == [("red", 3)]
    mapper.take("Prepare the map", "Walls")
    mapper.click((6, 6), (12, 6), (12, 12), (6, 12), (6, 6))
    assert mapper.view.walls == (((6, 6), (12, 6), (12, 12), (6, 12), (6, 6)),)
    mapper.drag((12.1, 12.1), (14, 13))
    assert (14, 13) in mapper.view.walls[0]
    mapper.take("Doors")
    mapper.drag((8, 6), (10, 6))
    assert [door.ends for door in mapper.view.doors] == [((8, 6), (10, 6))]
    mapper.take("Remove")
    mapper.click((9, 6))
    assert mapper.view.doors == ()
    master.press("Ctrl+Z")
    assert (len(mapper.view.doors), len(mapper.view.strokes)) == (1, 1)

    mapper.take("Scale")
    mapper.drag((6, 14), (12, 14))
    master.fill("Length", "3", "Return")
    assert mapper.view.square == pytest.approx(2, abs=0.03)
    mapper.take("Ruler")
    master.lift(mapper.at(6, 14), mapper.at(14, 14))
    assert mapper.page.canvas.tool.text == "6 m"
    master.release(mapper.at(14, 14))
    mapper.take("Pen", "Eraser")
    mapper.click((22, 5))
    assert mapper.view.strokes == ()
    master.press("Ctrl+Z")
    assert (len(mapper.view.doors), len(mapper.view.strokes)) == (1, 1)


def test_a_hero_sees_while_dragged_but_the_tv_waits_for_the_drop(mapper) -> None:
    master, hero = mapper.master, mapper.view.waiting[0]
    master.press("Space")
    master.lift(mapper.spot(hero.key), mapper.at(15, 5))
    master.press("Esc")
    master.release(mapper.at(15, 5))
    assert not any(master.window.stage.on_show.map.fog.bits)
    veiled = colour(mapper, 3, 8)
    master.lift(mapper.spot(hero.key), mapper.at(5, 5))
    assert colour(mapper, 3, 8) != veiled
    assert not any(master.window.stage.on_show.map.fog.bits)
    master.release(mapper.at(5, 5))
    mapper.settle()
    assert clear(mapper, (3, 8), (15, 5)) == [True, False]

    master.lift(mapper.spot(hero.key), mapper.at(9, 5))
    assert mapper.page.canvas.tool.held.text == "6 m"
    master.release(mapper.at(9, -0.8))
    mapper.settle()
    assert (mapper.spot(hero.key) - mapper.at(5, 5)).manhattanLength() <= 2
    master.drag_from_library("Ghoul", mapper.at(15, 5))
    assert master.table.map
    assert mapper.chip("Ghoul").unseen
    master.click(mapper.spot(hero.key))
    assert master.page.context.controller.selected == hero.key


def wheel(mapper: Mapper, place, angle: QPoint, pixels: QPoint, phase: Qt.ScrollPhase) -> None:
    viewport, point = mapper.page.canvas.viewport(), QPointF(mapper.at(*place))
    rest = Qt.MouseButton.NoButton, PLAIN, phase, False
    QApplication.sendEvent(viewport, QWheelEvent(viewport.mapFromGlobal(point), point, pixels, angle, *rest))
    mapper.settle()


def test_the_masters_view_moves_by_itself_and_the_tv_follows_its_frame_and_the_pointer(mapper) -> None:
    master, scene, stage = mapper.master, mapper.page.scene, mapper.master.window.stage
    master.press("Space")
    whole, under, scale = stage.map.area, mapper.at(6, 4), scene.lens.scale
    wheel(mapper, (6, 4), QPoint(0, 120), QPoint(), Qt.ScrollPhase.NoScrollPhase)
    assert (mapper.at(6, 4), scene.lens.scale) == (under, pytest.approx(scale * 1.25))
    wheel(mapper, (6, 4), QPoint(0, 80), QPoint(-10, 40), Qt.ScrollPhase.ScrollUpdate)
    mapper.drag(mapper.at(6, 4), mapper.at(6, 4) + QPoint(50, -60))
    assert (mapper.at(6, 4), stage.map.area) == (under + QPoint(40, -20), whole)
    master.press("Ctrl+0")
    assert mapper.at(6, 4) == under

    mapper.take("Frame the TV")
    mapper.drag((2, 2), (10, 6.5))
    assert stage.map.area.getRect() == pytest.approx((2, 2, 8, 4.5), abs=0.06)
    master.press("1")
    mapper.drag((4, 2), (7, 3))
    mapper.drag((13, 7.5), (9, 5.25))
    assert stage.map.area.getRect() == pytest.approx((5, 3, 4, 2.25), abs=0.12)

    mapper.take("Pointer")
    master.lift(mapper.at(6, 4), mapper.at(*stage.map.area.center().toTuple()))
    assert stage.pointer.isVisible()
    assert (stage.pointer.home.center() - stage.sceneRect().center()).manhattanLength() < 20
    master.release(mapper.at(7, 4))
    assert not stage.pointer.isVisible()


def test_random_gestures_with_every_tool_break_nothing(mapper) -> None:
    master, chance = mapper.master, random.Random(1)
    master.window.tv.change(reduced_motion=True)
    keys = (
        *"12345678",
        "Space",
        "Esc",
        "Ctrl+Z",
        "Ctrl+Shift+Z",
        "Ctrl++",
        "Ctrl+0",
        "Ctrl+C",
        "Shift+Space",
    )

    def anywhere() -> QPoint:
        canvas = mapper.page.canvas
        return canvas.mapToGlobal(QPoint(chance.randrange(canvas.width()), chance.randrange(canvas.height())))

    for _input in range(200):
        if QApplication.activePopupWidget():
            master.press(*["Down"] * chance.randint(1, 3), "Return", "Esc")
        elif master.dialog:
            master.press("Return", "Esc")
        elif not master.visible(MapCanvas):
            master.press("Ctrl+Z", "Shift+J")
        else:
            chance.choice(
                (
                    lambda: master.press(chance.choice(keys)),
                    lambda: master.click(anywhere()),
                    lambda: master.double_click(anywhere()),
                    lambda: master.right_click(anywhere()),
                    lambda: master.drag(anywhere(), anywhere()),
                    lambda: (
                        master.lift(anywhere(), anywhere()),
                        master.press(chance.choice(keys)),
                        master.release(anywhere()),
                    ),
                )
            )()
    assert master.campaign.game.faults(master.state) == []
    assert len(master.campaign.history()) > 10


def test_a_window_without_a_map_loads_none_of_its_code() -> None:
    code = (
        "import sys, vtt.qt.app, vtt.qt.shell.window, vtt.qt.pages.table.page;"
        "print([name for name in sys.modules if name.startswith(('vtt.qt.maps', 'vtt.qt.pages.map'))])"
    )
    assert (
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
        == "[]\n"
    )
