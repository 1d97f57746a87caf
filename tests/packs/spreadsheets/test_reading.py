"""A table as people really save it gives the same cards as a clean one."""

import json
import zipfile
from pathlib import Path
from typing import Any

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from msgspec.structs import fields
from openpyxl import Workbook

from vtt.engine.errors import UserError
from vtt.games import GAMES
from vtt.games.angoli.model.cards import CreatureCard, Skill, Weapon
from vtt.packs.library import Library
from vtt.packs.packs import Pack
from vtt.packs.spreadsheets.columns import suggest, targets, two_sided_kinds
from vtt.packs.spreadsheets.plan import plan_import
from vtt.packs.spreadsheets.report import DEFAULT_CHOICES, Plan
from vtt.packs.spreadsheets.sources import read_tables
from vtt.packs.spreadsheets.vocabulary import field_label, meanings
from vtt.platform.i18n import LANGUAGES, speaking

ROWS = [
    ["Nome", "Descrizione", "PF", "Agilità", "Orrore", "Bonus d'Attacco"],
    ["Entità", "Vive giù,\nal buio; “sempre”", "20", "9", "2 (-1)", "1"],
    ["Sicario", "", "6", "8", "0", "-1"],
]
ENGLISH = [" NAME", "description", "HitPoints", "athletics", "Horror", "attack_bonus"]
CARDS = [
    CreatureCard(
        name="Entità", description=ROWS[1][1], hit_points=20, athletics=9, horror_cards=2,
        horror_modifier=-1, attack_bonus=1,
    ),
    CreatureCard(name="Sicario", attack_bonus=-1),
]  # fmt: skip


def planned(source: Path | str, system: str = "angoli", kind: str = "creature") -> Plan:
    table = read_tables(source)[0]
    pack = Pack("mine", "Mine", system, own=True)
    return plan_import(Library([]), pack, table, suggest(table, system, kind), kind)


def joined(rows: list[list[str]], by: str = ",") -> str:
    return "".join(by.join(f'"{c}"' if set(c) & set(",;\n") else c for c in row) + "\n" for row in rows)


def xlsx(path: Path, rows: list[list[Any]], **cells: Any) -> Path:
    book = Workbook()
    for row in rows:
        book.active.append(row)
    for place, value in cells.items():
        book.active[place] = value
    book.save(path)
    return path


def ods(path: Path, rows: list[list[str]], repeat: int = 1) -> Path:
    def cell(text: str) -> str:
        lines = "".join(f"<text:p>{line}</text:p>" for line in text.split("\n"))
        return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'

    start = f'<table:table-row table:number-rows-repeated="{repeat}">'
    body = "".join(f"{start}{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="Uno">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return path


SAVED = {
    "clean": joined(ROWS).encode(),
    "semicolons in Windows-1252": joined(ROWS, ";").replace("\n", "\r\n").encode("cp1252"),
    "tabs in UTF-16": joined(ROWS, "\t").encode("utf-16"),
    "a mark and a sep line": ("sep=;\n" + joined(ROWS, ";")).encode("utf-8-sig"),
    "a title": ("Bestiario, seconda edizione\nNome\n\n" + joined(ROWS, ";")).encode(),
    "empty rows, columns": joined([["", *row, ""] for row in (ROWS[0], [], ROWS[1], [], ROWS[2])]).encode(),
    "a total": joined([*ROWS, ["Totale", "", "26"]]).encode(),
    "a code fence": f"```csv\n{joined(ROWS)}```\n".encode(),
    "a repeated header": joined([*ROWS[:2], ROWS[0], ROWS[2]]).encode(),
    "English": joined([ENGLISH, *ROWS[1:]]).encode(),
    "JSON": json.dumps([dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]).encode(),
}  # fmt: skip


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_gives_the_same_cards(tmp_path: Path, form: str) -> None:
    (file := tmp_path / "table.csv").write_bytes(SAVED[form])
    plan = planned(file)
    assert (plan.cards, plan.bad_cells, plan.unmapped) == (CARDS, [], [])


def test_workbooks_and_pasted_cells_give_the_same_cards(tmp_path: Path) -> None:
    typed = [["Bestiario"], [], ROWS[0], ROWS[1], ["Sicario", None, 6.0, 8, 0, -1]]
    for source in (xlsx(tmp_path / "a.xlsx", typed), ods(tmp_path / "a.ods", ROWS), joined(ROWS, "\t")):
        assert planned(source).cards == CARDS


@pytest.mark.parametrize(
    ("header", "cell", "field", "value"),
    [
        ("Bonus d’attacco", "+1", "attack_bonus", 1),
        ("MOD. ORRORE", "−1", "horror_modifier", -1),
        ("Danni", "3,0", "damage", 3),
        ("hp", "12.00", "hit_points", 12),
        ("Punti  ferita (PF)", "135 (18d10 + 36)", "hit_points", 135),
        ("PF", "1,20E+02", "hit_points", 120),
        ("Armatura", "—", "armour", 0),
        ("♥\ufe0f", "4", "hearts", 4),
        ("♠ Picche", "5", "spades", 5),
        ("Orrore", "3 (−2)", "horror_modifier", -2),
        ("Attacco", "Morso", "attack", "Morso"),
        ("Attacco", "4 (+1)", "attack_cards", 4),
        ("Tipo", "Alleato", "kind", "ally"),
        ("Tipo", "Non morto", "kind", "creature"),
    ],
)
def test_headers_and_cells_as_people_type_them(header: str, cell: str, field: str, value: object) -> None:
    assert getattr(planned(f"Nome\t{header}\nGhoul\t{cell}").cards[0], field) == value


@pytest.mark.parametrize(
    "cell", ["tanti", "2,5", "1.000", "0", "1000", "2d6", "3 (-1)", "2-3", "#DIV/0!", "2²"]
)
def test_a_doubtful_number_is_never_guessed(cell: str) -> None:
    plan = planned(f"Nome;PF\n\nGhoul;{cell}\nRatto;2")
    assert [(bad.row, bad.column, bad.value) for bad in plan.bad_cells] == [(3, "PF", cell)]
    assert [card.name for card in plan.cards] == ["Ratto"]


def test_slipped_cells_twins_and_contradictions_leave_their_row_out() -> None:
    plan = planned("Nome,Orrore,Mod Orrore\nUno, due,1,0\nDue,1,0\nTre,2 (-1),1\nRatto,1,0\nRATTO,1,0\n,1,0")
    assert [bad.row for bad in plan.bad_cells] == [2, 4, 6, 7]


def test_every_default_choice_has_words() -> None:
    kinds = (kind for system in GAMES.values() for kind in system.card_types.values())
    defaults = [field.default for kind in kinds for field in fields(kind)]
    assert {one for one in defaults if isinstance(one, str) and one} == set(DEFAULT_CHOICES)


def test_what_was_assumed_is_stated() -> None:
    told = "\n".join(planned("Mostri\nNome;PF;Colore\nGhoul;9 (2d8);verde\nRatto;;").statements())
    for words in (
        "header is in row 2",
        "Tactic “Goes for the weakest”",
        "“Colore”",
        "Hit Points 6 (1 card)",
        "Athletics 8",
        "Row 3: only the first",
    ):
        assert words in told


def test_a_formula_without_a_result_is_not_an_empty_cell(tmp_path: Path) -> None:
    plan = planned(xlsx(tmp_path / "a.xlsx", [["Nome", "PF"], ["A", "=1+1"], ["B", "#REF!"], ["C", 3]]))
    assert [(bad.row, bad.column) for bad in plan.bad_cells] == [(2, "PF"), (3, "PF")]


def test_lists_can_be_typed() -> None:
    hero = planned("Nome\tAbilità\tArmi\nAda\tMelee +1; Latino ♥ 2\tColtello 3", kind="hero").cards[0]
    assert hero.skills == (Skill("melee", "clubs", 1), Skill("Latino", "hearts", 2))
    assert hero.weapons == (Weapon("Coltello", damage=3),)


def test_new_reality_has_its_own_fields_and_kinds() -> None:
    talent, mob = planned(
        "Tipo;Nome;Effetti;Ricarica;CD Attacco;Tipo di attacco;Talenti\n"
        "Talento;Soffio;danno 4;2\nMob;Drago;;;25;Magico;soffio",
        "newreality",
    ).cards
    assert (talent.effects[0].kind, talent.effects[0].amount, talent.cooldown) == ("damage", 4, 2)
    assert (mob.attack_cd, mob.attack_kind, mob.talents) == (25, "magic", (talent,))


def test_a_range_and_a_shape_have_columns() -> None:
    text = "Tipo;Nome;Bersaglio;Forma;Raggio;Gittata;Effetti\nTalento;Vortice;area;Cerchio;6;18;trascina 3"
    (talent,) = planned(text, "newreality").cards
    assert (talent.shape, talent.size, talent.range, talent.effects[0].kind) == ("circle", 6, 18, "pull")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no rows"),
        (b"Nome,PF\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b'[{"name": "A"},\n{"name"', "line 2"),
        (b"a,b\n1,2", "No column gives"),
        (b"Nome\n" + b"x\n" * 50_001, "50,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(tmp_path: Path, data: bytes, cause: str) -> None:
    (file := tmp_path / "table.csv").write_bytes(data)
    with pytest.raises(UserError, match=cause):
        planned(file)


def test_the_limits_hold_for_large_files_and_for_small_ones_that_inflate(tmp_path: Path) -> None:
    with (large := tmp_path / "large.csv").open("wb") as file:
        file.truncate(51 * 1024**2)
    bomb = xlsx(tmp_path / "bomb.xlsx", ROWS)
    with (
        zipfile.ZipFile(bomb, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("x", "w") as part,
    ):
        for _megabyte in range(251):
            part.write(bytes(1024**2))
    for file, cause in {
        large: "50 MB",
        bomb: "unpacks",
        xlsx(tmp_path / "deep.xlsx", ROWS, A1000000="x"): "rows",
        xlsx(tmp_path / "wide.xlsx", ROWS, XFD9="x"): "columns",
        ods(tmp_path / "deep.ods", ROWS, repeat=1_000_000): "rows",
    }.items():
        with pytest.raises(UserError, match=cause):
            read_tables(file)


HEADERS = [
    "Tipo",
    "PF",
    "Orrore",
    "Abilità",
    "Effetti",
    "name (it)",
    "id",
    "Bersaglio",
    "Immagine",
    "Oggetti",
]
CELLS = st.text('0123+-−,.;()"[]{} \nxè♥', max_size=6) | st.sampled_from(
    ["eroe", "item", "evento", "2 (-1)", "cura 2", "[1]", '[{"name": 3}]', "../a"]
)


@seed(6)
@settings(max_examples=250, deadline=None, database=None)
@given(
    st.sampled_from(["angoli", "newreality"]),
    st.lists(st.sampled_from(HEADERS), max_size=4),
    st.lists(st.lists(CELLS, max_size=5), max_size=5),
)
def test_any_row_gives_a_card_or_a_named_cell(system: str, headers: list[str], rows: list[list[str]]) -> None:
    try:
        plan = planned("\n".join("\t".join(row) for row in [["Nome", *headers], *rows]), system)
    except UserError:
        return
    assert len(plan.cards) + len({bad.row for bad in plan.bad_cells}) == plan.total
    assert all(bad.column and bad.reason for bad in plan.bad_cells)
    assert all(plan.statements())


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("system", GAMES)
def test_every_label_that_the_window_shows_works_as_a_header(system: str, language: str) -> None:
    fields = {target.partition(".")[0] for target in targets(system, two_sided_kinds(system))}
    with speaking(language):
        assert [field for field in fields if field not in meanings(field_label(field))[0]] == []
