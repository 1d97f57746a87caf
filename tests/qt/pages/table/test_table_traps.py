"""Ordinary gestures at the table and on a sheet do what they seem to."""

import pytest
from msgspec.structs import replace

from tests.support.adventures import shipped
from tests.support.angoli import ADA, BRUNO, CULTIST
from tests.support.angoli_window import real_cards
from tests.support.sheets import add_button
from tests.support.solo import COMMANDS, start_solo
from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.index import IndexReader
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.features.stage.commands import AddCreatures, AddHero, Remove, StartEncounter
from vtt.games import GAMES
from vtt.games.angoli.model import commands as c
from vtt.games.angoli.model.cards import AllyCard, Effect
from vtt.storage.journal import LAST_PLACE

BOTH = pytest.mark.parametrize("system", GAMES)


def first(system, kind):
    return next(card for card in shipped(system) if card.kind == kind)


def with_a_hero(master, system, *setup):
    return master.open(*setup, AddHero(first(system, "hero")), system=system)


def submit(master, command):
    assert master.table.context.submit(command)
    master.settle()


def test_space_offers_the_nurses_rescue_after_the_winning_blow(master):
    nurse = AddCreatures(AllyCard(name="Nurse", first_aid=True), reveal=True)
    foe = AddCreatures(replace(CULTIST, hit_points=1), reveal=True)
    master.open(AddHero(ADA), AddHero(BRUNO), nurse, foe, c.StartFight(), c.SetNumber("h1", "hit_points", 0))
    real_cards(master, "K K K")
    master.press("Space")
    assert master.table.panel.next.text() == "Nurse rescues Ada · Space"
    master.press("Space")
    assert (master.state.heroes[0].condition, master.state.creatures) == ("stable", ())


@BOTH
def test_backing_away_before_the_fight_leaves_none_in_the_journal(master, system):
    submit(start_solo(master, system), AddCreatures(first(system, "creature"), reveal=True))
    master.click("Retreat")
    campaign = master.campaign
    assert IndexReader(campaign.game, campaign.tables).beats(0, LAST_PLACE, ("fight", "fight_end")) == []
    assert "The heroes back away before it comes to a fight" in master.log()
    assert not master.campaign.game.views.solo.autoplay.confronted(master.state)


@BOTH
def test_an_encounter_opens_on_the_back_of_a_foe_in_play_and_not_a_reserves(master, system):
    encounter = first(system, "encounter")
    boss = replace(encounter.foes[0], count=1, hidden=False)
    reserve = replace(boss, card=replace(boss.card, name="Lurker", id="lurker"), hidden=True)
    submit(with_a_hero(master, system), StartEncounter(replace(encounter, foes=(boss, reserve))))
    assert master.table.sides.back.face == master.campaign.game.views.back(master.state.find("c1"))
    submit(master, AddCreatures(reserve.card))
    assert master.table.context.controller.selected == "c3"


def after_an_undo(master, system, solo):
    """On a hero's turn against three foes, with the removal of a fourth to redo."""
    commands = COMMANDS[system]
    with_a_hero(master, system, *[SetSolo(SoloOptions(on=True, events="never"))] * solo)
    slow = {"horror_cards": 0, "hearts": 0, "clubs": 0} if system == "angoli" else {"initiative": -50}
    submit(master, AddCreatures(replace(first(system, "creature"), **slow), 4, reveal=True))
    submit(master, commands.StartFight())
    submit(master, Remove("c4"))
    undone = master.state
    master.press("Ctrl+Z")
    return undone


@BOTH
@pytest.mark.parametrize("solo", [False, True], ids=["master", "solo"])
def test_reading_a_card_or_choosing_a_target_keeps_what_can_be_redone(master, system, solo):
    undone = after_an_undo(master, system, solo)
    before = master.state
    master.double_click(master.spot("c2"))
    assert master.state == before
    master.click(master.spot("c3"))
    aimed = master.state
    assert aimed != before
    master.double_click(master.spot("c2"))
    assert master.state == aimed
    master.press("Ctrl+Shift+Z")
    assert master.state == undone


def test_a_target_chosen_after_an_undo_is_saved_with_the_next_step(master):
    after_an_undo(master, "angoli", solo=False)
    master.click(master.spot("c3"))
    master.press("Space")
    shown, path = master.state, master.campaign.path
    master.quit()
    with Campaign(path) as reopened:
        assert (reopened.state, reopened.state.draw.target, reopened.redo()) == (shown, "c3", False)


@BOTH
def test_the_number_typed_after_adding_a_skill_is_its_rank(master, system):
    master.open(AddHero(replace(first(system, "hero"), skills=())), system=system).tab("Party")
    master.click(add_button(master, master.page.sheet.form.fields["skills"]))
    master.pick("Stealth")
    master.type("4")
    master.press("Return")
    assert [(skill.name, skill.rank) for skill in master.state.heroes[0].card.skills] == [("stealth", 4)]


def write_an_item(master):
    master.open(AddHero(ADA)).tab("Party")
    master.click(add_button(master, master.page.sheet.form.fields["items"]))
    master.pick("Write an item…")
    master.fill("Name", "Thing")
    master.click("Add an effect")


def written(master):
    master.click("Apply")
    return master.state.heroes[0].card.items[0]


@pytest.mark.parametrize(
    ("choices", "target", "kind"),
    [
        ([], "foe", "damage"),
        ([("Effect", "Healing")], "hero", "heal"),
        ([("Effect", "Armour")], "self", "armour"),
        ([("Target", "All foes"), ("Effect", "Armour")], "foes", "armour"),
        ([("Target", "The user")], "self", "damage"),
    ],
)
def test_a_new_items_target_suits_its_effect_until_the_writer_chooses_one(master, choices, target, kind):
    write_an_item(master)
    for box, choice in choices:
        master.choose(box, choice)
    item = written(master)
    assert (item.target, item.effects) == (target, (Effect(kind),))


def test_the_editor_lets_a_card_say_that_it_is_quick_and_rescues(master):
    write_an_item(master)
    master.choose("Action", "Always quick")
    master.click("Rescues a dying hero")
    item = written(master)
    assert (item.takes_turn, item.first_aid) == (False, True)
