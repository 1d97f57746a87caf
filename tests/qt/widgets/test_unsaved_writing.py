"""Esc and Cancel in the dialogs in which one writes."""

import pytest
from PySide6.QtWidgets import QPlainTextEdit

from tests.support.window import Master
from vtt.games import GAMES
from vtt.qt.games.newreality.sheet import NpcDialog


def edit_a_creature(master: Master, system: str, entry: str = "Edit this card") -> None:
    master.open_sample(system)
    master.right_click(master.spot(master.state.creatures[0].id))
    master.pick(entry)


@pytest.mark.parametrize("system", GAMES)
def test_escape_never_drops_what_was_typed_on_a_card(master: Master, system: str) -> None:
    edit_a_creature(master, system)
    master.fill(master.find(QPlainTextEdit, "Description"), "It limps", then="")
    master.press("Escape", "Escape")
    assert "not saved" in master.notice
    master.click("Apply")
    assert master.state.creatures[0].card.description == "It limps"


def test_cancel_asks_again_after_more_typing_and_then_drops_it(master: Master) -> None:
    edit_a_creature(master, "angoli")
    before = master.state
    for name in ("Limper", "Lurcher"):
        master.fill("Name", name, then="")
        master.click("Cancel")
        assert "not saved" in master.notice
    master.click("Cancel")
    assert (master.dialog, master.state) == (None, before)


def test_escape_keeps_a_single_line_too(master: Master) -> None:
    edit_a_creature(master, "angoli", "Alias")
    master.fill(master.dialog.fields["alias"], "A shape", then="Escape")
    master.press("Return")
    assert master.state.creatures[0].alias == "A shape"


@pytest.mark.parametrize("system", GAMES)
def test_escape_closes_at_once_when_nothing_was_written(master: Master, system: str) -> None:
    edit_a_creature(master, system)
    master.press("Tab", "Tab", "Escape")
    assert master.dialog is None


def test_a_sheet_with_lists_is_untouched_until_it_is_written_in(master: Master) -> None:
    page = master.open_sample("newreality").page
    for typed in ("", "Other"):
        NpcDialog(page.context, page, master.state.heroes[0].card, lambda _card: True)
        master.settle()
        if typed:
            master.fill(master.dialog.sheet.form.fields["name"], typed)
        master.press("Escape")
        assert bool(master.dialog) == bool(typed)
