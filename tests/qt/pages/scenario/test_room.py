"""A large party, long names and a boss, on a small laptop."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRect
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QAbstractButton, QPlainTextEdit

from tests.support.preparing import editor_of
from vtt.campaign.files.catalogue import create_one_shot
from vtt.features.adventure.running import StartSceneFight, scenario_of
from vtt.features.booklet import Telling
from vtt.features.scenario.menus import EditScenario
from vtt.features.stage.commands import AddHero
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform.i18n import _, set_language, speaking
from vtt.qt.art.lettering import body_font
from vtt.qt.widgets.shortening import shortened


def one_shot(master):
    master.start().window.resize(1366, 730)
    master.window.play(create_one_shot(GAMES["angoli"], master.window.library, seed=1))
    master.settle()
    assert master.window.size().toTuple() == (1366, 730)
    return master.table.context, scenario_of(master.state)


def test_eight_heroes_and_a_boss_leave_room_for_everything(master):
    context, story = one_shot(master)
    for name in ("Livia", "Ignazio", "Ettore", "Nina"):
        context.submit(AddHero(replace(master.state.heroes[0].card, name=name, id=name)))
    master.settle()
    heroes, sides = master.table.scenario.scene.heroes, master.table.sides
    switch = heroes.switch_in(heroes.visualRect(master.index(heroes, "Nina")))
    assert heroes.viewport().rect().contains(switch)
    master.click(heroes.viewport().mapToGlobal(switch.center()))
    assert context.players.on_show.shown.front.name == "Nina"
    five_lines = 5 * sides.log_view.fontMetrics().height()
    assert sides.log_view.height() >= five_lines

    master.window.resize(1366, 1000)
    context.submit(StartSceneFight([one for one in story.scenes if one.encounter][-1].id))
    context.select(master.state.creatures[0].id)
    master.settle()
    master.window.resize(1366, 730)
    master.settle()
    assert master.window.height() == 730
    assert sides.log_view.height() >= five_lines
    roster = sides.order.roster
    foes = [roster.short_name(row) for row in roster.rows if row.short_name is None]
    assert foes[:3] == ["Drowned", "Deep One 1", "Deep One 2"]


def test_the_editor_shows_a_scenes_checks_whole_and_a_clue_without_empty_room(master):
    context, story = one_shot(master)
    context.do(EditScenario(story.id, story.scenes[0].id), master.table)
    master.settle()
    master.click("The Photograph")
    assert master.find(QAbstractButton, "Picture")
    assert master.dialog.height() < 500
    master.press("Escape")
    master.tab("Checks and encounter")
    outcomes = master.visible(QPlainTextEdit)
    assert len(outcomes) == 4
    assert all(one.visibleRegion().boundingRect() == QRect(one.rect()) for one in outcomes)


@pytest.mark.parametrize(
    ("text", "room", "short"),
    [
        ("Alta marea al molo nove", "Alta marea al mol", "Alta marea…"),
        ("Abitatore del profondo 2", "Abitatore del pro 2", "Abitatore… 2"),
        ("Parata con lo scudo +3", "Parata con l +3", "Parata… +3"),
    ],
)
def test_a_label_is_cut_after_a_whole_word_and_keeps_its_number(qapp, text, room, short):
    metrics = QFontMetrics(body_font(16))
    assert shortened(text, metrics, metrics.horizontalAdvance(room)) == short


@pytest.mark.parametrize(
    ("message", "name", "words"),
    [
        ("{who} to act", "La Dama", "Turno della Dama"),
        ("{who} to act", "L’Ombra {1}", "Turno dell’Ombra {1}"),
        ("{who} to act", "Lara", "Turno di Lara"),
        ("Give to {who}", "Il Dormiente", "Dai al Dormiente"),
        ("An effect on {who}", "Gli Annegati", "Un effetto sugli Annegati"),
    ],
)
def test_an_italian_preposition_joins_the_article_of_a_name(message, name, words):
    with speaking("it"):
        assert _(message).format(who=name) == words


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_the_booklet_gives_every_foe_its_numbers_and_rules(game):
    story = next(card for card in Library().cards(game.id) if getattr(card, "needs_master", False))
    scene = [one for one in story.scenes if one.encounter][-1]
    chapter = list(Telling(story, game.storyteller.skill_name, game.back).chapters())[
        story.scenes.index(scene)
    ]
    back, entry = game.back(story.held_cards()[scene.encounter.foes[0].card]), chapter.parts["Encounter"][0]
    assert back.special_rules in entry.text
    assert [stat for block in back.blocks for stat in block.stats if f" {stat.value}" not in entry.text] == []


def test_the_editor_has_every_scenes_cards_in_sight(master):
    set_language("it")
    context, story = one_shot(master)
    context.do(EditScenario(story.id, story.scenes[0].id), master.table)
    master.settle()
    editor = editor_of(master)
    for scene in story.scenes:
        editor.go_to(scene.id)
        master.settle()
        assert editor._area.verticalScrollBar().maximum() == 0, scene.id
