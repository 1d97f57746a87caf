"""What is wrong with an adventure is said on loading, by adventure and scene."""

import copy
import random
import re
import tomllib
from pathlib import Path

import msgspec
import pytest

from tests.support.adventures import TELLERS, Player, ready_adventure, shipped, solo_setup
from tests.support.packs import write_pack
from vtt.engine.cards import BadField, build_card
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.platform.i18n import LANGUAGES

CELLAR = """
[[creature]]
name = "Rat"

[[item]]
name = "Cheese"

[[adventure]]
name = "Down"

[[adventure.scenes]]
id = "stairs"
name = "The Stairs"
text = '''
One line
and its end.

Another.
'''

[[adventure.scenes.choices]]
text = "Listen"
once = true
check = { skill = "investigation", difficulty = 9 }
success = { sets = ["heard"], gives = { items = ["cheese"] } }
failure = ""

[[adventure.scenes.choices]]
text = "Go down"
then = "cellar"

[[adventure.scenes]]
id = "cellar"
name = "The Cellar"

[[adventure.scenes.choices]]
text = "Fight"
fight.foes = ["rat"]
victory = "out"
retreat = "stairs"
defeat = "out"

[[adventure.scenes]]
id = "out"
name = "Daylight"
ending = "victory"
"""
FIGHT = 'fight.foes = ["rat"]\nvictory = "out"\nretreat = "stairs"\ndefeat = "out"'


def load(folder, text):
    write_pack(folder, text)
    library = Library([folder])
    return [card for card in library.cards("angoli") if card.kind == "adventure"], library.problems


def test_an_adventure_carries_its_cards_and_its_text_breaks_only_at_empty_lines(tmp_path):
    (adventure,), problems = load(tmp_path, CELLAR)
    assert problems == []
    assert {key: card.kind for key, card in adventure.cards.items()} == {"rat": "creature", "cheese": "item"}
    assert adventure.scenes[0].text == "One line and its end.\n\nAnother."


@pytest.mark.parametrize(
    ("old", "new", "scene", "words"),
    [
        ('then = "cellar"', 'then = "celar"', "The Stairs", "“celar”, but no scene has that id"),
        ('then = "cellar"', 'then = "out"', "The Cellar", "no way leads here"),
        ('ending = "victory"', "", "Daylight", "no way on"),
        ('id = "out"', 'id = "cellar"', "Daylight", "another scene has the id “cellar”"),
        ('["rat"]', '["rta"]', "The Cellar", "no card with the id or name “rta”"),
        ('["rat"]', '["cheese"]', "The Cellar", "wrong kind of card"),
        ('["rat"]', '[{ card = "rat", from_party = 2 }]', "The Cellar", "nobody to fight"),
        ('["cheese"]', '["wine"]', "The Stairs", "no card with the id or name “wine”"),
        ('items = ["cheese"]', "hours = 2", "The Stairs", "this game has only"),
        (
            'id = "cellar"',
            'id = "cellar"\npicture = "mural"',
            "The Cellar",
            "no card with the id or name “mural”",
        ),
        ("difficulty = 9", 'difficulty = "hard"', "The Stairs", "whole number"),
        ("once = true", "onse = true", "The Stairs", "no such field"),
        ('retreat = "stairs"', "", "The Cellar", "victory, retreat, defeat"),
        ('text = "Fight"', 'text = "Fight"\nneeds = ["herd"]', "The Cellar", "nothing sets the flag “herd”"),
        ('text = "Fight"', 'text = "Fight"\nneeds = ["heard"]', "The Cellar", "every choice closed"),
        ('text = "Go down"', 'text = "Go down"\nonce = true', "The Stairs", "every choice closed"),
        (
            FIGHT,
            'needs = ["heard"]\nthen = "out"\n[[adventure.scenes.choices]]\ntext = "Wait"\nthen = ""',
            "The Cellar",
            "for ever",
        ),
    ],
)
def test_a_fault_is_reported_by_adventure_and_scene(tmp_path, old, new, scene, words):
    adventures, problems = load(tmp_path, CELLAR.replace(old, new))
    assert adventures == []
    problem = next(one for one in problems if words in one.reason)
    assert problem.card == "Down"
    assert f"“{scene}”" in problem.reason


def test_a_users_adventure_may_use_the_shipped_cards_of_its_own_game(tmp_path):
    text = CELLAR.replace('["rat"]', '["ghoul"]').replace('id = "out"', 'id = "out"\npicture = "The Docks"')
    _none, (problem,) = load(tmp_path, text.replace("ghoul", "slime"))
    assert "“slime”" in problem.reason
    (adventure,), _problems = load(tmp_path, text.replace("The Docks", "scene-docks"))
    assert adventure.cards["ghoul"] in shipped("angoli")
    assert adventure.scene("out").picture


def test_the_example_in_the_manual_loads_and_can_be_finished(tmp_path):
    manual = (Path(__file__).parents[3] / "docs/adventures.md").read_text(encoding="utf-8")
    (adventure,), problems = load(tmp_path, re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert problems == []
    assert Player("angoli", solo_setup("angoli", "ada")).begin(adventure).wander().progress.ending


@pytest.mark.parametrize("system", TELLERS)
def test_the_ready_adventures_are_written_in_both_languages(system):
    adventure = ready_adventure(system)
    texts = [adventure.name, adventure.description]
    for scene in adventure.scenes:
        texts += [scene.name, scene.text, *(choice.text for choice in scene.choices)]
        texts += [path.text for path in scene.paths() if path.text]
    assert all(set(text) == set(LANGUAGES) and all(text.values()) for text in texts)


def places(value):
    for key in value.keys() if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_any_mangling_gives_an_adventure_that_can_be_finished_or_a_clear_error():
    system, chance = GAMES["angoli"], random.Random(7)
    cards = {card.id.partition("/")[2]: msgspec.to_builtins(card) for card in shipped("angoli")}
    cards |= {"rat": cards["cultist"], "cheese": cards["dynamite"]}
    junk = [
        "",
        " ",
        "out",
        "stairs",
        "cellar",
        "rat",
        "heard",
        -1,
        0,
        10**30,
        1.5,
        True,
        [],
        {},
        [[]],
        ["heard"],
    ]
    keys = [
        "needs",
        "unless",
        "once",
        "then",
        "to",
        "gives",
        "ending",
        "portrait",
        "picture",
        "cards",
        "text",
    ]
    whole, loaded, errors = tomllib.loads(CELLAR)["adventure"][0], 0, []

    def find(card_id, _field):
        if card_id not in cards:
            raise BadField("card", "unknown")
        return cards[card_id]

    for seed in range(1500):
        fields = copy.deepcopy(whole)
        for _cut in range(chance.randint(1, 2)):
            holder, key = chance.choice(list(places(fields)))
            if chance.random() < 0.25:
                del holder[key]
            else:
                key = chance.choice(keys) if isinstance(holder, dict) and chance.random() < 0.4 else key
                holder[key] = copy.deepcopy(chance.choice(junk))
        try:
            adventure = build_card(system.card_types["adventure"], system.link("adventure", fields, find))
        except BadField as bad:
            errors.append(bad)
        else:
            loaded += 1
            if loaded <= 40:
                # A mangled skill is taken as the writer's own.
                asked = tuple(
                    one.check.skill for scene in adventure.scenes for one in scene.choices if one.check
                )
                own = msgspec.structs.replace(adventure, skills=asked)
                player = Player("angoli", solo_setup("angoli", "bruno"), seed).begin(own).wander()
                assert system.faults(player.state) == []
    assert all(bad.field and bad.problem for bad in errors)
    assert 40 < loaded < 1000
