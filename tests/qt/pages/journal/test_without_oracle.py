"""A game need not have an oracle."""

from msgspec.structs import replace

from tests.support.solo import start_solo
from vtt.campaign.journal.notes import Entry
from vtt.games import GAMES
from vtt.qt.pages.oracle.panel import OraclePanel


def test_the_journal_is_written_and_nothing_offers_the_oracle(master, monkeypatch):
    monkeypatch.setattr("vtt.games.angoli.game.GAME", replace(GAMES["angoli"], oracle=None))
    table = start_solo(master, "angoli").page
    master.press("Q")
    assert (master.page, master.offers("Oracle")) == (table, False)
    master.tab("Journal")
    master.type("No omens")
    master.press("Ctrl+Return")
    assert [entry.text for entry in master.campaign.notes.all(Entry)] == ["No omens"]
    assert master.visible(OraclePanel) == []
