"""A solo player learns of a creature by meeting it, and of a scene by coming to it."""

import pytest
from PySide6.QtWidgets import QCheckBox

from tests.support.adventures import TELLERS, card, ready_adventure, solo_setup
from tests.support.packs import write_pack
from tests.support.solo import COMMANDS, every_text, start_solo
from vtt.campaign.journal.story import Story
from vtt.features.adventure.format import Choice, Fight, Foes, Gift, Path, Scene
from vtt.features.adventure.progress import Choose
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.features.stage.commands import AddCreatures
from vtt.games import GAMES
from vtt.games.angoli.model.cards import CreatureCard
from vtt.platform import resources
from vtt.platform.i18n import localise
from vtt.qt.pages.author.page import ScenariosPage
from vtt.qt.pages.workshop.gallery import Gallery

HERO = {"angoli": "bruno", "newreality": "borin"}
FOE = {"angoli": "cultist", "newreality": "slime"}
ITEM = {"angoli": "dynamite", "newreality": "panacea"}
OWN = """
[[creature]]
name = "Home-made"

[[creature]]
name = "Last Boss"

[[adventure]]
name = "From a Friend"
scenes = [
  { id = "lair", choices = [
    { text = "Fight", fight.foes = ["last boss"], victory = "end", retreat = "end", defeat = "end" },
  ] },
  { id = "end", ending = "victory" },
]
"""

both_games = pytest.mark.parametrize("system", GAMES)


def foes(cards):
    return [localise(one.name) for one in cards if one.kind in ("creature", "npc")]


def listed(master):
    return foes(master.table.sides.library.library.cards)


def in_workshop(master, system):
    master.start().click("Card workshop")
    if system != "angoli":
        master.choose("Game", GAMES[system].name)
    return on_the_bench(master)


def on_the_bench(master):
    return foes(entry.card for entry in master.find(Gallery).cards.entries)


def summon(master, name):
    master.press("Ctrl+K")
    master.type(name)
    master.press("Return")


@both_games
def test_the_library_lists_only_what_was_met_or_made_until_the_secrets_are_lifted(master, system):
    write_pack(resources.user_packs_dir(), OWN, f'system = "{system}"')
    master.open(*solo_setup(system, HERO[system]), system=system)
    assert listed(master) == ["Home-made"]
    foe = card(system, FOE[system])
    summon(master, localise(foe.name))
    assert master.state.creatures[-1].card == foe
    assert listed(master) == ["Home-made", localise(foe.name)]
    master.press("Ctrl+Z")
    assert listed(master) == ["Home-made"]
    master.window.open_campaign.context.submit(SetSolo(SoloOptions(on=True, lifted=True)))
    master.settle()
    assert sorted(listed(master)) == sorted(foes(master.window.library.cards(system)))


def test_a_talent_that_only_an_unmet_creature_has_is_not_listed(master):
    def talents():
        return {
            localise(one.name) for one in master.table.sides.library.library.cards if one.kind == "talent"
        }

    master.open(*solo_setup("newreality", "borin"), system="newreality")
    assert talents() & {"Quake", "Fire Breath"} == {"Quake"}
    summon(master, "Ember Drake")
    assert "Fire Breath" in talents()


def test_a_search_neither_lists_nor_suggests_an_unmet_creature(master):
    master.open(*solo_setup("angoli", "bruno"))
    for typed in ("gho", "goul", "ghoul", "creature"):
        master.fill(master.table.sides.library.search, typed, then="")
        assert listed(master) == []


@both_games
def test_the_home_workshop_leaves_out_what_no_solo_campaign_has_beaten(master, system):
    write_pack(resources.user_packs_dir(), OWN, f'system = "{system}"')
    everything = in_workshop(master, system)
    assert "Last Boss" in everything
    assert not master.visible(QCheckBox)

    start_solo(master, system)
    context, commands, foe = master.window.open_campaign.context, COMMANDS[system], card(system, FOE[system])
    context.submit(AddCreatures(foe, reveal=True))
    assert in_workshop(master, system) == ["Home-made"]

    master.start().click("Continue")
    context = master.window.open_campaign.context
    context.submit(commands.SetNumber(master.state.creatures[-1].id, "hit_points", 0))
    assert in_workshop(master, system) == ["Home-made", localise(foe.name)]
    master.click("Show unbeaten creatures and one-shots")
    assert on_the_bench(master) == everything


def test_the_ledger_gives_only_the_total_that_unbeaten_creatures_brought(master):
    commands = COMMANDS["angoli"]
    pair = (CreatureCard(name="Rat", cost=31), CreatureCard(name="Bat", cost=42))
    arrivals = (AddCreatures(one, reveal=True) for one in pair)
    master.open(*solo_setup("angoli", "bruno"), *arrivals, commands.StartFight()).tab("Party")
    ledger = master.page.ledger
    lines = [str(ledger.line(row)) for row in range(ledger.rowCount())]
    assert [line for line in lines if "Pot" in line] == ["Bank → Pot: 73 tokens (creature revealed)"]


def test_a_creature_in_disguise_is_not_named_before_it_is_met(master):
    begin = TELLERS["newreality"].begin_type(ready_adventure("newreality"))
    master.open(*solo_setup("newreality", "borin"), begin, system="newreality")
    context, choices = master.window.open_campaign.context, master.state.adventure.scene.choices
    context.submit(Choose(next(n for n, one in enumerate(choices) if one.then and one.then.to == "forest")))
    master.tab("Adventure")
    wisp = card("newreality", "wisp")
    assert master.page.illustration.plate.portrait.picture == wisp.picture
    assert "Wisp" not in every_text()
    context.submit(AddCreatures(wisp, reveal=True))
    assert master.page.illustration.plate.portrait.name == "Wisp"


@both_games
def test_the_next_scene_is_told_nowhere_until_the_player_is_back_at_the_book(master, system):
    onward = Path("crypt", text="PASSAGE", gives=Gift(items=("item",)))
    fight = Choice("Fight", fight=Fight((Foes("foe"),)), victory=onward, retreat=onward, defeat=onward)
    story = TELLERS[system].adventure_type(
        name="Trial",
        scenes=(Scene("gate", choices=(fight,)), Scene("crypt", text="NEXT-SCENE", ending="victory")),
        cards={"foe": card(system, FOE[system]), "item": card(system, ITEM[system])},
    )
    master.open(
        *solo_setup(system, HERO[system]), TELLERS[system].begin_type(story), Choose(0), system=system
    )

    def told():
        text = "\n".join([*master.log(), *(one.words() for one in Story(master.campaign).read())])
        return [words in text for words in ("PASSAGE", "NEXT-SCENE", "The adventure ends")]

    master.press("R")
    assert not master.state.fight
    assert told() == [False] * 3
    master.press("Space")
    assert "NEXT-SCENE" in master.texts()
    assert told() == [True] * 3

    master.press("Ctrl+Z")
    master.tab("Table", "Adventure")
    assert told() == [False] * 3
    assert master.campaign.redo_name()
    master.click("Go on")
    assert "NEXT-SCENE" in master.texts()


def test_the_home_workshop_keeps_the_one_shot_from_a_solo_player(master):
    def on_offer():
        master.tab("Cards")
        kinds = {entry.card.kind for entry in master.find(Gallery).cards.entries}
        master.tab("Scenarios")
        titles = [row.value[1].title for row in master.find(ScenariosPage).list.items.rows]
        return bool(kinds & {"person", "clue", "handout"}), "Water Under the Bridge" in titles

    start_solo(master, "angoli")
    master.start().click("Card workshop")
    assert on_offer() == (False, False)
    master.click("Show")
    assert master.find(ScenariosPage).list.items.rowCount() == 2
    assert on_offer() == (True, True)
