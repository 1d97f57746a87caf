"""The ways in which chats write a roll. Kira's Melee is +19, and her die is 15 in each."""

import pytest
from msgspec.structs import replace

from tests.games.newreality.pasting import rows
from tests.games.newreality.table import BORIN, KIRA, MOB, Table
from tests.support.chat import preview
from vtt.engine.play import CommonWhy
from vtt.games.newreality.chat.paste import MOST_LINES
from vtt.games.newreality.chat.reading import Doubt
from vtt.games.newreality.chat.steps import ChatWhy
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.commands import LONGEST_PASTE
from vtt.games.newreality.model.refusals import Why

ROLLS = [
    # GDRCD
    "21:04 Kira lancia 1d20: Risultato 15",
    "21:04 Kira usa Mischia: Destrezza 14, dado 15, rango 5, oggetti 0, totale: 34",
    "21:04 Kira tenta la sorte - da 1 a 20: ottenendo: 15",
    "21:04 Kira Utilizza Mischia: Destrezza 14, dado 15, grado 5, oggetti 0, totale 34",
    "21:04 Kira lancia 1 d20. Risultato 34. Modificatore 19. 15",
    "21:04 Kira usa Mischia: rango 5, Destrezza 14, Umano 0, oggetti 0, dado d20 15 totale 34.",
    # Avrae
    "@Kira 🎲\nResult: 1d20 (15) + 19\nTotal: 34",
    "@Kira  :game_die:\n**Result**: 1d20 (15) + 19\n**Total**: 34",
    "Avrae\nAPP\n — Oggi alle 21:04\n@Kira 🎲\n**Borin, guarda**: 1d20 (15) + 14 [des] + 5\n**Total:** 34",
    "Kira — Oggi alle 21:04\n!r 1d20+19\n"
    "AvraeBOT — Oggi alle 21:04\n@Kira 🎲\nResult: 1d20 (15) + 19\nTotal: 34",
    # Dice Maiden
    "Kira Request: [1d20+19] Roll: [15] Result: 34",
    "Kira Request: `[1d20 + 19]` Roll: `[15]` Result: `34` Reason: `attacco`",
    "Dice Maiden — Today at 9:04 PM\n🎲 **Kira** Request: `1d20+19` Roll: `[15]` + `19` = **34**",
    # Roll20
    "Kira:rolling 1d20+19\n(\n15\n)+19\n=\n34",
    "Kira (GM):rolling 1d20 + 19\n(\n15\n)\n+19\n=34",
    "Borin:ci sono\nKira:tocca a me\nrolling d20\n(\n15\n)\n=15",
    # Discord
    "Kira — Oggi alle 21:04\n1d20+19 = 34 (15)",
    "Borin — Ieri alle 21:03\nVai!\nKira — 25/12/2026 21:04\nMi lancio avanti.\n`1d20+19` = **34** (15)",
    "Volpe_92 — 21:04\nd20: 15",
    # Phrasings
    "Kira ha lanciato 1d20 totalizzando 15",
    "Kira ha ottenuto 15 su 20",
    "Kira: d20+19 → [15] + 19 = 34",
    "Kira tira un dado da 20 e ottiene un 15",
    "Kira lancia il dado e fa 15",
    "Kira ottiene 15 con 1d20",
    "[21:04] Volpe_92: 1d20 = 15",
    "<Kira> 1d20+19: 34",
    "Kira: 1d20 + Destrezza 14 + Mischia 5 = 34",
    "Kira tira 1d20 contro Lupo 2: 15",
    "Kira tira 1d20:\n15",
    "[21:04] » Kira tira 1d20 per colpire e ottiene 15!",
    "Kira ha tirato un d20: è uscito 15",
    "Kira effettua un tiro su Mischia (1d20+19) ottenendo 34",
    "Lancio di Kira: 15 (d20)",
    "🎲 Kira lancia 1D20 ➜ 15",
    "Kira tira i dadi: 1d20 [15] +19 = 34",
    "21.04 - Kira ha lanciato un dado a 20 facce con risultato 15.",
    "Kira: TPC 1d20+19 = 15+19 = 34",
    "Kira ha fatto 15 col d20",
    "Il dado di Kira si ferma sul 15",
    "Kira rolled 1d20+19 and got 34",
    "Kira rolls 1d20+19 => 34 [15]",
    "Kira ha totalizzato 34 (dado: 15, bonus: 19)",
    "Kira usa Mischia | Dado: 15 | Bonus: 19 | Totale: 34",
    "Kira usa Mischia\nDado: 15\nTotale: 34",
    "**Kira** — Oggi alle 21:04\n> *affonda la lama*\n**Tiro:** 1d20+19 → **34**",
    "Kira, [02/01/2027 21:04]\nd20 = 15",
    "[02/01/27, 21:04:11] Kira: 1d20 -> 15",
    "Kira ha usato /roll\nDice Maiden\nAPP\n — Oggi alle 21:04\n"
    "Volpe_92 Request: [d20 + 19] Roll: [15] Result: 34",
    "@Kira [Lv. 4] 🎲\nFendente al Lupo 2: 1d20 (15) + 19\nTotal: 34",
    "9:04PM\nKira:\nrolling 1d20+19 fendente\n(\n15\n)+19\n= 34",
    "Kira:rolling 1d20+14[Des]+5[Mischia]\n(\n15\n)+14+5\n=\n34",
    "@Kira, ` 34 ` ⟵ [15] 1d20 + 19",
    "Kira — Oggi alle 21:03\nCi provo.\n[21:04]\n1d20+19: (15)+19 = 34",
    "21:04\nKira\nlancia 1d20: Risultato 15",
    "Esce 15 su 20 a Kira",
    "Kira tira 1d20 (CD 25): 15",
    "Kira: dado 15 + 19 = 34",
    "KIRA LANCIA 1D20 E TOTALIZZA 15/20",
]
PROSE = [
    "Kira lancia 3 coltelli e ne recupera 2.",
    "Kira tira un sospiro: ne mancano 4.",
    "Kira ottiene 15 monete d'oro",
    "21:04 Kira [Piazza, 2° piano] esce dalla stanza 12.",
    "Kira: PF 15/20, Mana 8/20",
    "Kira fa 15 su 20 flessioni",
    "Kira mette in tasca il dado e fa 2 passi indietro",
    "Kira: in totale sono 3 lupi",
    'Kira: "Hai tre secondi", e tira fuori 2 pugnali',
    "Kira: «Ieri ho fatto 15 su 20, giuro»",
    "Kira ha 15 su 20 PF",
    "Kira fa 3 passi e conta fino a 20.",
    "Kira: /roll 1d20+19",
    "Kira — Oggi alle 21:04\nNe restano 15",
]
DOUBTFUL = [
    ("Kira tira Mischia: 15 + 19 = 34", Doubt.NO_DIE),
    ("Kira tira 1d20 e fa 3 passi", Doubt.NO_DIE),
    ("Kira: 1d20 + Destrezza + Mischia = 18", Doubt.NO_DIE),
    ("Kira tira 15", Doubt.NO_DIE),
    ("@Kira 🎲\nResult: 2d20kh1 (15, ~~4~~) + 19\nTotal: 34", Doubt.OTHER_DIE),
    ("Kira: 1d20 + 1d20 = 15", Doubt.OTHER_DIE),
    ("Kira: 1d20+19 = 30 (15)", Doubt.BAD_SUM),
    ("Kira: 1d20: 15, 12", Doubt.SEVERAL),
    ("Kira lancia 1d20: Risultato 34", Doubt.IMPOSSIBLE),
    ("Kira sorride.\n15", Doubt.LOOSE),
]
STRANGERS = [
    "Luigi — Oggi alle 21:04\n1d20+19 = 34 (15)",
    "Kira — Oggi alle 21:04\nLuigi tira d20: 15",
    "Kira:ciao\nLuigi:rolling 1d20\n(\n15\n)\n=15",
    "Il lupo di Kira tira d20: 15",
    "1d20 = 15",
]


def table():
    wolf = replace(MOB, name="Lupo")
    return Table(replace(KIRA, nicknames=("Volpe_92",)), BORIN, wolf, wolf)


@pytest.mark.parametrize("text", ROLLS)
def test_it_is_one_roll_of_kiras(text):
    events = table().do(c.Paste(text))
    (blow,) = (event for event in events if isinstance(event, e.Thrown))
    assert (str(blow.strike.attacker), blow.strike.roll.die, blow.strike.roll.total) == ("Kira", 15, 34)
    assert not any(isinstance(event, e.ChatNoted) for event in events)


@pytest.mark.parametrize("text", PROSE)
def test_a_loose_number_is_no_roll(text):
    assert preview(table().state, text) == []


@pytest.mark.parametrize(("text", "doubt"), DOUBTFUL)
def test_a_doubtful_roll_is_refused_with_its_cause(text, doubt):
    assert [row.flag for row in rows(table(), text)] == [doubt.value]
    assert table().why(c.Paste(text)) is Why.NOT_UNDERSTOOD


@pytest.mark.parametrize("text", STRANGERS)
def test_a_strangers_roll_is_given_to_nobody(text):
    assert [step.status for step in preview(table().state, text)] == ["stranger"]


def test_a_paste_past_the_limit_is_refused():
    assert table().why(c.Paste("x" * (LONGEST_PASTE + 1))) is CommonWhy.TOO_LONG
    assert table().why(c.Paste("x\n" * (MOST_LINES + 1))) is ChatWhy.TOO_MANY_LINES
    assert [row.flag for row in rows(table(), "«(" * 3000)] == [Doubt.TOO_LONG.value]
