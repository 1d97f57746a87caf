"""A selection and an open editor stay with their owner while the rows change."""

from random import Random

from PySide6.QtCore import QPersistentModelIndex
from PySide6.QtTest import QAbstractItemModelTester

from tests.support.angoli_window import FIGHT
from tests.support.window import Master
from vtt.display import Front, Row
from vtt.features.stage.commands import MoveInOrder, Remove
from vtt.qt.art.cache import Pictures
from vtt.qt.models.rows import KEY_ROLE, TurnOrderModel


def hit_points(master: Master) -> dict[str, int]:
    return {actor.id: actor.hit_points for actor in master.state.everyone()}


def type_during(master: Master, name: str, command: object) -> dict[str, int]:
    """Returns the Hit Points from before."""
    before = hit_points(master.open(*FIGHT))
    master.double_click(master.cell(master.page.sides.order, name, 1))
    master.type("3")
    assert master.page.context.submit(command)
    master.settle()
    return before


def test_a_cell_being_typed_in_follows_its_hero(master: Master) -> None:
    before = type_during(master, "Ada", MoveInOrder("h1", 0))
    master.press("Return")
    assert hit_points(master) == before | {"h1": 3}


def test_what_was_typed_for_one_who_leaves_goes_to_nobody(master: Master) -> None:
    before = type_during(master, "Bruno", Remove("h2"))
    assert master.page.sides.order.state().name == "NoState"
    assert hit_points(master) == {key: value for key, value in before.items() if key != "h2"}
    assert master.notice == ""


def test_an_index_keeps_its_key_through_any_change(qapp, qtmodeltester) -> None:
    random, model = Random(1), TurnOrderModel(["Who", "HP"], Pictures())
    # Its complaints are Qt warnings, and any of those fails a test.
    QAbstractItemModelTester(model, QAbstractItemModelTester.FailureReportingMode.Warning, model)
    for _change in range(60):
        held = {row.key: QPersistentModelIndex(model.index_of(row.key)) for row in model.rows}
        keys = random.sample("abcdefg", random.randrange(8))
        rows = [Row(key, Front(key), (str(random.randrange(2)),)) for key in keys]
        model.show_rows(rows)
        assert model.rows == rows
        assert {key: index.data(KEY_ROLE) for key, index in held.items()} == {
            key: key if key in keys else None for key in held
        }
        qtmodeltester.check(model)
