"""A value that makes no sense is explained where it was typed, and changes nothing."""

import datetime

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QLineEdit, QWidget

from tests.support.angoli_window import FIGHT, PARTY
from tests.support.window import Master
from vtt.features.stage.commands import EndFight
from vtt.qt.widgets.notice import notice_in

WON = (*FIGHT, EndFight("victory"))
NOT_A_NUMBER = "“abc” is not a whole number."


def assert_explained_at(master: Master, place: QWidget | QPoint, words: str) -> None:
    assert words in master.notice
    notice = notice_in(master.front)
    point = place if isinstance(place, QPoint) else place.mapToGlobal(QPoint(4, place.height() // 2))
    assert QRect(notice.mapToGlobal(QPoint()), notice.size()).adjusted(-30, -30, 30, 30).contains(point)
    assert master.front.rect().contains(notice.geometry())


FIELDS = [
    (FIGHT, (), "Modifier", "abc", NOT_A_NUMBER),
    (FIGHT, (), "Modifier", "21", "between -20 and 20"),
    (FIGHT, (), "Real cards", "5 z", "“z” is not a card"),
    (FIGHT, (), "Real cards", "*", "Jokers are in the deck only"),
    (FIGHT, (), "Search the library", "ghoul x500", "between 1 and 60"),
    (PARTY, ("Party",), "Hit Points", "abc", NOT_A_NUMBER),
    (PARTY, ("Party",), "Hit Points", "0", "between 1 and 999"),
    (PARTY, ("Party",), "Rank", "", "Type a whole number"),
    (PARTY, ("Party",), "Name", "", "empty"),
    (PARTY, ("Party",), "Hero’s name", " ", "Give it a name"),
    (PARTY, ("Prepare", "Encounters"), "Name", "", "empty"),
    (PARTY, ("Prepare", "Encounters"), "How many", "31", "between 1 and 30"),
    (PARTY, ("Prepare", "Events"), "Name", "", "empty"),
    (PARTY, ("Prepare", "House rules"), "Suit", "-1", "between 0 and 999"),
    (WON, ("Aftermath",), "Weeks", "1.5", "not a whole number"),
]


@pytest.mark.parametrize(("setup", "tabs", "name", "typed", "words"), FIELDS, ids=[f[2] for f in FIELDS])
def test_bad_text_in_a_field(master: Master, setup, tabs, name: str, typed: str, words: str) -> None:
    before = master.open(*setup).state
    master.tab(*tabs)
    field = master.find(QLineEdit, name)
    shown = field.text()
    master.fill(field, typed, then="Tab" if shown else "Return")
    assert_explained_at(master, field, words)
    assert master.state is before
    assert not shown or field.text() == shown


@pytest.mark.parametrize(
    ("tab", "column", "typed", "words"),
    [("Table", 1, "abc", NOT_A_NUMBER), ("Table", 1, "11", "0 and 10"), ("Party", 3, "-21", "Ada has 20")],
)
def test_bad_text_in_a_cell(master: Master, tab: str, column: int, typed: str, words: str) -> None:
    before = master.open(*FIGHT).state
    master.tab(tab)
    view = master.page.sides.order if tab == "Table" else master.page.party
    master.edit_cell(view, "Ada", column, typed)
    assert_explained_at(master, master.cell(view, "Ada", column), words)
    assert master.state is before


def test_a_button_does_not_act_on_the_number_that_a_bad_one_replaced(master: Master) -> None:
    before = master.open(*WON).state
    master.tab("Aftermath")
    master.fill("Weeks", "abc", then="")
    master.click("Let 1 week pass")
    assert_explained_at(master, master.page.weeks, NOT_A_NUMBER)
    assert master.state is before
    master.fill("Weeks", "2", then="")
    master.click(master.page.rest)
    assert master.state.date == before.date + datetime.timedelta(weeks=2)


@pytest.mark.parametrize("by_key", [True, False])
def test_a_dialog_stays_open_on_a_bad_number(master: Master, by_key: bool) -> None:
    before = master.open(*FIGHT).state
    master.press("Shift+P")
    master.fill(master.dialog.fields["amount"], "abc", then="")
    master.press("Return") if by_key else master.click("Move")
    assert_explained_at(master, master.dialog.fields["amount"], NOT_A_NUMBER)
    assert master.state is before


def test_spending_chips_that_one_lacks_is_refused_in_the_dialog(master: Master) -> None:
    before = master.open(*FIGHT).state
    master.press("Shift+P")
    master.choose("From", "Ada")
    master.fill(master.dialog.fields["amount"], "21", then="Return")
    assert_explained_at(master, master.dialog.fields["amount"], "That takes 21, and Ada has 20.")
    assert master.state is before


def test_shares_larger_than_the_pot_cannot_be_given(master: Master) -> None:
    master.open(*WON).tab("Aftermath")
    master.fill(master.page.rows["h1"].share, "5")
    assert "That takes 8, and the pot has 6." in master.texts()
    assert not master.page.share.isEnabled()


def test_a_day_that_the_month_lacks(master: Master) -> None:
    master.open(*PARTY).menu("Fight", "Set the date")
    master.choose("Month", "February")
    master.fill("Day", "30", then="Return")
    assert_explained_at(master, master.dialog.fields["day"], "no such day")
    master.fill("Day", "28", then="Return")
    assert master.state.date == datetime.date(1889, 2, 28)


@pytest.mark.parametrize("by_key", [True, False])
def test_do_it_anyway_is_logged_and_undone_whole(master: Master, by_key: bool) -> None:
    master.open(*FIGHT).press("N")
    before = master.state
    master.press("E")
    assert "start of a round" in master.notice
    assert master.state is before
    master.press("Ctrl+Return") if by_key else master.click("Do it anyway")
    assert (master.state.draw.kind, master.notice) == ("event", "")
    assert any(line.startswith("Rule waived") for line in master.log())
    master.press("Ctrl+Z")
    assert master.state == before


def test_do_it_anyway_by_key_in_a_dialog(master: Master) -> None:
    master.open(*FIGHT).press("Shift+P")
    master.choose("From", "Pot")
    master.choose(master.dialog.fields["destination"], "Ada")
    master.click("Move")
    assert "only after a victory" in master.notice
    master.press("Ctrl+Return")
    assert (master.dialog, master.state.heroes[0].tokens) == (None, 21)


@pytest.mark.parametrize("key", ["Esc", "Ctrl+W"])
def test_an_offer_to_override_can_be_left(master: Master, key: str) -> None:
    master.open(*FIGHT).press("N", "E")
    assert master.notice
    master.press(key)
    assert master.notice == ""
