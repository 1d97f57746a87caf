"""Weapons on the sheet, defences in any order, and what a new effect starts as."""

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import KIRA, MOB
from tests.qt.games.newreality.test_writing import _add_to
from tests.support.newreality_window import Referee, assert_chat_fits
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import Weapon

FOES = tuple(replace(MOB, name=kind.title(), attack_kind=kind) for kind in ("melee", "magic", "mental"))


def _weapon_fields(referee: Referee, name: str) -> list:
    return [form.fields[name] for form, _row in referee.page.sheet.weapons.rows]


def test_a_sheet_shows_two_weapons_in_hand_and_takes_no_third(referee: Referee) -> None:
    referee.sit(replace(KIRA, weapons=(Weapon("Dagger"),) * 3), MOB).tab("Party")
    _add_to(referee, "weapons", "")
    ticks = _weapon_fields(referee, "wielded")
    assert [(tick.value(), tick.isEnabled()) for tick in ticks] == [(True, True)] * 2 + [(False, False)] * 2
    referee.click(ticks[0])
    referee.click(_weapon_fields(referee, "wielded")[2])
    assert [weapon.wielded for weapon in referee.state.heroes[0].card.weapons] == [False, True, True, False]


def test_the_third_weapon_of_a_sheet_is_drawn_once_a_hand_is_free(referee: Referee) -> None:
    referee.sit(replace(KIRA, weapons=(*KIRA.weapons, Weapon("Dagger"))), MOB)
    referee.slot("free", "Sheathe Bow")
    referee.slot("extra", "Draw Dagger")
    referee.dice(19)
    assert referee.events(e.Attacked)[0].damage == 14 + 6 + 3


def test_ranged_weapons_marked_as_one_handed_add_up(referee: Referee) -> None:
    pistols = (Weapon("Pistol", "ranged", 2),) * 2
    referee.sit(replace(KIRA, weapons=(*pistols, Weapon("Dagger"))), MOB).tab("Party")
    assert [tick.isVisible() for tick in _weapon_fields(referee, "one_handed")] == [True, True, False]
    for place in range(2):
        referee.click(_weapon_fields(referee, "one_handed")[place])
    referee.tab("Table")
    referee.dice(19)
    assert referee.events(e.Attacked)[0].damage == 14 + 2 + 2


@pytest.mark.parametrize("in_chat", [False, True])
def test_the_defence_against_a_later_attack_is_one_click_away(referee: Referee, in_chat: bool) -> None:
    referee.sit(*FOES, KIRA, then=(c.Advance(),) * 3)
    if in_chat:
        referee.to_chat()
        assert_chat_fits(referee)
    for defence in ("Acumen", "Dispel", "Parry"):
        referee.controls.die.setFocus()
        referee.press("9")
        referee.click(defence)
    assert [(str(one.strike.attacker), one.defence.skill) for one in referee.events(e.Attacked)] == [
        ("Mental", "acumen"),
        ("Magic", "dispel"),
        ("Melee", "parry"),
    ]


def test_a_click_on_the_tactics_own_target_keeps_a_timid_creature_fighting(referee: Referee) -> None:
    referee.sit(replace(MOB, tactic="flees"), KIRA, then=(c.SetNumber("c1", "hit_points", 5),))
    assert referee.controls.next.text().startswith("Mob tries to flee")
    referee.click(referee.spot("h1"))
    referee.press("Space")
    assert len(referee.state.heroes[0].incoming) == 1


@pytest.mark.parametrize(("kind", "amount"), [("Healing", 10), ("Bonus or malus", 2), ("Damage boost", 2)])
def test_the_effect_of_a_new_item_starts_as_a_help(referee: Referee, kind: str, amount: int) -> None:
    referee.sit(KIRA, MOB).tab("Party")
    _add_to(referee, "items", "Write an item…")
    referee.fill("Name", "Broth")
    referee.click("Potion")
    referee.click("Add an effect")
    if kind != "Healing":
        referee.choose("Effect", kind)
    referee.click("Apply")
    referee.tab("Table")
    referee.slot("extra", "Drink Broth")
    (used,) = referee.events(e.Used)
    assert (str(used.targets[0]), referee.state.heroes[0].card.items) == ("Kira", ())
    assert KIRA.hit_points == referee.hit_points("h1")
    assert [one.effect.amount for one in referee.state.heroes[0].effects] == [amount] * (kind != "Healing")


def test_a_boost_does_not_inherit_the_minus_of_a_malus(referee: Referee) -> None:
    referee.sit(KIRA, MOB).on("h1", "Effects", "Another effect…")
    referee.choose("Effect", "Damage boost")
    referee.click("Apply")
    referee.dice(19)
    assert referee.events(e.Attacked)[0].damage == 14 + 6 + 2
