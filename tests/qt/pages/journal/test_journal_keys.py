"""Keys that must outlive a click elsewhere."""

import pytest

from tests.support.campaigns import FIGHT
from tests.support.solo import start_solo
from vtt.campaign.journal.notes import Entry, Person
from vtt.features.oracle.model import OracleEvent


@pytest.fixture
def writer(master):
    master.open(*FIGHT).tab("Journal")
    return master


@pytest.mark.parametrize("clicked", ["Private", "the page", "Ask"])
def test_ctrl_enter_adds_the_entry_wherever_the_last_click_fell(writer, clicked):
    writer.type("We ran")
    places = {"the page": writer.page.story.book}
    writer.click(places.get(clicked, clicked))
    writer.press("Ctrl+Return")
    entries = writer.campaign.notes.all(Entry)
    assert [(entry.text, entry.private) for entry in entries] == [("We ran", clicked == "Private")]


def test_typing_goes_on_after_a_click_on_private(writer):
    writer.click("Private")
    writer.type("We ran")
    writer.press("Ctrl+Return")
    assert [(entry.text, entry.private) for entry in writer.campaign.notes.all(Entry)] == [("We ran", True)]


@pytest.mark.parametrize("tabs", range(3))
def test_ctrl_enter_finishes_a_note_from_any_of_its_fields(writer, tabs):
    writer.click("New person")
    writer.type("Baldi")
    writer.press(*["Tab"] * tabs, "Ctrl+Return")
    assert (writer.dialog, [person.name for person in writer.campaign.notes.all(Person)]) == (None, ["Baldi"])


def test_escape_ends_a_search_after_a_click_among_its_results(writer):
    writer.fill("Search the journal", "ghoul", then="Return")
    writer.click(writer.page.story.book)
    writer.press("Escape")
    assert writer.page.story.search.text() == ""


def test_enter_asks_the_oracle_after_its_options_were_clicked(writer):
    writer.fill("Question", "Do they follow", then="")
    writer.click("Public answers")
    writer.choose("Likelihood", "Likely")
    writer.press("Return")
    assert writer.events(OracleEvent)


@pytest.mark.parametrize("tab", ["Adventure", "Bestiary"])
def test_q_opens_the_oracle_from_any_page_of_a_solo_game(master, tab):
    start_solo(master, "angoli").tab(tab)
    master.press("Q")
    assert master.page.oracle.question.hasFocus()
