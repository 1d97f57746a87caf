"""The Journal tab and the recap, through the keyboard and the mouse."""

import math
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from functools import partial

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from tests.support.campaigns import FIGHT, played_file
from tests.support.journal import commands, fight_on
from tests.support.pdf import read_pdf
from vtt.campaign.access import Access
from vtt.campaign.campaign import Campaign
from vtt.campaign.journal.notes import Clock, Entry, Person, Thread
from vtt.features.stage.commands import StartSession
from vtt.games import GAMES
from vtt.games.angoli.model import commands as c
from vtt.packs.library import Library
from vtt.qt.controller import Controller
from vtt.qt.models.history import HistoryModel
from vtt.qt.models.rows import ROOT
from vtt.qt.pages.journal.recap import RecapCard, offer_recap

# It never pauses, loses the focus or closes, and says what is on disk when it is.
TYPES_FOR_EVER = """
import pathlib, sys
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from tests.support.window import Master
application, path = QApplication([]), pathlib.Path(sys.argv[1])
master = Master(path.parent).start()
master.window.open_file(path)
master.settle()
master.tab("Journal")
master.type("The sexton lied")
while True:
    master.type("!")
    QTest.qWait(20)
    print(master.page.story.composer.status.text(), flush=True)
"""


@pytest.fixture
def writer(master):
    master.open(*FIGHT).tab("Journal")
    return master


def book(master):
    return master.page.story.book.toPlainText()


def write(master, text):
    master.type(text)
    master.press("Ctrl+Return")


def spot(master, text):
    """The middle of the last place where the book says this."""
    view = master.page.story.book
    cursor = view.textCursor()
    cursor.setPosition(book(master).rindex(text) + len(text) // 2)
    view.setTextCursor(cursor)
    return view.viewport().mapToGlobal(view.cursorRect(cursor).center())


@pytest.mark.parametrize("system", GAMES)
def test_asking_and_writing_in_one_place(master, system):
    master.open_sample(system)
    fight_on(master.campaign, 6)
    master.tab("Journal")
    write(master, "We ran. <b>Bold</b> & 1")
    master.fill("Question", "Do they follow", then="Return")
    text = book(master)
    assert (
        text.index("Session 1")
        < text.index("Retreat")
        < text.index("We ran. <b>Bold</b> & 1")
        < text.index("Do they follow")
    )
    assert "Round 1" not in text
    master.click(spot(master, "Blow by blow"))
    assert "Round 1" in book(master)
    master.click(spot(master, "Fold away"))
    assert book(master) == text
    assert (master.window.width(), master.window.height()) == (1366, 690)


def test_a_draft_outlives_undo_a_change_of_tab_a_checkpoint_and_closing(writer):
    checkpoint, path = writer.campaign.add_checkpoint("Start"), writer.campaign.path
    for _turn in range(2):
        writer.campaign.submit(c.PassTurn())
    writer.type("Half a")
    writer.tab("Table")
    writer.menu("Edit", "Undo")
    assert writer.campaign.head == 2
    assert writer.campaign.notes.draft().text == "Half a"
    writer.tab("Journal")
    writer.window.open_campaign.context.controller.return_to(checkpoint)
    writer.type(" thought")
    writer.start().window.open_file(path)
    writer.settle()
    writer.tab("Journal")
    write(writer, ", finished")
    assert [entry.text for entry in writer.campaign.notes.all(Entry)] == ["Half a thought, finished"]
    assert writer.campaign.notes.draft().text == writer.page.story.composer.field.toPlainText() == ""


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_a_draft_outlives_a_process_killed_in_mid_sentence(tmp_path):
    path = played_file(tmp_path / "c.gettone", 0)
    with subprocess.Popen(
        [sys.executable, "-c", TYPES_FOR_EVER, path], stdout=subprocess.PIPE, text=True
    ) as typist:
        saved = any(
            line == "Draft saved\n" for line, _patience in zip(typist.stdout, range(500), strict=False)
        )
        typist.kill()
    assert (saved, typist.returncode) == (True, -signal.SIGKILL)
    with Campaign(path) as campaign:
        assert campaign.notes.draft().text.startswith("The sexton lied")
        campaign.verify()


def test_text_that_cannot_be_saved_stays_in_the_box_and_is_saved_later(writer):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        write(writer, "No room")
        warning = writer.notice
        writer.tab("Table")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "not saved yet" in warning
    writer.tab("Journal")
    writer.press("Ctrl+Return")
    assert [entry.text for entry in writer.campaign.notes.all(Entry)] == ["No room"]


def test_an_entry_is_edited_made_private_deleted_and_brought_back(writer):
    notes = writer.campaign.notes
    write(writer, "First")
    writer.type("Waiting")
    writer.click(spot(writer, "Edit"))
    writer.type(" light")
    writer.click("Private")
    writer.click("Done")
    assert [(entry.text, entry.private) for entry in notes.all(Entry)] == [("First light", True)]
    assert writer.page.story.composer.field.toPlainText() == "Waiting"
    writer.right_click(spot(writer, "First light"))
    writer.pick("Make it public")
    writer.click(spot(writer, "Edit"))
    writer.press("Ctrl+A", "Backspace", "Ctrl+Return")
    assert "First" not in book(writer)
    writer.click("Recover…")
    writer.click("Bring it back")
    assert "First light" in book(writer)
    assert [(entry.text, entry.private) for entry in notes.all(Entry)] == [("First light", False)]


def test_an_entry_is_reached_and_edited_by_keyboard(writer):
    write(writer, "First")
    writer.press("Shift+Tab", "Shift+Tab", "Return")
    write(writer, " light")
    assert [entry.text for entry in writer.campaign.notes.all(Entry)] == ["First light"]


def test_a_search_marks_its_words_narrows_the_lists_and_leads_to_the_session(writer):
    notes = writer.campaign.notes
    for note in (Entry(text="🕯 La città dorme"), Person(name="Cittadino"), Person(name="Baldi")):
        notes.save(note)
    for number in range(90):
        notes.save(Entry(text=f"Filler {number}"))
    writer.window.open_campaign.context.submit(StartSession())
    assert "dorme" not in book(writer)
    writer.press("Ctrl+F")
    writer.type("CITTA")
    writer.press("Return")
    story = writer.page.story
    assert [mark.cursor.selectedText() for mark in story.book.extraSelections()] == ["città"]
    assert [person.name for person in writer.page.people.shown] == ["Cittadino"]
    writer.click(spot(writer, "Session 1"))
    assert (story.search.text(), story.session.currentIndex(), len(writer.page.people.shown)) == ("", 0, 2)
    assert book(writer).index("dorme") < book(writer).index("Filler 89")
    assert not story.book.at_end


def test_threads_people_and_clocks(writer):
    notes, page = writer.campaign.notes, writer.page
    for adding, name in (("New thread", "The door"), ("New person", "Baldi"), ("New clock", "The rite")):
        writer.click(adding)
        writer.type(name)
        writer.press("Tab")
        writer.type("A note")
        # Even leaving by Escape keeps what was typed.
        writer.press("Escape")
    writer.click("New thread")
    writer.press("Return")
    assert [(one.name, one.text) for kind in (Thread, Person) for one in notes.all(kind)] == [
        ("The door", "A note"),
        ("Baldi", "A note"),
    ]
    writer.click(writer.cell(page.threads.list, "The door"))
    writer.press("Space")
    assert notes.all(Thread)[0].closed
    writer.click(writer.cell(page.people.list, "Baldi"))
    writer.press("Delete")
    assert (notes.all(Person), notes.earlier()[0].note.name) == ([], "Baldi")

    (dial,) = page.clocks.dials
    fourth = dial.face.center() + QPointF(math.sin(math.tau * 3.5 / 6), -math.cos(math.tau * 3.5 / 6)) * 15
    writer.click(dial.mapToGlobal(fourth.toPoint()))
    assert notes.all(Clock)[0].filled == 4
    writer.press("Up", "Up", "Up", "Return")
    assert notes.all(Clock)[0].filled == 6
    writer.choose("Segments", "4 segments")
    writer.click("Done")
    assert (notes.all(Clock)[0].filled, dial.maximum()) == (4, 4)


def test_keeping_a_checkpoint_returning_to_it_and_the_charts(writer):
    then = writer.state
    writer.tab("Checkpoints")
    writer.fill("A name for this moment", "At the gate", then="Return")
    writer.window.open_campaign.context.submit(c.SetNumber("h1", "hit_points", 3))
    writer.click("Return to this checkpoint")
    assert writer.state == then
    assert [one.name for one in writer.page.checkpoints.shelf.shown] == [
        "Before returning to “At the gate”",
        "At the gate",
    ]
    writer.tab("Charts")
    charts = writer.page.charts
    charts.setFocus()
    writer.press("End", "Left")
    assert "Hit Points: Ada 3," in charts.accessibleDescription()
    writer.press("Ctrl+Z")
    assert writer.state.heroes[0].hit_points == 3


def test_exporting_is_public_unless_asked_otherwise(writer, tmp_path):
    writer.campaign.notes.save(Entry(text="Hush", private=True))
    writer.click("Export the chronicle…")
    writer.click("Save as…")
    writer.choose_file(tmp_path / "public.pdf")
    writer.settle()
    assert writer.notice == "Saved as public.pdf."
    text = " ".join(page.text for page in read_pdf(tmp_path / "public.pdf"))
    assert ("Ghoul" in text, "Hush" in text) == (True, False)
    writer.click("Export the chronicle…")
    writer.choose("Format", "Markdown")
    writer.choose("Version", "Full")
    writer.click("Save as…")
    writer.choose_file(tmp_path / "full.md")
    assert "Hush" in (tmp_path / "full.md").read_text("utf-8")


@pytest.mark.parametrize("system", GAMES)
def test_the_recap_goes_at_the_first_key_and_space_still_plays(master, system):
    master.open_sample(system)
    campaign, screen = master.campaign, master.window.open_campaign
    offer_recap(screen, screen.context)
    assert not master.visible(RecapCard)
    campaign.notes.save(Entry(text="We reached the <i>gate</i>."))
    campaign.notes.save(Thread(name="Who has the key?"))
    hero = campaign.state.heroes[0]
    screen.context.submit(commands(campaign).SetNumber(hero.id, "hit_points", 2))
    offer_recap(screen, screen.context)
    for words in ("We reached the <i>gate</i>.", "Who has the key?", f"HP 2/{hero.card.hit_points}"):
        assert words in master.texts()
    head = campaign.head
    master.press("Space")
    assert (master.visible(RecapCard), campaign.head) == ([], head + 1)
    offer_recap(screen, screen.context)
    master.click(master.find(RecapCard))
    assert (master.visible(RecapCard), campaign.head) == ([], head + 1)


def test_the_log_says_so_when_it_is_scrolled_to_a_damaged_step(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr("vtt.storage.steps.UNDO_DEPTH", 2)
    path = played_file(tmp_path / "c.gettone")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE steps SET events = x'00' WHERE id = 2")
    with Campaign(path) as campaign:
        qtbot.addWidget(owner := QWidget())
        controller = Controller(campaign, Library([]), owner)
        log = HistoryModel(lambda: controller.head, partial(controller.ask, Access.past), controller)
        log.fetchMore(ROOT)
        assert "c.gettone is damaged" in log.line(log.rowCount() - 1).text
        assert not log.canFetchMore(ROOT)
