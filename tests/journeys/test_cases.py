"""A case in the window: dealt and played alone, and dealt, edited and run by a master."""

from PySide6.QtCore import QPoint

from tests.support.adventures import card, solo_setup
from tests.support.preparing import editor_of
from tests.support.solo import every_text
from vtt.campaign.journal.notes import Thread
from vtt.features.adventure.running import scenario_of
from vtt.features.stage.commands import AddHero
from vtt.packs.drafts import drafts_of
from vtt.packs.library import Library
from vtt.platform.i18n import localise


def test_a_case_is_dealt_drawn_from_and_leaves_threads(master):
    master.open(*solo_setup("newreality", "kael"), system="newreality").tab("Adventure")
    page = master.page
    master.click(master.cell(page.shelf, "A new expedition"))
    # A place may be the namesake of a backdrop in the library.
    listed = every_text()
    master.click("Deal an expedition")
    story = master.state.adventure.adventure
    master.press("Ctrl+Z", "1")
    assert master.state.adventure.adventure == story
    master.press("1")
    assert page.board.isVisible()
    unearned = [*(one.line for one in story.secrets[1:]), story.scheme.steps[0].name]
    unearned += [one.name for one in story.places[3:5] if localise(one.name) not in listed]
    assert [text for text in map(localise, unearned) if text in every_text()] == []

    def deck(index):
        return page.board.mapToGlobal(page.board.place_of(index).center().toPoint())

    master.click(deck(4))
    master.drag(deck(1), deck(1) + QPoint(25, 0))
    assert page.board.isVisible()
    time = page.track.track.time
    master.drag(deck(1), page.leaf)
    assert master.state.adventure.at == story.places[1].deck[0]
    assert page.track.track.time == time + 1
    assert master.window.size().toTuple() == (1366, 690)
    master.campaign.verify()

    master.click("Abandon the adventure")
    threads = [thread.name for thread in master.campaign.notes.all(Thread) if not thread.closed]
    assert f"{localise(story.antagonist.name)} is still at large" in threads
    assert f"{localise(story.name)} · A defeat" in master.texts()


def test_a_master_deals_a_case_edits_its_scheme_and_runs_it(master):
    master.open(AddHero(card("angoli", "ada"))).tab("Prepare")
    master.click("Deal a case")
    editor = editor_of(master)
    editor.tabs.setCurrentIndex(editor.tabs.count() - 1)
    master.settle()
    step, secret = editor.sheet.steps.rows[0][0], editor.sheet.secrets.rows[0][0]
    master.fill(step.fields["name"], "The tide turns")
    master.fill(step.fields["at"], "1")
    master.fill(secret.fields["clues"], "1")
    editor.tabs.setCurrentIndex(0)
    assert master.window.size().toTuple() == (1366, 690)
    master.click("Run at the table")
    # Saving the pack and copying its pictures each hold the keyboard for a moment.
    master.settle()
    saved = next(one for one in drafts_of(Library(), "angoli") if one.pack.own).script
    assert (saved.scheme.steps[0].name, len(saved.places)) == ("The tide turns", 6)

    story = scenario_of(master.state)
    master.press("Ctrl+Down")
    assert localise(story.places[0].name) in every_text()
    assert not master.offers(f"→ {localise(story.places[2].name)}")
    master.click("Time passes")
    master.click("A clue is found")
    assert localise(story.scheme.steps[0].text) in every_text()
    assert localise(story.secrets[0].text) in every_text()
    assert localise(story.secrets[0].text) not in str(master.log(public=True))
