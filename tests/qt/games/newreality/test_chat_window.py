"""The narrow window: its life, its keys, and corrections to a paste."""

import pytest
from PySide6.QtWidgets import QPushButton

from tests.games.newreality.table import BORIN, KIRA, MOB, malus
from tests.support.newreality_window import Referee, chat_windows
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.platform.settings import load_settings


@pytest.mark.parametrize("key", ["Ctrl+W", "Ctrl+Q"])
def test_it_closes_with_its_campaign(referee: Referee, key: str) -> None:
    referee.sit(KIRA, BORIN).to_chat()
    referee.to_table()
    referee.press(key)
    assert chat_windows() == []


def test_it_stays_when_the_masters_window_is_minimised(referee: Referee) -> None:
    referee.sit(KIRA, BORIN).to_chat()
    referee.window.showMinimized()
    referee.type("11")
    referee.press("Return")
    assert referee.state.find("h2").incoming


def test_its_short_list_follows_whoever_acts(referee: Referee) -> None:
    order = referee.sit(KIRA, *[MOB] * 6).to_chat().order
    for _turn in range(6):
        referee.click("Master")
        referee.pick("End the turn")
    assert order.viewport().rect().contains(order.visualRect(referee.index(order, referee.acting)))
    assert referee.acting == "Mob 6"


def test_a_bare_number_is_the_next_die_or_that_of_the_defence_clicked(referee: Referee) -> None:
    chat = referee.sit(KIRA, BORIN).to_chat()
    referee.type("25")
    referee.press("Return")
    assert referee.notice
    referee.type("11")
    referee.press("Return")
    referee.type("12")
    referee.click("Dodge")
    (attack,) = referee.events(e.Attacked)
    assert (attack.strike.roll.total, attack.defence.total, chat.paste.text()) == (30, 22, "")
    referee.press("Ctrl+Z")
    assert referee.hit_points("h2") == 80
    referee.press("Ctrl+Shift+Z")
    assert referee.hit_points("h2") == 60


def test_it_rolls_only_when_asked(referee: Referee) -> None:
    referee.sit(KIRA, BORIN).to_chat()
    before = referee.state
    referee.press("Return")
    assert (referee.notice, referee.state) == ("Type the d20, or press Roll.", before)
    referee.click("Roll")
    referee.click("Other…")
    referee.click("Defend")
    assert referee.notice.startswith("In play by chat")
    referee.click("Roll for me")
    referee.click("Defend")
    assert referee.state.chance != before.chance
    assert not referee.dialog
    referee.click("Master")
    referee.pick("Let the program roll again")
    assert not referee.state.chat


def test_a_paste_is_cleared_by_its_own_override_and_by_no_other(referee: Referee) -> None:
    chat = referee.sit(KIRA, BORIN).to_chat()
    referee.paste("9")
    referee.slot("movement", "Move…")
    referee.fill("Metres", "50", then="Return")
    referee.press("Ctrl+Return")
    assert chat.paste.text() == "9"
    referee.click(chat.paste)
    referee.press("Ctrl+A")
    referee.paste("Kira tira d20: 9\nKira attacca, d20: 8")
    referee.press("Return")
    assert referee.notice
    referee.press("Ctrl+Return")
    assert (chat.paste.text(), len(referee.state.find("h2").incoming)) == ("", 2)


def test_a_self_run_fight_from_one_line_with_the_target_corrected(referee: Referee) -> None:
    referee.sit(KIRA, mode="self_run", fight=False).to_chat()
    referee.click("Chat")
    referee.pick("Mob…")
    referee.type("Lupo 21 20 8 36 x2")
    referee.press("Return")
    referee.paste("Kira tira d20: 9")
    referee.click("Target")
    referee.pick("Lupo 2")
    referee.press("Return")
    assert (referee.hit_points("c1"), referee.hit_points("c2")) == (36, 16)
    told = referee.copied()
    assert "Kira → Lupo 2: Hit" in told
    assert not any(secret in told for secret in ("CD", "36", "16"))


def test_a_line_is_dropped_and_a_bonus_stepped_without_losing_the_field(referee: Referee) -> None:
    referee.sit(KIRA, BORIN, MOB, mode="refereed_pvp").to_chat()
    referee.paste("Kira attacca Borin, d20: 11\nBorin tira d20: 3")
    referee.click(referee.find(type(referee.chat.on_top), "Use this line", nth=1))
    referee.click(referee.find(type(referee.controls.roleplay), "Roleplay of this line"))
    referee.press("Up", "Up", "Return", "Return")
    (strike,) = referee.state.find("h2").incoming
    assert strike.roll.total == 32


def test_a_paste_may_include_the_masters_last_post(referee: Referee) -> None:
    chat = referee.sit(KIRA, BORIN).to_chat()
    referee.type("11")
    referee.press("Return", "Ctrl+C", "Ctrl+V")
    assert "d20 11" in chat.paste.text()
    assert "an outcome that Gettone wrote" in referee.texts()
    chat.paste.setPlainText(chat.paste.text() + "\nBorin rolls d20: 3")
    referee.press("Return")
    assert [(blow.strike.roll.die, blow.defence.die) for blow in referee.events(e.Attacked)] == [(11, 3)]


def test_the_result_stays_in_sight_above_a_long_list_of_effects(referee: Referee) -> None:
    cursed = tuple(c.AddEffect(f"c{number}", malus(-1)) for number in range(1, 21))
    chat = referee.sit(KIRA, *[MOB] * 20, then=cursed).to_chat()
    referee.type("11")
    referee.press("Return")
    assert "d20 11" in chat.outcome.text()
    assert chat.outcome.visibleRegion().boundingRect().bottom() == chat.outcome.rect().bottom()


def test_a_roll_is_turned_into_anothers_check_in_the_preview(referee: Referee) -> None:
    referee.sit(KIRA, BORIN, MOB).to_chat()
    referee.paste("Luna77 tira d20: 9")
    referee.click("Who rolled")
    referee.pick("Borin")
    referee.click("What for")
    referee.pick("Check", "Strength")
    referee.fill("CD of this line", "24", then="Return")
    referee.press("Return")
    (check,) = referee.events(e.Checked)
    assert (str(check.who), check.success, check.cd.total) == ("Borin", True, 24)
    assert referee.state.find("h2").card.nicknames == ("Luna77",)


def test_a_mobs_target_is_changed_in_the_preview_and_an_undo_brings_the_rows_back(referee: Referee) -> None:
    referee.sit(KIRA, BORIN, MOB).to_chat()
    referee.paste("Kira tira d20: 2\nBorin tira d20: 2\nBorin tira d20: 19")
    referee.click(referee.find(QPushButton, "Target", nth=2))
    referee.pick("Borin")
    referee.press("Return")
    referee.click("Undo")
    assert referee.events(e.Clash) == []
    referee.click("Confirm")
    referee.press("Return", "Return")
    assert [(str(one.target), one.defence.die) for one in referee.events(e.Attacked)][2:] == [("Borin", 19)]


def test_a_shape_is_taught_once_for_every_campaign_and_can_be_forgotten(referee: Referee) -> None:
    referee.sit(KIRA, MOB).to_chat()
    referee.paste("21:04 (.+ Fato n. 7 per Kira su Mischia [ 15 ]")
    referee.click("Chat")
    referee.pick("Teach a way")
    referee.choose("The die in it", "… su mischia [ «15»")
    referee.click("Remember")
    assert "15 + 19 = 34" in referee.texts()

    referee.sit(BORIN, MOB).to_chat()
    referee.paste(
        "22:10 (.+ Fato n. 8 per Borin su Rissa [ 4 ]\n22:11 (xx Fato n. 9 per Borin su Rissa [ 5 ]"
    )
    assert ("4 + 21 = 25" in referee.texts(), "5 + 21" in referee.texts()) == (True, False)
    referee.click("Chat")
    referee.pick("Forget a way", "(.+ fato")
    assert "No roll was recognised" in referee.texts()
    assert load_settings().chat_shapes == ()


@pytest.mark.parametrize("key", ["I", "Ctrl+I"])
def test_after_a_hit_a_wound_is_one_key_away(referee: Referee, key: str) -> None:
    referee.sit(KIRA, BORIN).dice(18, 2)
    if key != "I":
        referee.to_chat()
    assert referee.offers("Wound…")
    referee.press(key)
    referee.choose("Grade", "Severe")
    referee.choose("Kind of injury", "Head injury")
    referee.click("Apply")
    (wound,) = referee.state.find("h2").wounds
    assert (wound.grade, wound.nature, wound.penalty) == ("severe", "Head injury", 2)


def test_a_pasted_sheet_is_previewed_and_becomes_a_hero(referee: Referee) -> None:
    referee.sit(KIRA, fight=False).to_chat()
    referee.click("Chat")
    referee.pick("Paste a sheet")
    referee.paste("Forza 9")
    referee.click("Add the hero")
    assert referee.notice.startswith("No name was found")
    referee.dialog.text.setPlainText("Nome: Nino\nForza 9\nOcchi verdi")
    assert (referee.dialog.card.face.name, "left out: Occhi verdi" in referee.texts()) == ("Nino", True)
    referee.click("Add the hero")
    assert (referee.state.find("h2").card.name, referee.state.find("h2").card.strength) == ("Nino", 9)


def test_a_paste_past_the_limit_never_enters_the_box(referee: Referee) -> None:
    chat = referee.sit(KIRA, MOB).to_chat()
    referee.paste("Kira tira d20: 9\n" * 10_000)
    assert (chat.paste.text(), "there is room for 100000" in referee.notice) == ("", True)
