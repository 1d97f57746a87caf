"""An import or an export can be stopped at any of its reports, and then leaves everything as it was."""

from itertools import count

import pytest
from PIL import Image

from vtt.games.angoli.model.cards import CreatureCard
from vtt.packs.archives import export_pack
from vtt.packs.library import Library
from vtt.packs.reimporting import Import
from vtt.packs.spreadsheets.grid import Cancelled
from vtt.packs.user_packs import own_pack, save_cards
from vtt.platform import resources


def held_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def stopping_after(reports):
    heard = count(1)

    def progress(_done, _total):
        if next(heard) > reports:
            raise Cancelled

    return progress


def stops(work, look):
    """Stops it ever later, until it ends. Returns how often it was stopped."""
    before, reports = look(), 0
    while True:
        try:
            work(stopping_after(reports))
        except Cancelled:
            assert look() == before
            reports += 1
        else:
            assert look() != before
            return reports


def pictured(library, folder, name):
    Image.new("RGB", (8, 8), name).save(folder / f"{name}.png")
    return CreatureCard(name=name, picture=library.pictures.add_file(folder / f"{name}.png"))


@pytest.mark.parametrize("is_new", [True, False])
def test_a_stopped_import_leaves_the_pack_and_the_library(tmp_path, is_new):
    library = Library([resources.user_packs_dir()])
    pack = own_pack(library, "Mine", "angoli")
    if not is_new:
        save_cards(library, pack, [pictured(library, tmp_path, "blue")])
    outcome = Import(library, pack, [pictured(library, tmp_path, one) for one in ("red", "green")], "zip")
    assert stops(outcome.save, lambda: (held_in(resources.user_packs_dir()), library.entries)) == 4
    assert [card.name for card in library.cards("angoli")] == ["blue", "red", "green"][is_new:]


@pytest.mark.parametrize("suffix", [".zip", ".csv", ".xlsx"])
def test_a_stopped_export_leaves_the_earlier_one(tmp_path, suffix):
    library = Library([resources.user_packs_dir()])
    pack = own_pack(library, "Mine", "angoli")
    save_cards(library, pack, [pictured(library, tmp_path, one) for one in ("red", "green")])
    (path := tmp_path / "out" / f"mine{suffix}").parent.mkdir()
    path.write_bytes(b"earlier")

    def export(progress):
        export_pack(library, pack, path, lambda: ",", progress)

    assert stops(export, lambda: held_in(path.parent)) >= 3
