"""A card that was typed by hand keeps its comments, whatever is changed in it."""

import random
import re

from msgspec.structs import replace

from tests.support.packs import write_pack
from vtt.games.angoli.model.cards import Skill, Weapon
from vtt.packs.library import Library
from vtt.packs.user_packs import save_cards
from vtt.platform import resources

BY_HAND = '''# top
[[hero]]  # header
# inside
name.it = "Ada"
armour = 1   # was 2
name.en = "Ada L."
description = """
Tall.
#1 of her year"""  # long
skills = [
    # first
    { name = "melee", rank = 1 },  # trained
    { name = "latin", rank = 2 },  # school
]

[[hero.weapons]]
# heirloom
name = "Knife"

[[hero.weapons]]
name = "Gun"  # stolen

# next
[[hero]]
name = "Bo"
'''


def saved(change):
    file = write_pack(resources.user_packs_dir(), BY_HAND) / "cards.toml"
    library = Library([resources.user_packs_dir()])
    ada, bo = library.cards("angoli")
    save_cards(library, library.packs[0], [ada := replace(ada, **change(ada))])
    assert (library.problems, library.cards("angoli")) == ([], [ada, bo])
    return file.read_text(encoding="utf-8")


def test_any_edit_is_saved_and_leaves_the_comments():
    chance = random.Random(1)
    for _edit in range(40):

        def change(ada):
            options = {
                "name": ["Eva", {"it": "Eva", "en": "Eve"}, {"it": "Eva"}],
                "armour": [0, 5],
                "mythos": [3],
                "description": ["", 'a "b"\n# c', {"it": "Alta", "en": "Tall"}],
                "words": [("Ia", {"it": "a", "en": "b"})],
                "skills": [(Skill("a"), *ada.skills), (*ada.skills, Skill("b")), ada.skills[::-1]],
                "weapons": [
                    (Weapon({"it": "Ascia", "en": "Axe"}), *ada.weapons),
                    (*ada.weapons, Weapon("Pike")),
                ],
            }
            return {name: chance.choice(ones) for name, ones in options.items() if chance.random() < 0.5}

        text = saved(change)
        assert [one for one in re.findall(r"# [\w ]+", BY_HAND) if one not in text] == [], text
        assert text.endswith('# next\n[[hero]]\nname = "Bo"\n')


def test_a_comment_stays_with_its_entry_of_a_list():
    text = saved(lambda ada: {"skills": ada.skills[1:], "weapons": ada.weapons[1:]})
    assert re.search(r"latin.*# school", text)
    assert re.search(r'"Gun"  # stolen', text)
