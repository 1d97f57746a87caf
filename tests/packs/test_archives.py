"""A pack goes into a zip and comes back the same; a bad zip is refused and changes nothing."""

import io
import stat
import struct
import unicodedata
import zipfile

import msgspec
import pytest
from PIL import Image

from tests.support.archives import import_archive
from vtt.cli import main
from vtt.engine.errors import UserError
from vtt.games import GAMES
from vtt.packs import user_packs
from vtt.packs.archives import export_archive, plan_archive
from vtt.packs.library import Library
from vtt.platform import resources

PACK = {"pack.toml": 'system = "angoli"', "cards.toml": '[[creature]]\nname = "Rat"\npicture = "città.png"'}


def png(size=(8, 8), mode="RGB", **options):
    Image.new(mode, size).save(data := io.BytesIO(), "PNG", **options)
    return data.getvalue()


def zipped(folder, files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(folder / "pack.zip", "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return folder / "pack.zip"


def patched(path, offset, layout, value):
    """Changes a field of the last entry in the zip's directory."""
    data = bytearray(path.read_bytes())
    struct.pack_into(layout, data, data.rindex(b"PK\1\2") + offset, value)
    path.write_bytes(data)
    return path


def contents(library, pack):
    """Every field, with pictures and sounds as their bytes and ids without their pack."""

    def plain(value, name=""):
        if isinstance(value, dict):
            return {key: plain(part, key) for key, part in value.items() if key != "image"}
        if isinstance(value, tuple):
            return [plain(part, name) for part in value]
        if name in ("picture", "key", "image_key"):
            return library.pictures.read(value)
        return (
            value.rpartition("/")[2]
            if name in ("id", "clues", "encounter") and isinstance(value, str)
            else value
        )

    return [plain(msgspec.to_builtins(entry.card)) for entry in library.in_pack(pack)]


def on_disk():
    return {file: file.read_bytes() for file in resources.user_packs_dir().rglob("*") if file.is_file()}


def shipped_zip(library, system, folder):
    [pack] = [pack for pack in library.packs if pack.system == system]
    export_archive(library, pack, folder / "out.zip")
    return pack, folder / "out.zip"


@pytest.mark.parametrize("system", GAMES)
def test_a_shipped_pack_comes_back_the_same_and_so_does_its_copy(system, tmp_path):
    library = Library()
    pack, path = shipped_zip(library, system, tmp_path)
    assert import_archive(library, path, "Mine", system) == []
    export_archive(library, library.packs[-1], path)
    assert import_archive(library, path, "Second", system) == []
    again = Library()
    assert again.problems == []
    assert contents(again, "Mine") == contents(again, "Second") == contents(again, pack.id)


def test_deleting_a_creature_keeps_the_encounters_that_have_it(tmp_path):
    library, foes = Library(), '\n[[encounter]]\nname = "Cellar"\nfoes = [{ card = "rat", count = 2 }]'
    files = PACK | {"cards.toml": PACK["cards.toml"] + foes, "città.png": png()}
    import_archive(library, zipped(tmp_path, files), "Mine", "angoli")
    user_packs.delete_cards(library, library.packs[-1], ["mine/rat"])
    [cellar] = contents(Library(), "Mine")
    assert [(foe["card"]["name"], foe["count"]) for foe in cellar["foes"]] == [("Rat", 2)]


def test_importing_again_updates_and_can_be_undone(tmp_path):
    library, files = Library(), PACK | {"città.png": png()}
    import_archive(library, zipped(tmp_path, files), "Mine", "angoli")
    before = on_disk()
    files["cards.toml"] += "\nhit_points = 17"
    pack = user_packs.own_pack(library, "mine", "angoli")
    change = user_packs.save_cards(
        library, pack, plan_archive(library, zipped(tmp_path, files), "mine", "angoli")[0].cards
    )
    assert [card["hit_points"] for card in contents(library, "Mine")] == [17]
    assert on_disk().keys() == before.keys()
    change.undo()
    assert on_disk() == before


@pytest.mark.parametrize("maker", ["macOS", "Windows"])
def test_a_folder_zipped_by_the_desktop_is_a_pack(maker, tmp_path):
    if maker == "macOS":
        name = unicodedata.normalize("NFD", "città").encode()
        files = {"__MACOSX/Mine/._pack.toml": b"\0\5", "Mine/": "", "Mine/._cards.toml": b"\0\5"}
    else:
        name, files = "città".encode("cp850"), {"Mine\\": "", "Mine\\Thumbs.db": "x"}
    slash, stand_in = "/" if maker == "macOS" else "\\", "Q" * len(name)
    files |= {f"Mine{slash}{file}": data for file, data in (PACK | {f"{stand_in}.png": png()}).items()}
    path = zipped(tmp_path, files)
    # Neither says how its names are encoded, which zipfile always does.
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), name))
    library = Library()
    assert import_archive(library, path, "Mine", "angoli") == []
    assert [card["picture"] for card in contents(library, "Mine")] == [png()]


def test_stray_files_that_windows_cannot_name_do_not_cost_the_pack(tmp_path):
    strays = dict.fromkeys(("Icon\r", "chi è?.txt", "aux/notes.txt", "nul.png"), "x")
    library, path = Library(), zipped(tmp_path, PACK | strays | {"città.png": png()})
    assert import_archive(library, path, "M", "angoli") == []
    assert [card["picture"] for card in contents(library, "M")] == [png()]


def test_a_photo_in_a_zip_is_made_upright_and_small(tmp_path):
    exif, library = Image.Exif(), Library()
    exif[0x0112] = 6
    import_archive(
        library, zipped(tmp_path, PACK | {"città.png": png((3000, 1000), exif=exif)}), "M", "angoli"
    )
    assert Image.open(io.BytesIO(contents(library, "M")[0]["picture"])).size == (400, 1200)


def test_bad_cards_and_pictures_are_named_and_the_rest_is_kept(tmp_path):
    (tmp_path / "private.png").write_bytes(png())
    more = '[[creature]]\nname = "Bad"\ncost = "x"\n'
    more += f"[[creature]]\nname = \"Spy\"\npicture = '{tmp_path}/private.png'"
    library, path = Library(), zipped(tmp_path, PACK | {"città.png": "text", "more.toml": more})
    problems = import_archive(library, path, "Mine", "angoli")
    assert [(one.card, one.field) for one in problems] == [
        ("Bad", "cost"),
        ("Spy", "picture"),
        ("Rat", "picture"),
    ]
    assert problems[0].file == path / "more.toml"
    assert [(card["name"], card["picture"]) for card in contents(library, "Mine")] == [
        ("Rat", None),
        ("Spy", None),
    ]


def test_a_dry_run_and_a_cancelled_import_change_nothing(tmp_path):
    def cancel(done, total):
        if total and done == total:
            raise KeyboardInterrupt

    path = zipped(tmp_path, PACK | {"città.png": png()})
    assert import_archive(Library(), path, "Mine", "angoli", dry_run=True) == []
    with pytest.raises(KeyboardInterrupt):
        plan_archive(Library(), path, "Mine", "angoli", cancel)
    assert on_disk() == {}


def link():
    entry = zipfile.ZipInfo("pictures")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


def text_file(folder):
    (folder / "pack.zip").write_text("name,cost", encoding="utf-8")
    return folder / "pack.zip"


REFUSED = [
    ("other game", lambda at: zipped(at, PACK | {"pack.toml": 'system = "newreality"'})),
    ("newer Gettone", lambda at: zipped(at, PACK | {"pack.toml": 'system = "angoli"\nformat = 9'})),
    ("not a zip", text_file),
    ("gone.zip", lambda at: at / "gone.zip"),
    ("no pack.toml", lambda at: zipped(at, {"a.png": png()})),
    ("no cards", lambda at: zipped(at, {"pack.toml": PACK["pack.toml"]})),
    ("several packs", lambda at: zipped(at, {"a/pack.toml": "", "b/pack.toml": ""})),
    ("encrypted", lambda at: patched(zipped(at, PACK), 8, "<H", 1)),
    ("more than 1 GB", lambda at: patched(zipped(at, PACK | {"a": "x"}), 24, "<I", 1_000_000_001)),
    ("more than 50 MB", lambda at: patched(zipped(at, PACK), 24, "<I", 50_000_001)),
    ("not the size", lambda at: patched(zipped(at, PACK | {"a": bytes(5_000_000)}), 24, "<I", 10)),
    ("unusual way", lambda at: zipped(at, PACK, zipfile.ZIP_BZIP2)),
    ("points outside", lambda at: zipped(at, PACK | {"../out.txt": "x"})),
    ("points outside", lambda at: zipped(at, PACK | {"a\\..\\..\\out.txt": "x"})),
    ("points outside", lambda at: zipped(at, PACK | {f"{at}/out.txt": "x"})),
    ("points outside", lambda at: zipped(at, PACK | {"C:out.txt": "x"})),
    ("is a link", lambda at: zipped(at, PACK | {link(): str(at), "pictures/out.txt": "x"})),
    ("200 megapixels", lambda at: zipped(at, PACK | {"città.png": png((15_000, 14_000), "1")})),
]


@pytest.mark.parametrize(("cause", "make"), REFUSED, ids=[cause for cause, _make in REFUSED])
def test_a_bad_archive_is_refused_with_its_cause_and_changes_nothing(cause, make, tmp_path):
    library = Library([])
    with pytest.raises(UserError, match=cause):
        import_archive(library, make(tmp_path), "Mine", "angoli")
    assert library.packs == []
    assert [file.name for file in tmp_path.rglob("*") if file.is_file()] in ([], ["pack.zip"])


def test_a_failed_export_leaves_nothing_behind(tmp_path):
    (tmp_path / "out.zip").mkdir()
    with pytest.raises(UserError, match=r"out\.zip cannot be created"):
        shipped_zip(Library(), "angoli", tmp_path)
    assert [file.name for file in tmp_path.rglob("*") if file.is_file()] == []


def test_the_export_command_writes_a_zip_and_refuses_other_endings(tmp_path, capsys):
    assert main(["cards", "export", "new-reality", "-o", str(tmp_path / "a.ZIP")]) == 0
    assert "pack.toml" in zipfile.ZipFile(io.BytesIO((tmp_path / "a.ZIP").read_bytes())).namelist()
    assert main(["cards", "export", "new-reality", "-o", str(tmp_path / "a.rar")]) == 1
    assert "must end in .csv, .xlsx or .zip" in capsys.readouterr().err
