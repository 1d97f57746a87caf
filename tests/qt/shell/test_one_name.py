"""Each thing has one place in the menus, and the header has room for all of its own."""

from collections import Counter

import pytest
from PySide6.QtCore import QLibraryInfo, QTranslator

from vtt.campaign.files.catalogue import create_one_shot
from vtt.games import GAMES
from vtt.platform.i18n import _, set_language


def entries(master) -> list[str]:
    menus = (title.menu() for title in master.window.menuBar().actions())
    return [entry.text() for menu in menus for entry in menu.actions() if entry.text()]


@pytest.mark.parametrize("game", GAMES)
def test_no_entry_is_in_two_menus_and_the_header_fits_a_laptop(master, game):
    set_language("it")
    master.start()
    assert "Schermo, suoni e animazioni…" in entries(master)
    master.window.play(create_one_shot(GAMES[game], master.window.library, seed=1))
    master.settle()
    counts = Counter(entries(master))
    assert [text for text, count in counts.items() if count > 1] == []
    assert counts["Schermo, suoni e animazioni…"] == 1
    assert master.window.minimumSizeHint().width() <= 1366


def test_the_sheet_of_keys_gives_two_keys_of_one_name_once(master, qapp):
    words = QTranslator()
    assert words.load("qtbase_it", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    master.open_sample()
    qapp.installTranslator(words)
    try:
        master.press("F1")
        assert master.texts().splitlines().count("Ctrl+Invio") == 1
    finally:
        qapp.removeTranslator(words)


def test_the_notes_and_a_replacement_have_one_name_wherever_they_are(master):
    set_language("it")
    master.start().window.play(create_one_shot(GAMES["angoli"], master.window.library, seed=1))
    master.settle()
    assert "Note segrete" in master.texts()
    assert _("Replace {card}").startswith(_("Replace"))
