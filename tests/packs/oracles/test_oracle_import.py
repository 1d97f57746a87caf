"""Oracle tables from text, spreadsheets and Datasworn, in packs, and through zips."""

import json
import random
import re

import pytest
from msgspec.structs import replace
from openpyxl import Workbook

from tests.support.archives import import_archive
from tests.support.packs import write_pack
from vtt.cli import main
from vtt.engine.errors import UserError
from vtt.features.oracle.model import OracleTable, Prompt
from vtt.games import GAMES
from vtt.packs import user_packs
from vtt.packs.archives import export_archive
from vtt.packs.library import Library
from vtt.packs.oracles.importing import read_oracles
from vtt.packs.oracles.lines import read_entries, write_entries
from vtt.platform.i18n import localise

WEATHER = ("d100", [(1, 5, "Nebbia"), (6, 95, "Pioggia, e già fa freddo"), (96, 100, "3 lampi")])
SPELLINGS = {
    "a.txt": "1-5 Nebbia\n6-95 Pioggia, e già fa freddo\n96-100 3 lampi\n",
    "b.txt": "Meteo\nd100 Risultato\n\n01–05: Nebbia\n06 — 95. Pioggia, e già\nfa freddo\n96-00) 3 lampi",
    "c.md": "# Meteo\n| d100 | Result |\n|--|:-|\n"
    "|1-5|**Nebbia**|\n|6-95|Pioggia, e già fa freddo|\n|96-00|3 lampi|",
    "d.txt": "1-5\tNebbia\n6-95\tPioggia, e già fa freddo\n96-00\t3 lampi",
    "e.csv": 'Roll,Result\n1-5,Nebbia\n6-95,"Pioggia, e già fa freddo"\n96-00,3 lampi',
    "f.csv": "Il meteo;;\n;;\nDa;A;Testo\n1;5;Nebbia\n6,0;95;Pioggia, e già fa freddo\n96;0;3 lampi",
    "g.csv": "Tempo;Peso\nNebbia;5\nPioggia, e già fa freddo;90\n3 lampi;5",
    "h.csv": "Nebbia;'1-5\nPioggia, e già fa freddo;'6-95\n3 lampi;'96-00",
}
SOURCE = {"title": "Tides", "authors": [{"name": "A. Writer"}], "license": "https://example.org/by"}
ROWS = [
    {"min": None, "max": None, "text": "Only in the book"},
    {"min": 1, "max": 4, "text": "[Reef](id:t/reef) *ahead*", "text2": "Turn", "text3": None},
    {"roll": {"min": 5, "max": 5}, "text": "Twice", "oracle_rolls": [{"auto": True, "number_of_rolls": 2}]},
    {"min": 6, "max": 6, "text": "Wind", "oracle_rolls": [{"auto": True, "oracle": "t/wind"}]},
]
SEA = {"_id": "t/sea", "name": "Sea", "dice": "1d6", "rows": ROWS}
WIND = {"_id": "t/wind", "name": "Wind", "_source": SOURCE | {"title": "Gales"}, "rows": [ROWS[1]]}
VOYAGE = {
    "name": "Voyage Oracles",
    "collections": {"far": {"name": "Far", "contents": {"a": SEA, "b": WIND}}},
}
DATASWORN = json.dumps({"datasworn_version": "0.0.10", **SOURCE, "oracles": {"voyage": VOYAGE}})


@pytest.fixture
def read(tmp_path):
    def read(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_oracles(tmp_path / name)

    return read


def laid_out(table):
    dice, spans = table.layout()
    return dice, [
        (span.start, span[-1], entry.text) for span, entry in zip(spans, table.entries, strict=True)
    ]


def texts(drafts):
    return {draft.table.name: [entry.text for entry in draft.table.entries] for draft in drafts}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", SPELLINGS)
def test_however_a_table_is_typed_and_saved_it_is_the_same(read, name, encoding):
    [draft] = read(name, SPELLINGS[name].replace("\n", "\r\n"), encoding)
    assert draft.problem() == ""
    assert laid_out(draft.table) == WEATHER


def test_a_workbook_gives_a_table_for_each_sheet(tmp_path):
    book = Workbook()
    book.active.title = "Sky"
    for sheet, rows in (
        (book.active, [(1, "Fog"), ("2-4", "Rain")]),
        (book.create_sheet("Sea"), [("Calm",)]),
    ):
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "all.xlsx")
    assert texts(read_oracles(tmp_path / "all.xlsx")) == {"Sky": ["Fog", "Rain"], "Sea": ["Calm"]}


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("my_list.txt", "Fog\n\n3 wolves\nRain", {"My list": ["Fog", "3 wolves", "Rain"]}),
        ("x.txt", "Sky:\n- Fog\n- 3 wolves\nSea:\n* Calm", {"Sky": ["Fog", "3 wolves"], "Sea": ["Calm"]}),
        (
            "x.txt",
            "Sky\n1. Fog\n2. Rain\n\nSea\n1. Calm\n2. Gale",
            {"Sky": ["Fog", "Rain"], "Sea": ["Calm", "Gale"]},
        ),
        ("x.md", "# Book\n## Sky\nFog\n## Sky\nRain", {"Sky": ["Fog"], "Sky 2": ["Rain"]}),
        ("x.csv", "A man, running\nFog\nRain", {"X": ["A man, running", "Fog", "Rain"]}),
        (
            "x.csv",
            "d2,Sky,Sea\n1,Fog,Calm\n2,Rain,Gale",
            {"X: Sky": ["Fog", "Rain"], "X: Sea": ["Calm", "Gale"]},
        ),
        ("x.csv", "Roll,Notes,Omen\n1,bad,Crow\n2,,Dove", {"X": ["Crow — bad", "Dove"]}),
        ("x.csv", "table,text\nSky,Fog\n,Rain\nSea,Calm", {"Sky": ["Fog", "Rain"], "Sea": ["Calm"]}),
        ("x.csv", "it,en\nNebbia,Fog", {"X": [{"it": "Nebbia", "en": "Fog"}]}),
    ],
)
def test_titles_and_columns_are_told_from_entries(read, name, text, expected):
    drafts = read(name, text)
    assert texts(drafts) == expected
    assert not any(draft.problem() for draft in drafts)


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("x.txt", "1-3 A\n6 B", "no entry covers 4–5 on d6"),
        ("x.txt", "1-4 A\n3-6 B", "more than one entry covers 3–4"),
        ("x.txt", "Sky (d20)\n1-9 A\n10-18 B", "no entry covers 19–20 on d20"),
        ("x.txt", "01-50 A\n51-95 B", "no entry covers 96–100 on d100"),
        ("x.txt", "Sky 2d6\n1-6 A\n7-12 B", "2d6 cannot give 1"),
        ("x.txt", "1 A\n6-2 B", "the range “6-2” runs backwards"),
        ("x.csv", "Tiro;Testo\n05-gen;A\n6-15;B\n16-20;C", "“05-gen” in row 2 is not a number"),
    ],
)
def test_what_is_wrong_with_a_table_is_named(read, name, text, problem):
    [draft] = read(name, text)
    assert draft.problem().startswith(problem)


def test_a_pack_reports_a_table_with_a_gap_by_name_and_keeps_the_others(tmp_path):
    rows = (
        '[[oracle]]\nname = "{}"\nentries = [{{ roll = 1, text = "A" }}, {{ roll = "{}-6", text = "B" }}]\n'
    )
    write_pack(tmp_path / "packs", rows.format("Holed", 3) + rows.format("Whole", 2))
    library = Library([tmp_path / "packs"])
    assert [card.name for card in library.cards("angoli")] == ["Whole"]
    assert [(one.card, one.reason) for one in library.problems] == [("Holed", "no entry covers 2 on d6")]


def test_datasworn_keeps_its_structure_credit_and_licence(read):
    sea, wind = read("tides.json", DATASWORN)
    assert (sea.table.name, sea.problem()) == ("Voyage › Far › Sea", "")
    assert laid_out(sea.table) == ("d6", [(1, 4, "Reef ahead — Turn"), (5, 5, "Twice"), (6, 6, "Wind")])
    assert [(entry.again, entry.then) for entry in sea.table.entries[1:]] == [(2, ()), (0, (wind.table.id,))]
    assert sea.table.credit == "Tides · A. Writer · https://example.org/by"
    assert wind.table.credit.startswith("Gales")
    assert wind.problem() == "no entry covers 5–100 on d100"


def own_cards():
    library = Library()
    assert library.problems == []
    return [entry.card for entry in library.entries if entry.pack.own]


def test_the_command_line_imports_and_again_updates(tmp_path, capsys):
    def run(name, text, *options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return main(["cards", "import", str(tmp_path / name), "--system=angoli", "--pack=Mine", *options])

    assert run("ghoul.txt", "Fog\nRain", "--kind=oracle", "--dry-run") == 0
    assert own_cards() == []
    assert run("cards.csv", "name,hp\nGhoul,3") == 0
    for text in ("Fog\nRain", "Fog\nRain\nHail"):
        assert run("ghoul.txt", text, "--kind=oracle") == 0
        assert run("tides.json", DATASWORN) == 1
    said = capsys.readouterr()
    assert "Voyage › Far › Wind: no entry covers 5–100" in said.err
    assert "new: 0, updated: 1" in said.out
    creature, *tables = own_cards()
    assert creature.kind == "creature"
    assert [len(table.entries) for table in tables] == [3, 3]
    assert main(["cards", "list", "--pack=Mine"]) == 0
    assert capsys.readouterr().out == "Mine\tcreature\tGhoul\n"
    assert main(["cards", "render", "Mine", "Voyage › Far › Sea", "-o", str(tmp_path / "sea.png")]) != 0
    assert main(["cards", "export", "Mine", "-o", str(tmp_path / "mine.csv")]) == 0
    assert "A zip holds everything" in capsys.readouterr().out


def copy_of_starter(library, system, folder):
    shipped = next(pack for pack in library.packs if pack.system == system)
    export_archive(library, shipped, folder / "starter.zip")
    for _again in range(2):
        assert import_archive(library, folder / "starter.zip", "Copy", system) == []
    return shipped, library.packs[-1]


@pytest.mark.parametrize("system", GAMES)
def test_tables_and_adventures_come_through_a_zip_whole(tmp_path, system):
    shipped, copy = copy_of_starter(Library(), system, tmp_path)
    library = Library()

    def picture(key):
        return str(hash(library.pictures.read(key[0])))

    def stories(pack):
        cards = [
            entry.card for entry in library.in_pack(pack.id) if entry.card.kind in ("oracle", "adventure")
        ]
        written = (repr(card).replace(f"'{pack.id}/", "'") for card in cards)
        unnamed = (re.sub(r" image='[^']*'", "", text) for text in written)
        return [re.sub(r"(?<=picture=')\w+|(?<=[ _]key=')\w+", picture, text) for text in unnamed]

    assert library.problems == []
    assert len(stories(copy)) == 15
    assert stories(copy) == stories(shipped)


def test_a_card_that_an_adventure_needs_is_not_deleted(data_dir):
    story = '[[adventure]]\nname = "Tale"\n[[adventure.scenes]]\nid = "end"\nname = "End"\ntext = "Over."\n'
    write_pack(
        data_dir / "packs", f'[[creature]]\nname = "Imp"\n{story}portrait = "imp"\nending = "victory"\n'
    )
    library = Library()
    before = own_cards()
    with pytest.raises(UserError, match="“Tale” needs"):
        user_packs.delete_cards(library, library.packs[-1], ["mine/imp"])
    user_packs.save_cards(library, library.packs[-1], before)
    assert own_cards() == before


PIECES = [
    *("1", "2", "00", "0", "12", "66", "99999", "9" * 30, "²", "٣", "-", "–", "..", ". ", ": ", ") ", "- "),
    *("\n", "\n", "\n1 ", "\n2-6 ", "\n\n", "\t", ",", ";", "|", '"', "'", "# ", "*", "[a](b)", " ", "\0"),
    *("Fog", "è", "d6", "2d6", "d0", "99d99", "d%", "roll", "weight", "table", "max", "it", "{", "\ufeff"),
]


def test_any_input_gives_tables_or_a_clear_error(tmp_path):
    chance, sound, refusals = random.Random(7), 0, []
    samples = [*SPELLINGS.items(), ("t.json", DATASWORN), ("t.txt", ""), ("t.csv", "")]
    for _case in range(1500):
        name, text = chance.choice(samples)
        for _change in range(chance.randint(1, 4 if text else 25)):
            at = chance.randint(0, len(text))
            text = text[:at] + chance.choice(PIECES) + text[at + chance.choice((0, 0, 1, 9)) :]
        (tmp_path / name).write_bytes(chance.randbytes(40) if chance.random() < 0.03 else text.encode())
        try:
            drafts = read_oracles(tmp_path / name)
        except UserError as error:
            refusals.append(str(error))
            continue
        for table in (draft.table for draft in drafts if not draft.problem()):
            sound += 1
            assert sum(table.chances()) == 1
            assert all(table.chances())
            assert localise(table.name)
    assert sound > 300
    assert all(re.fullmatch(r"(?s)\S+ cannot be imported: it .+", refusal) for refusal in refusals)


def test_the_editors_text_reads_back_as_the_same_entries():
    chance, words = random.Random(5), [piece for piece in PIECES if piece.isprintable()]
    for _case in range(500):
        lines = (
            " ".join("".join(chance.choices(words, k=3)).split()) for _line in range(chance.randint(1, 5))
        )
        plain = tuple(Prompt(text=line) for line in lines if line)
        numbered = tuple(replace(entry, roll=str(at)) for at, entry in enumerate(plain, start=1))
        for entries in (plain, numbered):
            assert read_entries(write_entries(entries)) == entries
            OracleTable(name="T", entries=entries).check()
