"""Calling for a check in the window, and how few inputs it takes."""

import pytest

from tests.support import scenarios
from tests.support.angoli_window import PARTY
from vtt.engine.actions import menu_of
from vtt.features.checks.menus import prepared_check
from vtt.features.stage.commands import AddHero
from vtt.games.newreality.model.cards import HeroCard
from vtt.games.newreality.model.commands import SetChat
from vtt.games.newreality.model.events import Checked

PAIR = (AddHero(HeroCard(name="Ada")), AddHero(HeroCard(name="Bruno")))
GAMES = [("angoli", PARTY, "Medicine", "12"), ("newreality", PAIR, "Stealth", "23")]


def made(master):
    """Who made the last check, with what, and against what."""
    if draw := getattr(master.state, "draw", None):
        return draw.actor, draw.skill, draw.difficulty
    check = master.events(Checked)[-1]
    return check.who.id, check.roll.skill, check.cd.total


@pytest.mark.parametrize(("system", "party", "skill", "number"), GAMES)
def test_a_free_check_takes_two_inputs_and_four_with_every_choice(master, system, party, skill, number):
    master.open(*party, system=system).press("K")
    master.click(skill)
    assert (master.inputs, made(master)[:2]) == (2, ("h1", skill.lower()))
    master.press("K")
    for choice in ("Bruno", number, skill):
        master.click(choice)
    assert (master.inputs, made(master)) == (2 + 4, ("h2", skill.lower(), int(number)))


def test_what_is_attempted_is_typed_first_and_w_draws_for_everyone(master):
    master.open(*PARTY).press("K")
    master.type("Cross <b>the yard")
    master.click("Everyone")
    master.click("Stealth")
    master.press("W")
    master.skip_pauses()
    master.press("Return")
    assert [line.split(":")[0] for line in master.log(public=True)[-3:]] == [
        "Ada, Cross <b>the yard (Stealth ♠)",
        "Bruno, Cross <b>the yard (Stealth ♠)",
        "Cross <b>the yard",
    ]


def test_a_horror_check_needs_no_creature(master):
    master.open(*PARTY).press("K")
    master.click("Horror check")
    master.type("The book")
    master.click("Maddening")
    assert [(draw.kind, draw.actor) for draw in master.state.agenda] == [("horror", "h1"), ("horror", "h2")]
    assert len(master.state.draw.hand) == 3


def test_a_group_rolls_one_real_die_each(master):
    master.open(*PAIR, system="newreality").press("K")
    master.click("Everyone")
    master.fill("Real die", "14")
    master.click("Stealth")
    assert master.notice == "Type one die for each of: Ada, Bruno."
    master.fill("Real die", "14 3", then="Return")
    assert [(one.roll.die, one.success) for one in master.events(Checked)] == [(14, True), (3, False)]


def test_in_play_by_chat_a_prepared_check_asks_for_the_die(master):
    scenarios.write_pack("newreality")
    master.open(*PAIR, SetChat(True), system="newreality")
    check = scenarios.own_card(master.window.library, "newreality", "eels").scenes[1].checks[0]
    master.page.context.do(menu_of(prepared_check, check), master.page)
    master.pick("Bruno")
    master.type("9")
    master.press("Return")
    assert [(one.who.id, one.roll.die) for one in master.events(Checked)] == [("h2", 9)]
