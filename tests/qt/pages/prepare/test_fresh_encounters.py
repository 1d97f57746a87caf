"""An encounter that has not begun brings its cards as they are now."""

import csv
import shutil

import pytest
from msgspec.structs import replace

from tests.support.adventures import card, solo_setup
from tests.support.packs import write_pack
from tests.support.solo import COMMANDS
from vtt.campaign.access import Access
from vtt.cli import main
from vtt.features.stage.commands import AddCreatures, AddHero, Remove, SaveEncounter
from vtt.games import GAMES
from vtt.games.angoli.model.cards import Placement as AngoliPlacement
from vtt.games.newreality.model.cards import Placement as NewRealityPlacement
from vtt.packs import user_packs
from vtt.packs.archives import export_archive
from vtt.packs.library import Library
from vtt.packs.spreadsheets.export import export_table
from vtt.platform import resources
from vtt.qt.pages.prepare.encounters import EncountersPage

PLACEMENTS = {"angoli": AngoliPlacement, "newreality": NewRealityPlacement}
HEROES = {"angoli": "bruno", "newreality": "borin"}
ALLEY = "kind,name,hp,foes\ncreature,Lamplighter,8,\nencounter,Alley,,Lamplighter x2\n"
STRONGER = "name,hp\nLamplighter,20\n"

both_games = pytest.mark.parametrize("system", GAMES)


def imported(folder, system, table, pack="T"):
    file = folder / "cards.csv"
    file.write_text(table, encoding="utf-8")
    assert main(["cards", "import", str(file), "--system", system, "--pack", pack]) == 0


def entry_of(library, name):
    return next(entry for entry in library.entries if entry.card.name == name)


def edit(library, called, **changes):
    entry = entry_of(library, called)
    user_packs.save_cards(library, entry.pack, [replace(entry.card, **changes)])


def foe_of(library):
    return entry_of(library, "Alley").card.foes[0].card


def start(master, name):
    master.window.open_campaign.show_page("prepare")
    master.settle()
    master.tab("Encounters")
    master.click(master.cell(master.find(EncountersPage).list, name))
    master.click("Start this encounter")
    return [creature.hit_points for creature in master.state.creatures]


def with_saved_ambush(master, system, **changes):
    lamplighter = replace(entry_of(Library(), "Lamplighter").card, **changes)
    ambush = GAMES[system].card_types["encounter"](
        name="Ambush", foes=(PLACEMENTS[system](lamplighter),), difficulty="easy"
    )
    master.open(AddHero(card(system, HEROES[system])), SaveEncounter(ambush), system=system)


@both_games
def test_an_imported_encounter_follows_a_later_import(master, tmp_path, system):
    imported(tmp_path, system, ALLEY)
    imported(tmp_path, system, STRONGER)
    master.open(AddHero(card(system, HEROES[system])), system=system)
    assert start(master, "Alley") == [20, 20]


def test_an_encounter_follows_a_card_that_is_renamed_and_is_exported_so(tmp_path):
    imported(tmp_path, "angoli", ALLEY)
    edit(library := Library(), "Lamplighter", name="Lampwright", hit_points=20)
    assert (foe_of(library).name, foe_of(library).hit_points) == ("Lampwright", 20)
    export_table(library, entry_of(library, "Alley").pack, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert '"hit_points": 20' in list(csv.DictReader(file))[-1]["foes"]


def test_an_encounter_follows_a_card_of_another_pack_until_it_is_deleted(tmp_path):
    imported(tmp_path, "angoli", "name,hp\nLamplighter,8\n")
    imported(tmp_path, "angoli", "kind,name,foes\nencounter,Alley,Lamplighter x2\n", pack="U")
    edit(library := Library(), "Lamplighter", hit_points=20)
    assert foe_of(library).hit_points == 20
    user_packs.delete_pack(library, entry_of(library, "Lamplighter").pack)
    assert foe_of(library).hit_points == 8


def test_a_zip_carries_another_packs_card_as_it_is_now(tmp_path):
    imported(tmp_path, "angoli", "name,hp\nLamplighter,8\n")
    imported(tmp_path, "angoli", "kind,name,foes\nencounter,Alley,Lamplighter x2\n", pack="U")
    edit(library := Library(), "Lamplighter", hit_points=20)
    export_archive(library, entry_of(library, "Alley").pack, tmp_path / "out.zip")
    shutil.unpack_archive(tmp_path / "out.zip", tmp_path / "friend" / "u")
    assert foe_of(Library([tmp_path / "friend"])).hit_points == 20


@both_games
def test_a_saved_encounter_follows_its_card_and_the_table_keeps_its_copy(master, tmp_path, system):
    imported(tmp_path, system, ALLEY)
    with_saved_ambush(master, system)
    edit(master.window.library, "Lamplighter", hit_points=20)
    assert start(master, "Ambush") == [20]
    edit(master.window.library, "Lamplighter", hit_points=30)
    master.press("Space")
    assert master.state.creatures[0].card.hit_points == 20


def test_a_label_goes_when_the_foes_numbers_change_and_stays_for_a_new_description(master, tmp_path):
    imported(tmp_path, "angoli", ALLEY)
    with_saved_ambush(master, "angoli")
    context = master.window.open_campaign.context
    edit(context.library, "Lamplighter", description="Tall")
    assert context.ask(Access.encounters)[0].difficulty == "easy"
    edit(context.library, "Lamplighter", hit_points=20)
    assert context.ask(Access.encounters)[0].difficulty == ""


@both_games
def test_a_saved_encounter_keeps_its_copy_of_a_deleted_card(master, tmp_path, system):
    imported(tmp_path, system, ALLEY)
    with_saved_ambush(master, system)
    entry = entry_of(master.window.library, "Lamplighter")
    user_packs.delete_cards(master.window.library, entry.pack, [entry.card.id])
    assert start(master, "Ambush") == [8]


def test_a_card_that_was_changed_for_one_encounter_stays_as_it_was_made(master, tmp_path):
    imported(tmp_path, "angoli", ALLEY)
    _commands, giant = COMMANDS["angoli"], replace(entry_of(Library(), "Lamplighter").card, hit_points=50)
    master.open(AddHero(card("angoli", "bruno")), AddCreatures(giant)).tab("Prepare", "Encounters")
    master.fill("A new encounter", "Ambush", then="Return")
    master.click("Add")
    master.click(
        (menu := master.entries()["Lamplighter"].parent()).mapToGlobal(
            menu.actionGeometry(menu.actions()[-1]).center()
        )
    )
    master.window.open_campaign.context.submit(Remove("c1"))
    edit(master.window.library, "Lamplighter", hit_points=20)
    assert start(master, "Ambush") == [50]


ADVENTURE = """
[[creature]]
name = "Lamplighter"
hit_points = 8

[[adventure]]
name = "A Walk"

[[adventure.scenes]]
id = "alley"

[[adventure.scenes.choices]]
text = "Fight"
fight.foes = ["lamplighter"]
victory = "home"
retreat = "home"
defeat = "home"

[[adventure.scenes]]
id = "home"
ending = "victory"
"""


@both_games
@pytest.mark.parametrize("begun", [False, True])
def test_an_adventures_fight_brings_the_card_as_it_is_now(master, system, begun):
    write_pack(resources.user_packs_dir(), ADVENTURE, f'system = "{system}"')
    master.open(*solo_setup(system, HEROES[system], ally=""), system=system)
    if not begun:
        edit(master.window.library, "Lamplighter", hit_points=20)
    master.tab("Adventure")
    master.click(master.cell(master.page.shelf, "A Walk"))
    master.click("Begin the adventure")
    if begun:
        edit(master.window.library, "Lamplighter", hit_points=20)
    master.press("1")
    assert [creature.hit_points for creature in master.state.creatures] == [20]
