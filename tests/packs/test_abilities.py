"""Abilities in packs: reading, checking, listing, and going out and coming back."""

import json
import random
import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.support.abilities import random_ability
from tests.support.packs import MANIFEST, write_pack
from vtt.cli import main
from vtt.features.abilities.ready import ready_abilities
from vtt.features.abilities.summons import each_summons, summoned
from vtt.games import GAMES
from vtt.packs import user_packs
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.platform.i18n import localise

KING = """
[[creature]]
name = "King"
abilities = [{ when = "half", effects = [{ kind = "summon", card = "%s", amount = 2 }] }]

[[creature]]
id = "r1"
name = { en = "Sewer rat", it = "Ratto di fogna" }
hit_points = 2

[[encounter]]
name = "Throne"
difficulty = "fair"
foes = [{ card = "king" }]
"""


def write(cards, system="angoli"):
    return write_pack(resources.user_packs_dir(), cards, MANIFEST.replace("angoli", system))


def own(pack="mine"):
    library = Library()
    assert library.problems == []
    return {localise(entry.card.name, "en"): entry.card for entry in library.in_pack(pack)}


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("called", ["r1", "ratto di FOGNA"])
def test_a_summons_finds_a_later_card_by_id_or_name_also_inside_an_encounter(system, called):
    write(KING % called, system)
    cards = own()
    assert summoned(cards["King"]) == summoned(cards["Throne"]) == [cards["Sewer rat"]]
    assert cards["Throne"].difficulty == "fair"


def test_a_summons_may_call_a_shipped_creature_with_its_picture():
    write(KING % "ghoul")
    (ghoul,) = summoned(own()["King"])
    assert ghoul.picture
    assert ghoul in Library().cards("angoli")


def test_a_summons_follows_its_creature_through_an_edit_and_outlives_it():
    write(KING % "Ratto di fogna")
    library = Library()
    pack = user_packs.own_pack(library, "Mine", "angoli")
    user_packs.save_cards(library, pack, [replace(own()["Sewer rat"], name="Vermin", hit_points=5)])
    assert summoned(own()["King"]) == [own()["Vermin"]]
    user_packs.delete_cards(library, pack, ["mine/r1"])
    assert [(one.name, one.hit_points) for one in summoned(own()["King"])] == [("Vermin", 5)]


@pytest.mark.parametrize("system", GAMES)
def test_check_names_the_card_and_the_field(system, capsys):
    bad = '[[creature]]\nname = "%s"\nabilities = [{ when = "%s", effects = [{ kind = "%s" }] }]\n'
    write(KING % "sewer rot" + bad % ("Vague", "always", "immune") + bad % ("Typo", "struk", "flee"), system)
    assert main(["cards", "check", "Mine"]) == 1
    told = capsys.readouterr().out
    assert "card “Vague”, field “abilities[1].effects[1].tag”: it needs a tag" in told
    assert re.search(r"card “Typo”, field “abilities\[1\].when”.*struck", told)
    assert re.search(r"card “King”, field “abilities\[1\].effects\[1\].card”.*Sewer rat", told)


def test_the_manuals_example_loads_and_is_listed_in_words(capsys):
    manual = (Path(__file__).parents[2] / "docs" / "abilities.md").read_text(encoding="utf-8")
    write(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert main(["cards", "list", "--json", "--pack", "Mine"]) == 0
    drowned = json.loads(capsys.readouterr().out)[0]
    assert drowned["tags"] == "water"
    assert "Is immune to bullets and takes double damage from fire." in drowned["abilities"]
    assert "summons Drowned rat ×2" in drowned["abilities"]


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize("suffix", ["zip", "csv", "xlsx"])
def test_abilities_and_tags_go_out_and_come_back(system, suffix, tmp_path):
    game, rng, library = GAMES[system], random.Random(suffix), Library()
    pack = user_packs.own_pack(library, "Mine", system)
    user_packs.save_cards(library, pack, [game.card_types["creature"](name="Rat", tags=("fire", "muffa"))])
    rat = own()["Rat"]
    ready = [one for group in ready_abilities(game.abilities).values() for one in group if not one.open]
    cards = [replace(rat, id="", name=one.label, abilities=one.abilities) for one in ready]
    calls = game.abilities.ability(when="used", effects=(game.abilities.effect("summon", card=rat),))
    for kind, card_type in game.card_types.items():
        if "abilities" in card_type.__struct_fields__:
            abilities = (calls, *(random_ability(rng, game.abilities, [rat]) for _ in range(6)))
            extra = {"card": "2H"} if "card" in card_type.__struct_fields__ else {}
            cards.append(card_type(name=f"My {kind}", abilities=abilities, **extra))
    user_packs.save_cards(library, pack, cards)
    assert {card.name: card.abilities for card in cards} == {
        name: card.abilities for name, card in own().items() if name != "Rat"
    }
    file = str(tmp_path / f"out.{suffix}")
    assert main(["cards", "export", "Mine", "-o", file]) == 0
    assert main(["cards", "import", file, "--pack", "Back", "--system", system]) == 0

    def placeless(cards):
        return {
            name: each_summons(replace(card, id=""), lambda one: one.name) for name, card in cards.items()
        }

    back = own("back")
    assert placeless(back) == placeless(own())
    assert summoned(back["My creature"])[0] == back["Rat"]


def test_a_bestiarys_abilities_in_words_are_its_special_rules(tmp_path):
    (tmp_path / "b.csv").write_text("Name,Abilities,Tags\nImp,Sees in the dark,fuoco\n", encoding="utf-8")
    assert main(["cards", "import", str(tmp_path / "b.csv"), "--pack", "Mine", "--system", "angoli"]) == 0
    assert (own()["Imp"].special_rules, own()["Imp"].tags) == ("Sees in the dark", ("fuoco",))
