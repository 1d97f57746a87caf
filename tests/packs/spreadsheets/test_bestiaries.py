"""Bestiaries as people really keep them."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from openpyxl import Workbook
from openpyxl.drawing.image import Image as Drawing
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from PIL import Image

from tests.packs.spreadsheets.test_importing import cards, run, written
from tests.packs.spreadsheets.test_reading import planned, xlsx
from tests.support.packs import write_pack
from vtt.cli import main
from vtt.packs.library import Library
from vtt.packs.picture_folders import match_pictures
from vtt.platform import resources

INPUTS = Path(__file__).parents[1] / "inputs"
RED, BLUE = (255, 0, 0), (0, 0, 255)


def values(found, *fields):
    return [tuple(getattr(card, field) for field in fields) for card in found]


@pytest.mark.parametrize(
    ("files", "fields", "expected"),
    [
        ("macroman.csv", "name description", [("Entità della caldaia", "Perché è così, più in là")]),
        (
            "fold1.csv fold2.csv fold2.csv",
            "name hit_points",
            [("Papa", 30), ("ハハ", 5), ("Papà", 4), ("パパ", 9)],
        ),
        ("stacked.csv", "name armour hit_points", [("Lupo", 1, 8), ("Gatto", 2, 9)]),
        ("merged.xlsx", "armour", [(3,)] * 3),
        ("hp-with-remark.csv", "hit_points", [(30,)]),
        ("name-with-count.csv", "name", [("Subject X13",)]),
    ],
)
def test_the_cards_are_those_that_the_writer_meant(files, fields, expected):
    assert {run(INPUTS / file) for file in files.split()} == {0}
    assert values(cards(), *fields.split()) == expected


def test_named_traits_become_lines_of_text():
    assert run(INPUTS / "nested.json", "--map", "traits=special_rules", "--map", "ac=armour") == 0
    assert values(cards(), "special_rules", "armour") == [("Slippery: It cannot be held.", 12)]


@pytest.mark.parametrize(
    "traits",
    [
        [{"name": "Slow.", "entries": ["It acts", "last."]}, {"Name": "Deaf"}],
        [
            {"nome": "Slow", "description": [{"text": "It "}, {"text": "acts", "id": 1}, {"text": " last."}]},
            "Deaf",
        ],
        [{"Slow": "It acts last."}, {"name": "Deaf", "desc": ""}],
    ],
)
def test_traits_in_the_usual_shapes_and_in_a_file_of_one_card(traits):
    plan = planned(json.dumps({"name": "Newt", "traits": traits}))
    assert values(plan.cards, "name", "special_rules") == [("Newt", "Slow: It acts last.\nDeaf")]


def test_comments_outlast_an_import():
    by_hand = (INPUTS / "hand.toml").read_text(encoding="utf-8")
    file = write_pack(resources.user_packs_dir(), by_hand) / "cards.toml"
    assert run(INPUTS / "update.csv") == 0
    assert file.read_text(encoding="utf-8") == by_hand.replace("= 8", "= 99") + 'id = "sicario"\n'


def test_an_encounter_brings_its_foe_as_updated():
    assert run(INPUTS / "stale-encounter.csv") == run(INPUTS / "stale-encounter-update.csv") == 0
    assert [(foe.card.hit_points, foe.count) for foe in cards()[-1].foes] == [(20, 2)]


def test_printing_names_the_card_whose_text_is_cut(qapp, tmp_path, capsys):
    assert (
        run(INPUTS / "long-text.csv") == main(["cards", "print", "Mine", "-o", str(tmp_path / "a.pdf")]) == 0
    )
    assert "Chatterbox" in capsys.readouterr().err


@pytest.mark.parametrize(
    "cell",
    ["30 (4d10+8); heals 5 a round", "30, regenerates", "30 se ferito", "30 PF (4d10)", "30*", "30 - slow"],
)
def test_a_number_is_taken_from_before_its_remark_and_that_is_said(cell):
    plan = planned(f"Nome\tPF\nTroll\t{cell}")
    assert (plan.cards[0].hit_points, "Row 2: only the first number" in plan.statements()[-1]) == (30, True)


@pytest.mark.parametrize(
    "cell", ["3 or 4", "2 d6", "2 k", "5 per livello", "10 + 2", "30, 40", "30 ft.", "2,5 m"]
)
def test_words_that_change_the_number_are_no_remark(cell):
    assert [bad.value for bad in planned(f"Nome\tPF\nTroll\t{cell}").bad_cells] == [cell]


@pytest.mark.parametrize(
    "second",
    [
        "Armor,Name,HP,Costo\n2,Gatto,9,4",
        "\nAnimali\nCreatura,Costo,Armatura,Punti Ferita\nGatto,4,2,9",
        "Totale,8\nNome,Colore,Costo,PF,Armatura\nGatto,nero,4,9,2",
    ],
)
def test_each_table_of_a_sheet_goes_by_its_own_header(second):
    plan = planned(f"Nome,PF,Armatura\nLupo,8,1\n{second}")
    assert values(plan.cards, "name", "hit_points", "armour", "cost") == [
        ("Lupo", 8, 1, 1),
        ("Gatto", 9, 2, 4),
    ]
    assert plan.bad_cells == []


def test_a_card_named_like_a_column_is_still_a_card():
    assert values(planned("Tipo,Nome\ncreature,Mostro\nitem,Armatura").cards, "name") == [
        ("Mostro",),
        ("Armatura",),
    ]


def test_names_that_differ_by_an_accent_keep_their_own_pictures_and_places(tmp_path):
    (tmp_path / "papa.png").write_bytes(png(RED))
    rows = "kind,name,hp,foes\ncreature,Papà,4,\ncreature,Papa,30,\nencounter,Casa,,papà; Papa"
    assert run(written(tmp_path, rows)) == 0
    *pair, home = cards()
    assert ([bool(one.picture) for one in pair], [one.card for one in home.foes]) == ([False, True], pair)
    library = Library()
    matches = match_pictures(
        library, library.packs[-1], [Path("papà.png"), Path("papa.png"), Path("pàpa.png")]
    )
    assert [(one.card.name, one.new) for one in matches] == [("Papà", False), ("Papa", False), ("Pàpa", True)]


def test_a_name_that_two_rows_share_is_no_reference():
    plan = planned(
        "kind,id,name,foes\ncreature,a,Guard,\ncreature,b,Guard,\nencounter,,Gate,Guard\nencounter,,Yard,b"
    )
    [bad] = plan.bad_cells
    assert ("Guard (a), Guard (b)" in bad.reason, plan.cards[-1].foes[0].card.id) == (True, "mine/b")


def png(colour):
    Image.new("RGB", (8, 8), colour).save(stored := io.BytesIO(), "PNG")
    return stored.getvalue()


def colours():
    library = Library()
    pictures = [library.pictures.read(entry.card.picture) for entry in library.in_pack("Mine")]
    return [one and pytest.approx(Image.open(io.BytesIO(one)).getpixel((2, 2)), abs=12) for one in pictures]


def rezipped(path, change):
    with zipfile.ZipFile(path) as archive:
        parts = change({name: archive.read(name) for name in archive.namelist()})
    return zipped(path, parts)


def zipped(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return path


def cell(text="", more="", inside=""):
    if not text:
        return f"<table:table-cell {more}>{inside}</table:table-cell>"
    return cell(more=f'office:value-type="string" {more}', inside=f"<text:p>{text}</text:p>{inside}")


def ods(path, rows, shapes="", row="", **parts):
    body = "".join(f"<table:table-row {row}>{cells}</table:table-row>" for cells in rows)
    content = (
        '<office:document-content><office:body><office:spreadsheet><table:table table:name="Uno">'
        f"{shapes}{body}</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    mime = "application/vnd.oasis.opendocument.spreadsheet"
    manifest = {"mimetype": mime, "META-INF/manifest.xml": "<manifest:manifest/>"}
    return zipped(path, manifest | {"content.xml": content} | parts)


def test_merged_cells_fill_what_they_cover_and_a_banner_is_no_card(tmp_path):
    book = Workbook()
    for row in (["Mostri"], ["Nome", "Cuori", "Picche"], ["Non morti"], ["A", 5], ["B"], ["C", 1, 4]):
        book.active.append(row)
    for merged in ("A1:C1", "A3:C3", "B4:C5"):
        book.active.merge_cells(merged)
    book.save(tmp_path / "a.xlsx")
    covered = "<table:covered-table-cell/>"
    rows = [
        cell("Nome") + cell("Cuori") + cell("Picche"),
        cell("A") + cell("5", 'table:number-rows-spanned="2" table:number-columns-spanned="2"') + covered,
        cell("B") + covered * 2,
        cell("C") + cell("1") + cell("4"),
    ]
    for file in (tmp_path / "a.xlsx", ods(tmp_path / "a.ods", rows)):
        assert values(planned(file).cards, "name", "hearts", "spades") == [
            ("A", 5, 5),
            ("B", 5, 5),
            ("C", 1, 4),
        ]


def test_a_floating_picture_goes_to_the_row_that_it_lies_on(tmp_path, capsys):
    book = Workbook()
    for name in ("Nome", "A", "B", "C", "D"):
        book.active.append([name])
    poking = TwoCellAnchor(_from=AnchorMarker(1, 0, 2, 180_000), to=AnchorMarker(2, 0, 3, 180_000))
    for colour, anchor in ((RED, "B2"), (BLUE, poking), (RED, "B5"), (BLUE, "C5"), (RED, "B9")):
        book.active.add_image(Drawing(io.BytesIO(png(colour))), anchor)
    book.save(tmp_path / "a.xlsx")
    assert (run(tmp_path / "a.xlsx"), colours()) == (0, [RED, None, BLUE, None])
    out, err = capsys.readouterr()
    assert ("Their rows: 9" in out, "Row 5" in err, "several pictures" in err) == (True, True, True)


def test_a_picture_placed_in_a_cell_is_its_rows(tmp_path):
    def placed(parts):
        sheet = parts["xl/worksheets/sheet1.xml"].replace(b'r="B2" t="e"', b'r="B2" t="e" vm="2"')
        blocks = "".join(f'<bk><extLst><ext><rvb i="{n}"/></ext></extLst></bk>' for n in (0, 1))
        links = '<Relationship Id="a" Target="../media/a.png"/><Relationship Id="b" Target="../media/b.png"/>'
        return parts | {
            "xl/worksheets/sheet1.xml": sheet.replace(b'r="B4" t="e"', b'r="B4" t="e" vm="1"'),
            "xl/metadata.xml": f'<metadata><futureMetadata name="XLRICHVALUE">{blocks}</futureMetadata>'
            '<valueMetadata><bk><rc t="1" v="0"/></bk><bk><rc t="1" v="1"/></bk></valueMetadata></metadata>',
            "xl/richData/rdrichvaluestructure.xml": '<rvStructures><s t="_localImage">'
            '<k n="_rvRel:LocalImageIdentifier"/><k n="CalcOrigin"/></s></rvStructures>',
            "xl/richData/rdrichvalue.xml": '<rvData><rv s="0"><v>0</v><v>5</v></rv>'
            '<rv s="0"><v>1</v><v>5</v></rv></rvData>',
            "xl/richData/richValueRel.xml": '<all xmlns:r="r"><rel r:id="a"/><rel r:id="b"/></all>',
            "xl/richData/_rels/richValueRel.xml.rels": f"<Relationships>{links}</Relationships>",
            "xl/media/a.png": png(BLUE),
            "xl/media/b.png": png(RED),
        }

    file = xlsx(tmp_path / "a.xlsx", [["Nome", "Immagine"], ["A", "#VALUE!"], ["B"], ["C", "#VALUE!"]])
    assert (run(rezipped(file, placed)), colours()) == (0, [RED, None, BLUE])


def test_pictures_of_an_ods_are_anchored_to_a_cell_or_to_the_page(tmp_path):
    frame = '<draw:frame svg:y="{}pt" svg:height="14pt"><draw:image xlink:href="{}"/></draw:frame>'.format
    rows = [cell("Nome"), cell("A") + cell(inside=frame(0, "red")), cell("B"), cell("C")]
    file = ods(
        tmp_path / "a.ods",
        rows,
        f"<table:shapes>{frame(46, 'blue')}</table:shapes>",
        red=png(RED),
        blue=png(BLUE),
    )
    assert (run(file), colours()) == (0, [RED, None, BLUE])


def one_long_text_in_every_cell(folder):
    def shared(parts):
        rows = b'<row><c t="s"><v>0</v></c></row>' * 2000
        return parts | {
            "xl/sharedStrings.xml": f"<sst><si><t>{'a' * 1_000_000}</t></si></sst>",
            "xl/worksheets/sheet1.xml": b"<worksheet><sheetData>" + rows + b"</sheetData></worksheet>",
        }

    return rezipped(xlsx(folder / "a.xlsx", [["Nome"]]), shared)


def with_picture(name, mode, size, **options):
    def make(folder):
        Image.new(mode, size).save(folder / name, **options)
        return written(folder, f"Nome,Immagine\nA,{name}")

    return make


def swollen(folder):
    return zipped(
        folder / "a.zip", {"pack.toml": 'system = "angoli"', "cards.toml": "a = [" + "[]," * 15_000_000}
    )


REPEATED = 'table:number-{}-repeated="{}"'.format
COSTLY = {
    "a far cell": (lambda _at: INPUTS / "corner.xlsx", 200, "cell IV99999"),
    "repeated cells": (
        lambda at: ods(at / "a.ods", [cell("x", REPEATED("columns", 250))], row=REPEATED("rows", 49_000)),
        200,
        "too many rows or columns",
    ),
    "repeated spaces": (
        lambda at: ods(at / "a.ods", [cell('<text:s text:c="2000000000"/>')]),
        200,
        "MB of text",
    ),
    "a shared text": (one_long_text_in_every_cell, 200, "MB of text"),
    "a zip": (swollen, 200, "200 times its size"),
    "196 megapixels": (lambda _at: INPUTS / "pic196.csv", 600, ""),
    "a thread of pixels": (with_picture("a.png", "1", (9_000_000, 1)), 200, "longer than"),
    "a GIF": (with_picture("a.gif", "P", (8000, 7000)), 200, "55 megapixels"),
    "a WebP": (with_picture("a.webp", "RGB", (5100, 5000), lossless=True, method=0), 600, "25 megapixels"),
}
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (int(sys.argv[1]) * 10**6,) * 2)
from vtt.cli import main
main(["cards", "import", sys.argv[2], "--system", "angoli", "--pack", "Mine"])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory this way")
@pytest.mark.parametrize("case", COSTLY)
def test_a_small_file_never_costs_much_memory(tmp_path, case):
    make, megabytes, cause = COSTLY[case]
    command = [sys.executable, "-c", CAPPED, str(megabytes), make(tmp_path)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert cause in done.stderr if cause else (done.stderr, colours() == [None]) == ("", False)
