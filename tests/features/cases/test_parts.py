"""Writing parts, checking them, sharing them, and dealing them from the command line."""

import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.support.adventures import ready_adventure
from tests.support.case_parts import parts, write_parts
from vtt.cli import main
from vtt.engine.cards import BadField
from vtt.features.adventure.format import Place, SchemeStep
from vtt.features.cases.slots import Filler, filled
from vtt.packs.archives import export_archive, plan_archive
from vtt.packs.case_parts import parts_of
from vtt.packs.checking import check_pack
from vtt.packs.dealing import Dealer
from vtt.packs.drafts import drafts_of
from vtt.packs.library import Library
from vtt.packs.user_packs import own_pack
from vtt.platform import resources


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("Le orme di {foe}.", "il Sarto", "Le orme del Sarto."),
        ("Da {foe} a {foe}, su {foe}", "l’Ombra", "Dall’Ombra all’Ombra, sull’Ombra"),
        ("in {foe}, di {foe}", "gli orti", "negli orti, degli orti"),
        ("a {foe} in {foe}", "i moli", "ai moli nei moli"),
        ("di {foe}", "lo Zio", "dello Zio"),
        ("di {foe}", "Ilaria", "di Ilaria"),
        ("Guarda {foe}. {foe} tace. «{foe}!»", "la Sposa", "Guarda la Sposa. La Sposa tace. «La Sposa!»"),
        ("È passat{foe|o|a}: dite a {foe|lui|lei}", "la Sposa", "È passata: dite a lei"),
    ],
)
def test_italian_survives_a_slot(text, name, expected):
    assert filled({"it": text, "en": ""}, {"foe": Filler(name, name.startswith("la "))})["it"] == expected


def test_english_keeps_its_articles_apart():
    assert filled({"en": "in {place}"}, {"place": Filler("la Scala")})["en"] == "in la Scala"


def test_every_fault_of_a_part_is_named_and_the_sound_parts_are_dealt():
    written = parts("newreality")
    first, second, third = written["case_scene"][:3]
    first["text"], first["place"] = "Ask {fo}.", "p00"
    second["choices"][0]["then"]["gives"] = ["clue", "fright"]
    second["choices"][2]["then"]["gives"] = ["clue"]
    third["choices"][1]["level"] = "eazy"
    written["antagonist"][0]["steps"].pop()
    folder, library = write_parts("newreality", written), Library()
    problems = {one.field: one.reason for one in check_pack(library, folder)[1]}
    assert problems.keys() == {
        "text",
        "place",
        "choices[1].then.gives",
        "choices[3].then.gives",
        "choices[2].level",
        "steps",
    }
    assert "“p0”" in problems["place"]
    assert "“easy”" in problems["choices[2].level"]
    assert {one.id for one in parts_of(library, "newreality").scenes} & {"p0s0", "p0s2", "p1s0"} == {"p1s0"}
    assert not [one for one in library.entries if one.pack.own]


def test_a_blank_in_any_text_that_a_case_needs_is_named():
    written = parts("angoli")
    hook, villain = written["hook"][0], written["antagonist"][0]
    hook |= dict.fromkeys(("client", "rescue", "saved", "picture"), " ")
    villain |= dict.fromkeys(("creature", "minions", "sign", "scar"), " ")
    folder = write_parts("angoli", written)
    problems = {one.field: one.reason for one in check_pack(Library(), folder)[1]}
    blank = ("client", "rescue", "saved", "creature", "minions", "sign", "scar")
    assert problems == dict.fromkeys(blank, "it is empty")


def test_the_manuals_example_is_sound():
    manual = (Path(__file__).parents[3] / "docs" / "cases.md").read_text(encoding="utf-8")
    folder = write_parts("angoli", {})
    (folder / "cases.toml").write_text(
        re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)[0], encoding="utf-8"
    )
    assert "laundry-mark" in [one.id for one in parts_of(Library(), "angoli").scenes]


def test_a_zip_carries_parts_and_a_second_import_adds_none(tmp_path):
    write_parts("angoli", parts("angoli", places=1))
    library = Library()
    export_archive(library, next(one for one in library.packs if one.own), tmp_path / "parts.zip")
    for added in (10, 0):
        plan, _problems = plan_archive(library, tmp_path / "parts.zip", "theirs", "angoli")
        assert plan.changes() == f"{added} new, 0 updated"
        plan.save()
    assert (resources.user_packs_dir() / "theirs" / "cases.toml").read_text(encoding="utf-8").count(
        "[[hook]]"
    ) == 3
    assert not check_pack(library, resources.user_packs_dir() / "theirs")[1]


def test_a_case_takes_along_the_creature_that_its_parts_have_from_their_own_pack():
    written = parts("angoli") | {"creature": [{"id": "eel", "name": "Eel"}]}
    written["antagonist"][0]["creature"] = "eel"
    write_parts("angoli", written)
    found = parts_of(library := Library(), "angoli")
    dealer = Dealer(library, "angoli", replace(found, antagonists=found.antagonists[-3:-2]))
    story = dealer.keep(dealer.script(1), own_pack(library, "other", "angoli")).publish()
    assert story.cards["eel"].id == "other/eel"


def test_the_command_saves_an_ordinary_adventure_and_a_seed_always_the_same(capsys):
    for pack, seed in (("two", "7"), ("two", "7"), ("two", "8")):
        assert main(["adventure", "new", "--system", "newreality", "--pack", pack, "--seed", seed]) == 0
    assert "from the seed 8" in capsys.readouterr().out
    drafts = [one for one in drafts_of(Library(), "newreality") if one.pack.own]
    assert all(one.is_published for one in drafts)
    first, again, other = (one.script for one in drafts)
    assert again == replace(first, id="case-7-2")
    assert other.dealt.hook != first.dealt.hook


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"places": (Place("a", "A", ("gate",)),)}, "places"),
        ({"steps": (SchemeStep(2, "A", to="nowhere"),)}, "scheme.steps[1].to"),
        ({"steps": (SchemeStep(2, "A", closes="nowhere"),)}, "scheme.steps[1].closes"),
        ({"steps": (SchemeStep(2, "A"), SchemeStep(2, "B"))}, "scheme.steps"),
    ],
)
def test_the_adventure_checker_reads_schemes_and_places(fields, field):
    story = ready_adventure("angoli")
    with pytest.raises(BadField) as fault:
        replace(
            story, **({"scheme": replace(story.scheme, **fields)} if "steps" in fields else fields)
        ).check()
    assert fault.value.field == field
