"""Every page fits a small laptop, and shows names as they were typed."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QLabel, QPushButton, QScrollArea

from tests.support.angoli import ADA, TAME_GHOUL
from tests.support.window import Master
from vtt.features.stage.commands import AddHero, SaveEncounter, StartEncounter
from vtt.games.angoli.model.cards import Encounter, ItemCard, Placement
from vtt.platform.i18n import LANGUAGES, _, set_language

LAPTOP = QSize(1366, 690)
PAGES = ("Table", "Party", "Prepare", "Encounters", "Events", "Malus Verbis", "House rules", "Aftermath")
ODD = "<b>x</b> & è"


def assert_nothing_is_clipped(master: Master) -> None:
    window = master.front
    assert window.size().boundedTo(LAPTOP) == window.size()
    assert window.minimumSizeHint().boundedTo(LAPTOP) == window.minimumSizeHint()
    for area in master.visible(QScrollArea):
        assert (area.horizontalScrollBar().maximum(), area.verticalScrollBar().maximum()) == (0, 0)
    for control in master.visible(QPushButton):
        assert window.rect().contains(QRect(control.mapTo(window, QPoint()), control.size()))
        needed = max(map(control.fontMetrics().horizontalAdvance, control.text().split("\n")))
        assert control.width() >= needed, control.text()


@pytest.fixture(params=LANGUAGES)
def _each_language(request: pytest.FixtureRequest, data_dir) -> None:
    set_language(request.param)


def _crowded(master: Master) -> Master:
    master.open_sample().fill(_("Search the library"), "nightgaunt x3", then="Return")
    assert (len(master.state.heroes), len(master.state.creatures)) == (4, 6)
    return master


@pytest.mark.usefixtures("_each_language")
def test_every_page_fits_with_four_heroes_and_six_creatures(master: Master) -> None:
    _crowded(master).press("Space")
    table = master.table
    boxes = [item.home for item in (*table.scene.pieces.values(), *table.scene.seats.values())]
    assert all(table.canvas.viewport().rect().contains(box.toRect()) for box in boxes)
    assert not any(one.intersects(other) for one in boxes for other in boxes if one is not other)
    assert table.sides.order.verticalScrollBar().maximum() == 0
    for page in PAGES:
        master.tab(_(page))
        assert_nothing_is_clipped(master)


@pytest.mark.usefixtures("_each_language")
def test_the_table_keeps_its_size_through_a_fight_and_the_aftermath_fits(master: Master) -> None:
    size = _crowded(master).table.canvas.size()
    master.press("E", "I")
    while master.state.fight and master.inputs < 200:
        master.press("Space")
        assert master.table.canvas.size() == size
        assert_nothing_is_clipped(master)
    assert master.state.result == "victory"
    master.fill(_("Search the library"), "brass leech", then="Return")
    master.pick(_("Swap into the pot"))
    assert_nothing_is_clipped(master)
    master.edit_cell(master.table.sides.order, "Ada", 1, "-1")
    master.tab(_("Aftermath"))
    master.press("Space")
    assert master.state.draw
    assert_nothing_is_clipped(master)


@pytest.mark.parametrize("key", ["Ctrl+N", "F1", "G", "K", "Shift+P"])
@pytest.mark.usefixtures("_each_language")
def test_dialogs_fit(master: Master, key: str) -> None:
    master.open_sample().press(key)
    assert master.dialog
    assert_nothing_is_clipped(master)


def _named(master: Master, name: str) -> Master:
    foe, item = replace(TAME_GHOUL, name=name), ItemCard(name=name)
    encounter = Encounter(name=name, foes=(Placement(foe),), loot=(item,))
    hero = AddHero(replace(ADA, name=name, items=(item,)))
    return master.open(hero, SaveEncounter(encounter), StartEncounter(encounter), name=name)


@pytest.mark.parametrize("system", ["angoli", "newreality"])
def test_no_number_in_the_turn_order_is_cut(master: Master, system: str) -> None:
    order = master.open_sample(system).table.sides.order
    model = order.model()
    for column in range(1, model.columnCount()):
        needed = (order.sizeHintForIndex(model.index(row, column)).width() for row in range(model.rowCount()))
        assert order.columnWidth(column) >= max(needed)


def test_long_names_do_not_widen_the_window(master: Master) -> None:
    _named(master, "Maria Annunziata Concetta " * 6).press("Space", "Return")
    for page in PAGES:
        master.tab(page)
        assert master.window.minimumSizeHint().width() <= LAPTOP.width(), page


def test_markup_in_a_name_is_shown_as_typed(master: Master) -> None:
    _named(master, ODD).press("N")
    assert master.window.windowTitle().startswith(ODD)
    assert master.find(QPushButton, f"↶ Undo: {ODD} passes")
    tooltip = master.index(master.table.sides.order, ODD).data(Qt.ItemDataRole.ToolTipRole)
    assert QTextDocumentFragment.fromHtml(tooltip).toPlainText() == ODD
    master.right_click(master.spot("h1"))
    assert f"Use {ODD} · quick" in master.entries()
    master.press("Esc")
    formats = set()
    for page in ("Party", "Prepare", "Encounters", "Aftermath"):
        master.tab(page)
        formats |= {caption.textFormat() for caption in master.visible(QLabel) if ODD in caption.text()}
    assert formats == {Qt.TextFormat.PlainText}
    master.start().click(f"Continue: {ODD}")
    assert master.window.stage.seats["h1"].seat.front.name == ODD
