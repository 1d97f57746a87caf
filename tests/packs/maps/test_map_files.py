"""Maps in packs: typed by hand, imported, checked and shared."""

import base64
import io
import json
import random
import struct
import zlib
from contextlib import suppress

import pytest
from msgspec.structs import replace
from PIL import Image

from tests.support.maps import HOUSE, picture_bytes, points, universal_vtt, write_universal_vtt
from tests.support.packs import write_pack
from tests.support.seeds import seeds
from vtt.cli import main
from vtt.engine.errors import UserError
from vtt.features.maps.card import Door, MapCard, Pin, Room
from vtt.packs.library import Library
from vtt.packs.maps.importing import card_of, keep, read_map
from vtt.platform import resources

SEEDS = seeds(2)
TYPED = """
[[clue]]
name = "Wet key"
[[map]]
name = "Crypt"
picture = "crypt 20x10.png"
walls = ["0,0 10, 0 10,4.5", [[1, 1], [2, 2]]]
doors = ["10,4.5 10,5.5", { ends = "3,0 4,0", secret = true }]
rooms = [{ name = "Nave", outline = "0,0 10,10" }]
pins = [{ at = "3,3", note = "Loose stone", clues = ["Wet key"] }]
[[adventure]]
name = "Night"
scenes = [{ id = "one", map = "Crypt" }]
"""


def own_library():
    return Library([resources.user_packs_dir()])


def maps_in(library):
    return library.of_type("angoli", MapCard)


def run(*arguments):
    return main(["cards", *map(str, arguments)])


def typed_pack(text=TYPED):
    folder = write_pack(resources.user_packs_dir(), text)
    (folder / "crypt 20x10.png").write_bytes(picture_bytes((3000, 1500)))
    return folder


def added(library, read):
    return keep(library, "angoli", "mine", card_of(read, library.pictures), library.pictures.read)


def test_a_typed_map_is_held_by_its_scene_and_shared_at_full_resolution(tmp_path):
    folder = typed_pack()
    assert run("export", "mine", "-o", tmp_path / "m.zip") == 0
    assert run("import", tmp_path / "m.zip", "--system", "angoli", "--pack", "theirs") == 0
    library = own_library()
    assert (library.problems, len(maps_in(library))) == ([], 2)
    for card, story in zip(
        maps_in(library), (one for one in library.cards("angoli") if one.kind == "adventure"), strict=True
    ):
        assert (card.size, card.walls) == ((20, 10), (((0, 0), (10, 0), (10, 4.5)), ((1, 1), (2, 2))))
        assert card.doors == (Door(((10, 4.5), (10, 5.5))), Door(((3, 0), (4, 0)), secret=True))
        assert card.pins == (Pin((3, 3), note="Loose stone", clues=(card.id.replace("crypt", "wet key"),)),)
        assert library.pictures.read(card.image_key) == (folder / "crypt 20x10.png").read_bytes()
        assert story.held_cards()[story.scenes[0].map] == card


def test_the_checker_names_every_fault(capsys):
    folder = typed_pack(
        TYPED.replace('["Wet key"]', '["Wet kay", "gone/key"]').replace("walls =", "size = [10, 10]\nwalls =")
        + '[[map]]\nname = "A"\nwalls = ["1,2 3;4"]\ndoors = ["1,1"]\n'
        + '[[map]]\nname = "B"\npins = [{ at = "90,1" }]\nrooms = [{ name = "R", outline = "1,1 1,2" }]\n'
        + '[[map]]\nname = "C"\nimage = "cut.png"\n[[map]]\nname = "D"\nimage = "none.png"\n'
    )
    (folder / "cut.png").write_bytes(picture_bytes()[:-40])
    assert run("check", "mine") == 1
    told = capsys.readouterr().out
    for fault in (
        "Wet kay”. Did you mean",
        "no pack has the card “gone/key”",
        "3000 × 1500 pixels",
        "“3;4” is not a point",
        "it must have two points",
        "pins[1].at”: it lies outside",
        "3 different points",
        "cut.png cannot be opened",
        "“none.png” was not found",
    ):
        assert fault in told


def test_a_universal_vtt_file_is_one_card_and_coming_again_keeps_what_was_prepared(tmp_path, capsys):
    path = write_universal_vtt(tmp_path / "Old Mill.DD2VTT")
    importing = ("import", path, "--system", "angoli", "--pack", "mine")
    assert run(*importing) == 0
    [card] = maps_in(library := own_library())
    assert (card.walls, card.doors) == ((((5, 0), (5, 2)), ((5, 3), (5, 5))), (Door(((5, 2), (5, 3))),))
    assert library.pictures.read(card.image_key) == picture_bytes()
    rooms = (Room("Loft", ((0, 0), (5.25, 5))),)
    keep(library, "angoli", "mine", replace(card, rooms=rooms), library.pictures.read)
    write_universal_vtt(
        path, portals=[], image=base64.b64encode(new := picture_bytes((400, 200), "WEBP")).decode()
    )
    assert run(*importing) == 0
    [card] = maps_in(library := own_library())
    assert (card.rooms, card.doors, library.pictures.read(card.image_key)) == (rooms, (), new)
    capsys.readouterr()
    assert run("list", "--json", "--pack", "mine") == 0
    [row] = json.loads(capsys.readouterr().out)
    assert [row[key] for key in ("kind", "name", "columns", "rows", "doors")] == ["map", "Old Mill", 10, 5, 0]


def test_a_sketch_that_is_kept_in_a_pack_has_all_that_was_prepared():
    pins = (Pin((1, 1), {"it": "Pozzo", "en": "Well"}, encounter="#the campaign's own"),)
    sketch = replace(HOUSE, square=0.75, origin=(0.25, 0), metres=2, pins=pins)
    kept = keep(library := own_library(), "angoli", "mine", sketch, library.pictures.read)
    doors, rooms = (tuple(replace(one, id="") for one in parts) for parts in (HOUSE.doors, HOUSE.rooms))
    assert (kept, library.problems) == (replace(sketch, id="mine/house", doors=doors, rooms=rooms), [])


def test_what_exporters_leave_in_a_file_is_tidied(tmp_path):
    walls = [points((3.5, 11)), points((3.5, 11), (3.5, 11), (9000, 11)), points((50, 50), (60, 60)), []]
    portals = [{"bounds": points((3, 12), (4, 12)), "closed": False}, {"bounds": points((50, 1), (51, 1))}]
    fields = universal_vtt(format="1.0", line_of_sight=walls, portals=portals, objects_line_of_sight=None)
    (path := tmp_path / "a.uvtt").write_text(json.dumps(fields), encoding="utf-16")
    card = read_map(path).card
    assert (card.walls, card.doors) == ((((1, 1), (10.5, 1)),), (Door(((0.5, 2), (1.5, 2)), open=True),))


def png_header(width, height):
    header = b"IHDR" + struct.pack(">II5B", width, height, 8, 2, 0, 0, 0)
    return picture_bytes()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture_bytes()[33:]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"image": ""}, "it has no picture"),
        ({"image": "aGVsbG8="}, "its picture cannot be opened: it is not a picture"),
        ({"image": base64.b64encode(png_header(15_000, 10_001)).decode()}, "larger than 150 megapixels"),
        ({"resolution": {}}, "resolution.map_size: it is missing"),
        ({"resolution": {"map_size": {"x": 0, "y": 5}}}, "resolution.map_size"),
        (
            {"portals": [{"bounds": points((1, "a"), (1, 2))}]},
            r"portals\[1\].bounds\[1\].y: it must be a number",
        ),
        ({"line_of_sight": [points((3, 11), (4, 11)) * 10_001]}, "20002 points, and the limit is 20000"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, changes, cause):
    with pytest.raises(UserError, match=f"a.uvtt cannot be imported: .*{cause}"):
        read_map(write_universal_vtt(tmp_path / "a.uvtt", **changes))


def test_a_picture_keeps_its_resolution_upright(tmp_path):
    exif = Image.Exif()
    exif[274] = 6
    (path := tmp_path / "photo.jpg").write_bytes(picture_bytes((3200, 1600), "JPEG", exif=exif))
    library = own_library()
    card = added(library, read_map(path))
    sizes = [
        Image.open(io.BytesIO(library.pictures.read(key))).size for key in (card.image_key, card.picture)
    ]
    assert (card.size, sizes) == ((16, 32), [(1600, 3200), (600, 1200)])
    for mode, kind in (("CMYK", "JPEG"), ("I;16", "PNG"), ("RGBA", "TIFF"), ("P", "GIF")):
        path.write_bytes(picture_bytes(kind=kind, mode=mode))
        assert Image.open(io.BytesIO(read_map(path).image.data)).size == (200, 100)


def spoilt(chance, value):
    if isinstance(value, dict | list) and value and chance.random() < 0.85:
        value, place = (
            value.copy(),
            chance.choice(list(value) if isinstance(value, dict) else range(len(value))),
        )
        if chance.random() < 0.15:
            del value[place]
        else:
            value[place] = spoilt(chance, value[place])
        return value
    return chance.choice(
        [None, "", "7", "é", -1, 0, 1e-9, 3.3, 1e308, 10**400, float("nan"), True, [], {}, [[]]]
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_spoilt_file_is_refused_or_gives_a_map_that_a_pack_keeps(tmp_path, seed):
    chance, path, cards = random.Random(seed), tmp_path / "a.uvtt", {}
    for _file in range(200):
        data = bytearray(json.dumps(spoilt(chance, universal_vtt())).encode())
        if chance.random() < 0.3:
            data[chance.randrange(len(data))] = chance.randrange(256)
        path.write_bytes(data[: chance.randrange(len(data))] if chance.random() < 0.1 else data)
        with suppress(UserError):
            found = read_map(path)
            cards[found.card] = found
    assert len(cards) > 3
    library = own_library()
    for card, found in list(cards.items())[:8]:
        saved = added(library, found)
        assert (saved.size, saved.walls, saved.doors) == (card.size, card.walls, card.doors)
