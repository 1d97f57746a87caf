"""Files that cannot be read and faults inside the program, as the master meets them."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.angoli_window import FIGHT
from tests.support.campaigns import played_file
from tests.support.packs import write_pack
from tests.support.window import Master
from vtt.platform import resources
from vtt.qt.app import error_reporter
from vtt.qt.shell.home import HomeScreen


def _truncate(path: Path) -> None:
    path.write_bytes(path.read_bytes()[:5000])


def _make_newer(path: Path) -> None:
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 999")


@pytest.mark.parametrize(("spoil", "reason"), [(_truncate, "damaged"), (_make_newer, "newer")])
def test_a_spoilt_campaign_is_refused_with_the_reason_and_left_alone(master: Master, spoil, reason) -> None:
    path = played_file(resources.campaigns_dir() / "old.gettone")
    spoil(path)
    before = path.read_bytes()
    home = master.start().find(HomeScreen)
    assert not home.resume.isVisible()
    master.click(master.cell(home.campaigns, "old"))
    assert reason in master.texts()
    master.click("Close")
    assert (master.window.open_campaign, path.read_bytes()) == (None, before)


def test_a_foreign_file_does_not_close_the_open_campaign(master: Master, tmp_path: Path) -> None:
    (foreign := tmp_path / "letter.gettone").write_text("Dear Ada")
    master.open(*FIGHT).press("Ctrl+O")
    master.choose_file(foreign)
    assert "letter.gettone" in master.texts()
    master.click("Close")
    master.press("N")
    assert master.log()[-1] == "Bruno passes"


def test_opening_the_campaign_that_is_already_open(master: Master) -> None:
    master.open(*FIGHT).press("N", "Ctrl+O")
    master.choose_file(master.campaign.path)
    master.press("N")
    assert master.log()[-2:] == ["Bruno passes", "Ada passes"]


def test_the_home_screen_offers_a_sample_fight_and_then_continues_it(master: Master) -> None:
    master.start().press("Return", "Space")
    dealt = master.state
    assert dealt.draw.hand
    master.press("Ctrl+W", "Return")
    assert master.state == dealt


def test_a_broken_card_is_named_and_only_it_is_skipped(master: Master) -> None:
    cards = '[[creature]]\nname = "Moth"\n[[creature]]\nname = "Slug"\nhit_points = "many"\n'
    write_pack(resources.user_packs_dir(), cards)
    assert all(word in master.start().notice for word in ("cards.toml", "Slug", "hit_points"))
    master.menu("Help", "Problems in card files")
    assert "whole number" in master.texts()
    names = [card.name for card in master.open().table.sides.library.library.cards]
    assert ("Moth" in names, "Slug" in names) == (True, False)


def test_an_unexpected_exception_is_logged_and_shown_and_play_goes_on(master: Master, monkeypatch) -> None:
    before = master.open(*FIGHT).state
    monkeypatch.setattr(sys, "excepthook", error_reporter(master.window))
    faulty = master.window.menuBar().addAction("Faulty")
    faulty.setShortcut("F9")
    faulty.triggered.connect(lambda: master.page.context.ask(lambda at: at.state.heroes[99]))
    master.press("F9")
    assert "Something went wrong" in master.notice
    assert str(resources.error_log_file()) in master.notice
    assert "Traceback" in resources.error_log_file().read_text()
    assert master.state is before
    master.press("N")
    master.campaign.verify()
    assert master.log()[-1] == "Bruno passes"
