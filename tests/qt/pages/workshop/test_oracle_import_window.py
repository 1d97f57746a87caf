"""Importing oracle tables through the window, and drawing from them in either game."""

import json

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit

from tests.qt.pages.test_oracle_panel import enter, listed, own_tables
from tests.support.packs import write_pack
from vtt.cli import main
from vtt.features.oracle.model import OracleTable, PromptDrawn
from vtt.features.oracle.rules import linked_to
from vtt.packs.library import Library


def bring(file, text, *options, system="angoli", pack="Mine"):
    file.parent.mkdir(exist_ok=True)
    file.write_text(text, encoding="utf-8")
    return main(
        ["cards", "import", str(file), "--kind=oracle", f"--system={system}", f"--pack={pack}", *options]
    )


def held():
    return {table.name: [entry.text for entry in table.entries] for table in own_tables()}


def paste(master, qtbot, text):
    QGuiApplication.clipboard().setText(text)
    master.dialog.page.exchange.paste()
    qtbot.waitUntil(lambda: master.dialog.list.count() > 0)
    return master.dialog


def faction_names(legacy):
    def table(key, row):
        return {
            "_id": f"x/name/{key}",
            "name": key.title(),
            "dice": "1d2",
            "rows": [{"min": 1, "max": 2, **row}],
        }

    template = {"text": "{{text:x/kind}} of the {{text>x/name/legacy}} {{text:x/kind}}"}
    tables = {
        "template": table("template", {"text": "Kind of the Legacy Kind", "template": template}),
        "legacy": table("legacy", {"text": legacy}),
        "kind": table("kind", {"text": "Guild"}),
    }
    return json.dumps({"datasworn_version": "0.1.0", "oracles": {"name": {"contents": tables}}})


def test_files_with_one_name_keep_a_table_each_and_update_their_own(tmp_path):
    forest, coast = tmp_path / "forest" / "foes.txt", tmp_path / "coast" / "foes.txt"
    for file, text in ((forest, "Wolf\nBear"), (coast, "Wolf\nCrab"), (coast, "Eel\nCrab"), (forest, "Boar")):
        assert bring(file, text) == 0
    assert held() == {"Foes": ["Boar"], "Foes 2": ["Eel", "Crab"]}
    assert bring(tmp_path / "moved" / "foes.txt", "Boar") == 0
    assert len(held()) == 2


def test_a_table_of_unknown_origin_follows_the_file_that_has_its_entries(tmp_path, data_dir, capsys):
    write_pack(
        data_dir / "packs", '[[oracle]]\nname = "Sky"\nentries = [{ text = "Fog" }, { text = "Rain" }]'
    )
    for text in ("Fog\nRain", "Fog\nRain\nHail"):
        assert bring(tmp_path / "sky.txt", text) == 0
    assert held() == {"Sky": ["Fog", "Rain", "Hail"]}
    assert "your edits" not in capsys.readouterr().out


def test_a_foundry_table_finds_the_table_that_is_imported_after_it(tmp_path):
    for name, result in (
        ("Road", {"name": "Gems", "documentUuid": "RollTable.g"}),
        ("Gems", {"name": "Opal"}),
    ):
        table = {"name": name, "formula": "1d2", "results": [result | {"range": [1, 2]}]}
        assert bring(tmp_path / f"{name}.json", json.dumps(table)) == 0
        road, *others = own_tables()
    assert linked_to(road, others) == tuple(others) != ()


def test_a_namesake_is_replaced_only_when_asked(master, qtbot, tmp_path):
    bring(tmp_path / "sky.txt", "Fog\nRain", pack="My cards for Angoli Oscuri")
    enter(master)
    master.click("Tables…")
    dialog = paste(master, qtbot, "Sky:\nHail\nSnow")
    assert "so this one is “Sky 2”" in dialog.status.text()
    master.click("Replace the tables with the same name")
    master.click("Import")
    assert held() == {"Sky": ["Hail", "Snow"]}


def test_naming_the_dice_closes_an_open_range_and_a_doubtful_list_stays_out(master, qtbot):
    enter(master)
    master.click("Tables…")
    dialog = paste(master, qtbot, "# Sky\n1-15 Fog\n16+ Sun\n# See also\n- Sea\n- Land")
    assert not dialog.ok.isEnabled()
    master.fill(dialog.dice, "d20")
    master.click("Import")
    [sky] = own_tables()
    assert [str(chance) for chance in sky.chances()] == ["3/4", "1/4"]


def test_a_template_is_filled_from_its_own_files_tables_in_the_other_game(master, tmp_path):
    for name, legacy in (("a.json", "Ashen"), ("b.json", "Silver")):
        assert bring(tmp_path / name, faction_names(legacy)) == 0
    panel = enter(master, system="newreality")
    assert listed(panel)[7:10] == ["Template", "Legacy", "Kind"]
    for name in ("Template", "Template 2"):
        panel.tables.list.choose_row(listed(panel).index(name))
        panel.tables.list.setFocus()
        master.press("Return")
    drawn = [event.text for event in master.events(PromptDrawn)]
    assert drawn == ["Guild of the Ashen Guild", "Guild of the Silver Guild"]


def test_the_other_games_table_is_edited_and_deleted_where_it_is(master, tmp_path):
    bring(tmp_path / "sky.txt", "Fog\nRain")
    enter(master, system="newreality")
    master.click("Tables…")
    master.dialog.page.gallery.show_card("mine/oracle-sky")
    master.click("Edit")
    master.find(QPlainTextEdit, "Entries").setPlainText("Hail")
    master.click("Save")
    assert held() == {"Sky": ["Hail"]}
    master.click("Delete")
    assert held() == {}


def test_the_command_line_brings_a_templates_tables_and_leaves_a_doubtful_list_out(tmp_path, capsys):
    assert bring(tmp_path / "a.json", faction_names("Ashen"), "--sheet=Template") == 0
    assert bring(tmp_path / "note.md", "# Sky\n1. Fog\n2. Rain\n# See also\n- Sea\n- Land") == 0
    assert "“See also” may not be a random table" in capsys.readouterr().out
    assert set(held()) == {"Template", "Legacy", "Kind", "Sky"}


def test_a_table_imported_for_both_games_is_offered_once(tmp_path):
    for system in ("angoli", "newreality"):
        bring(tmp_path / "sky.txt", "Fog\nRain", system=system, pack=f"For {system}")
    assert [table.name for table in Library().of_type("angoli", OracleTable)].count("Sky") == 1
