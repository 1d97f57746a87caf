"""A broken card is named and skipped; the rest of its pack plays."""

import codecs
import sys

import pytest

from tests.support.packs import MANIFEST, write_pack
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.platform.i18n import localise

BEFORE, AFTER = '[[creature]]\nname = "Before"\n\n', '\n\n[[creature]]\nname = "After"\n'
ACCENTED = '[[creature]]\nname = "L’Entità"\ndescription = """Più\nin là…"""\nhit_points = 7\n'


def read(root, *pack, **options):
    write_pack(root, *pack, **options)
    return Library([root])


def names(library):
    return [localise(entry.card.name) for entry in library.entries]


def test_the_shipped_packs_are_whole_and_every_character_has_a_picture():
    library = Library([resources.SHIPPED_PACKS])
    assert library.problems == []
    characters = [card for card in library.cards("angoli") if card.kind in ("creature", "hero", "ally")]
    assert len(characters) >= 8
    assert all(library.pictures.read(card.picture) for card in characters)


@pytest.mark.parametrize(
    ("kind", "line", "field", "reason"),
    [
        ("creature", 'hit_points = "lots"', "hit_points", "whole number"),
        ("creature", "hit_points = 2.5", "hit_points", "whole number"),
        ("creature", "hit_points = true", "hit_points", "whole number"),
        ("creature", "description = 3", "description", "text in quotes"),
        ("creature", "description = 1889-10-07", "description", "text in quotes"),
        ("creature", "hit_points = 0", "hit_points", "at least 1"),
        ("creature", "attack_cards = 13", "attack_cards", "at most 12"),
        ("creature", "armor = 1", "armor", "no such field"),
        ("creature", "attack = Claws", "attack", "line 6 is not valid TOML"),
        ("creature", 'attack = "Claws', "attack", "line 6 is not valid TOML"),
        ("creature", "attack = “Claws”", "attack", "line 6 is not valid TOML"),
        ("creature", "cost = 1\ncost = 2", "cost", "line 7 is not valid TOML"),
        ("creature", 'id = "before"', "id", "same one"),
        ("hero", 'skills = [{ name = "melee", suit = "cups" }]', "skills[1].suit", "not allowed"),
        ("hero", 'skills = "melee"', "skills", "square brackets"),
        ("item", "effects = [{ amount = 1 }]", "effects[1].kind", "missing"),
        ("event", 'card = "1X"', "card", "not allowed"),
        ("encounter", 'foes = [{ card = "nobody" }]', "foes", "“nobody”"),
        ("encounter", 'loot = ["nothing"]', "loot", "“nothing”"),
    ],
)
def test_a_broken_card_names_its_file_card_and_field(tmp_path, kind, line, field, reason):
    library = read(tmp_path, f'{BEFORE}[[{kind}]]\nname = "L\'Odd"\n{line}{AFTER}')
    [problem] = library.problems
    assert (problem.file.name, problem.card, problem.field) == ("cards.toml", "L'Odd", field)
    assert str(problem).startswith(f"{problem.file}, card “L'Odd”, field “{field}”: ")
    assert reason in problem.reason
    assert names(library) == ["Before", "After"]


@pytest.mark.parametrize(
    ("broken", "card"),
    [
        pytest.param('[[creature]\nname = "Odd"', "Odd", id="header"),
        pytest.param('[creature]]\nname = "Odd"', "Odd", id="header's start"),
        pytest.param('[[creature]]\nname = "Odd"\ndescription = """never closed', "Odd", id="string"),
        pytest.param(f'[[creature]]\nname = "Odd"\ncost = {"9" * 5000}', "Odd", id="number"),
        pytest.param('[[creature]]\nname = "before"', "before", id="same name"),
        pytest.param("[[creature]]\ncost = 1", "creature 2", id="no name"),
        pytest.param('[[monster]]\nname = "Odd"', "", id="kind"),
    ],
)
def test_a_card_broken_as_a_whole_takes_no_other_with_it(tmp_path, broken, card):
    library = read(tmp_path, BEFORE + broken + AFTER)
    assert ([problem.card for problem in library.problems], names(library)) == ([card], ["Before", "After"])


def test_single_brackets_are_forgiven(tmp_path):
    library = read(tmp_path, '[creature]\nname = "One"\n[creature]\nname = "Two"')
    assert (names(library), library.problems) == (["One", "Two"], [])


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(ACCENTED.encode("utf-8-sig"), id="BOM"),
        pytest.param(ACCENTED.replace("\n", "\r\n").encode("utf-16"), id="UTF-16"),
        pytest.param(codecs.BOM_UTF16_BE + ACCENTED.encode("utf-16-be"), id="UTF-16BE"),
        pytest.param(ACCENTED.encode("utf-16-le"), id="UTF-16 without a mark"),
        pytest.param(ACCENTED.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(ACCENTED.encode("cp1252"), id="cp1252"),
        pytest.param(ACCENTED.replace("à", "a\u0300").encode(), id="decomposed"),
        pytest.param(ACCENTED.replace(" = ", "\u00a0= ").encode(), id="no-break spaces"),
    ],
)
def test_however_a_file_is_saved_it_gives_the_same_cards(tmp_path, data):
    library = read(tmp_path, data)
    [card] = library.cards("angoli")
    assert (card.name, card.description, card.hit_points) == ("L’Entità", "Più\nin là…", 7)
    assert library.problems == []


def test_an_encounter_finds_its_cards_by_id_or_name_wherever_they_are(tmp_path):
    encounter = '[[encounter]]\nname = "Raid"\nfoes = [{ card = "After", count = 2 }]\nloot = ["k"]\n'
    after, key, raid = read(tmp_path, f'{encounter}[[item]]\nid = "k"\nname = "Key"{AFTER}').cards("angoli")
    assert ([(foes.card, foes.count) for foes in raid.foes], raid.loot) == ([(after, 2)], (key,))


@pytest.mark.parametrize(
    ("picture", "reason"),
    [
        ("../outside.png", "outside"),
        ("..\\outside.png", "outside"),
        ("{root}/outside.png", "outside"),
        pytest.param(
            "link.png",
            "outside",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="making a link takes a privilege there"),
        ),
        ("missing.png", "not found"),
        (".", "not found"),
    ],
)
def test_a_picture_outside_the_pack_is_not_taken_but_the_card_plays(tmp_path, picture, reason):
    (tmp_path / "outside.png").write_bytes(b"private")
    pack = write_pack(tmp_path, f"{BEFORE}picture = '{picture.format(root=tmp_path)}'")
    if picture == "link.png":
        (pack / picture).symlink_to(tmp_path / "outside.png")
    library = Library([tmp_path])
    [card], [problem] = library.cards("angoli"), library.problems
    assert (card.picture, problem.card, problem.field) == ("", "Before", "picture")
    assert reason in problem.reason


@pytest.mark.parametrize(
    ("manifest", "field"),
    [(MANIFEST.replace("1", "2"), "format"), (MANIFEST.replace("angoli", "chess"), "system"), ("", "system")],
)
def test_a_bad_manifest_loses_only_its_pack(tmp_path, manifest, field):
    write_pack(tmp_path, AFTER, manifest, folder="bad")
    library = read(tmp_path, BEFORE)
    [problem] = library.problems
    assert (problem.file.name, problem.field, names(library)) == ("pack.toml", field, ["Before"])
