"""Each ready adventure from its cover to an ending, with the keys and the mouse alone."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox

from tests.support.adventures import card, solo_setup
from vtt.display import BANK
from vtt.features.adventure.progress import SceneEntered
from vtt.games.angoli.model import commands as angoli
from vtt.platform.i18n import localise, set_language
from vtt.qt.pages.adventure.page import AdventurePage


def veteran(system, hero):
    """Tough enough that the way through does not hang on the luck of a fight."""
    options, joining, *rest = solo_setup(system, hero)
    return options, replace(joining, card=replace(joining.card, hit_points=150)), *rest


def choices(master):
    return [button.accessibleName() for button in master.page.choices.buttons]


def choose(master, text):
    """By its number key. A failure that a token could turn is accepted."""
    master.press(str(next(n for n, name in enumerate(choices(master), 1) if name.startswith(text))))
    if isinstance(master.page, AdventurePage) and choices(master)[0] == "Accept the failure":
        master.press("1")


def fight(master, text):
    choose(master, text)
    assert master.state.fight
    assert master.page is master.table
    for _press in range(40):
        master.press("Space")
        if isinstance(master.page, AdventurePage):
            return
    raise AssertionError("Space never led back to the adventure")


def finish(master, title):
    assert title in master.texts()
    assert master.state.adventure.ending
    log = "\n".join(master.log())
    assert all(localise(scene.text) in log for scene in master.events(SceneEntered))
    master.campaign.verify()
    master.click("Close the book")
    assert choices(master) == ["Begin the adventure"]


def test_the_thirteenth_stroke(master):
    master.open(*veteran("angoli", "bruno"), seed=2).tab("Adventure")
    master.click("Begin the adventure")
    assert "The sexton is waiting at the gate" in master.texts()
    choose(master, "Search the empty graves")
    assert len(master.page.illustration.plate.attempt.cards) == 2
    assert "Search the empty graves" not in choices(master)
    choose(master, "Go up to the chapel")
    assert master.page.illustration.plate.portrait.name == "?"
    assert localise(card("angoli", "ghoul").description) not in master.texts()
    fight(master, "Fight your way")
    choose(master, "Leave the inscription")
    assert "Gained: Vigil Lantern" in master.texts()
    fight(master, "Take the gangway")

    path = master.campaign.path
    master.start().window.open_file(path)
    master.settle()
    if master.dialog:
        master.press("Escape")
    master.tab("Adventure")
    assert "The Crossing" in master.texts()
    choose(master, "Sit down")
    fight(master, "Face the foreman")
    choose(master, "Forget everything else")
    finish(master, "A Hair Ribbon")


def test_still_online(master):
    master.open(*veteran("newreality", "borin"), system="newreality", seed=2).tab("Adventure")
    master.press("1")
    choose(master, "Compare the nine")
    assert 1 <= master.page.illustration.plate.attempt.die <= 20
    choose(master, "Follow her trail")
    choose(master, "Follow it")
    fight(master, "Draw your weapons")
    choose(master, "Sleep")
    choose(master, "Step through")
    fight(master, "Relieve it")
    fight(master, "Cut away the glitch")
    choose(master, "Promise")
    finish(master, "Logout Successful")


def test_the_player_picks_who_tries_and_can_undo_or_abandon(master):
    master.open(*solo_setup("newreality", "borin", "mira"), system="newreality").tab("Adventure")
    master.press("1")
    assert "Intellect 17 · Mira 60%" in master.texts()
    master.choose(master.find(QComboBox, "Who tries"), "Borin")
    assert "Intellect 17 · Borin 50%" in master.texts()
    master.press("2")
    assert master.page.illustration.plate.attempt.hero == "Borin"
    master.press("Ctrl+Z")
    assert master.page.illustration.plate.attempt is None
    assert len(choices(master)) == 4
    master.click("Abandon")
    assert master.state.adventure is None
    master.press("Ctrl+Z")
    assert master.state.adventure.at == "plaza"


def test_a_token_replaces_a_card_of_a_failed_check(master):
    master.open(*solo_setup("angoli", "bruno"), angoli.MoveTokens(BANK, "h1", 2), seed=1).tab("Adventure")
    master.press("1", "1")
    before = master.page.illustration.plate.attempt.cards
    assert choices(master) == ["Accept the failure", f"Replace the {min(before, key=lambda one: one.rank)}"]
    master.press("2")
    assert master.page.illustration.plate.attempt.cards != before
    master.press("1")
    assert len(master.state.adventure.trail) == 1


def test_a_second_space_never_takes_a_choice_unread(master):
    master.open(*solo_setup("angoli", "ada")).tab("Adventure")
    master.page.choices.buttons[0].setFocus()
    master.press("Space", "Space", "Return")
    assert (master.state.adventure.at, master.state.adventure.trail) == ("gate", ())


@pytest.mark.parametrize(("system", "hero"), [("angoli", "ada"), ("newreality", "kael")])
def test_the_first_scene_fits_a_laptop_in_italian(master, system, hero):
    set_language("it")
    master.open(*solo_setup(system, hero), system=system).window.open_campaign.show_page("adventure")
    master.settle()
    master.press("1")
    assert master.window.size().toTuple() == (1366, 690)
    assert master.page.leaf.verticalScrollBar().maximum() == 0
