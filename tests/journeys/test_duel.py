"""A refereed duel played by chat, from the New campaign dialog to the K.O., with every die pasted or typed.

Kael rolls +12 to strike for 12 damage and +9 to dispel; Mira +12 to cast for 12 and +10 to dodge.
"""

from tests.support.newreality_window import Referee, assert_chat_fits, referee
from vtt.games.newreality.model import events as e

__all__ = ["referee"]

OPENING = """\
[21:03] Kael: Sguaina la spada e avanza di 3 passi, senza una parola.
[21:04] Kael: 1d20+12 = 27 (15)
[21:09] Mira: Prova a scartare di lato, poi alza il bastone.
[21:10] Mira tira D20: 6
[21:11] Mira: 1d20+14 = 25 (11)
"""


def _create(master: Referee) -> None:
    master.start().press("Ctrl+N")
    master.type("The bridge")
    master.choose("Game", "New Reality")
    master.click("Kael")
    master.click("Mira")
    master.choose("Mode", "Refereed PvP")
    master.choose("Dice", "Typed or pasted")
    master.click("Create")


def _apply(master: Referee, text: str) -> None:
    master.paste(text)
    assert_chat_fits(master)
    master.press("Return")
    assert (master.notice, master.chat.paste.text()) == ("", "")
    assert_chat_fits(master)


def _first_round(master: Referee) -> None:
    master.paste(OPENING)
    assert "15 + 12 = 27" in master.texts()
    assert "The chat says 25, but the sheet gives 23" in master.texts()
    assert master.state.fight is None
    master.press("Return")
    assert (master.hit_points("h2"), master.state.find("h1").incoming[0].roll.total) == (18, 23)

    master.right_click(master.cell(master.chat.order, "Mira"))
    master.pick("Wounds and care", "A new wound…")
    master.choose("Grade", "Moderate")
    master.fill("Place", "Left shoulder", then="Return")
    master.right_click(master.cell(master.chat.order, "Kael"))
    master.pick("Effects", "Another effect…")
    master.choose("What it changes", "Charisma")
    master.fill("Its source", "Hidden curse")
    master.click("Private")
    master.click("Apply")

    english = master.copied()
    assert "Kael → Mira: Hit, −12 HP" in english
    assert "Left shoulder" in english
    assert "Mira HP 18/30" in english
    master.choose("Language of the copied text", "IT")
    italian = master.copied()
    assert "Mira PF 18/30" in italian
    assert not any(secret in english + italian for secret in ("curse", "Charisma", "Carisma"))


def _second_round(master: Referee) -> None:
    # The whole chat is pasted again with one new line, as people do.
    master.paste(OPENING + "[21:20] A Kael esce 13 su 20")
    assert master.texts().count("Pasted before") == 3
    master.fill("Roleplay of this line", "2", then="Return")
    master.press("Return")
    assert (master.events(e.Attacked)[-1].defence.total, master.hit_points("h1")) == (24, 32)

    master.paste("[21:22] Kael lancia il dado e fa quindici")
    master.press("Return")
    assert master.notice == "No roll was understood in that text. Type the die by hand instead."
    assert_chat_fits(master)
    master.type("15")
    master.press("Return")
    _apply(master, "[21:30] Mira tira D20: 2\n[21:31] Mira tira D20: 10")
    assert master.hit_points("h2") == 6


def _last_round(master: Referee) -> None:
    # 22 all, and rank 3 against rank 3.
    _apply(master, "[21:40] Kael tira D20: 13")
    assert master.controls.words.text.startswith("A tie.")
    _apply(master, "[21:41] Mira tira D100: 73\n[21:42] Kael tira D100: 12")
    assert master.hit_points("h1") == 20
    _apply(master, "[21:45] Kael usa Mischia: Destrezza 8, dado 20, grado 4, totale 32")
    _apply(master, "[21:50] Mira tira D20: 19")
    assert master.state.find("h2").condition == "ko"
    master.press("Return")
    assert [str(who) for who in master.state.ending.winners] == ["Kael"]
    assert "K.O." in master.copied()


def test_a_refereed_duel_from_pasted_text(referee: Referee) -> None:
    _create(referee)
    untouched = referee.state.chance
    referee.to_chat()
    _first_round(referee)

    referee.start().click("Continue")
    assert referee.badges_on_tv("h1") == ("1 attack waiting",)
    referee.to_chat()
    assert "Kael: " in referee.texts()
    _second_round(referee)
    _last_round(referee)
    assert referee.state.chance == untouched
