"""What a master meets in an evening on a map, beyond each tool's own work."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform
from PySide6.QtWidgets import QLineEdit

from tests.support.map_window import Mapper, two_rooms
from tests.support.maps import HOUSE
from tests.support.window import Master
from vtt.campaign.access import Access
from vtt.display import MapView, PinMark, RoomMark
from vtt.features.adventure.running import BeginScenario, OpenScene, SaveScenario, ShowScene
from vtt.features.maps import commands as c
from vtt.features.maps.card import corners_of
from vtt.features.maps.model import Layout, Site
from vtt.features.stage.commands import AddHero, StartEncounter
from vtt.packs.library import Library
from vtt.qt.maps import tags
from vtt.qt.maps.geometry import polygon_of
from vtt.qt.pages.map.marks import marks_in


def first(kind: str, system: str = "angoli"):
    return next(card for card in Library().cards(system) if card.kind == kind)


def on_a_map(master: Master, folder) -> Mapper:
    hero = first("hero")
    master.open(AddHero(replace(hero, name="Maria Addolorata Scognamiglio della Rovere")))
    master.window.resize(1366, 690)
    return Mapper(master).open(two_rooms(folder / "old_family_tomb.dd2vtt"))


def test_a_map_is_named_in_words_and_typing_replaces_what_a_dialog_proposes(master, tmp_path) -> None:
    mapper = on_a_map(master, tmp_path)
    mapper.take("Prepare the map", "Rooms")
    mapper.drag((1, 1), (10, 9))
    master.type("Nave")
    master.press("Return")
    mapper.take("Scale")
    mapper.drag((2, 2), (8, 2))
    master.type("3")
    master.press("Return")
    view = mapper.view
    assert (view.rooms[0].name, round(view.square), view.name) == ("Nave", 2, "old family tomb")


def test_a_tools_key_works_from_the_panels_but_not_while_typing_and_the_menu_lists_it(master, tmp_path):
    mapper = on_a_map(master, tmp_path)
    strip, library = mapper.page.canvas.strip, master.table.sides.library
    library.list.setFocus()
    master.press("4")
    assert strip.family.name == "Ruler"
    master.press("Ctrl+K", "2")
    assert (strip.family.name, library.findChild(QLineEdit).text()) == ("Ruler", "2")
    mapper.menu("Tools", "Pen\t6")
    assert strip.family.name == "Pen"
    master.press("J", "2")
    assert strip.family.name == "Pen"


def test_a_fight_that_starts_over_a_map_has_its_foes_on_the_tv_until_they_are_placed(master, tmp_path):
    mapper, stage = on_a_map(master, tmp_path), master.window.stage
    master.window.tv.open(live=True)
    master.window.players.resize(640, 360)
    master.press("Space")
    for command in (c.PlaceParty(mapper.view.key, (3, 3)), StartEncounter(first("encounter"))):
        assert master.page.context.submit(command)
    mapper.settle()
    keys = [one.key for one in master.page.context.ask(Access.public_view).figures]
    boxes = [stage.sprite_of(key).home for key in keys]
    assert len(boxes) > 1
    assert all(map(stage.sceneRect().contains, boxes))
    assert not boxes[0].intersects(boxes[1])
    assert "Maria" in [item.text for item in mapper.page.scene.items() if isinstance(item, tags.TagItem)]

    master.right_click(mapper.at(15, 3))
    master.pick("Put the foes here")
    shown = stage.on_show.map
    assert (shown.waiting, stage.map.bench.crowd.chips) == ((), {})
    assert sorted(one.key for one in shown.chips if one.at[0] > 10) == sorted(keys)


def test_the_map_is_that_of_the_open_scene(master) -> None:
    story = next(
        one for one in Library().cards("newreality") if any(s.map for s in getattr(one, "scenes", ()))
    )
    master.open(SaveScenario(story), BeginScenario(story.id), OpenScene("bridge"), system="newreality")
    mapper, panels, submit = Mapper(master), master.table.scenario, master.page.context.submit
    master.press("Shift+J")
    assert mapper.view.name == "Firststep"
    submit(OpenScene("village"))
    assert panels.on_map
    submit(ShowScene("door"))
    assert panels.on_scene
    master.tab("Map")
    assert mapper.view.key.endswith("under-the-mill")
    mapper.menu("Open a map", "A blank sheet")
    master.press("J", "Shift+J")
    assert mapper.view.name == "Sketch 1"


def test_a_rooms_name_gives_way_to_a_pin(qapp) -> None:
    site = Site(HOUSE, Layout(HOUSE.id))
    room = RoomMark("hall", "The hall", corners_of(((0, 0), (10, 10))), (5, 5), False)
    pin = PinMark("tomb", (5.5, 5), "Tomb", "note", "", False)
    view = MapView(
        key="", picture="", size=HOUSE.size, fog=site.fog, camera=site.camera, rooms=(room,), pins=(pin,)
    )
    name, medal = marks_in(view, QTransform.fromScale(20, 20), QRectF(0, 0, 20, 10), preparing=False)
    assert not name.box.intersects(medal.box)
    assert QRectF(0, 0, 200, 200).contains(name.box)


def test_a_shapes_label_slides_along_its_edge_to_stay_in_sight(qapp) -> None:
    room, ring = QRectF(0, 0, 400, 300), polygon_of(((200, 100), (300, 200), (200, 290), (100, 200)))
    assert tags.label_box(ring, "9 m left", 20, room).center() == QPointF(200, 92)
    assert tags.label_box(ring.translated(0, -120), "9 m left", 20, room).center().y() == 72
    assert tags.label_box(ring.translated(900, 0), "9 m left", 20, room) is None


def test_a_shapes_label_rises_clear_of_the_chips_names(qapp) -> None:
    room, line = QRectF(0, 0, 400, 300), polygon_of(corners_of(((100, 190), (300, 210))))
    named = QRectF(160, 160, 80, 80)
    box = tags.label_box(line, "Gale Lance", 20, room, [named])
    assert (box.center().x(), named.top() - 30 < box.bottom() <= named.top()) == (200, True)


def test_with_no_map_open_each_way_to_one_is_offered_once(master) -> None:
    master.open().press("Shift+J")
    assert master.offers("From a file")
    assert master.offers("A blank sheet")
    master.click("Open a map")
    assert master.entries()
    assert not {"From a file…", "A blank sheet"} & set(master.entries())
    master.pick(next(iter(master.entries())))
    assert master.page.context.controller.view.header.map_open
