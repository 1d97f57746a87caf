"""“Try this fight” and the difficulty labels, through the Prepare page."""

import multiprocessing

from PySide6.QtWidgets import QComboBox, QLineEdit

from tests.support.trials import card
from vtt.qt.games.newreality.sheet import NpcDialog
from vtt.qt.pages.prepare.encounters import EncountersPage


def prepare(master, encounter):
    master.tab("Prepare", "Encounters")
    page = master.find(EncountersPage)
    master.click(master.cell(page.list, encounter))
    return page


def test_a_fight_is_tried_and_labelled_and_the_campaign_is_untouched(master, qtbot):
    page = prepare(master.open_sample(), "Supper")
    assert "Supper at the Cemetery · Fair" in page.list.currentIndex().data()
    master.fill(master.find(QLineEdit, "How many"), "5")
    assert master.state.encounters[0].difficulty == ""
    before, log = master.state, master.log()

    master.click("Try this fight")
    dialog = master.dialog
    assert dialog.height() <= 690
    master.choose("Fights", "500")
    qtbot.waitUntil(lambda: dialog.tally.fights >= 20)
    if dialog.job.running:
        master.click("Stop")
    assert dialog.verdict.text() == "Deadly"
    assert dialog.chances.accessibleDescription().startswith("Victory: ")
    assert "Dario: Falls" in dialog.fates.accessibleDescription()
    assert dialog.grab().toImage().width() <= 1366
    assert (master.state, master.log()) == (before, log)

    master.click("Label it “Deadly”")
    assert master.state.encounters[0].difficulty == "deadly"
    assert master.find(QComboBox, "Difficulty").currentText() == "Deadly"


def test_closing_the_dialog_ends_its_workers(master, qtbot):
    prepare(master.open_sample("newreality"), "The Keeper")
    master.click("Try this fight")
    qtbot.waitUntil(lambda: master.dialog.tally.fights > 0)
    assert "A hero is knocked out" in master.dialog.chances.accessibleDescription()
    assert multiprocessing.active_children()
    master.press("Escape")
    qtbot.waitUntil(lambda: not multiprocessing.active_children())


def test_with_no_party_the_button_says_why(master):
    prepare(master.open(), "Supper")
    master.click("Try this fight")
    assert (master.dialog, "needs a hero" in master.notice) == (None, True)


def test_an_npcs_tactic_is_edited_on_its_sheet(master):
    page, kept = prepare(master.open_sample("newreality"), "The Keeper"), []
    NpcDialog(page.context, page, card("newreality", "red-duelist"), lambda npc: not kept.append(npc))
    master.settle()
    master.choose("Tactic", "Flees when hurt")
    master.click("Apply")
    assert kept[0].tactic == "flees"
