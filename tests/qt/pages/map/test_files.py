"""Where a map's file may be dropped, and what becomes of it."""

from msgspec.structs import replace
from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from tests.support.map_window import Mapper, shows_the_crypt, two_rooms
from tests.support.preparing import finish_reading
from vtt.display import HOME_THEME
from vtt.features.booklet import Telling
from vtt.features.maps.card import MapCard, Pin
from vtt.packs.library import Library
from vtt.packs.maps.importing import card_of, read_map
from vtt.qt.pages.map.plan_view import PlanView
from vtt.qt.print.booklet import Booklet
from vtt.qt.print.layout import Options


def maps_in(master) -> list[MapCard]:
    cards = (entry.card for entry in master.window.library.entries if entry.pack.own)
    return [card for card in cards if isinstance(card, MapCard)]


def test_a_file_at_the_table_is_refused_by_its_cause_or_opened_and_found_again(master, tmp_path) -> None:
    mapper, photo = Mapper(master.open()), tmp_path / "Cellar 12x6.webp"
    Image.effect_noise((600, 300), 60).convert("RGB").save(photo)
    (torn := tmp_path / "torn.webp").write_bytes(photo.read_bytes()[:2000])
    mapper.open(torn)
    assert "torn.webp cannot be opened: it is not a picture, or it is damaged" in master.texts()
    master.press("Return")
    assert mapper.view is None

    mapper.drop_file(photo)
    assert (mapper.view.size, any(mapper.view.fog.bits)) == ((12, 6), False)
    mapper.menu("Clear all the fog")
    mapper.menu("Put the map away")
    assert master.table.map is None
    master.press("Ctrl+K")
    master.type("Cellar")
    master.press("Return")
    assert any(mapper.view.fog.bits)
    mapper.drop_file(photo)
    assert any(mapper.view.fog.bits)
    mapper.menu("This map", "Keep in a pack")
    assert [card.name for card in maps_in(master)] == ["Cellar 12x6"]


def test_the_workshop_takes_a_file_and_a_new_picture_keeps_the_walls(master, tmp_path) -> None:
    mapper = Mapper(master.open())
    master.tab("Workshop")
    mapper.drop_file(two_rooms(tmp_path / "tomb.dd2vtt"), master.page)
    [before] = maps_in(master)
    assert (before.name, len(before.doors)) == ("tomb", 1)
    Image.new("RGB", (800, 400), "navy").save(night := tmp_path / "night.png")
    master.click("Edit")
    mapper.drop_file(night, master.find(PlanView))
    master.click("Save")
    [after] = maps_in(master)
    assert (after.name, after.walls, after.size) == ("tomb", before.walls, before.size)
    assert master.window.library.pictures.read(after.image_key) == night.read_bytes()


def test_a_file_on_a_scene_is_its_map_at_the_table(master, tmp_path) -> None:
    mapper, photo = Mapper(master.open()), tmp_path / "night.png"
    Image.new("RGB", (800, 400), "navy").save(photo)
    master.click("Run a scenario")
    master.pick("Write")
    master.fill("A new scenario’s name", "Bones", "Return")
    mapper.drop_file(photo, master.find(QWidget, "The scene’s picture"))
    master.choose("night.png", "Map")
    master.click("Add")
    finish_reading(master)
    assert master.find(QWidget, "Remove night")
    mapper.drop_file(two_rooms(tmp_path / "tomb.dd2vtt"), master.find(QWidget, "The scene’s picture"))
    master.click("Run at the table")
    master.click(master.cell(master.table.scenario.scene.cards, "tomb"))
    assert master.find(PlanView).card.name == "tomb"
    master.click("Open the map")
    assert (mapper.view.name, mapper.view.on_air) == ("tomb", False)


def test_the_booklet_has_a_scenes_map_without_fog_and_what_its_pins_hold(qapp, warm_cache, tmp_path) -> None:
    library = Library()
    story = next(card for card in library.cards("angoli") if card.kind == "adventure")
    plan = card_of(read_map(two_rooms(tmp_path / "tomb.dd2vtt")), library.pictures)
    plan = replace(plan, pins=(Pin((5, 5), "Trapdoor", "Under the rug."),))
    scene = replace(story.scenes[0], map="tomb", choices=())
    telling = Telling(
        replace(story, cards={**story.cards, "tomb": plan}, scenes=(scene,)), str, lambda _card: None
    )
    assert [pin[:2] for pin in next(telling.chapters()).pins] == [("1. Trapdoor", "Under the rug.")]
    booklet = Booklet(telling, HOME_THEME, Options(), library.pictures.read)
    list(booklet.proofread())
    pages = [QImage(210, 297, QImage.Format.Format_RGB32) for _page in range(booklet.page_count)]
    for number, page in enumerate(pages):
        page.fill("white")
        with QPainter(page) as painter:
            list(booklet.paint_page(painter, number))
    assert sum(shows_the_crypt(page, 200) for page in pages) == 1
