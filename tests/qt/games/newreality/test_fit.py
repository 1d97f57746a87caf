"""Pages and dialogs fit a small laptop, the chat stays narrow, and the models obey Qt."""

from msgspec.structs import replace
from PySide6.QtCore import QAbstractItemModel, QSize
from PySide6.QtTest import QAbstractItemModelTester

from tests.games.newreality.table import BORIN, KIRA
from tests.qt.shell.test_layout import assert_nothing_is_clipped
from tests.support.newreality_window import Referee, assert_chat_fits
from vtt.qt.models.history import HistoryModel
from vtt.qt.models.library import LibraryModel
from vtt.qt.models.rows import RosterModel

PAGES = ("Table", "Party", "Prepare", "Encounters", "Statuses", "Mode and house rules")


def test_every_page_fits_with_four_heroes_and_six_creatures(referee: Referee) -> None:
    referee.open_sample("newreality").fill("Search the library", "harpy x3", then="Return")
    referee.press("Shift+V", "Space")
    assert referee.table.sides.order.verticalScrollBar().maximum() == 0
    for page in PAGES:
        referee.tab(page)
        assert_nothing_is_clipped(referee)


def test_every_dialog_fits(referee: Referee) -> None:
    referee.open_sample("newreality")
    for key, *path in (
        ("h2", "Attack, talent"),
        ("h2", "Free check"),
        ("h2", "Effects", "Another effect"),
        ("h2", "Wounds and care", "A new wound"),
        ("c1", "Edit this card"),
    ):
        referee.on(key, *path)
        assert referee.dialog
        assert_nothing_is_clipped(referee)
        referee.press("Esc")
    referee.menu("Cards", "A new NPC")
    assert_nothing_is_clipped(referee)
    referee.press("Esc", "F1")
    assert_nothing_is_clipped(referee)


def test_long_names_widen_neither_window(referee: Referee) -> None:
    name = "Maria Annunziata Concetta " * 5
    referee.sit(replace(KIRA, name=name), replace(BORIN, name=name + "II")).to_chat()
    for typed in ("11", "10", "73", "12", "9", "x" * 300 + " d20: 4"):
        referee.paste(typed)
        assert_chat_fits(referee)
        referee.press("Return")
        assert_chat_fits(referee)
        assert referee.window.size() == QSize(1366, 690)


def test_the_models_keep_the_contract_through_play_and_undo(referee: Referee, qtmodeltester) -> None:
    referee.sit(KIRA, BORIN, fight=False).press("Ctrl+2", "Ctrl+1")
    chat = referee.to_chat()
    found = (*referee.window.findChildren(QAbstractItemModel), chat.order.roster)
    models = [model for model in found if isinstance(model, HistoryModel | LibraryModel | RosterModel)]
    assert {type(model) for model in models} >= {HistoryModel, LibraryModel, RosterModel}
    for model in models:
        qtmodeltester.check(model)
        # Its complaints are Qt warnings, and any of those fails a test.
        QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)
    referee.paste("Borin tira d20: 9\nKira tira d20: 2")
    referee.press("Return")
    assert [row.key for row in chat.order.roster.rows] == ["h2", "h1"]
    referee.press("Ctrl+Z")
    assert [row.key for row in chat.order.roster.rows] == ["h1", "h2"]
