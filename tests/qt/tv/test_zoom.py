"""On a zoomed and panned table, things still happen under the pointer."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from tests.support.angoli_window import FIGHT
from tests.support.window import PLAIN, Master


def at(master: Master, key: str) -> QPoint:
    scene = master.table.scene
    return master.table.canvas.on_screen((scene.sprite_of(key) or scene.deck).home.center())


def in_view(master: Master, point: QPoint) -> bool:
    viewport = master.table.canvas.viewport()
    return viewport.rect().contains(viewport.mapFromGlobal(point))


def zoom_pan_and_drop(master: Master) -> None:
    master.press("Ctrl+=")
    scene, canvas = master.table.scene, master.table.canvas
    felt, before = canvas.on_screen(QPointF(scene.sceneRect().width() * 0.2, 100)), at(master, "c2")
    master.drag(felt, felt + QPoint(300, 12))
    assert at(master, "c2").x() > before.x()
    assert at(master, "c2").y() - before.y() == 12
    master.drag(at(master, "deck"), at(master, "c2"))
    assert (master.state.draw.target, bool(master.state.draw.hand)) == ("c2", True)


def test_a_drop_lands_under_the_pointer_when_zoomed_and_panned(master: Master) -> None:
    whole = at(master.open(*FIGHT), "c1")
    zoom_pan_and_drop(master)
    master.press("Ctrl+0")
    assert at(master, "c1") == whole


def test_the_wheel_zooms_around_the_pointer(master: Master) -> None:
    point, canvas = at(master.open(*FIGHT), "c2"), master.table.canvas
    local = QPointF(canvas.viewport().mapFromGlobal(point))
    still = (Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False)
    for _part in range(6):
        turn = QWheelEvent(local, QPointF(point), QPoint(), QPoint(0, 60), *still)
        QApplication.sendEvent(canvas.viewport(), turn)
    assert canvas.transform().m11() == 2
    assert (at(master, "c2") - point).manhattanLength() <= 4


def test_nothing_is_dropped_on_a_part_of_the_table_that_is_out_of_sight(master: Master) -> None:
    master.open(*FIGHT)
    canvas, before = master.table.canvas, master.state
    canvas.zoom(4, master.table.scene.deck.home.topLeft())
    assert in_view(master, at(master, "deck"))
    assert not in_view(master, at(master, "c1"))
    master.drag(at(master, "deck"), at(master, "c1"))
    assert master.state == before


def test_the_arrows_bring_their_target_into_view(master: Master) -> None:
    master.open(*FIGHT).press(*["Ctrl+="] * 4)
    for _target in range(2):
        master.press("Right")
        assert in_view(master, at(master, master.table.context.controller.selected))
