"""`vtt cards import`, and tables that were exported."""

from pathlib import Path
from typing import Any

import msgspec
import pytest
from openpyxl import Workbook, load_workbook
from PIL import Image

from vtt.cli import main
from vtt.engine.errors import UserError
from vtt.games.angoli.model.cards import CreatureCard, HeroCard, ItemCard
from vtt.packs.library import Library
from vtt.packs.spreadsheets.export import NOT_IN_TABLES, export_table
from vtt.packs.spreadsheets.plan import plan_import
from vtt.packs.spreadsheets.sources import read_tables
from vtt.packs.user_packs import own_pack, save_cards

Output = pytest.CaptureFixture[str]


def run(file: Path, *flags: str, system: str = "angoli", pack: str = "Mine") -> int:
    return main(["cards", "import", str(file), "--system", system, "--pack", pack, *flags])


def written(folder: Path, text: str) -> Path:
    folder.mkdir(exist_ok=True)
    (folder / "table.csv").write_text(text, encoding="utf-8")
    return folder / "table.csv"


def cards(pack: str = "Mine") -> list[Any]:
    return [entry.card for entry in Library().in_pack(pack)]


def saved(*held: Any) -> Library:
    save_cards(library := Library(), own_pack(library, "Mine", "angoli"), held)
    return library


def essence(card: Any) -> object:
    """Ids and the pictures' keys depend on the pack."""

    def plain(value: Any) -> Any:
        if isinstance(value, dict):
            local = {"id": value.get("id", "").partition("/")[2], "picture": bool(value.get("picture"))}
            return {name: plain(part) for name, part in value.items()} | local
        return [plain(part) for part in value] if isinstance(value, tuple | list) else value

    return plain(msgspec.to_builtins(card))


def test_two_bad_rows_of_twenty_are_named_and_nothing_is_duplicated(tmp_path: Path, capsys: Output) -> None:
    rows = [f"Mostro {n};{ {4: 'tanti', 11: '-3'}.get(n, n) }" for n in range(1, 21)]
    file = written(tmp_path, "\n".join(["Nome;PF", *rows]))
    for changes in ("18 new, 0 updated", "0 new, 18 updated"):
        assert run(file) == 1
        out, err = capsys.readouterr()
        assert f"Imported 18 of 20 rows into “Mine”: {changes}" in out
        assert "Row 5, column “PF”, value “tanti”" in err
        assert "Row 12, column “PF”, value “-3”" in err
        assert [card.hit_points for card in cards()] == [n for n in range(1, 21) if n not in (4, 11)]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_odd_names_come_back_as_typed(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, suffix: str) -> None:
    monkeypatch.setenv("VTT_DATA_DIR", str(tmp_path / "Città è"))
    names = ["L'Entità ♠/β?", "<b>x</b>", "=1+1", "'=2", "-", "@a", '"Lui", disse', "007", "a_x0041_"]
    library = saved(*(CreatureCard(name=name, description=f"{name}\n\nè", attack_bonus=-1) for name in names))
    export_table(library, library.packs[-1], file := tmp_path / "Città è" / f"però{suffix}")
    if suffix == ".xlsx":
        assert {cell.data_type for row in load_workbook(file).active for cell in row} == {"s", "n"}
    else:
        assert "creature,'=1+1," in file.read_text(encoding="utf-8")
    assert run(file, pack="Copia è") == 0
    assert [card.name for card in cards("Copia è")] == names
    assert list(map(essence, cards("Copia è"))) == list(map(essence, cards()))


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("shipped", ["orrori-a-vapore", "new-reality"])
def test_a_shipped_pack_comes_back_the_same(tmp_path: Path, shipped: str, suffix: str) -> None:
    library = Library()
    pack = library.in_pack(shipped)[0].pack
    export_table(library, pack, file := tmp_path / f"pack{suffix}")
    # Encoding the real art again would take most of this suite's time.
    for picture in (tmp_path / "pack-pictures").iterdir():
        Image.new("RGB", (8, 8)).save(picture)
    for _time in range(2):
        assert run(file, system=pack.system) == 0
        assert list(map(essence, cards())) == [
            essence(card) for card in cards(shipped) if card.kind not in NOT_IN_TABLES
        ]


def test_cards_that_share_a_name_come_back_apart(tmp_path: Path) -> None:
    library = saved(CreatureCard(name="Ratto"), CreatureCard(name="Ratto", cost=2), ItemCard(name="Ratto"))
    before = cards()
    export_table(library, library.packs[-1], tmp_path / "rats.csv")
    assert (run(tmp_path / "rats.csv"), cards()) == (0, before)


def test_an_update_keeps_the_id_the_translations_and_the_fields_without_a_column(tmp_path: Path) -> None:
    name = {"it": "Entità", "en": "Entity"}
    saved(CreatureCard(name=name, armour=3, cost=5), HeroCard(name="Entità"))
    assert run(written(tmp_path, "Nome,PF,Costo\nEntità,15,")) == 0
    creature, hero = cards()
    assert creature == CreatureCard(name=name, id="mine/entity", armour=3, hit_points=15, cost=1)
    assert hero.hit_points == 10


def test_an_id_from_another_table_replaces_nothing(tmp_path: Path) -> None:
    for name in ("Ghoul", "Ratto"):
        assert run(written(tmp_path, f"id,name\n1,{name}")) == 0
    assert [card.name for card in cards()] == ["Ghoul", "Ratto"]


def test_map_kind_sheet_and_dry_run(tmp_path: Path, data_dir: Path, capsys: Output) -> None:
    book = Workbook()
    book.active.append(["Nome"])
    book.active.append(["Ghoul"])
    for row in (["Cosa", "Prezzo", "Costo"], ["Corda", 4, 9]):
        (book["Zaino"] if "Zaino" in book else book.create_sheet("Zaino")).append(row)
    book.save(file := tmp_path / "book.xlsx")
    flags = ("--sheet", "zaino", "--kind", "oggetto", "--map", "cosa=name", "--map", "Prezzo=costo")
    assert run(file, "--dry-run") == run(file, *flags, "--dry-run") == 0
    assert "--sheet chooses among: Sheet, Zaino" in capsys.readouterr().out
    assert not data_dir.exists()
    assert run(file, *flags) == 0
    assert cards() == [ItemCard(name="Corda", id="mine/corda", cost=4)]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--map", "Vita=cost"], "no column “Vita”"),
        (["--map", "PF=speed"], "no field “speed”"),
        (["--map", "PF"], "COLUMN=FIELD"),
        (["--map", "Nome="], "--map COLUMN=name"),
        (["--kind", "talent"], "no kind “talent”"),
        (["--pack", "Orrori a Vapore"], "cannot be changed"),
    ],
)
def test_a_refused_import_changes_nothing(
    tmp_path: Path, data_dir: Path, capsys: Output, flags: list[str], cause: str
) -> None:
    assert run(written(tmp_path, "Nome,PF\nGhoul,3"), *flags) == 1
    assert cause in capsys.readouterr().err
    assert not data_dir.exists()


def test_pictures_are_found_beside_the_file_and_nowhere_else(tmp_path: Path, capsys: Output) -> None:
    folder = tmp_path / "tables"
    (folder / "Immagini").mkdir(parents=True)
    for file in (folder / "Immagini/a.png", folder / "Ratto nero.jpg", tmp_path / "out.png"):
        Image.new("RGB", (8, 8), "red").save(file)
    (folder / "broken.png").write_text("no", encoding="utf-8")
    named = [
        "Immagini\\a.png",
        "A.PNG",
        "../out.png",
        tmp_path / "out.png",
        "file:///a.png",
        "broken.png",
        "b",
    ]
    rows = [f"M{n},{picture}" for n, picture in enumerate(named)]
    assert run(written(folder, "\n".join(["Nome,Immagine", *rows, "ratto nero,"]))) == 0
    assert [bool(card.picture) for card in cards()] == [True, True, *[False] * 5, True]
    assert capsys.readouterr().err.count("imported without it") == 5


def test_an_export_that_cannot_be_written_leaves_nothing(tmp_path: Path) -> None:
    library = Library()
    (folder := tmp_path / "out" / "pack.csv").mkdir(parents=True)
    with pytest.raises(UserError, match="cannot be created"):
        export_table(library, library.packs[0], folder)
    assert list(folder.parent.iterdir()) == [folder]


def test_a_tactic_is_read_in_either_language(tmp_path: Path) -> None:
    file = tmp_path / "tactics.csv"
    file.write_text("Nome;Tattica\nA;Fugge se ferito\nB;last attacker\nC;a caso\nD;\n", encoding="utf-8")
    assert run(file) == 0
    assert [card.tactic for card in cards()] == ["flees", "last_attacker", "random", "weakest"]


def test_a_foe_whose_name_ends_like_a_count_comes_once():
    library, cells = Library(), "kind,name,foes\ncreature,Subject x13,\nencounter,Lab,Subject x13\n"
    pack, [table] = own_pack(library, "Mine", "angoli"), read_tables(cells)
    [foe] = plan_import(library, pack, table, ["kind", "name", "foes"], "creature").cards[-1].foes
    assert (foe.card.name, foe.count) == ("Subject x13", 1)
