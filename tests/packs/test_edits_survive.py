"""What the user has written in a pack outlasts other windows, imports and kills."""

import io
import subprocess
import sys
import zipfile

import pytest
from msgspec.structs import replace
from PIL import Image

from tests.support.packs import MANIFEST, write_pack
from vtt.cli import main
from vtt.engine.cards import SceneCard
from vtt.engine.errors import UserError
from vtt.features.oracle.model import Prompt
from vtt.games.angoli.model.cards import CreatureCard
from vtt.packs.library import Library
from vtt.packs.user_packs import delete_cards, own_pack, save_cards
from vtt.platform import resources

RAT = '[[creature]]\nname = "Rat"\nhit_points = {}\narmour = {}\n'
ADDS_A_RAT = """
import sys
from vtt.packs.library import Library
from vtt.packs.user_packs import own_pack, save_cards
from vtt.games.angoli.model.cards import CreatureCard
library = Library()
pack = own_pack(library, "Mine", "angoli")
print("ready", flush=True)
sys.stdin.read()
for _again in range(5):
    save_cards(library, pack, [CreatureCard(name="Rat", description=sys.argv[1])])
"""
IS_KILLED_AT_A_RENAME = """
import itertools, os, sys
from vtt.cli import main
renames = itertools.count()
def watch(event, _details):
    if event == "os.rename" and next(renames) == int(sys.argv[1]):
        os.kill(os.getpid(), 9)
sys.addaudithook(watch)
sys.exit(main(sys.argv[2:]))
"""


def own():
    library = Library()
    assert library.problems == []
    return [entry.card for entry in library.entries if entry.pack.own]


def numbers():
    return [(card.name, card.hit_points, card.armour) for card in own() if card.kind == "creature"]


def window():
    library = Library()
    library.cards("angoli")
    return library, own_pack(library, "Mine", "angoli")


def edit(kind="creature", **fields):
    card = next(card for card in own() if card.kind == kind)
    save_cards(*window(), [replace(card, **fields)])


def picture(size, colour="red"):
    Image.new("RGB", size, colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def importing(file, *flags):
    return ["cards", "import", str(file), "--system=angoli", "--pack=Mine", *flags]


def zipped(folder, cards, **pictures):
    with zipfile.ZipFile(folder / "gift.zip", "w") as archive:
        archive.writestr("pack.toml", MANIFEST)
        archive.writestr("cards.toml", cards)
        for name, colour in pictures.items():
            archive.writestr(f"{name}.png", picture((8, 8), colour))
    return folder / "gift.zip"


@pytest.fixture
def bring(tmp_path, capsys):
    def run(name, text, *flags):
        if name == "gift.zip":
            zipped(tmp_path, text)
        else:
            (tmp_path / name).write_text(text, encoding="utf-8")
        assert main(importing(tmp_path / name, *flags)) == 0
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("on_disk", "expected"),
    [
        (RAT.format(5, 3), [("Rat", 9, 3)]),
        (RAT.format(9, 1), [("Rat", 9, 1)]),
        (RAT.format(7, 3), [("Rat", 7, 3), ("Rat (copy)", 9, 3)]),
        ("", [("Rat", 9, 1)]),
    ],
    ids=["another field", "the same change", "the same field", "deleted"],
)
def test_saving_keeps_what_changed_on_disk_meanwhile(on_disk, expected):
    write_pack(resources.user_packs_dir(), RAT.format(5, 1))
    (library, pack), [rat] = window(), own()
    write_pack(resources.user_packs_dir(), on_disk)
    save_cards(library, pack, [replace(rat, hit_points=9)])
    assert numbers() == expected


def test_a_card_left_broken_meanwhile_can_still_be_mended():
    file = write_pack(resources.user_packs_dir(), RAT.format(5, 1)) / "cards.toml"
    (library, pack), [rat] = window(), own()
    file.write_text(RAT.format('"many"', 3), encoding="utf-8")
    save_cards(library, pack, [replace(rat, hit_points=9)])
    file.write_text(file.read_text(encoding="utf-8").replace('"many"', "7"), encoding="utf-8")
    assert numbers() == [("Rat", 7, 3), ("Rat", 9, 1)]


@pytest.mark.parametrize(("system", "reason"), [("newreality", "other game"), ("chess", "pack.toml")])
def test_nothing_is_saved_in_a_pack_that_stopped_being_of_this_game(system, reason):
    write_pack(resources.user_packs_dir(), "")
    library, pack = window()
    folder = write_pack(resources.user_packs_dir(), "", MANIFEST.replace("angoli", system))
    with pytest.raises(UserError, match=reason):
        save_cards(library, pack, [CreatureCard(name="Rat")])
    assert (folder / "cards.toml").read_bytes() == b""


def test_deleting_a_card_spares_an_encounter_that_came_meanwhile():
    write_pack(resources.user_packs_dir(), RAT.format(5, 1))
    library, pack = window()
    cellar = '[[encounter]]\nname = "Cellar"\nfoes = [{ card = "rat" }]\n'
    write_pack(resources.user_packs_dir(), RAT.format(5, 1) + cellar)
    delete_cards(library, pack, ["mine/rat"])
    assert [(card.name, card.foes[0].card.hit_points) for card in own()] == [("Cellar", 5)]


def test_two_processes_adding_one_name_at_once_keep_every_card():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        subprocess.Popen([sys.executable, "-c", ADDS_A_RAT, "A"], **pipes) as first,
        subprocess.Popen([sys.executable, "-c", ADDS_A_RAT, "B"], **pipes) as second,
    ):
        assert [one.stdout.readline().strip() for one in (first, second)] == [b"ready"] * 2
        first.stdin.close()
        second.stdin.close()
    assert (first.returncode, second.returncode) == (0, 0)
    assert sorted(card.description for card in own()) == ["A"] * 5 + ["B"] * 5


def test_a_pack_that_another_window_made_is_used_and_not_doubled():
    late = Library()
    save_cards(*window(), [CreatureCard(name="Rat")])
    save_cards(late, own_pack(late, "Mine", "angoli"), [CreatureCard(name="Bat")])
    assert [card.id for card in own()] == ["mine/rat", "mine/bat"]


def test_a_zip_brings_its_own_changes_and_leaves_the_edits(bring):
    bring("gift.zip", RAT.format(5, 1))
    edit(hit_points=9)
    assert "Rat: your edits are kept" in bring("gift.zip", RAT.format(5, 1))
    assert numbers() == [("Rat", 9, 1)]
    assert "0 new, 1 updated" in bring("gift.zip", RAT.format(6, 2))
    assert numbers() == [("Rat", 9, 2)]
    assert "Rat: your edits are replaced" in bring("gift.zip", RAT.format(6, 2), "--replace")
    assert numbers() == [("Rat", 6, 2)]
    assert "edits" not in bring("gift.zip", RAT.format(7, 2))
    assert numbers() == [("Rat", 7, 2)]


@pytest.mark.parametrize("record", [None, b"{not JSON", b"[1]"])
def test_a_zip_leaves_a_card_that_it_is_not_known_to_have_brought(bring, record):
    folder = write_pack(resources.user_packs_dir(), RAT.format(9, 1))
    if record:
        (folder / ".imported-zip.json").write_bytes(record)
    assert "Rat: your edits are kept" in bring("gift.zip", RAT.format(5, 1))
    assert numbers() == [("Rat", 9, 1)]


@pytest.mark.parametrize("system", ["angoli", "newreality"])
def test_a_whole_pack_imported_twice_has_nothing_to_update_or_keep(tmp_path, capsys, system):
    shipped = next(pack for pack in Library().packs if pack.system == system)
    assert main(["cards", "export", shipped.id, "-o", str(tmp_path / "all.zip")]) == 0
    for _again in range(2):
        capsys.readouterr()
        assert main(importing(tmp_path / "all.zip", f"--system={system}")) == 0
    assert capsys.readouterr().out == "Imported all.zip into “Mine”: 0 new, 0 updated.\n"


def test_a_new_encounter_in_a_zip_has_the_creature_as_edited(bring):
    bring("gift.zip", RAT.format(5, 1))
    edit(hit_points=9)
    bring("gift.zip", RAT.format(5, 2) + '[[encounter]]\nname = "Cellar"\nfoes = [{ card = "rat" }]\n')
    [foe] = own()[-1].foes
    assert (foe.card.hit_points, foe.card.armour) == (9, 2)


def test_an_edited_adventure_stays_and_an_untouched_one_is_updated(bring):
    story = '[[adventure]]\nname = "Tale"\n[[adventure.scenes]]\nid = "a"\ntext = "{}"\nending = "victory"\n'
    for text in ("First", "Second"):
        bring("gift.zip", story.format(text))
    file = resources.user_packs_dir() / "mine" / "cards.toml"
    file.write_bytes(file.read_bytes().replace(b"Second", b"My own"))
    assert "Tale: your edits are kept" in bring("gift.zip", story.format("Third"))
    assert "My own" in repr(own())


def test_a_picture_of_ones_own_outlasts_a_zip(tmp_path):
    gift = zipped(tmp_path, RAT.format(5, 1) + 'picture = "rat.png"', rat="red")
    assert main(importing(gift)) == 0
    (library, pack), blue = window(), picture((8, 8), "blue")
    save_cards(library, pack, [replace(own()[0], picture=library.pictures.add(blue))])
    assert main(importing(gift)) == 0
    assert [window()[0].pictures.read(card.picture) for card in own()] == [blue]


def test_a_spreadsheet_brings_the_cells_that_changed_in_it(bring):
    bring("rats.csv", "name,hp,armour\nRat,5,1")
    edit(hit_points=9)
    bring("notes.csv", "name,description\nRat,Grey")
    assert "0 new, 0 updated" in bring("rats.csv", "name,hp,armour\nRat,5,1")
    assert "Rat: your edits are kept" in bring("rats.csv", "name,hp,armour\nRat,5,2")
    assert numbers() == [("Rat", 9, 2)]
    bring("rats.csv", "name,hp,armour\nRat,7,2")
    assert numbers() == [("Rat", 7, 2)]


def test_what_a_spreadsheet_changed_outlasts_the_zip(bring):
    bring("gift.zip", RAT.format(5, 1))
    bring("rats.csv", "name,hp\nRat,9")
    bring("gift.zip", RAT.format(5, 1))
    assert numbers() == [("Rat", 9, 1)]


@pytest.mark.parametrize(
    ("edited", "file", "expected"),
    [
        ("Fog Drizzle Sun", "Fog Rain Sun", "Fog Drizzle Sun"),
        ("Fog Drizzle Sun", "Mist Fog Rain Sun Hail", "Mist Fog Drizzle Sun Hail"),
        ("Fog Drizzle Sun", "Fog Storm Sun", "Fog Drizzle Sun"),
        ("Fog Rain Sun Ash", "Fog Rain Sun Hail", "Fog Rain Sun Ash Hail"),
        ("Fog Rain Sun Ash", "Mist Rain Sun Ash", "Mist Rain Sun Ash"),
        ("Rain Sun", "Fog Rain Heat", "Rain Heat"),
    ],
)
def test_an_oracle_table_keeps_its_edited_entries_and_takes_the_new(bring, edited, file, expected):
    bring("sky.txt", "Fog\nRain\nSun", "--kind=oracle")
    edit("oracle", entries=tuple(Prompt(text=text) for text in edited.split()))
    bring("sky.txt", file.replace(" ", "\n"), "--kind=oracle")
    assert [[entry.text for entry in table.entries] for table in own()] == [expected.split()]


def test_an_oracle_table_stays_as_edited_where_the_two_would_overlap(bring):
    bring("sky.txt", "1 Fog\n2 Rain\n3 Sun", "--kind=oracle")
    entries = (*own()[0].entries, Prompt(roll=4, text="Ash"))
    edit("oracle", entries=entries)
    assert "Sky: your edits are kept" in bring("sky.txt", "1 Fog\n2 Rain\n3 Sun\n4 Hail", "--kind=oracle")
    assert own()[0].entries == entries


@pytest.mark.parametrize("before", ["", RAT.format(5, 1).replace("Rat", "Bat")], ids=["new pack", "old pack"])
def test_a_kill_at_any_step_of_an_import_leaves_packs_that_load(tmp_path, monkeypatch, before):
    gift = zipped(tmp_path, RAT.format(5, 1) + 'picture = "rat.png"', rat="red")
    for step in range(10):
        monkeypatch.setenv("VTT_DATA_DIR", str(tmp_path / str(step)))
        if before:
            write_pack(resources.user_packs_dir(), before)
        old = [card.name for card in own()]
        command = [sys.executable, "-B", "-c", IS_KILLED_AT_A_RENAME, str(step), *importing(gift)]
        if subprocess.run(command, capture_output=True, check=False).returncode == 0:
            break
        assert [card.name for card in own()] in (old, [*old, "Rat"])
        assert main(importing(gift)) == 0
        assert [card.id for card in own()][len(old) :] == ["mine/rat"]
        assert list(resources.user_packs_dir().rglob("*.draft")) == []
    assert 0 < step < 9


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_pictures_come_back_from_a_table_as_they_went(tmp_path, suffix):
    (library, pack), wide = window(), picture((2560, 1440))
    save_cards(library, pack, [SceneCard(name="Moor", picture=library.pictures.add(wide))])
    assert main(["cards", "export", "Mine", "-o", str(tmp_path / f"out{suffix}")]) == 0
    assert main(importing(tmp_path / f"out{suffix}", "--pack=Copy")) == 0
    assert [window()[0].pictures.read(card.picture) for card in own()] == [wide, wide]


def test_a_scene_in_a_table_keeps_enough_pixels_for_a_screen(tmp_path, bring):
    (tmp_path / "moor.png").write_bytes(picture((3200, 1800)))
    bring("all.csv", "kind,name,picture\nscene,Moor,moor.png\ncreature,Rat,moor.png")
    pictures = {card.name: window()[0].pictures.read(card.picture) for card in own()}
    widths = {name: Image.open(io.BytesIO(data)).width for name, data in pictures.items()}
    assert widths == {"Moor": 2560, "Rat": 1200}
