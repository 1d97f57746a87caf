"""The print dialog, through its widgets."""

import io

import pytest
from msgspec.structs import replace
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QProgressBar, QPushButton, QSlider

from tests.support.pdf import page_count, read_pdf
from vtt.games.angoli.model.cards import CreatureCard, EventCard, HeroCard
from vtt.qt.art.theme import theme
from vtt.qt.pages.workshop.print_dialog import PrintDialog

TEN = [CreatureCard(name=f"Rat {letter}") for letter in "ABCDEFGHIJ"]


def open_dialog(master, cards, system="angoli", **more):
    master.start()
    dialog = PrintDialog(master.window, master.window.library, system, cards, **more)
    master.settle()
    return dialog


def choices(master):
    box = master.find(QComboBox, "Print")
    return [box.itemText(index) for index in range(box.count())]


def save(master, qtbot, path):
    master.click("Save as PDF")
    master.choose_file(path)
    qtbot.waitUntil(lambda: not master.visible(QProgressBar))


def ink(dialog, qtbot):
    """How dark the previewed page is, from 0 to 1."""
    qtbot.waitUntil(lambda: not dialog.preview.painting.isActive())
    average = dialog.preview.image.scaled(1, 1, mode=Qt.TransformationMode.SmoothTransformation)
    return 1 - average.pixelColor(0, 0).lightnessF()


def test_the_options_reach_the_pdf(master, qtbot, tmp_path):
    dialog = open_dialog(master, TEN)
    assert dialog.width() <= 1280
    assert dialog.height() <= 660
    master.choose("Paper", "US Letter")
    master.choose("Flip", "On the short edge")
    save(master, qtbot, tmp_path / "plain")
    master.find(QSlider, "Move backs right").setFocus()
    master.press(*["Right"] * 5)
    assert "0.5 mm" in master.texts()
    save(master, qtbot, tmp_path / "moved.pdf")
    assert "Saved as moved.pdf." in master.texts()
    plain, moved = read_pdf(tmp_path / "plain.pdf"), read_pdf(tmp_path / "moved.pdf")
    assert (len(moved), round(moved[0].height)) == (4, 279)
    assert not moved[3].find("Rat J").upright
    assert moved[3].find("Rat J").x - plain[3].find("Rat J").x == pytest.approx(0.5, abs=0.02)


def test_the_preview_follows_the_page_and_the_ink(master, qtbot):
    dialog, colours = open_dialog(master, TEN), theme()
    assert "Page 1 of 4 · fronts" in master.texts()
    assert not master.find(QPushButton, "Previous page").isEnabled()
    full = ink(dialog, qtbot)
    master.click("Next page")
    master.press("PgDown", "PgDown", "PgDown")
    assert "Page 4 of 4 · backs" in master.texts()
    assert 0 < ink(dialog, qtbot) < full / 5
    master.press("PgUp", "PgUp", "PgUp")
    master.click("Save ink")
    assert 0 < ink(dialog, qtbot) < full / 5
    assert theme() == colours


def test_a_campaign_prints_its_own_party_pictures_and_deck(master, qtbot, tmp_path):
    stored = io.BytesIO()
    Image.new("RGB", (40, 50), "green").save(stored, "PNG")
    hero = HeroCard(name="Zeno", picture="zeno")
    open_dialog(
        master,
        [*TEN, replace(hero, name="Other")],
        party=[hero],
        omens=[EventCard(name="Hail", card="2H")],
        read_picture={"zeno": stored.getvalue()}.get,
    )
    assert choices(master) == ["11 cards", "1 hero sheet", "The deck, with Events and Malus Verbis"]
    master.choose("Print", "1 hero sheet")
    assert "Flip" not in master.texts()
    save(master, qtbot, tmp_path / "heroes.pdf")
    (page,) = read_pdf(tmp_path / "heroes.pdf")
    assert page.find("Zeno")
    assert len(page.pictures) == 1
    master.choose("Print", "The deck")
    save(master, qtbot, tmp_path / "deck.pdf")
    (page,) = read_pdf(tmp_path / "deck.pdf", slice(1))
    assert page.find("Hail")
    assert "Only a Scratch" not in page.text


@pytest.mark.parametrize("button", ["Stop", "Close"])
def test_a_stopped_job_leaves_the_old_file(master, tmp_path, button):
    path = tmp_path / "out" / "cards.pdf"
    path.parent.mkdir()
    open_dialog(master, TEN * 500)
    master.click("Save as PDF")
    master.choose_file(path)
    assert master.visible(QProgressBar)
    # Put there only now, to spare the file dialog's question.
    path.write_bytes(b"old")
    master.click(button)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [b"old"]
    assert master.dialog is None if button == "Close" else "Nothing was saved" in master.texts()


def test_a_file_that_cannot_be_written_is_explained_and_another_can_be(master, qtbot, tmp_path):
    open_dialog(master, TEN * 3)
    master.click("Save as PDF")
    master.choose_file(tmp_path / "cards.pdf")
    (tmp_path / "cards.pdf").mkdir()
    qtbot.waitUntil(lambda: "cards.pdf cannot be created: " in master.texts())
    save(master, qtbot, tmp_path / "other.pdf")
    assert page_count(tmp_path / "other.pdf") == 8


def test_with_nothing_to_print_it_says_so(master):
    dialog = open_dialog(master, [], "newreality")
    assert choices(master) == []
    assert "There is nothing here to print." in master.texts()
    assert not dialog.ok.isEnabled()


def test_a_card_that_is_cut_is_named_before_saving_and_gets_a_page(master, qtbot):
    open_dialog(master, [*TEN[:2], CreatureCard(name="Chatterbox", description="On and on. " * 300)])
    qtbot.waitUntil(lambda: "“Chatterbox”." in master.texts())
    master.press("PgDown", "PgDown")
    assert "Page 3 of 3" in master.texts().split("\n")
    master.click("Save ink")
    qtbot.waitUntil(lambda: "of 3" in master.texts())
