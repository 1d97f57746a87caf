"""Asking the oracle, and making and importing its tables, through the window."""

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPlainTextEdit

from tests.support.window import Master
from vtt.features.oracle.model import ANSWER_NAMES, OracleAnswered, PromptDrawn
from vtt.features.solo.options import SetSolo, SoloOptions
from vtt.games import GAMES
from vtt.packs.library import Library
from vtt.qt.pages.oracle.panel import OraclePanel

SOLO = SetSolo(SoloOptions(on=True))


def enter(master: Master, *setup: object, system: str = "angoli") -> OraclePanel:
    master.open(*setup, system=system).tab("Journal")
    return master.find(OraclePanel)


def own_tables() -> list:
    library = Library()
    assert library.problems == []
    return [entry.card for entry in library.entries if entry.pack.own]


def listed(panel: OraclePanel) -> list[str]:
    return [item.text for item in panel.tables.list.items.rows]


@pytest.mark.parametrize("system", GAMES)
def test_enter_asks_and_undo_shows_the_answer_before(master: Master, system: str) -> None:
    panel = enter(master, SOLO, system=system)
    panel.focus_question()
    master.type("Is <b>it</b> locked?")
    master.press("Up", "Return")
    [first] = master.events(OracleAnswered)
    assert (first.question, first.likelihood, first.secret) == ("Is <b>it</b> locked?", "likely", False)
    master.press("Return")
    assert master.events(OracleAnswered)[1].question == ""
    master.press("Ctrl+Z")
    assert master.events(OracleAnswered) == [first]
    assert first.question in master.texts()
    assert (panel.answer.omen.headline, panel.answer.omen.signs) == (ANSWER_NAMES[first.answer], [first.sign])
    assert not panel.aloud.isVisible()
    assert panel.minimumSizeHint().width() <= 280


def test_a_click_draws_a_prompt_in_secret_until_the_master_says_otherwise(master: Master) -> None:
    panel = enter(master, system="newreality")
    assert panel.chances.accessibleName() == "No 50%, Yes 50%"
    master.click(master.cell(panel.tables.list, "Clues"))
    master.click("Public answers")
    panel.tables.list.setFocus()
    master.press("Up", "Return")
    clue, person = master.events(PromptDrawn)
    assert (clue.table["en"], person.table["en"]) == ("Clues", "People")
    assert panel.answer.gifts[0][1].text.text() == person.text["en"]
    public = "\n".join(master.log(public=True))
    assert person.text["en"] in public
    assert clue.text["en"] not in public


def test_an_edited_copy_takes_the_shipped_tables_place_and_keeps_its_italian(master: Master) -> None:
    panel = enter(master, SOLO, system="newreality")
    master.click("Tables…")
    page = master.dialog.page
    assert {entry.card.kind for entry in page.gallery.cards.entries} == {"oracle"}
    page.gallery.show_card("new-reality/oracle-complications")
    master.click("Edit a copy")
    master.click(master.find(QPlainTextEdit, "Entries"))
    master.press("Ctrl+End", "Return")
    master.type("It rains frogs")
    master.click("Save")
    [mine] = own_tables()
    assert mine.entries[-1].text == "It rains frogs"
    assert "it" in mine.entries[0].text
    master.click("Delete")
    assert own_tables() == []
    master.press("Ctrl+Z")
    assert own_tables() == [mine]
    master.click("Close")
    assert listed(panel) == [
        "Scenes",
        "Places",
        "People",
        "Clues",
        "Complications",
        "Action and theme",
        "Themes",
        "Names",
    ]
    while not panel.answer.turn.text():
        panel.ask()
    assert master.events(PromptDrawn)[0].dice == "d21"


def test_the_editor_names_a_gap_and_keeps_what_was_typed(master: Master, qtbot) -> None:
    master.start().click("Card workshop")
    master.click("New card")
    master.pick("Oracle table")
    master.fill(master.dialog.form.fields["name"], "Sky")
    entries = master.find(QPlainTextEdit, "Entries")
    entries.setPlainText("2-6 Fog\n8-12 Rain")
    qtbot.waitUntil(lambda: "No entry covers 7 on 2d6." in master.texts())
    master.click("Save")
    assert "Sky" in master.notice
    assert own_tables() == []
    entries.appendPlainText("7 Hail")
    master.press("Return")
    assert [str(chance) for chance in own_tables()[0].chances()] == ["5/12", "5/12", "1/6"]


def test_chosen_tables_of_a_file_are_imported_and_again_updated(master: Master, qtbot, tmp_path) -> None:
    panel, file = enter(master), tmp_path / "book.md"
    master.click("Tables…")
    for last, status in (("Rain", "new: 1, updated: 0"), ("Hail", "new: 0, updated: 1")):
        file.write_text(f"# Sky\nFog\n{last}\n# Sea\nCalm\n# Holed\n1 A\n3 B", encoding="utf-8")
        master.click("Import")
        master.pick("Oracle tables from")
        master.choose_file(file)
        qtbot.waitUntil(lambda: "No entry covers 2 on d3." in master.texts())
        master.fill("Search by name", "sea")
        master.click("Untick these")
        assert master.dialog.status.text() == f"1 table ({status}). 1 table cannot be imported."
        master.click("Import")
        assert [[entry.text for entry in table.entries] for table in own_tables()] == [["Fog", last]]
    master.click("Close")
    assert listed(panel)[-2:] == ["Sky", "Names"]


def test_a_pasted_table_needs_a_name(master: Master, qtbot) -> None:
    enter(master)
    master.click("Tables…")
    QGuiApplication.clipboard().setText("1-3\tFog\n4-6\tRain")
    master.press("Ctrl+V")
    qtbot.waitUntil(master.dialog.ok.isEnabled)
    master.click("Import")
    assert master.notice == "Give it a name."
    master.type("Sky")
    master.press("Return")
    assert [(table.name, len(table.entries)) for table in own_tables()] == [("Sky", 2)]
