"""Every item model obeys Qt's contract, also while play, undo and redo change it."""

import pytest
from PySide6.QtCore import QAbstractItemModel
from PySide6.QtTest import QAbstractItemModelTester

from tests.support.angoli_window import FIGHT
from tests.support.window import Master
from vtt.games.angoli.model import commands as c
from vtt.qt.models.history import HistoryModel
from vtt.qt.models.library import LibraryModel
from vtt.qt.models.rows import RosterModel


def _models(master: Master) -> list[QAbstractItemModel]:
    master.press("Ctrl+2", "Ctrl+1")
    found = master.window.findChildren(QAbstractItemModel)
    return [model for model in found if isinstance(model, HistoryModel | LibraryModel | RosterModel)]


def _rows(model: QAbstractItemModel) -> list[str]:
    while model.canFetchMore(model.index(-1, -1)):
        model.fetchMore(model.index(-1, -1))
    return [model.index(row, 0).data() for row in range(model.rowCount())]


@pytest.mark.parametrize("setup", [(), FIGHT], ids=["empty", "fight"])
def test_every_model_passes_qtmodeltester(master: Master, qtmodeltester, setup) -> None:
    models = _models(master.open(*setup))
    assert len(models) == 5
    for model in models:
        qtmodeltester.check(model)


def test_models_keep_the_contract_through_play_undo_and_redo(master: Master) -> None:
    # Its complaints are Qt warnings, and any of those fails a test.
    mode = QAbstractItemModelTester.FailureReportingMode.Warning
    for model in _models(master.open(*FIGHT)):
        QAbstractItemModelTester(model, mode, model)
    master.fill("Search the library", "cult x2", then="Return")
    master.press("Shift+V", *["Space"] * 6, "Delete")
    master.press("Ctrl+2")
    master.fill("Hero’s name", "Zeno", then="Return")
    master.choose("Ledger", "Pot")
    master.press(*["Ctrl+Z"] * 11, *["Ctrl+Shift+Z"] * 4, "Ctrl+1", "N")
    assert _rows(master.table.sides.log) == master.log()[::-1]
    assert master.table.sides.order.roster.rowCount() == 6


def test_a_long_log_is_read_as_it_is_scrolled_and_stays_in_step(master: Master) -> None:
    master.open(*FIGHT)
    for _step in range(200):
        master.campaign.submit(c.PassTurn())
    master.start().click("Continue")
    assert 0 < master.table.sides.log.rowCount() < 200
    master.press("Ctrl+Z", "Ctrl+Z", "Space", "Return")
    assert _rows(master.table.sides.log) == master.log()[::-1]


def test_a_long_sitting_keeps_few_rows_and_loses_none(master: Master) -> None:
    controller = master.open(*FIGHT).window.open_campaign.context.controller
    for _step in range(200):
        controller.submit(c.PassTurn())
    assert master.table.sides.log.rowCount() < 200
    master.press("Ctrl+Z", "Space", "Return")
    assert _rows(master.table.sides.log) == master.log()[::-1]
