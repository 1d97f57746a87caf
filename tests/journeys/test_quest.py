"""A quest at the table with Mira's Ember Storm: three rounds of damage, a malus and smoke."""

from tests.support.newreality_window import Referee, referee
from vtt.games.newreality.model import events as e

__all__ = ["referee"]

KAEL, MIRA, WOLF, OTHER_WOLF = "h1", "h2", "c1", "c2"


def _prepare(master: Referee) -> None:
    master.open(system="newreality", seed=1)
    for name in ("Kael", "Mira"):
        master.drag_from_library(name)
    master.fill("Search the library", "Warg 15 12 4 36 x2", then="Return")
    assert not master.window.stage.figures
    master.press("Shift+V")
    for name, initiative in (("Mira", "40"), ("Kael", "30")):
        master.edit_cell(master.table.sides.order, name, 2, initiative)
    master.click("Start the fight")


def _cast(master: Referee) -> None:
    master.choose("Action", "Ember Storm")
    master.click(master.spot(OTHER_WOLF))
    assert master.controls.view.turn.targets == (WOLF, OTHER_WOLF)
    master.click(master.spot(KAEL))
    assert "Friendly fire" in master.controls.words.text
    master.drag(master.spot("deck"), master.spot(WOLF))
    assert set(master.state.areas[0].inside) == {KAEL, WOLF, OTHER_WOLF}
    assert (master.hit_points(WOLF), master.hit_points(OTHER_WOLF)) == (30, 30)


def _storm_defences(master: Referee) -> list[bool]:
    return [a.hit for a in master.events(e.Attacked) if a.target.id == KAEL and a.strike.style == "magic"]


def _finish_round(master: Referee, outcome: str) -> None:
    while not master.controls.view.turn.outcome_due:
        due = any(attack.due for attack in master.controls.view.turn.waiting)
        master.dice(20) if due else master.press("N")
    master.fill("The master’s outcome", outcome, then="Return")
    assert any(outcome in line for line in master.log(public=True))


def test_a_quest_with_an_area_talent(referee: Referee) -> None:
    _prepare(referee)
    _cast(referee)

    referee.dice(1)
    assert (referee.hit_points(KAEL), _storm_defences(referee)) == (26, [True])
    assert referee.badges_on_tv(KAEL) == ("in smoke (3)", "all rolls −2 (3)")
    _finish_round(referee, "The grass catches fire.")
    assert referee.badges_on_tv(KAEL) == ("1 attack waiting", "in smoke (2)", "all rolls −2 (2)")
    assert (referee.hit_points(WOLF), referee.hit_points(OTHER_WOLF)) == (24, 24)

    # One warg runs out of the fire, and Kael shakes off all but the smoke.
    referee.click("Ember")
    referee.pick("Ember Storm", "Warg 2")
    _finish_round(referee, "Smoke everywhere.")
    assert _storm_defences(referee) == [True, False]
    assert referee.badges_on_tv(KAEL) == ("1 attack waiting", "in smoke (1)")
    assert (referee.hit_points(WOLF), referee.hit_points(OTHER_WOLF)) == (18, 24)

    _finish_round(referee, "The embers die.")
    assert (referee.state.areas, referee.badges_on_tv(KAEL)) == ((), ())
    assert _storm_defences(referee) == [True, False, False]

    while referee.state.fight and referee.inputs < 400:
        referee.press("Space")
    assert referee.state.ending.result == "victory"
