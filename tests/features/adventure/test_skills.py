"""A misspelt skill is an error, and a skill of one's own is not."""

import pytest
from msgspec.structs import replace

from tests.support.adventures import Player, shipped, solo_setup
from tests.support.packs import write_pack
from vtt.engine.errors import Refusal
from vtt.engine.play import explain
from vtt.games import GAMES
from vtt.packs.library import Library

STORY = """
[[adventure]]
name = "Down"
skills = {own}

[[adventure.scenes]]
id = "stairs"
name = "The Stairs"

[[adventure.scenes.choices]]
text = "Try"
check = {{ skill = "{skill}", difficulty = 9 }}
success = "out"
failure = "out"

[[adventure.scenes]]
id = "out"
ending = "victory"
"""


def load(folder, system, skill, own=()):
    write_pack(folder, STORY.format(skill=skill, own=list(own)), f'system = "{system}"')
    library = Library([folder])
    return library.cards(system), library.problems


@pytest.mark.parametrize(
    ("system", "skill", "meant"),
    [
        ("angoli", "investigaton", "investigation"),
        ("angoli", "Primo Socorso", "primo soccorso"),
        ("angoli", "heart", "hearts"),
        ("newreality", "stelth", "stealth"),
        ("newreality", "Intelleto", "intelletto"),
    ],
)
def test_a_near_miss_is_reported_on_loading_with_its_scene(tmp_path, system, skill, meant):
    cards, (problem,) = load(tmp_path, system, skill)
    assert not cards
    assert f"“The Stairs”, “{skill}” is not a skill. Write “{meant}”" in str(problem)


def lone_hero(system, *skills):
    hero = next(one for one in shipped(system) if one.kind == "hero")
    setup = solo_setup(system, hero.id.partition("/")[2])
    sheet = replace(hero, skills=tuple(replace(hero.skills[0], name=name) for name in skills))
    return Player(system, [setup[0], replace(setup[1], card=sheet), *setup[2:]])


@pytest.mark.parametrize("system", GAMES)
def test_a_skill_that_nobody_knows_is_refused_as_the_adventure_begins(tmp_path, system):
    (adventure,), _problems = load(tmp_path, system, "Swiming")
    with pytest.raises(Refusal) as refused:
        lone_hero(system, "Swimming").begin(adventure)
    assert "“The Stairs”, a check asks for “Swiming”" in explain(refused.value)


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize(
    ("skill", "own", "on_sheet"),
    [("Furtività", [], []), ("swimming", [], ["Swimming"]), ("Stealthy", ["stealthy"], [])],
    ids=["the game's", "a hero's", "the adventure's"],
)
def test_a_skill_that_somebody_has_added_is_played(tmp_path, system, skill, own, on_sheet):
    (adventure,), problems = load(tmp_path, system, skill, own)
    assert (problems, lone_hero(system, *on_sheet).begin(adventure).wander().progress.ending) == (
        [],
        "victory",
    )


@pytest.mark.parametrize(("skills", "faults"), [("[]", 1), ('[{ name = "Shoting" }]', 0)])
def test_a_weapons_skill_is_proofread_too(tmp_path, skills, faults):
    write_pack(
        tmp_path,
        f'[[hero]]\nname = "Ada"\nskills = {skills}\nweapons = [{{ name = "Gun", skill = "shoting" }}]',
    )
    assert ["Write “shooting”" in str(problem) for problem in Library([tmp_path]).problems] == [True] * faults
