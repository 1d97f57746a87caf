"""A scenario's pictures and sounds: never lost to a damaged file, and never decoded by the window."""

import threading

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtWidgets import QTabBar

from tests.support.preparing import drop_on, editor_of, pdf, picture, sound
from tests.support.scenarios import beginning, write_pack
from vtt.campaign.files.catalogue import create_one_shot
from vtt.campaign.views import at_hand
from vtt.display import Track
from vtt.features.adventure.running import scenario_of
from vtt.features.scenario.faces import front_of
from vtt.features.scenario.menus import EditScenario
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.packs.maps.importing import plan_map
from vtt.qt.art import reading
from vtt.qt.art.surfaces import portrait_pixmap
from vtt.qt.pages.author.editor import ScenarioEditor
from vtt.qt.tv.ambience import Ambience
from vtt.qt.widgets.notice import explain, notice_in


def begun(master):
    folder = write_pack("angoli")
    master.open(*beginning(Library(), "angoli"))
    return folder


def reread(master, folder):
    master.window.library.reload(write_pack("angoli", lambda text: text.replace("The Quay", "The Pier")))
    master.tab("Party", "Table")
    return scenario_of(master.state).scenes[0]


@pytest.mark.parametrize(
    "harm", [lambda file: file.write_bytes(file.read_bytes()[:30]), lambda file: file.unlink()]
)
def test_the_campaign_keeps_its_own_copy_of_a_damaged_or_missing_file_and_says_so(master, harm):
    folder = begun(master)
    before = scenario_of(master.state).scenes[0]
    for name in ("quay.png", "rain.wav"):
        harm(folder / name)
    after = reread(master, folder)
    assert (after.name, after.picture, after.sound.key) == ("The Pier", before.picture, before.sound.key)
    assert "The Pier, rain, The Crypt" in master.notice


def test_a_picture_that_was_changed_on_purpose_reaches_the_table(master):
    folder = begun(master)
    Image.new("RGB", (330, 180), "olive").save(folder / "quay.png")
    assert master.campaign.picture(reread(master, folder).picture) == (folder / "quay.png").read_bytes()
    assert not master.notice


def test_scenes_and_handouts_are_decoded_on_another_thread(master, monkeypatch):
    folder = write_pack(
        "angoli", lambda text: text.replace('text = "Come at once. Tell nobody."', 'picture = "map.png"')
    )
    for name, width in (("quay", 1301), ("rectory", 1302), ("map", 1303)):
        Image.new("RGB", (width, 700), "white").save(folder / f"{name}.png")
    decoded = set()

    class Reader(reading.QImageReader):
        def read(self):
            decoded.add((self.size().width(), threading.current_thread() is threading.main_thread()))
            return super().read()

    monkeypatch.setattr(reading, "QImageReader", Reader)
    master.open(*beginning(Library(), "angoli")).window.tv.open(live=True)
    master.settle()
    master.press("Space", "Right", "Space", "Ctrl+Down", "Space")
    assert {one for one in decoded if 1300 < one[0] < 1304} == {(1301, False), (1302, False), (1303, False)}
    screen = master.window.players.grab().toImage()
    assert screen.pixelColor(screen.rect().center()).name() == "#ffffff"


def test_a_sound_is_read_only_when_the_device_asks_for_it():
    asked = []
    ambience = Ambience(asked.append, lambda _name: None)
    ambience.play(Track("rain"))
    assert asked == []
    ambience.take(100)
    assert asked == ["rain"]


def test_a_map_from_another_pack_is_given_to_a_scene_and_reaches_the_table(master, tmp_path):
    begun(master)
    plan_map(master.window.library, "angoli", "Plans", picture(tmp_path / "Cellar.png")).save()
    master.click(master.table.scenario.order.menu)
    master.pick("Edit this scene")
    master.click("Map")
    master.pick("Cellar")
    master.tab("Table")
    story = scenario_of(master.state)
    assert master.campaign.picture(story.held_cards()[story.scenes[0].map].image_key)


def read_out_of_sight(master):
    master.settle()
    master.window.findChild(ScenarioEditor).intake.job.finish()
    master.settle()
    master.settle()


@pytest.mark.parametrize("ready_made", [False, True])
def test_files_dropped_on_the_scene_are_ready_to_show_without_leaving_the_table(master, tmp_path, ready_made):
    if ready_made:
        master.start().window.play(create_one_shot(GAMES["angoli"], master.window.library, seed=1))
        master.settle()
    else:
        begun(master)
    scene = master.table.scenario.scene
    drop_on(master, scene, pdf(tmp_path / "Will.pdf", "white"), sound(tmp_path / "Bells.wav"))
    read_out_of_sight(master)
    assert scene.isVisible()
    assert not master.state.staging.held_up
    assert scenario_of(master.state).scenes[0].sound.title.lower() == "bells"
    drop_on(master, scene, picture(tmp_path / "Photo.png"))
    master.settle()
    master.click("Add")
    read_out_of_sight(master)
    names = [card.name for card in scenario_of(master.state).held_cards().values()]
    assert {"Will", "Photo"} <= set(map(str, names))
    master.press("Space")
    assert master.state.staging.find(master.state.staging.held_up).prop.name == "Photo"


def test_files_dropped_on_a_scenario_with_a_problem_lead_to_that_problem(master, tmp_path):
    begun(master)
    master.page.context.do(EditScenario(scenario_of(master.state).id), master.table)
    master.settle()
    editor = editor_of(master)
    editor.amend(editor.scene_id, "Edit", lambda scene: replace(scene, people=("nobody",)))
    master.tab("Table")
    drop_on(master, master.table.scenario.scene, pdf(tmp_path / "Will.pdf", "white"))
    read_out_of_sight(master)
    assert editor_of(master).problems.isVisible()
    assert master.notice.startswith("Mend its problems first")


def test_a_page_is_a_whole_sheet_in_its_round_picture(master, tmp_path):
    begun(master)
    drop_on(master, master.table.scenario.scene, pdf(tmp_path / "Will.pdf", "white"))
    read_out_of_sight(master)
    front = front_of(master.page.context.ask(at_hand.find, master.table.scenario.scene.looking))
    disc = portrait_pixmap(front, master.page.context.pictures, 100).toImage()
    assert disc.pixelColor(50, 50).lightness() > 200 > disc.pixelColor(12, 50).lightness()


def test_a_notice_leaves_the_tabs_and_buttons_over_the_scene_in_reach(master):
    begun(master)
    master.window.resize(1366, 690)
    master.settle()
    explain(master.window, "A notice of some length. " * 4)
    for tabs in master.visible(QTabBar):
        assert tabs.mapTo(master.window, tabs.rect().bottomLeft()).y() < notice_in(master.window).y()
