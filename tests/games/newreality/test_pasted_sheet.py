"""A hero from the text of a sheet."""

import pytest

from vtt.games.newreality.chat.sheet_text import read_sheet
from vtt.games.newreality.model.cards import ItemCard, Skill, TalentCard, Weapon
from vtt.platform.i18n import localise

SHEET = """\
**Nome:** Ginevra
Cognome: Dell'Acqua Santa
Nick: Gin_92
Età: 24
Livello 4 - PF: 31/45 - Movimento: 12 m

STATISTICHE
Forza: 7 | Destrezza: 14 | Tenacia: 8
Volontà 6, Intelletto 9

Abilità:
- Mischia (Des) 5/10
- Armi a Distanza: 3
- Cucina 2
Armi: Spada lunga (danno 6), Arco corto +4, Bastone magico: 3 danni
Talenti
Mulinello
Passo del gatto: si muove, senza rumore
Inventario: Pozione di cura x3, Corda
"""


def test_a_whole_sheet_is_read_and_the_rest_is_reported(library):
    read = read_sheet(
        SHEET, [card for card in library.cards("newreality") if isinstance(card, TalentCard | ItemCard)]
    )
    card = read.card
    assert (card.name, card.nicknames) == ("Ginevra Dell'Acqua Santa", ("Gin_92",))
    assert (card.level, card.hit_points, card.movement) == (4, 45, 12)
    assert (card.strength, card.dexterity, card.tenacity, card.will, card.intellect) == (7, 14, 8, 6, 9)
    assert card.skills == (Skill("melee", 5), Skill("ranged", 3), Skill("Cucina", 2))
    assert card.weapons == (
        Weapon("Spada lunga", "melee", 6),
        Weapon("Arco corto", "ranged", 4),
        Weapon("Bastone magico", "magic", 3, wielded=False),
    )
    assert [(localise(one.name), bool(one.effects)) for one in card.talents] == [
        ("Whirlwind", True),
        ("Passo del gatto", False),
    ]
    assert [(localise(one.card.name), one.count) for one in card.items] == [
        ("Healing Potion", 3),
        ("Corda", 1),
    ]
    assert (read.missing, read.unknown, read.unread) == (
        ("charisma",),
        ("Passo del gatto", "Corda"),
        ("Età: 24",),
    )


@pytest.mark.parametrize(
    "text",
    [
        "Kira\nForza\n10\nDestrezza\n14",
        "Kira\nFOR\tDES\n10\t14",
        "# Kira\n| For | Des |\n|---|---|\n| 10 | 14 |",
        "Name: Kira\nStrength 10 Dexterity 14",
    ],
)
def test_statistics_are_read_in_any_layout(text):
    read = read_sheet(text, [])
    assert (read.card.name, read.card.strength, read.card.dexterity, read.unread) == ("Kira", 10, 14, ())


def test_a_number_that_no_sheet_can_hold_or_that_contradicts_another_is_left_out():
    read = read_sheet("Kira\nPF 0\nForza 10\nForza 12\nDestrezza 99999", [])
    assert (read.card.strength, read.unread) == (10, ("PF 0", "Forza 12", "Destrezza 99999"))


@pytest.mark.parametrize("written", ["2 pozioni di cura", "Pozioni di cura x2", "2 Healing Potions"])
def test_a_counted_item_is_known_in_the_plural(library, written):
    items = [card for card in library.cards("newreality") if isinstance(card, ItemCard)]
    read = read_sheet(f"Nome: Kira\nInventario: {written}, 3 corde", items)
    potions = read.card.items[0]
    assert (localise(potions.card.name), potions.count, read.unknown) == ("Healing Potion", 2, ("corde",))
