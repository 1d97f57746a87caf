"""The import dialog, at the keyboard and mouse."""

from pathlib import Path

from PIL import Image
from pytestqt.qtbot import QtBot

from tests.support.archives import cancel_while_saving
from tests.support.window import Master
from vtt.packs.library import Library
from vtt.packs.user_packs import Change
from vtt.qt.pages.workshop.import_dialog import ImportDialog
from vtt.qt.pages.workshop.importing import Destination


def opened(master: Master, source: Path | str, changes: list[Change], system: str = "angoli") -> ImportDialog:
    dialog = ImportDialog(
        master.window, Destination(master.window.library, system, "Mine", changes.append), source
    )
    master.settle()
    return dialog


def ready(qtbot: QtBot, dialog: ImportDialog) -> str:
    qtbot.waitUntil(lambda: not dialog.job.running)
    return f"{dialog.status.text()}\n{dialog.report.toPlainText()}"


def test_the_good_rows_are_offered_and_a_second_import_updates(master: Master, qtbot: QtBot) -> None:
    rows = [f"Mostro {n}\t{ {4: 'tanti', 11: '2,5'}.get(n, n) }" for n in range(1, 21)]
    changes: list[Change] = []
    master.start()
    for counts in ("18 new, 0 updated", "0 new, 18 updated"):
        dialog = opened(master, "\n".join(["Nome\tPF", *rows]), changes)
        told = ready(qtbot, dialog)
        for words in ("18 of 20", counts, "Row 5, column “PF”, value “tanti”", "Row 12"):
            assert words in told
        # An update keeps the stats that it has no column for.
        assert ("Athletics 8" in told) == (not changes)
        assert dialog.width() <= 1280
        assert dialog.height() <= 660
        master.click("Import")
        assert master.dialog is None
        assert len(changes[-1].ids) == len(Library().in_pack("Mine")) == 18


def test_the_preview_follows_the_mapping_the_kind_and_the_pack(
    master: Master, qtbot: QtBot, tmp_path: Path
) -> None:
    (file := tmp_path / "Città è.csv").write_text(
        "Chi;Forza;Foto\nL'Entità ♠/β?;9;\n<b>x</b>;7;x.png", "utf-8"
    )
    Image.new("RGB", (8, 8), "red").save(tmp_path / "x.png")
    dialog = opened(master.start(), file, [], "newreality")
    assert "No column gives" in ready(qtbot, dialog)
    assert not dialog.ok.isEnabled()
    master.choose("Chi", "Name")
    assert "not imported: “Forza”" in ready(qtbot, dialog)
    master.choose("Kind", "Hero")
    ready(qtbot, dialog)
    master.click(master.cell(dialog.preview.list, "<b>x</b>"))
    assert dialog.preview.front.face.picture
    assert dialog.preview.back.face.name == "<b>x</b>"
    master.fill("Pack", "Orrori a Vapore")
    assert "cannot be changed" in ready(qtbot, dialog)
    master.fill("Pack", "Eroi")
    ready(qtbot, dialog)
    master.click("Import")
    made = [(entry.card.name, entry.card.strength) for entry in Library().in_pack("Eroi")]
    assert made == [("L'Entità ♠/β?", 9), ("<b>x</b>", 7)]


def test_cancelling_a_long_import_changes_nothing(master: Master, data_dir: Path) -> None:
    changes: list[Change] = []
    revision = master.start().window.library.revision
    opened(master, "Nome\n" + "\n".join(f"Mostro {n}" for n in range(40_000)), changes)
    master.click("Cancel")
    assert (master.dialog, changes, master.window.library.revision) == (None, [], revision)
    assert not list(data_dir.rglob("*.toml"))


def test_an_import_that_is_being_saved_can_be_cancelled_and_made_again(master: Master, qtbot: QtBot) -> None:
    changes: list[Change] = []
    ready(qtbot, opened(master.start(), "Nome\nRatto\nGatto", changes))
    cancel_while_saving(master)
    assert (changes, [pack for pack in Library().packs if pack.own]) == ([], [])
    master.click("Import")
    assert [change.ids for change in changes] == [("mine/ratto", "mine/gatto")]


def test_a_file_that_cannot_be_read_is_explained(master: Master, qtbot: QtBot, tmp_path: Path) -> None:
    dialog = opened(master.start(), tmp_path / "gone.xlsx", [])
    assert "gone.xlsx cannot be imported" in ready(qtbot, dialog)
    assert not dialog.ok.isEnabled()
