"""What is printed on a creature's card: AQ-3."""

from msgspec.structs import replace

from tests.support.angoli import ADA, ANGOLI, GHOUL, Table
from vtt.display import Front


def test_the_front_is_a_picture_and_a_name():
    [figure] = ANGOLI.public_view(Table(ADA).fight(replace(GHOUL, picture="key")).state).figures
    assert figure.front == Front("Ghoul", "key")


def test_the_back_has_every_statistic():
    back = ANGOLI.back(replace(GHOUL, description="Hungry.", special_rules="Digs.", diamonds=1, spades=3))
    assert (back.description, back.cost) == ("Hungry.", 3)
    assert back.special_rules == "Digs. Tactic: goes for the weakest."
    assert {block.title: {s.label or s.suit: s.value for s in block.stats} for block in back.blocks} == {
        "Defence": {"Armour": "1", "Athletics": "9", "Hit Points": "6"},
        "Horror": {"Cards": "2 (−1)", "Nerve lost": "1"},
        "Attack · Claws": {"Cards": "2", "Bonus": "+1", "Damage": "2"},
        "Statistics": {"hearts": "2", "diamonds": "1", "clubs": "2", "spades": "3"},
    }
