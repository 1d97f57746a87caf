"""Ctrl+K tells a number in a name from a count."""

import pytest

from tests.support.packs import write_pack
from vtt.platform import resources

NAMES = ("Subject X13", "Subject X1", "3 Blind Mice", "Ghoul X30")


@pytest.mark.parametrize(
    ("typed", "name", "count"),
    [
        ("Subject X13", "Subject X13", 1),
        ("subject x1", "Subject X1", 1),
        ("subject x13 x2", "Subject X13", 2),
        ("2 subject x13", "Subject X13", 2),
        ("3 blind", "3 Blind Mice", 1),
        ("ghoul x3", "Ghoul", 3),
        ("Stranger x2", "Stranger", 2),
    ],
)
def test_a_number_in_a_cards_name_is_no_count(master, typed, name, count):
    write_pack(resources.user_packs_dir(), "".join(f'[[creature]]\nname = "{one}"\n' for one in NAMES))
    master.open().press("Ctrl+K")
    master.type(typed)
    master.press("Return")
    names = [creature.card.name for creature in master.state.creatures]
    assert [one if isinstance(one, str) else one["en"] for one in names] == [name] * count
