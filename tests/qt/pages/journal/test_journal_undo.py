"""Undo, redo and earlier versions in the Journal."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.support.campaigns import FIGHT
from vtt.campaign.journal.notes import Clock, Entry, Person
from vtt.games.angoli.model import commands as c

SECRET = "He drowned the sexton"


@pytest.fixture
def writer(master):
    master.open(*FIGHT).campaign.notes.save(Person(name="Baldi", text=SECRET))
    master.press("N")
    master.tab("Journal")
    return master


def write_over_baldi(master):
    master.double_click(master.cell(master.page.people.list, "Baldi"))
    master.press("Tab", "Ctrl+A")
    master.type("x")
    master.press("Escape")


def baldi(master):
    return master.campaign.notes.all(Person)[0].text


def on_offer(master):
    """The Edit menu and the footer must agree."""
    bar = master.window.menuBar()
    master.click(bar.mapToGlobal(bar.actionGeometry(bar.actions()[1]).center()))
    in_menu = [entry.text() for entry in QApplication.activePopupWidget().actions()[:2]]
    master.press("Escape", "Escape")
    footer = master.window.open_campaign.history
    assert [control.text()[2:] for control in (footer.undo, footer.redo)] == in_menu
    return in_menu


def test_undo_gives_back_overwritten_notes_and_never_reaches_the_table(writer):
    head = writer.campaign.head
    write_over_baldi(writer)
    writer.press("Ctrl+Z")
    assert (baldi(writer), writer.campaign.head) == (SECRET, head)
    assert on_offer(writer) == ["Undo", "Redo: Change “Baldi”"]
    writer.press("Ctrl+Z", "Ctrl+Y")
    assert (baldi(writer), writer.campaign.head) == ("x", head)
    writer.tab("Table")
    assert on_offer(writer) == ["Undo: Bruno passes", "Redo"]
    writer.press("Ctrl+Z")
    assert (baldi(writer), writer.campaign.head) == ("x", head - 1)


def test_typing_entries_and_answers_are_taken_back_in_turn_and_redone_in_turn(writer):
    field, head = writer.page.story.composer.field, writer.campaign.head

    def showing():
        entries = [entry.text for entry in writer.campaign.notes.all(Entry)]
        return field.toPlainText(), entries, writer.campaign.head - head

    writer.fill("Question", "Do they follow", then="Return")
    writer.fill(field, "We ran", then="Ctrl+Return")
    writer.type("Then")
    assert on_offer(writer)[0] == "Undo: typing"
    writer.menu("Edit", "Undo")
    assert (showing(), on_offer(writer)[0]) == (("", ["We ran"], 1), "Undo: Add “We ran”")
    seen = []
    for key in ("Ctrl+Z",) * 3 + ("Ctrl+Y",) * 3:
        writer.press(key)
        seen.append(showing())
    assert seen == [
        ("", [], 1),
        ("", [], 0),
        ("", [], 0),
        ("", [], 1),
        ("", ["We ran"], 1),
        ("Then", ["We ran"], 1),
    ]


def test_an_answer_is_out_of_the_journals_reach_once_play_has_gone_on(writer):
    writer.fill("Question", "Do they follow", then="Return")
    writer.tab("Table")
    writer.window.open_campaign.context.submit(c.PassTurn())
    head = writer.campaign.head
    writer.tab("Journal")
    writer.press("Ctrl+Z")
    assert (writer.campaign.head, on_offer(writer)) == (head, ["Undo", "Redo"])


def test_a_deletion_and_a_tick_of_a_clock_are_undone(writer):
    notes = writer.campaign.notes
    notes.save(Clock(name="The rite"))
    writer.click(writer.cell(writer.page.people.list, "Baldi"))
    writer.press("Delete")
    writer.page.refresh()
    writer.settle()
    writer.page.clocks.dials[0].setFocus()
    writer.press("Up", "Ctrl+Z")
    assert (writer.page.clocks.dials[0].value(), notes.all(Person)) == (0, [])
    writer.click("↶ Undo: Delete “Baldi”")
    assert [person.text for person in writer.page.people.shown] == [SECRET]


@pytest.mark.parametrize("way", ["the journal's button", "the note's menu"])
def test_overwritten_notes_are_recovered_after_a_restart(writer, way):
    write_over_baldi(writer)
    path = writer.campaign.path
    writer.start().window.open_file(path)
    writer.settle()
    writer.press("Escape")
    writer.tab("Journal")
    if way == "the note's menu":
        writer.right_click(writer.cell(writer.page.people.list, "Baldi"))
        writer.pick("Earlier versions")
    else:
        writer.click("Recover…")
    assert writer.dialog.words.toPlainText() == f"Baldi\n{SECRET}"
    writer.click("Bring it back")
    assert [person.text for person in writer.page.people.shown] == [SECRET]


def test_a_draft_that_was_typed_over_returns_to_the_box(writer):
    writer.type(SECRET)
    writer.tab("Table", "Journal")
    writer.fill(writer.page.story.composer.field, "x", then="")
    writer.click("Recover…")
    writer.click("Bring it back")
    assert writer.page.story.composer.field.toPlainText() == SECRET
