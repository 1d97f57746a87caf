"""Wounds, death, revival and the ways out of a fight, from the menus."""

from msgspec.structs import replace
from PySide6.QtWidgets import QPushButton

from tests.games.newreality.table import BORIN, CORA, KIRA, MOB
from tests.support.newreality_window import Referee
from vtt.games.newreality.model import commands as c
from vtt.games.newreality.model import events as e
from vtt.qt.scene.sprite import Caption

BORIN_DOWN = c.SetNumber("h2", "hit_points", 0)


def test_a_wound_worsens_when_neglected_and_is_closed_by_treatment(referee: Referee) -> None:
    referee.sit(KIRA, fight=False).tab("Party")
    referee.click("Wounds and care")
    referee.pick("A new wound…")
    referee.choose("Grade", "Moderate")
    referee.fill("Place", "Left arm")
    referee.fill("Hindrance", "No bow", then="Return")
    referee.menu("Fight", "Let time pass…")
    referee.fill("Days", "7", then="Return")
    assert "due to worsen" in referee.find(QPushButton, "Moderate").text()
    referee.click("Moderate")
    referee.pick("Let it worsen")
    (wound,) = referee.state.heroes[0].wounds
    assert (wound.grade, wound.place, wound.hindrance, wound.penalty) == ("severe", "Left arm", "No bow", 2)
    referee.click("Severe")
    referee.pick("Treat…")
    referee.press("Return")
    assert referee.state.heroes[0].wounds == ()


def test_a_wound_without_a_master_is_explained(referee: Referee) -> None:
    referee.sit(KIRA, BORIN, mode="unrefereed_pvp").on("h2", "Wounds and care", "A new wound…")
    referee.click("Apply")
    assert referee.notice.startswith("Without a master only hit points")


def test_the_finishing_blow_asks_first_and_revival_costs_a_day(referee: Referee) -> None:
    referee.sit(KIRA, BORIN, CORA, then=(BORIN_DOWN,)).on("h2", "Wounds and care", "Finishing blow…")
    referee.click("Cancel")
    assert referee.state.find("h2").condition == "ko"
    referee.on("h2", "Wounds and care", "Finishing blow…")
    referee.click("Kill")
    assert referee.state.find("h2").condition == "dead"
    referee.on("h2", "Wounds and care", "Revive…")
    referee.press("Return")
    assert referee.notice.startswith("There is no respawn")
    referee.fill("Item or procedure", "Phoenix feather", then="Return")
    referee.on("h2", "Open the sheet")
    assert referee.hit_points("h2") == 1
    assert "Remembers nothing from 1 May 2050" in referee.texts()


def test_the_finishing_blow_is_among_the_main_actions_and_is_proclaimed(referee: Referee) -> None:
    referee.sit(KIRA, BORIN, MOB, then=(BORIN_DOWN,)).slot("main", "Finishing blow: Borin…")
    referee.click("Kill")
    said = [item.text for item in referee.window.stage.items() if isinstance(item, Caption)]
    assert "Kira deals Borin the finishing blow" in said


def test_the_winner_of_a_duel_can_deal_the_finishing_blow(referee: Referee) -> None:
    referee.sit(KIRA, BORIN, then=(BORIN_DOWN,)).on("h2", "Wounds and care", "Finishing blow…")
    referee.click("Kill")
    assert referee.state.find("h2").condition == "dead"


def test_the_winner_of_a_duel_finds_the_finishing_blow_among_the_main_actions(referee: Referee) -> None:
    referee.sit(KIRA, BORIN, then=(BORIN_DOWN,)).press("Alt+2")
    referee.pick("Finishing blow: Borin…")
    referee.click("Kill")
    assert referee.state.find("h2").condition == "dead"


def test_first_aid_wakes_and_takes_the_main_action(referee: Referee) -> None:
    referee.sit(KIRA, BORIN, MOB, then=(BORIN_DOWN,)).on("h2", "Wounds and care", "Treat…")
    referee.choose("Treated by", "Kira")
    referee.fill("Hit Points regained", "8", then="Return")
    assert (referee.hit_points("h2"), referee.controls.slots.buttons["main"].text()) == (8, "● Main")


def test_flight_from_a_self_run_fight_always_works(referee: Referee) -> None:
    referee.sit(KIRA, MOB, mode="self_run").slot("movement", "Flee")
    referee.press("Space")
    assert referee.state.ending.result == "retreat"


def test_in_a_quest_the_master_may_stop_a_flight(referee: Referee) -> None:
    referee.sit(KIRA, MOB).slot("movement", "Flee")
    referee.click("Decide…")
    referee.choose("Outcome", "Does not get away")
    referee.click("Apply")
    assert (referee.acting, referee.events(e.FlightTried)[-1].escaped) == ("Kira", False)


def test_in_pvp_the_master_is_shown_the_gap_in_levels(referee: Referee) -> None:
    referee.sit(KIRA, replace(BORIN, level=9)).menu("Turn", "Flee")
    referee.click("Decide…")
    assert "8 levels higher" in referee.texts()
    referee.click("Apply")
    assert referee.state.find("h1").away


def test_a_bystander_leaves_but_a_fighter_is_told_to_flee(referee: Referee) -> None:
    referee.sit(KIRA, BORIN, CORA).dice(10)
    referee.on("h3", "Leave as a bystander")
    referee.on("h1", "Leave as a bystander")
    assert referee.notice == "Kira is part of the fight, and can only flee."
    assert [actor.id for actor in referee.state.on_table()] == ["h1", "h2"]
