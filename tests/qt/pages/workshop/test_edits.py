"""The windows keep the user's edits and files."""

import zipfile

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.support.packs import MANIFEST, write_pack
from tests.support.window import Master
from vtt.packs.library import Library
from vtt.platform import resources
from vtt.qt.pages.journal.export_dialog import ExportDialog
from vtt.qt.pages.workshop.page import WorkshopPage

RAT = '[[creature]]\nname = "Rat"\nhit_points = {}\narmour = {}\n'


def enter(master: Master) -> WorkshopPage:
    master.start().click("Card workshop")
    return master.find(WorkshopPage)


def own() -> list:
    return [entry.card for entry in Library().entries if entry.pack.own]


@pytest.mark.parametrize(
    ("on_disk", "expected"), [((8, 1), [("Rat", 8, 4)]), ((5, 2), [("Rat", 5, 2), ("Rat (copy)", 5, 4)])]
)
def test_the_editor_keeps_what_changed_on_disk_while_it_was_open(master: Master, on_disk, expected) -> None:
    write_pack(resources.user_packs_dir(), RAT.format(5, 1))
    enter(master)
    master.click("Edit")
    master.fill("Armour", "4")
    write_pack(resources.user_packs_dir(), RAT.format(*on_disk))
    master.click("Save")
    assert [(card.name, card.hit_points, card.armour) for card in own()] == expected
    assert ("“Rat (copy)”" in master.notice) == (len(expected) == 2)


def test_the_editor_opens_on_the_card_as_it_is_on_disk(master: Master) -> None:
    write_pack(resources.user_packs_dir(), RAT.format(5, 1))
    enter(master)
    write_pack(resources.user_packs_dir(), RAT.format(8, 1))
    master.click("Edit")
    assert master.dialog.form.value().hit_points == 8


@pytest.mark.parametrize("name", ["rat.zip", "rat.csv", "rat.md"])
def test_importing_again_keeps_an_edit_unless_told_otherwise(master: Master, qtbot, tmp_path, name) -> None:
    with zipfile.ZipFile(tmp_path / "rat.zip", "w") as archive:
        archive.writestr("pack.toml", MANIFEST)
        archive.writestr("cards.toml", RAT.format(5, 1) + 'description = "Grey"')
    (tmp_path / "rat.csv").write_text("name,description\nRat,Grey", encoding="utf-8")
    (tmp_path / "rat.md").write_text("# Rat\n- Grey\n- Black", encoding="utf-8")
    page = enter(master)

    def bring(*clicks: str) -> str:
        page.exchange.take_files([tmp_path / name])
        qtbot.waitUntil(lambda: bool(master.dialog) and master.dialog.ok.isEnabled())
        for text in (*clicks, "Import"):
            master.settle()
            master.click(text)
        return repr(own())

    bring()
    [file] = resources.user_packs_dir().rglob("cards.toml")
    file.write_bytes(file.read_bytes().replace(b"Grey", b"White"))
    page = enter(master)
    assert "White" in bring()
    assert "White" not in bring("Replace my edits")
    master.press("Ctrl+Z")
    assert "White" in repr(own())


@pytest.mark.parametrize(("form", "suffix"), [("Markdown", ".md"), ("Illustrated PDF, A4", ".pdf")])
def test_the_chronicle_never_replaces_a_campaign(master: Master, qtbot, tmp_path, form, suffix) -> None:
    other = master.open().campaign.path
    master.open()
    target = other.rename(tmp_path / f"other{suffix}")
    before = target.read_bytes()
    ExportDialog(master.window, master.page.context.controller)
    master.settle()
    master.choose("Format", form)
    master.click("Save as")
    master.dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    master.choose_file(target)
    assert "is a campaign or a backup" in master.texts()
    assert target.read_bytes() == before
