"""Making, finding and deleting cards in the workshop."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QPlainTextEdit

from tests.support.window import Master
from vtt.games import GAMES
from vtt.games.angoli.model.cards import CreatureCard
from vtt.packs import user_packs
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.platform.i18n import localise
from vtt.qt.games import widgets_of
from vtt.qt.pages.workshop.page import WorkshopPage
from vtt.qt.widgets.pictures.framing_dialog import FramingDialog

KINDS = [(system, kind) for system in GAMES for kind in widgets_of(system).card_kinds()]


def enter(master: Master, system: str = "angoli") -> WorkshopPage:
    master.start().click("Card workshop")
    if system != "angoli":
        master.choose("Game", GAMES[system].name)
    return master.find(WorkshopPage)


def on_disk() -> list:
    library = Library()
    assert library.problems == []
    return [entry.card for entry in library.entries if entry.pack.own]


def shown(page: WorkshopPage) -> list[str]:
    return [localise(entry.card.name) for entry in page.gallery.cards.entries]


def make(master: Master, name: str, kind: str = "Creature") -> None:
    master.click("New card")
    master.pick(kind)
    master.fill(master.dialog.form.fields["name"], name)
    master.click("Save")


@pytest.mark.parametrize(("system", "kind"), KINDS)
def test_every_kind_of_card_can_be_made_and_is_read_back(master: Master, system: str, kind: str) -> None:
    page = enter(master, system)
    make(master, "Mine", widgets_of(system).card_kinds()[kind].title)
    assert [(card.kind, localise(card.name)) for card in on_disk()] == [(kind, "Mine")]
    assert [entry.card for entry in page.gallery.chosen()] == on_disk()


@pytest.mark.parametrize("system", GAMES)
def test_an_untouched_copy_of_a_shipped_card_equals_it(master: Master, system: str) -> None:
    page, library = enter(master, system), master.window.library
    for entry in {entry.card.kind: entry for entry in page.gallery.cards.entries}.values():
        page.gallery.show_card(entry.card.id)
        master.click("Edit a copy")
        master.click("Save")
        copy = page.gallery.chosen()[0].card
        assert copy.id != entry.card.id
        files = {
            name: getattr(entry.card, name)
            for name in ("picture", "image", "image_key")
            if hasattr(copy, name)
        }
        assert replace(copy, id=entry.card.id, **files) == entry.card
        for name in files.keys() - {"image"}:
            assert library.pictures.read(getattr(copy, name)) == library.pictures.read(files[name])
    assert len(on_disk()) >= 5


def test_an_event_of_ones_own_takes_its_place_in_a_new_campaign(master: Master) -> None:
    enter(master)
    make(master, "Fog", "Event")
    assert [localise(event.name) for event in master.open().state.event_table if event.card == "2H"] == [
        "Fog"
    ]


def test_a_pack_goes_out_as_a_zip_and_comes_back_in(master: Master, qtbot, tmp_path) -> None:
    page = enter(master)
    master.click("Edit a copy")
    master.click("Save")
    master.click("Export")
    master.pick("My cards", "One zip")
    master.choose_file(tmp_path / "Gift.zip")
    master.click("Import")
    master.pick("A spreadsheet")
    master.choose_file(tmp_path / "Gift.zip")
    qtbot.waitUntil(lambda: bool(master.dialog) and master.dialog.ok.isEnabled())
    assert "1 card" in master.texts()
    assert len(on_disk()) == 1
    master.click("Import")
    gift, original = on_disk()
    assert gift.picture
    assert replace(gift, id=original.id, picture=original.picture) == original

    def preview() -> str:
        page.exchange.take_files([tmp_path / "Gift.zip"])
        qtbot.waitUntil(lambda: bool(master.dialog) and master.dialog.ok.isEnabled())
        told = f"{master.dialog.status.text()}: {master.dialog.report.toPlainText()}"
        master.click("Cancel")
        return told

    assert preview() == "1 card · 0 new, 0 updated: "
    master.click("Edit")
    master.fill("Name", "King")
    master.click("Save")
    assert preview() == "1 card · 0 new, 0 updated: King: your edits are kept"


def test_a_card_is_still_selected_after_undo_by_key(master: Master) -> None:
    page = enter(master)
    master.click("Edit a copy")
    master.click("Save")
    master.press("Ctrl+Z")
    assert (on_disk(), len(page.gallery.chosen())) == ([], 1)


def test_the_one_selected_card_can_be_printed_alone(master: Master) -> None:
    enter(master)
    master.click("Print")
    master.choose("Print", "Only Ghoul")
    assert "Page 1 of 2" in master.texts()


def test_a_damaged_zip_is_named_and_cannot_be_imported(master: Master, qtbot, tmp_path) -> None:
    (tmp_path / "Gift.zip").write_text("not a zip")
    enter(master).exchange.take_files([tmp_path / "Gift.zip"])
    qtbot.waitUntil(lambda: "Gift.zip" in master.dialog.report.toPlainText())
    assert not master.dialog.ok.isEnabled()


def test_editing_a_shipped_card_changes_a_copy(master: Master) -> None:
    page = enter(master)
    [ghoul] = page.gallery.chosen()
    master.click("Edit a copy")
    master.fill("Armour", "4")
    master.click("Save")
    assert [card.armour for card in on_disk()] == [4]
    assert ghoul.card in Library().cards("angoli")
    master.click("Edit")
    master.fill("Armour", "5")
    master.click("Save")
    assert [card.armour for card in on_disk()] == [5]


def test_the_card_is_painted_while_typing_and_one_escape_loses_nothing(master: Master, qtbot) -> None:
    enter(master)
    master.click("Edit a copy")
    editor = master.dialog
    before = editor.back.grab().toImage()
    master.fill(editor.form.fields["name"], "Ghast", then="")
    qtbot.waitUntil(lambda: editor.back.grab().toImage() != before)
    master.press("Escape")
    assert "not saved" in master.notice
    master.click("Cancel")
    assert (master.dialog, on_disk()) == (None, [])


@pytest.mark.parametrize("name", ["L'Entità ♠/β?", "<b>x</b>"])
def test_odd_names_are_saved_and_shown_as_typed(master: Master, monkeypatch, tmp_path, name) -> None:
    monkeypatch.setenv("VTT_DATA_DIR", str(tmp_path / "Città è"))
    enter(master)
    make(master, name)
    assert shown(enter(master))[0] == name
    assert list((tmp_path / "Città è").rglob("*.toml"))


def test_a_long_description_is_kept_whole_with_a_warning(master: Master, qtbot) -> None:
    enter(master)
    master.click("Edit a copy")
    editor, story = master.dialog, "It gnaws on and on and on. " * 55 + "The end of it all."
    assert editor.warning.text() == ""
    master.find(QPlainTextEdit, "Description").setPlainText(story)
    qtbot.waitUntil(lambda: "does not fit" in editor.warning.text())
    # No stat is among what is cut.
    first, *others = re.findall("“(.{8})", editor.warning.text())
    assert first == "It gnaws"
    assert all(words in GAMES["angoli"].back(editor.form.value()).special_rules for words in others)
    master.click("Save")
    assert localise(on_disk()[0].description) == story


def test_deleting_a_card_or_a_pack_can_be_undone(master: Master) -> None:
    enter(master)
    make(master, "Ghast")
    made = on_disk()
    master.click("Delete")
    assert on_disk() == []
    master.press("Ctrl+Z")
    assert on_disk() == made
    master.click("Delete a pack")
    master.pick("My cards")
    assert on_disk() == []
    master.click("↶ Undo")
    assert on_disk() == made


def test_a_shipped_card_cannot_be_deleted(master: Master) -> None:
    enter(master)
    master.press("Delete")
    assert "cannot be deleted" in master.notice


def test_a_pack_that_cannot_be_written_keeps_the_editor_open(master: Master) -> None:
    enter(master)
    resources.user_packs_dir().parent.mkdir(parents=True, exist_ok=True)
    resources.user_packs_dir().write_text("in the way")
    make(master, "Ghast")
    assert localise(master.dialog.form.value().name) == "Ghast"
    assert master.notice


def test_search_and_filters_among_5000_cards(master: Master, qtmodeltester) -> None:
    library = Library()
    cards = [CreatureCard(name=f"Entità {n}", cost=n % 5) for n in range(5000)]
    user_packs.save_cards(library, user_packs.own_pack(library, "Crowd", "angoli"), cards)
    page = enter(master)
    master.choose(page.gallery.pack, "Crowd")
    assert len(shown(page)) == 5000
    master.fill(page.gallery.search, "ENTITA 499")
    assert len(shown(page)) == 15
    master.choose(page.gallery.cost, "3")
    assert shown(page) == ["Entità 4993", "Entità 4998"]
    qtmodeltester.check(page.gallery.cards)


def test_a_card_made_during_a_campaign_is_ready_at_the_table(master: Master) -> None:
    master.open_sample().tab("Workshop")
    before = master.state
    make(master, "Ghast")
    make(master, "Mistake")
    master.press("Ctrl+Z")
    assert (len(on_disk()), master.state) == (1, before)
    master.tab("Table")
    master.drag_from_library("Ghast")
    assert localise(master.state.creatures[-1].card.name) == "Ghast"


def test_an_empty_clipboard_is_explained(master: Master) -> None:
    enter(master)
    QGuiApplication.clipboard().clear()
    master.press("Ctrl+V")
    assert "Copy some cells" in master.notice


def test_undo_and_redo_name_the_card_and_outlast_the_screen(master: Master) -> None:
    enter(master)
    make(master, "Ghast")
    master.click("Delete")
    master.choose("Game", "New Reality")
    master.click("Home screen")
    master.click("Card workshop")
    master.click("↶ Undo: Delete Ghast")
    master.click("↶ Undo: Save Ghast")
    assert on_disk() == []
    master.press("Ctrl+Y")
    assert [entry.card for entry in master.find(WorkshopPage).gallery.chosen()] == on_disk()


def test_undo_leaves_alone_a_file_that_was_changed_from_outside(master: Master) -> None:
    enter(master)
    make(master, "Ghast")
    [file] = resources.user_packs_dir().rglob("cards.toml")
    file.write_text(file.read_text(encoding="utf-8") + '\n[[creature]]\nname = "By hand"\n', encoding="utf-8")
    master.press("Ctrl+Z")
    assert "changed from outside" in master.notice
    assert [card.name for card in on_disk()] == ["Ghast", "By hand"]


def test_deleting_keeps_the_place_in_the_grid(master: Master) -> None:
    page = enter(master)
    make(master, "A")
    for _copy in range(3):
        master.click("Duplicate")
        master.click("Save")
    page.gallery.grid.setCurrentIndex(page.gallery.cards.index(2))
    master.click("Delete")
    assert [entry.card.name for entry in page.gallery.chosen()] == ["A (copy) (copy) (copy)"]


def test_an_event_warns_of_a_long_text_and_of_a_playing_card_already_taken(master: Master, qtbot) -> None:
    enter(master)
    make(master, "Fog", "Event")
    make(master, "Rain", "Event")
    assert "“Fog” already has that playing card" in master.notice
    master.find(QPlainTextEdit, "Text to read").setPlainText("It rains and rains. " * 40)
    qtbot.waitUntil(lambda: "It rains" in master.dialog.warning.text())


def test_a_picture_is_pasted_even_from_the_name_field(master: Master, qtbot) -> None:
    enter(master)
    master.click("Edit a copy")
    QGuiApplication.clipboard().setText("Pasted")
    master.press("Ctrl+A", "Ctrl+V")
    assert master.dialog.form.fields["name"].text() == "Pasted"
    picture = QImage(40, 50, QImage.Format.Format_RGB32)
    picture.fill("red")
    QGuiApplication.clipboard().setImage(picture)
    master.press("Ctrl+V")
    qtbot.waitUntil(lambda: isinstance(master.dialog, FramingDialog))
    QGuiApplication.clipboard().clear()
