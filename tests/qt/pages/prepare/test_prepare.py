"""Undo acts on what the master is looking at."""

import pytest
from msgspec.structs import replace

from tests.support.campaigns import FIGHT
from vtt.qt.pages.prepare.encounters import EncountersPage


def saved(master):
    return [one.name for one in master.state.encounters]


@pytest.mark.parametrize("system", ["angoli", "newreality"])
def test_undo_at_the_table_leaves_an_encounter_and_undo_on_its_page_leaves_the_table(master, system):
    start = master.open_sample(system).state
    master.press("Space")
    played = master.state
    assert played != start
    master.tab("Prepare", "Encounters")
    master.press("Ctrl+Z")
    for name in ("Cellar", "Attic"):
        master.fill("A new encounter’s name", name, then="Return")
    page = master.find(EncountersPage)
    master.click(master.cell(page.list, "Cellar"))
    master.click("Delete")
    master.click("↶ Undo: Encounter deleted: Cellar")
    assert (saved(master), page.form.value().name) == (["Cellar", "Attic"], "Cellar")
    master.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert saved(master) == []
    master.click("↷ Redo: Encounter saved: Cellar")
    master.tab("Table")
    assert replace(master.state, encounters=()) == played
    master.press("Ctrl+Z")
    assert replace(master.state, encounters=()) == start
    assert saved(master) == ["Cellar"]


def test_undo_goes_to_the_card_whose_text_it_restores_and_leaves_the_other_tabs_alone(master):
    before = master.open(*FIGHT).state
    for tab in ("Events", "Malus Verbis"):
        master.tab("Prepare", tab)
        grid = master.page.currentWidget().grid
        grid.setCurrentCell(5, 2)
        master.fill("Name", "Soot", then="Return")
        grid.setCurrentCell(0, 0)
    master.tab("Prepare", "Events")
    master.click("↶ Undo: Card text changed: Soot")
    grid = master.page.currentWidget().grid
    assert (grid.currentRow(), grid.currentColumn()) == (5, 2)
    assert master.state.event_table == before.event_table
    assert "Soot" in [malus.name for malus in master.state.malus_table]
    assert not master.window.open_campaign.history.undo.isEnabled()
