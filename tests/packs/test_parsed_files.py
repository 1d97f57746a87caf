"""The kept copies of parsed card files never change what is loaded."""

import os

import pytest

from tests.support.packs import write_pack
from vtt.games import GAMES
from vtt.packs import finished_packs
from vtt.packs.library import Library
from vtt.packs.pictures.store import PictureShelf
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


@pytest.mark.parametrize("system", GAMES)
def test_a_shipped_pack_is_kept_whole_with_its_pictures(system) -> None:
    first, shelf = Library(keep_copies=True), PictureShelf()
    [pack] = first.packs_of(system)
    assert finished_packs.recall(pack.folder, system, {}, shelf) == (pack, first.entries_of(pack))
    assert shelf.files() == first.pictures.files() != {}


def test_a_picture_that_changes_or_goes_is_seen() -> None:
    def read():
        library = Library([resources.user_packs_dir()], keep_copies=True)
        [card] = library.cards("angoli")
        return card.picture, library.pictures.read(card.picture), len(library.problems)

    picture = (
        write_pack(resources.user_packs_dir(), '[[creature]]\nname = "Moth"\npicture = "a.png"') / "a.png"
    )
    picture.write_bytes(b"one")
    key = read()[0]
    assert read() == (key, b"one", 0)
    picture.write_bytes(b"two")
    os.utime(picture, (1, 1))
    assert read()[0] != key
    picture.unlink()
    assert read() == read() == ("", None, 1)
