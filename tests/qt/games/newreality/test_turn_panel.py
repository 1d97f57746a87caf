"""Modes, slots, contests, checks and overrides, from the panel under the table."""

import pytest
from msgspec.structs import replace

from tests.games.newreality.table import BORIN, KIRA, MOB, POTION, STAFF, SWORD
from tests.support.newreality_window import Referee
from vtt.features.stage.commands import AddCreatures, AddHero
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.games.newreality.model.cards import Stack, Weapon
from vtt.packs.library import Library

SWORD_AT_BORIN = c.Attack(("h2",), SWORD, 11, end_turn=True)


def test_space_plays_the_sample_through_in_at_most_one_and_a_half_presses_an_attack(referee: Referee) -> None:
    referee.open_sample("newreality")
    size = referee.table.canvas.size()
    while referee.state.fight and referee.inputs < 200:
        referee.press("Space")
        assert (referee.notice, referee.table.canvas.size()) == ("", size)
    assert referee.state.ending.result == "victory"
    assert referee.inputs / len(referee.events(e.Attacked)) <= 1.5


@pytest.mark.parametrize(
    ("mode", "enemies", "awaits_master"),
    [
        ("Quest with a master", False, True),
        ("Self-run fight", False, False),
        ("Refereed PvP", True, True),
        ("Unrefereed PvP", True, False),
    ],
)
def test_the_mode_says_who_is_an_enemy_and_who_ends_the_round(
    referee: Referee, mode: str, enemies: bool, awaits_master: bool
) -> None:
    referee.sit(KIRA, BORIN, MOB, fight=False).tab("Prepare", "Mode")
    referee.choose("Mode", mode)
    referee.tab("Table")
    referee.press("Space", "N", "N", "N")
    assert referee.state.allied(*referee.state.heroes) != enemies
    assert referee.controls.outcome.isVisible() == awaits_master
    assert referee.state.fight.round == (1 if awaits_master else 2)


def test_space_closes_a_round_and_makes_the_move_it_names_but_enter_stops(referee: Referee) -> None:
    referee.sit(KIRA, MOB).press("N", "N")
    assert referee.controls.next.text().startswith("Next round: Kira → Mob")
    referee.press("Space")
    assert (referee.state.fight.round, len(referee.events(e.Attacked))) == (2, 1)
    referee.press("Ctrl+Z", "Return")
    assert (referee.state.fight.round, referee.acting, referee.events(e.Attacked)) == (2, "Kira", [])


@pytest.mark.parametrize("gesture", ["button", "typed die", "dragged die"])
def test_a_written_outcome_is_never_left_behind(referee: Referee, gesture: str) -> None:
    referee.sit(KIRA, MOB).press("N", "N")
    referee.fill("The master’s outcome", "The bridge sways.", then="")
    if gesture == "button":
        referee.click("Give the outcome")
    elif gesture == "typed die":
        referee.dice(7)
    else:
        referee.drag(referee.spot("deck"), referee.spot("c1"))
    assert "The bridge sways." in "".join(referee.log(public=True))
    assert (referee.state.fight.round, referee.controls.outcome.text()) == (2, "")
    assert len(referee.events(e.Attacked)) == (gesture == "typed die")


def _walk(referee: Referee, metres: int) -> None:
    referee.slot("movement", "Move…")
    referee.fill("Metres", str(metres), then="Return")


def test_movement_is_counted_in_metres_and_main_buys_more(referee: Referee) -> None:
    buttons = referee.sit(KIRA, MOB).controls.slots.buttons
    _walk(referee, 4)
    assert buttons["movement"].text() == "● 6 m"
    _walk(referee, 7)
    assert referee.notice == "Kira can move only 6 m more in this turn."
    referee.click("Cancel")
    referee.slot("main", "Trade it for a Movement")
    assert (buttons["movement"].text(), buttons["main"].text()) == ("●○ 16 m", "● Main")


def test_two_potions_take_extra_and_main_and_a_third_is_explained(referee: Referee) -> None:
    referee.sit(replace(KIRA, items=(Stack(POTION, 3),)), MOB, then=(c.SetNumber("h1", "hit_points", 5),))
    referee.slot("extra", "Drink Potion (3)")
    referee.slot("main", "Drink Potion (2)")
    buttons = referee.controls.slots.buttons
    assert (referee.hit_points("h1"), buttons["extra"].text(), buttons["main"].text()) == (
        25,
        "● Extra",
        "● Main",
    )
    referee.slot("extra", "Drink Potion (1)")
    assert referee.notice.startswith("Two potions are the most")


def test_one_extra_draws_two_weapons_and_sheathing_is_free(referee: Referee) -> None:
    daggers = (Weapon("Fang", "melee", 3, wielded=False), Weapon("Claw", "melee", 3, wielded=False))
    referee.sit(replace(KIRA, weapons=daggers), MOB).slot("extra", "Draw Fang, Claw")
    assert "20 damage" in referee.controls.words.text
    referee.slot("free", "Sheathe Claw")
    referee.dice(10)
    assert referee.hit_points("c1") == 40 - 17


def test_a_used_slot_is_explained_and_then_allowed(referee: Referee) -> None:
    referee.sit(KIRA, MOB).slot("main", "Another action…")
    referee.fill("What happens", "Pulls the lever", then="Return")
    referee.press("U")
    referee.fill("Real die", "10", then="Return")
    assert referee.notice == "Kira has already used the Main action in this turn."
    referee.press("Ctrl+Return")
    assert (referee.dialog, referee.hit_points("c1")) == (None, 20)


def test_only_dispel_is_offered_against_magic_but_the_master_can_allow_a_dodge(referee: Referee) -> None:
    referee.sit(BORIN, KIRA, then=(c.Attack(("h2",), STAFF, 8, end_turn=True),))
    offered = referee.visible(type(referee.controls.next), referee.controls.prompt)
    assert [control.text() for control in offered] == ["Dispel +7", "Other…"]
    referee.click("Other…")
    referee.choose("Defence", "Dodge")
    referee.fill("Real die", "15", then="Return")
    assert referee.notice == "Dodge does not answer this attack."
    referee.click("Do it anyway")
    assert (referee.dialog, referee.events(e.Attacked)[0].hit) == (None, False)


def test_a_defence_button_takes_the_typed_die(referee: Referee) -> None:
    referee.sit(KIRA, BORIN, then=(SWORD_AT_BORIN,)).fill("Real die", "12", then="")
    referee.click("Dodge +10")
    assert referee.events(e.Attacked)[0].defence.total == 22
    assert referee.controls.die.text() == ""


def test_a_tie_is_called_or_goes_to_the_d100(referee: Referee) -> None:
    referee.sit(KIRA, BORIN, then=(SWORD_AT_BORIN,)).dice(10)
    referee.click("Borin wins")
    assert (referee.hit_points("h2"), referee.controls.view.turn.tie) == (80, None)
    referee.press("Ctrl+Z")
    referee.dice(41, 41)
    assert referee.controls.die.placeholderText().startswith("Real d100")
    referee.dice(73, 12)
    assert referee.hit_points("h2") == 60


def test_a_waiting_attack_is_corrected_or_called(referee: Referee) -> None:
    referee.sit(KIRA, BORIN, then=(SWORD_AT_BORIN,)).slot("defence", "Kira → Borin", "Correct")
    referee.fill("Damage", "7", then="Return")
    referee.press("W")
    referee.pick("Kira → Borin", "It hits")
    assert referee.hit_points("h2") == 73


def test_a_free_check_against_a_cd_with_another_statistic(referee: Referee) -> None:
    referee.sit(KIRA, MOB).press("K")
    referee.choose("Statistic", "Dexterity")
    referee.fill("Real die", "5")
    referee.click("Athletics")
    (check,) = referee.events(e.Checked)
    assert (check.roll.total, check.success, referee.state.fight.turn.spent.count("main")) == (19, True, 0)


def test_an_opposed_check_waits_for_the_other_die(referee: Referee) -> None:
    referee.sit(KIRA, BORIN, mode="quest", fight=False).on("h1", "Free check…")
    referee.choose("Against", "Borin")
    referee.fill("Real die", "12")
    referee.click("Strength")
    referee.dice(6)
    (contest,) = referee.events(e.Opposed)
    assert (contest.strike.roll.total, contest.defence.total, contest.hit) == (22, 21, True)


@pytest.mark.parametrize("key", ["K", "U", "Space"])
def test_with_nobody_to_roll_a_key_explains_and_opens_nothing(referee: Referee, key: str) -> None:
    referee.open(AddCreatures(MOB), system="newreality").press(key)
    assert referee.notice
    assert not referee.dialog


def test_overrides_hold_for_one_roll_and_are_undone(referee: Referee) -> None:
    before = referee.sit(KIRA, MOB).state
    referee.press("H", "Shift+Up", "Shift+Right")
    assert referee.controls.title.text == "Kira · forced hit"
    assert (referee.controls.modifier.value(), referee.controls.roleplay.value()) == (1, 1)
    referee.dice(1)
    assert (referee.hit_points("c1"), referee.controls.title.text) == (20, "Mob")
    referee.edit_cell(referee.table.sides.order, "Mob", 1, "+5")
    assert referee.hit_points("c1") == 25
    referee.press(*["Ctrl+Z"] * 5)
    assert referee.state == before


def test_initiative_is_entered_before_the_fight(referee: Referee) -> None:
    referee.sit(KIRA, BORIN, fight=False).edit_cell(referee.table.sides.order, "Borin", 2, "99")
    referee.click(referee.controls.next)
    assert referee.acting == "Borin"


def test_bad_numbers_are_explained_and_change_nothing(referee: Referee) -> None:
    before = referee.sit(KIRA, MOB).state
    for field, text in (("Real die", "21"), ("Real die", "0"), ("Real die", "x"), ("Roleplay", "9")):
        referee.fill(field, text, then="Return")
        assert referee.notice, text
        referee.press("Esc")
    referee.edit_cell(referee.table.sides.order, "Mob", 1, "many")
    assert referee.notice
    referee.menu("Cards", "A mob from four numbers…")
    referee.fill("Mob", "Wolf 21 20", then="Return")
    assert referee.notice.startswith("Write a name")
    assert referee.state == before


def test_a_foe_out_of_reach_is_said_to_be_so_once(referee: Referee) -> None:
    harpy = next(card for card in Library().cards("newreality") if card.id.endswith("harpy"))
    referee.open(AddHero(KIRA), AddCreatures(harpy, reveal=True), system="newreality").press("Space")
    while referee.controls.view.turn.name != "Kira" or referee.controls.view.moves is None:
        referee.press("Space")
    magic = next(one.move for one in referee.controls.view.turn.attacks if one.name == "Magic Power")
    assert referee.page.context.submit(c.Attack(("c1",), magic, 2))
    referee.settle()
    view = referee.controls.view
    assert f"{view.words} {view.special}".count("out of melee reach") == 1
