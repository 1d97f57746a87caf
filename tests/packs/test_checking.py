"""`vtt cards check`, and cards that call each other by name."""

import json

import pytest
from msgspec.structs import replace
from PIL import Image

from tests.support.packs import MANIFEST, write_pack
from vtt.cli import main
from vtt.games.angoli.model.cards import CreatureCard
from vtt.packs.library import Library
from vtt.packs.user_packs import save_cards
from vtt.platform import resources

BY_NAME = """
[[encounter]]
name = "Raid"
foes = [{ card = "lampionaio", count = 2 }]  # at dusk
loot = ["Lantern"]

[[creature]]
id = "c1"
name = { it = "Lampionaio", en = "Lamplighter" }

[[creature]]
id = "c2"
name = "Lantern"

[[item]]
id = "i1"
name = "Lantern"

[[oracle]]
name = "Night"
entries = [{ text = "Rain [x]", then = ["Odori"], blanks = { x = "Smells" } }]

[[oracle]]
id = "t2"
name = { it = "Odori", en = "Smells" }
entries = [{ text = "Tar" }]

[[adventure]]
name = "Down"
[[adventure.scenes]]
id = "top"
portrait = "Lamplighter"
[[adventure.scenes.choices]]
text = "Fight"
fight = { foes = ["Lamplighter"] }
victory = { to = "out", gives = { items = ["Lantern"] } }
retreat = "out"
defeat = "out"
[[adventure.scenes]]
id = "out"
ending = "victory"
"""


def pack(text, manifest=MANIFEST):
    return write_pack(resources.user_packs_dir(), text, manifest)


def checked(capsys, name="Mine"):
    status = main(["cards", "check", name])
    return status, capsys.readouterr().out.splitlines()


def loaded():
    library = Library()
    assert library.problems == []
    return {entry.card.id.partition("/")[2]: entry.card for entry in library.in_pack("Mine")}


def links(cards):
    raid, [prompt] = cards["raid"], cards["night"].entries
    cast = sorted(card.id for card in cards["down"].cards.values())
    return raid.foes[0].card.id, raid.loot[0].id, prompt.then, prompt.blanks, cast


LINKS = ("mine/c1", "mine/i1", ("t2",), {"x": "t2"}, ["mine/c1", "mine/i1"])


@pytest.mark.parametrize("name", ["Mine", "Orrori a Vapore", "new-reality"])
def test_a_sound_pack_passes(capsys, name):
    pack(BY_NAME)
    status, [summary] = checked(capsys, name)
    assert (status, summary.endswith(" 0 problems.")) == (0, True)


def test_a_name_in_either_language_finds_the_card_of_the_right_kind():
    pack(BY_NAME)
    assert links(loaded()) == LINKS


def test_a_card_that_is_renamed_or_gets_a_namesake_is_still_the_one_meant():
    file = pack(BY_NAME) / "cards.toml"
    library, cards = Library(), loaded()
    saved = [
        replace(cards["c1"], name="Wick"),
        replace(cards["t2"], name="Reeks"),
        CreatureCard(name="Lantern"),
    ]
    save_cards(library, library.packs[-1], saved)
    assert links(loaded()) == LINKS
    assert "# at dusk" in file.read_text(encoding="utf-8")


def test_every_problem_is_listed_at_once_with_what_was_meant(capsys):
    text = BY_NAME
    for old, new in {
        '"lampionaio", count = 2': '"Lampionao", count = 99',
        'loot = ["Lantern"]': 'loot = ["Ghost", "c1"]\ndificulty = "hard"',
        'id = "c2"': 'id = "c2"\npicture = "cut.png"',
        '["Odori"]': '["Smels"]',
        'foes = ["Lamplighter"]': 'foes = ["Lamplihgter"]',
        'retreat = "out"': 'retreat = "outt"',
        'ending = "victory"': 'ending = "victroy"',
    }.items():
        text = text.replace(old, new)
    text += (
        '[[creature]]\nname = "Ghost"\npf = 3\narmor = 1\ncost = -1\ntactic = "radnom"\npicture = "no.png"\n'
    )
    folder = pack(text + '[[creture]]\nname = "Odd"')
    Image.effect_noise((64, 64), 50).save(folder / "cut.png")
    (folder / "cut.png").write_bytes((folder / "cut.png").read_bytes()[:200])
    expected = [
        ("Raid", "foes", "mean “Lampionaio”"),
        ("Raid", "foes[1].count", "at most 30"),
        ("Raid", "loot", "“Ghost”, which has a problem"),
        ("Raid", "loot", "“c1” is the wrong kind"),
        ("Raid", "dificulty", "mean “difficulty”"),
        ("Lantern", "picture", "damaged"),
        ("Night", "entries[1].then", "mean “t2”"),
        ("Down", "foes", "mean “Lamplighter”"),
        ("Down", "choices[1].retreat", "mean “out”"),
        ("Down", "ending", "mean “victory”"),
        ("Ghost", "pf", "mean “hit_points”"),
        ("Ghost", "armor", "mean “armour”"),
        ("Ghost", "cost", "at least 0"),
        ("Ghost", "tactic", "mean “random”"),
        ("Ghost", "picture", "not found"),
    ]
    status, lines = checked(capsys)
    for card, field, words in expected:
        assert any(f"cards.toml, card “{card}”, field “{field}”" in one and words in one for one in lines), (
            lines
        )
    assert any("mean “creature”" in one for one in lines)
    assert (status, lines[-1]) == (1, "5 cards read, 16 problems.")


def test_an_ambiguous_name_lists_the_candidates(capsys):
    pack(BY_NAME + '[[creature]]\nid = "c3"\nname = "Lampionaio"')
    status, [problem, _summary] = checked(capsys)
    assert (status, "Lamplighter (c1), Lampionaio (c3)" in problem) == (1, True)


def test_a_pack_with_a_broken_manifest_or_in_another_folder_is_checked(capsys, tmp_path):
    pack("", MANIFEST.replace("angoli", "angolli"))
    assert "mean “angoli”" in checked(capsys)[1][0]
    assert checked(capsys, str(write_pack(tmp_path / "elsewhere", BY_NAME)))[0] == 0


@pytest.mark.parametrize("names", [("Papa", "Papà"), ("パパ", "ハハ")])
def test_cards_that_differ_by_an_accent_load_and_are_edited_apart(names):
    pack("".join(f'[[creature]]\nname = "{name}"\n' for name in names))
    library, (first, second) = Library(), loaded().values()
    save_cards(library, library.packs[-1], [replace(second, cost=7)])
    assert list(loaded().values()) == [first, replace(second, cost=7)]


def test_the_listing_gives_the_ids_that_a_pack_refers_to(capsys):
    pack(BY_NAME)
    assert main(["cards", "list", "--pack", "Mine", "--json"]) == 0
    assert [card["id"] for card in json.loads(capsys.readouterr().out)] == ["c1", "c2", "i1"]


def test_a_hero_names_gear_that_is_written_after_it():
    pack('[[hero]]\nname = "Ada"\nitems = ["Lantern"]\n' + BY_NAME)
    cards = loaded()
    assert cards["ada"].items == (cards["i1"],)


def test_a_hero_is_saved_with_the_packs_own_pictured_item():
    folder = pack('[[hero]]\nname = "Ada"\n[[item]]\nname = "Key"\npicture = "key.png"')
    Image.new("RGB", (8, 8)).save(folder / "key.png")
    library, cards = Library(), loaded()
    save_cards(library, library.packs[-1], [replace(cards["ada"], items=(cards["key"],))])
    assert loaded()["ada"].items == (cards["key"],)
