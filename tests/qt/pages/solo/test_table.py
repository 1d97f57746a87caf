"""The solo table, through its keys and buttons."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QLineEdit

from tests.games.newreality.table import status
from tests.support.angoli import ADA
from tests.support.solo import COMMANDS, start_solo
from tests.support.window import Master
from vtt.campaign.journal.export import recap_of
from vtt.display import PlayingCard
from vtt.features.oracle.model import AskOracle
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.features.stage.commands import AddHero
from vtt.games import GAMES
from vtt.games.newreality.model import commands as nr
from vtt.games.newreality.rules import slots, turns
from vtt.packs.library import Library
from vtt.platform.i18n import localise
from vtt.qt.pages.party import PartyPage

FOES = {"angoli": "boiler brute x2", "newreality": "stone golem"}


def in_a_fight(master: Master, system: str) -> Master:
    hero = replace(next(card for card in Library().cards(system) if card.kind == "hero"), hit_points=900)
    # With no card to stop for.
    hero = replace(hero, items=(), **({"talents": ()} if system == "newreality" else {}))
    master.open(SetSolo(SoloOptions(on=True)), AddHero(hero), system=system)
    master.press("Ctrl+K")
    master.type(FOES[system])
    master.press("Return")
    while not master.state.fight:
        master.press("Return")
    while master.table.panel.controls.stop or master.campaign.game.views.solo.autoplay.goes_on(master.state):
        master.press("Return")
    return master


def finish_round(master: Master) -> None:
    """Without waiting for the pauses."""
    while master.pacer.running:
        master.pacer.pause.start(0)
        master.settle()


def test_a_hero_who_is_knocked_down_can_stand_up(master: Master) -> None:
    context = in_a_fight(master, "newreality").table.context
    while not (turns.current_actor(master.state).is_hero and not turns.due_attack(master.state)):
        assert context.submit(nr.Advance(nr.ROLL))
    assert context.submit(nr.AddEffect("h1", status("knockdown")))
    master.settle()
    master.click("Stand up")
    assert not slots.is_prone(master.state.find("h1"))


def test_a_solo_campaign_of_angoli_oscuri_starts_with_mercy_and_an_ally(master: Master) -> None:
    state = start_solo(master, "angoli").state
    assert state.rules.solo_mercy
    assert [(actor.side, localise(actor.card.name)) for actor in state.on_table()] == [
        ("hero", "Ada"),
        ("ally", "Nurse"),
    ]


@pytest.mark.parametrize("system", GAMES)
def test_one_key_plays_a_round_and_a_second_hurries_it(master: Master, system: str) -> None:
    first = in_a_fight(master, system).state.fight.round
    master.press("Space")
    assert master.pacer.running
    finish_round(master)
    assert master.state.fight.round == first + 1
    master.press("Space", "Space")
    assert (master.state.fight.round, master.pacer.running) == (first + 2, False)


@pytest.mark.parametrize("system", GAMES)
def test_escape_stops_a_round_and_retreat_works_from_there(master: Master, system: str) -> None:
    in_a_fight(master, system).press("Space", "Esc")
    assert not master.pacer.running
    master.click("Retreat")
    assert master.state.fight is None
    master.tab("Bestiary")
    assert "Met: 1 · beaten: 0" in master.texts()


@pytest.mark.parametrize("system", GAMES)
def test_one_can_back_away_from_foes_before_the_fight_starts(master: Master, system: str) -> None:
    start_solo(master, system).press("Ctrl+K")
    master.type(FOES[system])
    master.press("Return")
    master.click("Retreat")
    assert (master.state.fight, master.campaign.game.views.solo.autoplay.choose(master.state)) == (None, None)


def test_an_encounter_is_drawn_by_its_own_key_and_never_by_space(master: Master, qtbot) -> None:
    start_solo(master, "angoli").press("Space")
    assert "Press O" in master.notice
    master.press("O", "Space")
    assert master.entries()
    master.press("Down", "Return")
    qtbot.waitUntil(lambda: master.state.fight is not None)
    assert master.state.standing("foe")


def test_a_fatal_card_says_what_is_at_stake_and_a_death_leads_to_a_new_hero(master: Master) -> None:
    c, spade = COMMANDS["angoli"], PlayingCard(9, "spades")
    down = (c.SetNumber("h1", "tokens", 2), c.SetNumber("h1", "hit_points", 0), c.EnterCards((spade,)))
    master.open(SetSolo(SoloOptions(on=True)), AddHero(ADA), *down)
    assert master.offers("Replace 9♠ · C")
    master.press("Space", "Space", "Return")
    master.click(master.spot("deck"))
    assert master.state.heroes[0].condition == "dying"
    master.press("D")
    master.click("Find a hero")
    assert isinstance(master.page, PartyPage)


def test_undo_gives_the_oracles_question_back(master: Master) -> None:
    start_solo(master, "angoli").press("Q")
    master.type("Is she lying?")
    master.press("Return")
    master.click("↶ Undo")
    assert master.find(QLineEdit, "Question").text() == "Is she lying?"


def test_the_recap_leaves_out_what_a_return_left_behind(master: Master) -> None:
    campaign = start_solo(master, "angoli").campaign
    checkpoint = campaign.add_checkpoint("Before")
    campaign.submit(AskOracle("Left behind?"))
    campaign.return_to(checkpoint)
    campaign.submit(AskOracle("Still here?"))
    assert ["Still here?" in line for line in recap_of(campaign).lately] == [True]


@pytest.mark.parametrize("system", GAMES)
def test_during_an_adventure_the_table_advises_no_encounter(master: Master, system: str) -> None:
    start_solo(master, system).tab("Adventure")
    master.click("Begin the adventure")
    master.tab("Table")
    view = master.table.context.controller.view
    assert (view.table.advice or view.controls.odds) == "The story goes on in the Adventure page."


def test_undo_calls_a_hero_by_their_short_name(master: Master) -> None:
    master.open(SetSolo(SoloOptions(on=True)))
    master.table.context.submit(AddHero(replace(ADA, name="Maria Addolorata Buonaventura degli Scrovegni")))
    assert master.table.context.controller.step_name(redo=False) == "Maria joins the party"
