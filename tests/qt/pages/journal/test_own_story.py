"""Links, threads, the next scene, hundreds of tables and pictures, through the window."""

import pytest
from PySide6.QtCore import QPoint

from tests.support.solo import start_solo
from vtt.campaign.journal.notes import Entry, Milestone, Person, Place, Thread
from vtt.features.oracle.model import PromptDrawn
from vtt.features.stage.presenting import ShowProp
from vtt.features.stage.props import Prop
from vtt.platform import resources
from vtt.qt.pages.journal.threads import marks_in
from vtt.qt.pages.oracle.table_list import star_in
from vtt.qt.widgets.waiting import Waiting


def follow(master, words):
    book = master.page.story.book
    cursor = book.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 1)
    master.click(book.viewport().mapToGlobal(book.cursorRect(cursor).center()))
    master.settle()


def test_a_link_is_completed_followed_and_outlives_a_rename(master):
    notes = master.open().campaign.notes
    notes.save(Person(name="Dottor Baldi"))
    old = notes.save(Entry(text="*old* [[Dottor Baldi]]"))
    master.tab("Journal")
    story = master.page.story
    master.type("I *ask* [[bal")
    assert story.composer.field.offers == ["Dottor Baldi"]
    master.press("Return")
    master.type(" of [[The Well]]")
    master.press("Ctrl+Return")
    assert "I ask Dottor Baldi of The Well" in story.book.toPlainText()
    assert story.book.document().find("ask").charFormat().fontItalic()
    story.composer.edit(old.place)
    master.type("!")
    master.press("Ctrl+Return")
    assert "*old* [[Dottor Baldi]]!" in story.book.toPlainText()

    follow(master, "The Well")
    follow(master, "Place")
    assert [place.name for place in master.page.places.shown] == ["The Well"]
    follow(master, "Dottor Baldi")
    follow(master, "Edit")
    master.fill("Name", "Vane", then="Return")
    shown = story.book.toPlainText()
    assert all(part in shown for part in ("Vane", "once Dottor Baldi", "I ask Dottor Baldi"))
    assert "*old*" not in shown
    master.press("Escape")
    assert "*old*" in story.book.toPlainText()
    master.click(master.cell(master.page.places.list, "The Well"))
    assert "What links here" in story.book.toPlainText()


def test_the_next_scene_moves_a_thread_on_and_its_prompts_are_kept_in_one_click(master):
    notes = start_solo(master, "angoli").campaign.notes
    notes.save(Thread(name="The door"))
    notes.save(Thread(name="Done with", closed=True))
    master.tab("Journal")
    page = master.page
    master.click("Next scene")
    while not master.events(PromptDrawn)[-2].about:
        master.click("Next scene")
    assert "The door" in master.events(PromptDrawn)[-2].text["en"]
    master.click("Mark progress")
    assert notes.all(Thread)[0].progress == 1
    listing = page.threads.list
    mark = marks_in(listing.visualRect(master.index(listing, "The door")))[6].center().toPoint()
    master.click(listing.viewport().mapToGlobal(mark))
    assert (notes.all(Thread)[0].progress, page.story.subject) == (7, None)
    master.press("Right", "Space")
    assert (notes.all(Thread)[0].progress, len(notes.all(Milestone))) == (8, 1)
    assert "A thread is closed" in page.story.book.toPlainText()
    master.press("Ctrl+Z")
    assert notes.all(Milestone) == []

    master.click(master.cell(page.oracle.tables.list, "Places"))
    [(drawn, gift)] = page.oracle.answer.gifts
    assert gift.text.font().pixelSize() > page.oracle.answer.omen.headline_size
    master.click("Keep as a place")
    [place] = page.places.shown
    assert drawn.text["en"] in (place.text, f"{place.name}.")
    assert not gift.keepers["place"].isEnabled()
    master.press("Ctrl+Z")
    assert (notes.all(Place), gift.keepers["place"].isEnabled()) == ([], True)
    book = page.story.book
    master.right_click(
        book.viewport().mapToGlobal(book.cursorRect(book.document().find(place.name[:20])).center())
    )
    master.pick("Keep as a person")
    assert [person.name for person in page.people.shown] == [place.name]


def test_five_hundred_tables_are_in_folders_and_found_and_starred(master):
    folder = resources.user_packs_dir() / "many"
    folder.mkdir(parents=True)
    (folder / "pack.toml").write_text('format = 1\nsystem = "angoli"\nname = "Many"', "utf-8")
    table = '[[oracle]]\nname = "Sea {} › Table {}"\nentries = [{{ text = "a" }}, {{ text = "b" }}]\n'
    (folder / "oracles.toml").write_text("".join(table.format(n // 50, n) for n in range(500)), "utf-8")
    master.open().tab("Journal")
    tables = master.page.oracle.tables

    def rows():
        return [item.text for item in master.page.oracle.tables.list.items.rows]

    assert rows()[-2:] == ["Names", "Many"]
    master.click(master.cell(tables.list, "Many"))
    master.press("Down", "Right")
    assert rows()[8:11] + rows()[-1:] == ["Many", "Sea 0", "Table 0", "Sea 9"]
    master.fill(tables.search, "sea 6 table 321", then="Return")
    assert master.events(PromptDrawn)[0].table == "Sea 6 › Table 321"
    star = star_in(tables.list.visualRect(master.index(tables.list, "Table 321"))).center().toPoint()
    master.click(tables.list.viewport().mapToGlobal(star - QPoint(2, 0)))
    assert len(master.events(PromptDrawn)) == 1
    master.open().tab("Journal")
    assert rows()[:2] == ["Table 321", "Scenes"]


@pytest.fixture
def illustrated(master):
    context = master.open().page.context
    pictures = [card.picture for card in context.library.cards("angoli") if card.kind == "creature"][:10]
    pictures.insert(-1, context.library.pictures.add(b"no picture"))
    for key in pictures:
        master.campaign.submit(ShowProp(Prop(name="Letter", id=key, of="handout", picture=key)))
    master.read, read = [], context.controller.picture
    context.controller.picture = lambda key: master.read.append(key) or read(key)
    master.tab("Journal")
    return pictures


def test_only_the_pictures_in_sight_are_read_and_a_broken_one_takes_no_room(master, illustrated, qtbot):
    story = master.page.story
    qtbot.waitUntil(lambda: story.plates.absent == {illustrated[-2]} and illustrated[-1] in master.read)
    assert not set(master.read) & set(illustrated[:5])
    assert len(story.book.document().painters) == len(illustrated) - 1


def test_a_cancelled_export_leaves_nothing_behind(master, illustrated, tmp_path):
    (out := tmp_path / "out").mkdir()
    master.click("Export the chronicle…")
    master.choose("Format", "A folder for Obsidian")
    master.click("Save as…")
    master.patient = False
    master.choose_file(out)
    waiting = master.find(Waiting, within=master.window)
    job = waiting.job
    waiting.reject()
    job.finish()
    assert list(out.iterdir()) == []
