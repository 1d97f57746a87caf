"""What the master chooses to show, through the real menus and by dropping things on the preview."""

from pathlib import Path

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication
from pytestqt.qtbot import QtBot

from tests.qt.tv.stage import cards_of
from tests.support.angoli import TAME_GHOUL
from tests.support.angoli_window import FIGHT, PARTY
from tests.support.window import LEFT, PLAIN, Master
from vtt.campaign.journal.story import Story
from vtt.display import DESTROYED, POT, Back, Scenery
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.features.stage.staging import ShowScenery
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import ItemCard
from vtt.qt.scene.card_items import CardItem
from vtt.qt.scene.sprite import Caption


def _tv(master: Master) -> QImage:
    master.window.stage.motion.finish()
    return master.table.sides.preview.grab().toImage()


def _words(master: Master) -> set[str]:
    return {item.text for item in master.window.stage.items() if isinstance(item, Caption)}


def _names(master: Master) -> list[str]:
    return [item.figure.front.name for item in master.window.stage.figures.values()]


def _backs(master: Master) -> list[str]:
    cards = (item for item in master.window.stage.items() if isinstance(item, CardItem) and item.isVisible())
    return [card.face.name for card in cards if isinstance(card.face, Back)]


def _show(master: Master, key: str, level: str) -> None:
    master.right_click(master.spot(key))
    master.pick("Players see", level)
    master.window.stage.motion.finish()


@pytest.mark.parametrize("game", ["angoli", "newreality"])
def test_the_four_levels_of_visibility(master: Master, game: str) -> None:
    hero, creature = cards_of(game, "hero")[0], cards_of(game, "creature")[0]
    master.open(AddHero(hero), AddCreatures(creature), system=game)
    name, log = master.table.scene.pieces["c1"].figure.front.name, master.log(public=True)
    assert _names(master) == []
    _show(master, "c1", "A covered card")
    assert (_names(master), master.log(public=True)) == ([""], log)
    _show(master, "c1", "The front")
    assert (_names(master), _backs(master)) == ([name], [])
    _show(master, "c1", "The back")
    assert (_names(master), _backs(master)) == ([], [name])
    master.click("Back to the table")
    assert (_names(master), _backs(master)) == ([name], [])
    _show(master, "c1", "The back")
    _show(master, "c1", "Nothing")
    assert (_names(master), _backs(master)) == ([], [])


def _alias(master: Master, key: str, alias: str, *, everyone: bool = True) -> None:
    master.right_click(master.spot(key))
    master.pick("Alias")
    if not everyone:
        master.click("For all of this kind")
    master.fill(master.dialog.fields["alias"], alias, then="Return")


def test_an_alias_is_numbered_and_is_all_that_players_read(master: Master) -> None:
    master.open(*PARTY, AddCreatures(TAME_GHOUL, 3))
    _alias(master, "c1", "Shape")
    master.press("Shift+V", *["Space"] * 7)
    assert _names(master) == ["Shape 1", "Shape 2", "Shape 3"]
    told = " ".join((*master.log(public=True), *_words(master)))
    assert "Shape 2" in told
    assert "Ghoul" not in told
    _alias(master, "c3", "", everyone=False)
    assert _names(master) == ["Shape 1", "Shape 2", "Ghoul"]
    master.press("Ctrl+Z")
    assert _names(master)[-1] == "Shape 3"


def _toggle(master: Master, number: str) -> None:
    master.press("F7")
    master.pick("Public numbers", number)


def test_hit_points_and_damage_are_public_only_on_request(master: Master) -> None:
    master.open(*FIGHT, c.EnterResult(1, 3))
    figures = master.window.stage.figures
    assert [item.health for item in figures.values()] == [None, None]
    assert "Hit" in _words(master)
    _toggle(master, "Damage")
    assert "Hit, −3 HP" in _words(master)
    _toggle(master, "Creatures’ Hit Points")
    assert [item.health.maximum for item in figures.values()] == [TAME_GHOUL.hit_points] * 2


def test_a_hidden_pot_is_neither_shown_nor_told(master: Master) -> None:
    master.open(*FIGHT, AddCreatures(TAME_GHOUL))
    _toggle(master, "The pot")
    told = len(master.log(public=True))
    master.press("V")
    assert not master.window.stage.pot.isVisible()
    assert master.table.scene.pot.total == 9
    assert master.table.context.submit(c.MoveTokens(POT, DESTROYED, 2))
    assert not [line for line in master.log(public=True)[told:] if "Pot" in line]


def _drop(master: Master, data: QMimeData) -> None:
    preview, window = master.table.sides.preview, master.window.windowHandle()
    master.hover(preview)
    point = window.mapFromGlobal(QPointF(preview.mapToGlobal(preview.rect().center())))
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        QApplication.sendEvent(window, kind(point, Qt.DropAction.CopyAction, data, LEFT, PLAIN))
    master.settle()


def _drop_file(master: Master, file: Path, use: str) -> None:
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(file)])
    _drop(master, data)
    master.pick(use)


@pytest.mark.parametrize("way", ["Scene", "A handout", "As a scene", "As a handout"])
def test_a_picture_is_shown_undone_and_kept_in_the_campaign(
    master: Master, qtbot: QtBot, tmp_path: Path, way: str
) -> None:
    file = tmp_path / "Città.png"
    Image.new("RGB", (300, 400), "#2040e0").save(file)
    empty = _tv(master.open(*PARTY))
    if way.startswith("As"):
        _drop_file(master, file, way)
    else:
        master.press("F7")
        master.pick(way, *["From a picture"] * (way == "Scene"))
        master.choose_file(file)
        qtbot.waitUntil(lambda: bool(master.state.staging.at_hand))
        master.settle()
        assert _tv(master) == empty, "a file that was chosen by its name is looked at first"
        master.press("Space")
    qtbot.waitUntil(lambda: bool(master.state.staging.scenery.picture))
    master.settle()
    shown, campaign = _tv(master), master.campaign.path
    assert shown.pixelColor(shown.rect().center()).blue() > 200
    side = shown.pixelColor(20, shown.height() // 2)
    assert (side.blue() > 200) == ("handout" not in way), "a scene fills the screen; a handout is whole"
    master.press("Ctrl+Z")
    assert _tv(master) == empty
    master.press("Ctrl+Shift+Z")
    file.unlink()
    master.start().window.open_file(campaign)
    master.settle()
    assert _tv(master) == shown


def test_a_file_that_is_no_picture_is_explained(master: Master, qtbot: QtBot, tmp_path: Path) -> None:
    file = tmp_path / "notes.png"
    file.write_text("The vicar did it")
    before = _tv(master.open(*PARTY))
    _drop_file(master, file, "As a handout")
    qtbot.waitUntil(lambda: bool(master.notice))
    assert "notes.png" in master.notice
    assert (master.state.staging.scenery, _tv(master)) == (Scenery(), before)


def test_a_line_of_text_by_menu_and_by_drop(master: Master) -> None:
    master.open(*PARTY).press("F7")
    master.pick("A line of text")
    master.type("<b>Midnight</b>")
    master.press("Return")
    assert "<b>Midnight</b>" in _words(master)
    data = QMimeData()
    data.setText("The bell\n  tolls")
    _drop(master, data)
    assert "The bell tolls" in _words(master)
    master.press("Shift+B")
    assert "The bell tolls" not in _words(master)


def test_too_long_a_text_is_kept_for_shortening_and_the_limit_is_named(master: Master) -> None:
    data = QMimeData()
    data.setText("x" * 601)
    _drop(master.open(*PARTY), data)
    assert "601 characters: the TV has room for 600" in master.texts()
    master.press("Return")
    assert master.notice == "That text has 601 characters, and there is room for 600."
    master.press("Delete")
    assert "600 / 600" in master.texts()
    master.press("Return")
    assert (master.dialog, master.state.staging.scenery.text) == (None, "x" * 600)


def test_a_line_of_text_is_shown_over_the_creatures(master: Master) -> None:
    before, data = _tv(master.open(*FIGHT)), QMimeData()
    data.setText("The bell tolls")
    _drop(master, data)
    assert ("The bell tolls" in _words(master), _tv(master) == before) == (True, False)
    master.press("Shift+B")
    assert _tv(master) == before


def test_the_scene_is_back_after_handouts(master: Master) -> None:
    scene, context = cards_of("angoli", "scene")[0], master.open(*PARTY).page.context
    master.press("F7")
    master.pick("Scene", scene.name["en"])
    shown = _tv(master)
    for card in cards_of("angoli", "creature")[:2]:
        assert context.submit(ShowScenery(Scenery(card.picture, handout=True)))
    master.press("Shift+B")
    assert _tv(master) == shown
    assert [one.picture for one in Story(master.campaign).read()].count(scene.picture) == 1


def test_an_item_is_passed_on_by_the_dead_and_its_use_is_proclaimed(master: Master) -> None:
    lamp = ItemCard(name="Lamp")
    master.open(*PARTY, c.GiveTreasure("h1", lamp))
    master.state.heroes[0].condition, master.state.heroes[0].hit_points = "dead", 0
    master.right_click(master.spot("h1"))
    master.pick("Pass an item", "Lamp", "Bruno")
    assert [hero.card.items for hero in master.state.heroes[:2]] == [(), (lamp,)]
    assert [item.seat.dead for item in master.window.stage.seats.values()][:2] == [True, False]
    master.right_click(master.spot("h2"))
    master.pick("Use Lamp")
    assert "Bruno uses Lamp" in _words(master)
    master.window.stage.motion.finish()
    assert "Bruno uses Lamp" not in _words(master)


def test_a_packs_scene_by_menu_and_from_the_library(master: Master) -> None:
    scene = cards_of("angoli", "scene")[0]
    empty, preview = _tv(master.open(*PARTY)), master.table.sides.preview
    master.press("F7")
    master.pick("Scene", scene.name["en"])
    shown = _tv(master)
    assert shown != empty
    master.click(preview)
    master.pick("Clear the scene")
    assert _tv(master) == empty
    master.drag_from_library(scene.name["en"], preview.mapToGlobal(preview.rect().center()))
    assert _tv(master) == shown
