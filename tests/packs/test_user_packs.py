"""Saving, deleting and undoing in the user's packs, on real files."""

import pytest
from msgspec.structs import replace

from vtt.engine.errors import UserError
from vtt.games import GAMES
from vtt.games.angoli.model.cards import CreatureCard
from vtt.packs import user_packs
from vtt.packs.library import Library
from vtt.platform import resources

BY_HAND = """# My notes
[[creature]]
name = "Rat"   # small
hit_points = 2

# About the next one
[[creature]]
name = "Broken"
hit_points = "many"
"""


def own(library):
    return [entry.card for entry in library.entries if entry.pack.own]


def on_disk():
    return {file: file.read_bytes() for file in resources.user_packs_dir().rglob("*") if file.is_file()}


def pack_by_hand():
    folder = resources.user_packs_dir() / "mine"
    folder.mkdir(parents=True)
    (folder / "pack.toml").write_text('system = "angoli"', encoding="utf-8")
    (folder / "vermin.toml").write_text(BY_HAND, encoding="utf-8")
    library = Library()
    return library, user_packs.own_pack(library, "MINE", "angoli"), folder / "vermin.toml"


@pytest.mark.parametrize("system", GAMES)
def test_every_shipped_card_comes_back_the_same_from_a_pack_of_ones_own(system):
    library = Library()
    cards = [card for card in library.cards(system) if card.kind not in ("encounter", "adventure")]
    change = user_packs.save_cards(library, user_packs.own_pack(library, "Città è", system), cards)
    again = Library()
    saved = {card.id: card for card in own(again)}
    assert again.problems == []
    for card, key in zip(cards, change.ids, strict=True):
        files = {
            name: getattr(card, name) for name in ("picture", "image", "image_key") if hasattr(card, name)
        }
        assert replace(saved[key], id=card.id, **files) == card
        for name in files.keys() - {"image"}:
            assert again.pictures.read(getattr(saved[key], name)) == library.pictures.read(files[name])


@pytest.mark.parametrize("name", ["L'Entità ♠/β?", "<b>x</b>", 'a "b"\n[[hero]]\nc', "../..", "CON"])
def test_odd_names_are_saved_as_typed_and_inside_the_folder(name):
    library = Library()
    user_packs.save_cards(library, user_packs.own_pack(library, name, "angoli"), [CreatureCard(name=name)])
    assert [card.name for card in own(Library())] == [name]
    assert {file.parent.parent for file in on_disk()} == {resources.user_packs_dir()}


def test_an_edit_keeps_the_id_the_comments_and_a_broken_card_and_can_be_undone():
    library, pack, file = pack_by_hand()
    [rat] = own(library)
    change = user_packs.save_cards(library, pack, [replace(rat, name="Big rat")])
    assert [(card.id, card.name, card.hit_points) for card in own(library)] == [(rat.id, "Big rat", 2)]
    assert file.read_text(encoding="utf-8").startswith("# My notes\n")
    assert file.read_text(encoding="utf-8").endswith(BY_HAND[BY_HAND.index("\n# About") :])
    change.undo()
    assert (file.read_text(encoding="utf-8"), own(library)) == (BY_HAND, [rat])


def test_two_new_cards_of_one_name_are_both_kept():
    library, pack, _file = pack_by_hand()
    user_packs.save_cards(library, pack, [CreatureCard(name="Rat"), CreatureCard(name="rat")])
    assert sorted(card.id for card in own(Library())) == ["mine/rat", "mine/rat 2", "mine/rat 3"]


def test_deleting_a_card_or_a_pack_can_be_undone():
    library, pack, _file = pack_by_hand()
    before = on_disk()
    for delete in (
        lambda: user_packs.delete_cards(library, pack, ["mine/rat"]),
        lambda: user_packs.delete_pack(library, pack),
    ):
        change = delete()
        assert own(library) == own(Library()) == []
        change.undo()
        assert (on_disk(), len(own(library))) == (before, 1)


def test_undoing_the_first_save_leaves_no_pack():
    library = Library()
    ghoul = next(card for card in library.cards("angoli") if card.picture)
    user_packs.save_cards(library, user_packs.own_pack(library, "New", "angoli"), [ghoul]).undo()
    assert (list(resources.user_packs_dir().iterdir()), library.problems) == ([], [])


def test_a_failed_write_changes_nothing():
    library, pack, file = pack_by_hand()
    (file.parent / "pictures").write_text("A file where the folder should go", encoding="utf-8")
    before, [rat] = on_disk(), own(library)
    with pytest.raises(UserError, match="cannot be written"):
        user_packs.save_cards(library, pack, [replace(rat, picture=library.pictures.add(b"picture"))])
    assert (on_disk(), own(library)) == (before, [rat])


@pytest.mark.parametrize(
    ("name", "reason"), [("orrori a vapore", "comes with Gettone"), ("mine", "other game"), (" ", "a name")]
)
def test_a_pack_that_cannot_be_used_is_refused_by_name(name, reason):
    library, _pack, _file = pack_by_hand()
    with pytest.raises(UserError, match=reason):
        user_packs.own_pack(library, name, "newreality")
