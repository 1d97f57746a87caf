"""The keyboard: what each key means depends on the page and on whether text is being typed."""

import re
from collections import Counter

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QApplication
from pytestqt.qtbot import QtBot

from tests.support.angoli import ADA, BRUNO, CARLA, GHOUL, TAME_GHOUL
from tests.support.angoli_window import FIGHT, PARTY, real_cards, whole_party
from tests.support.window import PLAIN, Master
from vtt.features.stage.commands import AddCreatures, AddHero, EndFight, Remove
from vtt.games import GAMES
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model import events as e
from vtt.platform.i18n import localise

HORROR = (*map(AddHero, (ADA, BRUNO, replace(ADA, name="Dora"))), AddCreatures(GHOUL, reveal=True))


def _repeat(master: Master, key: Qt.Key, text: str, *, held: bool = True) -> None:
    QApplication.sendEvent(
        QApplication.focusWidget(), QKeyEvent(QEvent.Type.KeyPress, key, PLAIN, text, held)
    )
    master.settle()


@pytest.mark.parametrize("system", GAMES)
def test_no_two_actions_share_a_key_and_none_repeats(master: Master, system: str) -> None:
    actions = [one for one in master.open_sample(system).window.findChildren(QAction) if one.shortcuts()]
    keys = Counter(key.toString() for action in actions for key in action.shortcuts())
    assert {"Space", "Ctrl+Z", "B"} <= keys.keys()
    assert [key for key, uses in keys.items() if uses > 1 or not key] == []
    assert not any(action.autoRepeat() for action in actions)


def test_a_held_space_deals_once(master: Master) -> None:
    master.open(*FIGHT).press("Space")
    dealt = master.state
    _repeat(master, Qt.Key.Key_Space, " ")
    assert dealt.draw.hand
    assert master.state is dealt
    _repeat(master, Qt.Key.Key_Space, " ", held=False)
    assert master.events(e.Attacked)


def test_a_held_enter_does_not_apply_a_short_real_hand(master: Master) -> None:
    real_cards(master.open(*FIGHT), "9")
    _repeat(master, Qt.Key.Key_Return, "\r")
    assert master.notice == ""
    master.press("Return", "Ctrl+Return")
    assert len(master.events(e.Attacked)) == 1


@pytest.mark.parametrize("field", ["Search the library", "Real cards", "Modifier"])
def test_keys_do_nothing_while_typing_and_esc_returns_them(master: Master, field: str) -> None:
    before = master.open(*FIGHT, AddCreatures(GHOUL)).state
    master.fill(field, "ve bnx", then="")
    master.press("Left", "Backspace", "Delete")
    assert QApplication.focusWidget().text() == "ve b"
    assert master.state is before
    assert not master.window.stage.blacked_out
    master.press("Esc", "Space")
    assert master.state.draw.hand


def test_game_keys_rest_on_the_pages_for_writing(master: Master) -> None:
    before = master.open(*FIGHT).state
    master.press("Ctrl+2", "N", "Ctrl+3", "N")
    assert master.state is before
    master.press("Ctrl+1", "N")
    assert master.log()[-1] == "Bruno passes"


def test_undo_works_from_a_field_unless_something_was_typed_in_it(master: Master) -> None:
    master.open(*FIGHT).press("N", "T")
    master.type("5")
    master.press("Ctrl+Z")
    assert (master.table.panel.entry.line.text(), master.log()[-1]) == ("", "Bruno passes")
    master.press("Ctrl+Z")
    assert "Bruno passes" not in master.log()


def test_undo_is_named_and_survives_a_restart(master: Master) -> None:
    master.open(*FIGHT).press("N")
    master.start().click("Continue")
    master.click("↶ Undo: Bruno passes")
    assert master.state.fight.acted == ()
    master.click("↷ Redo: Bruno passes")
    assert master.state.fight.acted == ("h2",)


def test_arrows_and_clicks_choose_the_target(master: Master) -> None:
    master.open(*FIGHT).press("Right")
    assert (master.state.draw.target, master.table.sides.back.face.name) == ("c2", "Ghoul 2")
    master.press("Right")
    assert master.state.draw.target == "c1"
    master.click(master.spot("c2"))
    assert master.state.draw.target == "c2"


def test_the_library_takes_a_name_and_a_count_or_improvises(master: Master) -> None:
    master.open(*PARTY)
    for typed in ("ghoul x3", "the vicar"):
        master.press("Ctrl+K")
        master.type(typed)
        master.press("Return")
    master.press("Shift+V")
    names = [item.figure.front.name for item in master.window.stage.figures.values()]
    assert names == ["Ghoul 1", "Ghoul 2", "Ghoul 3", "The vicar"]


def test_one_key_takes_the_whole_party_through_a_horror(master: Master, qtbot: QtBot) -> None:
    harmless = replace(GHOUL, horror_cards=1)
    whole_party(master.open(*HORROR[:-1], AddCreatures(harmless, reveal=True)), qtbot)
    assert [faced.who.id for faced in master.events(e.HorrorFaced)] == ["h1", "h2"]
    assert (master.state.draw.actor, len(master.state.draw.hand)) == ("h3", 1)


def test_the_whole_party_waits_where_a_malus_is_about_to_fall(master: Master, qtbot: QtBot) -> None:
    certain = replace(GHOUL, horror_modifier=-9, horror_damage=5)
    whole_party(master.open(*HORROR[:-1], AddCreatures(certain, reveal=True)), qtbot)
    assert not master.events(e.HorrorFaced)
    assert "Malus Verbis" in master.table.panel.text.text


@pytest.mark.parametrize("key", ["Esc", "W", "Ctrl+Z"])
def test_the_whole_party_can_be_stopped(master: Master, key: str) -> None:
    series = master.open(*HORROR[:-1], AddCreatures(replace(GHOUL, horror_cards=1), reveal=True)).pacer
    series.pause.setInterval(600_000)
    master.press("W")
    assert series.running
    master.press(key)
    assert not series.running
    assert not master.events(e.HorrorFaced)


@pytest.mark.parametrize("reserves", [(), (AddCreatures(GHOUL),)])
def test_the_last_blow_ends_the_fight_in_one_undo_step(master: Master, reserves) -> None:
    real_cards(master.open(*FIGHT, Remove("c2"), *reserves), "9 damage")
    before = master.state
    master.press("Space")
    assert (master.events(e.Attacked)[0].damage, master.state.result) == (9, "victory")
    master.press("Ctrl+Z")
    assert master.state == before


def test_the_master_sees_the_odds_before_a_draw_and_what_a_card_would_buy(master: Master) -> None:
    panel = master.open(*FIGHT).page.panel
    assert "% to hit · damage" in panel.odds.text
    master.press("Space")
    assert re.fullmatch(r"\+1 card: .*% to hit.*Replacing .*% to hit.*", panel.odds.text)
    master.press("C")
    master.pick(str(master.state.draw.hand[0]))
    assert any("% to hit" in text for text in master.entries())


def test_reading_a_back_with_a_double_click_keeps_the_target(master: Master) -> None:
    before = master.open(*FIGHT).state
    master.click(master.spot("c2"))
    assert master.state != before
    master.press("Ctrl+Z")
    master.double_click(master.spot("c2"))
    assert master.state == before


@pytest.mark.parametrize(("typed", "meant"), [("goul", "Ghoul"), ("cultisti", "Cultist")])
def test_a_near_miss_still_finds_the_creature(master: Master, typed: str, meant: str) -> None:
    cards = master.open().table.sides.library.library
    cards.search(typed)
    assert localise(cards.cards[0].name) == meant


def test_space_leads_from_the_victory_to_the_aftermath(master: Master) -> None:
    master.open(*FIGHT, EndFight("victory")).press("Space")
    assert [hero.tokens for hero in master.state.heroes] == [23, 23]
    master.press("Space")
    assert master.page.rest.isVisible()


def test_r_applies_the_open_attack_before_the_rescuers_turn(master: Master) -> None:
    down = c.SetNumber("h1", "hit_points", 0)
    master.open(*PARTY, AddHero(CARLA), AddCreatures(TAME_GHOUL, reveal=True), c.StartFight(), down)
    master.press("N")
    real_cards(master, "0 hits")
    master.press("R")
    assert [line.split(" (")[0] for line in master.log() if "Carla rescues" in line] == ["Carla rescues Ada"]
    assert len(master.events(e.Attacked)) == 1


@pytest.mark.parametrize("key", [*"DTGXCIHMSERUNVKWFAP", "Space", "Return", "Delete", "Right", "Shift+Up"])
def test_a_key_with_nothing_to_act_on_says_so(master: Master, key: str) -> None:
    before = master.open().state
    master.press(key)
    assert master.state is before
    assert master.notice or QApplication.activePopupWidget()


def test_the_sheet_of_keys_lists_them(master: Master) -> None:
    master.open(*FIGHT).press("F1")
    assert "Space\nThe next thing" in master.texts()
