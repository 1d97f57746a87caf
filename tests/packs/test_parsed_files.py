"""The kept copies of parsed card files never change what is loaded."""

import pytest

from tests.support.packs import write_pack
from vtt.packs.library import Library
from vtt.platform import resources


def hit_points() -> list[int]:
    return [
        card.hit_points for card in Library([resources.user_packs_dir()], keep_copies=True).cards("angoli")
    ]


def moth(number: int) -> None:
    write_pack(resources.user_packs_dir(), f'[[creature]]\nname = "Moth"\nhit_points = {number}')


def test_an_edit_of_the_same_length_is_seen() -> None:
    moth(7)
    assert hit_points() == hit_points() == [7]
    assert list(resources.cache_dir().glob("*.table"))
    moth(8)
    assert hit_points() == [8]


@pytest.mark.parametrize("damage", [lambda _data: b"", lambda data: data[:-1] + b"\x09"])
def test_a_damaged_copy_is_ignored(damage) -> None:
    moth(7)
    hit_points()
    for file in resources.cache_dir().glob("*.table"):
        file.write_bytes(damage(file.read_bytes()))
    assert hit_points() == [7]
