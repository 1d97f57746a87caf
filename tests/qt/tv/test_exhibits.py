"""What is held up on the TV is whole and legible, and can be zoomed into and pointed at."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from tests.qt.tv.stage import LANDSCAPE, PORTRAIT, Stage, written
from vtt.display import (
    Back,
    Board,
    Contest,
    Cue,
    Figure,
    Front,
    Hand,
    Handout,
    Meter,
    Placard,
    PlayingCard,
    PublicView,
    Scenery,
    Seat,
    Stat,
    StatBlock,
    Synopsis,
    Throw,
    Turn,
)
from vtt.qt.pages.table.tv.pointing import PointingDialog, PointingView
from vtt.qt.scene.motion import Motion

pytestmark = pytest.mark.usefixtures("qapp")
shapes = pytest.mark.parametrize("shape", [LANDSCAPE, PORTRAIT], ids=["wide", "tall"])

TEXT = "The door of the crypt was barred from within. There is salt on the bolt, and it is still damp."
ATTEMPT = "Ada · Investigation: to make out the priest’s trembling hand by the light of one guttering candle"
TABLE = PublicView("Round 1", figures=(Figure("g", Front("Ghoul")),), seats=(Seat("h", Front("Ada"), (), 2),))
LETTER = replace(TABLE, shown=Handout("Letter", text=TEXT * 4, style="letter"))
CLUES = tuple(Placard(Front(f"Clue {n}", emblem="clue"), text=f"{TEXT} {n}") for n in range(30))
DICE = Contest("1", ATTEMPT, (Throw("Ada", 7, "12"),), "Success")


def smallest(stage, texts):
    sizes = written(stage.scene)
    return min(sizes.get(text, 0) for text in texts)


@shapes
@pytest.mark.parametrize(
    ("shown", "texts", "size"),
    [
        (Placard(Front("Key"), "Clue", TEXT * 4), ["Clue", TEXT * 4], 40),
        (
            Placard(Front("Ada"), "", TEXT, (StatBlock("Body", (Stat("9", "Armour"),)),) * 4),
            [TEXT, "Armour"],
            38,
        ),
        (Board("Clues", CLUES[:6]), [one.text for one in CLUES[:6]], 34),
        (Board("Clues", CLUES), [one.front.name for one in CLUES], 40),
        (Board("Clues"), ["No clues yet"], 40),
        (Synopsis("So far", tuple(one.text for one in CLUES)), [CLUES[-1].text], 40),
    ],
    ids=["card", "sheet", "board", "crowded board", "empty board", "recap"],
)
def test_what_is_held_up_is_whole_and_legible(shown, texts, size, shape):
    stage = Stage(replace(TABLE, shown=shown), shape)
    assert smallest(stage, texts) >= size
    assert stage.scene.on_show.shown == shown
    stage.scene.set_blackout(True)
    assert stage.picture() == blacked_out(shape)


def blacked_out(shape):
    stage = Stage(PublicView(), shape)
    stage.scene.set_blackout(True)
    return stage.picture()


@shapes
def test_the_rules_of_a_back_are_legible_from_afar(shape):
    rules = [f"{TEXT} {n}" for n in range(4)]
    assert smallest(Stage(replace(TABLE, back=Back("Ghoul", TEXT, "\n".join(rules))), shape), rules) >= 40


@shapes
def test_a_check_is_seen_with_the_handout_and_covers_none_of_it(shape):
    hand = Hand(ATTEMPT, (PlayingCard(9, "clubs"),), ("hit",), 1, "Success")
    stage = Stage(replace(LETTER, hand=hand), shape)
    (card,) = stage.scene.hand.values()
    assert smallest(stage, [ATTEMPT, "Success"]) >= 40
    assert stage.scene.exhibit.place.bottom() < card.place.top()


def test_the_outcome_of_a_check_is_read_under_the_clue_that_it_gives():
    stage = Stage(replace(TABLE, shown=CLUES[0], scenery=Scenery(text="A false bottom.")))
    assert smallest(stage, ["A false bottom.", CLUES[0].text]) >= 40


def test_only_dice_thrown_since_a_handout_was_shown_lie_over_it():
    scene = Stage(replace(TABLE, contest=DICE)).scene
    scene.show_view(replace(LETTER, contest=DICE))
    assert not scene.dice
    scene.show_view(replace(LETTER, contest=replace(DICE, key="2")))
    assert [die.throw.face for die in scene.dice] == [7]
    scene.show_view(replace(TABLE, shown=CLUES[0], contest=replace(DICE, key="the roll that finds it")))
    assert [die.throw.face for die in scene.dice] == [7]


@shapes
def test_the_order_and_the_clocks_stand_clear_of_the_creatures(shape):
    order = tuple(Turn(Front(f"Rat {n}"), acting=n == 25) for n in range(30))
    stage = Stage(replace(TABLE, order=order, clocks=(Meter("The tide", 2, 6),)), shape)
    scene = stage.scene
    assert smallest(stage, ["Rat 25", "Rat 26", "The tide"]) >= 40
    assert not scene.order.place.intersects(scene.clocks.place)
    assert not any(rail.place.intersects(scene.figures["g"].place) for rail in (scene.order, scene.clocks))


def test_a_zoom_keeps_its_point_lasts_through_a_step_and_ends_with_its_handout():
    scene = Stage(LETTER).scene
    whole = scene.exhibit.home
    spot = whole.topLeft() + QPointF(whole.width() * 0.4, whole.height() * 0.3)
    scene.zoom(2, spot)
    scene.show_view(replace(LETTER, pot=3))
    near = scene.exhibit.place
    assert near.width() == pytest.approx(2 * whole.width())
    assert (spot.y() - near.top()) / near.height() == pytest.approx(0.3)
    scene.pan(QPointF(0, 9000))
    assert scene.exhibit.place.top() == pytest.approx(whole.top(), abs=60)
    scene.show_view(TABLE)
    scene.show_view(LETTER)
    assert scene.exhibit.place == whole


def test_the_master_points_and_zooms_on_a_large_copy_of_the_tv(qtbot):
    qtbot.addWidget(window := QWidget())
    window.resize(1366, 700)
    scene = Stage(LETTER).scene
    view = PointingDialog(window, scene).view
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(200, 100))
    assert scene.pointer.isVisible()
    assert scene.pointer.place.center() == view.mapToScene(200, 100)
    QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton)
    assert not scene.pointer.isVisible()
    width = scene.exhibit.home.width()
    QTest.keyClick(view, Qt.Key.Key_Plus)
    assert scene.exhibit.home.width() > width
    scene.set_blackout(True)
    QTest.mouseDClick(view.viewport(), Qt.MouseButton.LeftButton)
    assert not scene.pointer.isVisible()


@pytest.mark.parametrize("reduced", [False, True])
def test_an_ability_that_fires_is_announced_and_then_gone(reduced, monkeypatch):
    monkeypatch.setattr(Motion, "reduced", reduced)
    stage = Stage(TABLE)
    before = stage.picture()
    stage.scene.show_view(replace(TABLE, cues=(Cue("ability", source="Ghoul", text="Regeneration"),)))
    stage.wind_to(1400)
    assert smallest(stage, ["Regeneration"]) >= 60
    stage.scene.motion.finish()
    assert stage.picture() == before


@shapes
@pytest.mark.parametrize("picture", ["", "pier"])
def test_an_ability_that_ends_a_fight_keeps_its_portrait_and_clear_of_the_victory(shape, picture):
    cultist = Front("Cultist", picture="cultist")
    fight = replace(TABLE, figures=(Figure("c", cultist),), scenery=Scenery(picture))
    stage = Stage(fight, shape)
    flight = Cue("ability", source="Cultist", text="Faith fails")
    stage.scene.show_view(replace(fight, figures=(), announcement="Victory", cues=(flight,)))
    stage.wind_to(1400)
    [banner] = [item for item in stage.scene.items() if hasattr(item, "owner")]
    [victory] = [item for item in stage.scene.items() if getattr(item, "text", "") == "Victory"]
    assert banner.owner == cultist
    assert banner.home.bottom() <= victory.home.center().y() - 75


def test_the_master_sees_no_more_of_a_zoomed_handout_than_the_tv_has(qtbot):
    scene = Stage(LETTER).scene
    qtbot.addWidget(view := PointingView(scene))
    view.resize(600, 600)
    view.show()
    scene.zoom(3)
    scene.motion.finish()
    picture, above = view.grab().toImage(), view.mapFromScene(0, 0).y() - 3
    assert scene.exhibit.place.contains(view.mapToScene(300, above))
    assert [picture.pixelColor(300, y).value() for y in (above, 600 - above)] == [0, 0]
    assert picture.pixelColor(300, above + 8).value()


def test_a_victory_is_proclaimed_once_in_front_of_a_scenes_picture():
    fight = replace(TABLE, scenery=Scenery("pier"))
    won = replace(fight, figures=(), announcement="Victory")
    stage = Stage(fight)
    stage.scene.show_view(won)
    assert smallest(stage, ["Victory"]) >= 60
    stage.scene.show_view(replace(won, pot=0))
    assert "Victory" not in written(stage.scene)


@shapes
def test_a_scenes_name_keeps_clear_of_the_targets_sights(shape):
    foes = tuple(Figure(str(n), Front(f"Ghoul {n}"), highlight="targeted") for n in range(4))
    scene = Stage(
        replace(TABLE, turn="Ada to act", place="The Graveyard Without Flowers", figures=foes), shape
    ).scene
    assert min(item.home.top() for item in scene.figures.values()) - scene._place.home.bottom() >= 20
