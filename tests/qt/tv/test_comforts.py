"""The curtain, mute, reduced motion, enlarged cards, the tour and accessible names."""

from collections.abc import Iterator

import pytest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QGraphicsView,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

from tests.support.angoli_window import FIGHT
from tests.support.window import Master
from vtt.display import Back, Front
from vtt.features.stage.staging import ShowAs
from vtt.games.angoli.rules.omens import event_on, malus_on
from vtt.platform.i18n import localise
from vtt.qt.scene.motion import Motion
from vtt.qt.shell.tour import Tour


@pytest.fixture(autouse=True)
def _motion_is_restored() -> Iterator[None]:
    yield
    Motion.reduced = False


def _tick(master: Master, option: str) -> None:
    master.press("F6")
    master.click(option)
    master.click("Close")


def test_the_screen_opens_behind_its_curtain_unless_asked_otherwise(master: Master) -> None:
    master.open(*FIGHT).press("F5")
    assert (master.window.stage.blacked_out, master.window.stage.figures) == (True, {})
    assert "B raises it" in master.notice
    _tick(master, "Open the players’ screen with")
    master.open(*FIGHT).press("F5")
    assert (master.window.stage.blacked_out, len(master.window.stage.figures)) == (False, 2)


def test_mute_is_remembered_and_the_curtain_is_silent_too(master: Master) -> None:
    assert not master.open(*FIGHT).window.tv.sounds.muted
    master.press("B")
    assert master.window.tv.sounds.muted
    master.press("Ctrl+M", "B", "Space")
    assert not master.window.tv.sounds.speaker.mixer.busy
    assert master.open(*FIGHT).window.tv.sounds.muted
    _tick(master, "Mute")
    assert not master.window.tv.sounds.muted


def test_reduced_motion_leaves_nothing_moving_on_either_screen(master: Master) -> None:
    def moving_after_a_reveal() -> list[bool]:
        master.press("Ctrl+K")
        master.type("cultist")
        master.press("Return")
        # With no turn of the event loop, no animation can have run out.
        master.table.context.submit(ShowAs("c3", "front"))
        on_table = master.table.scene.motion.running
        # The TV starts on the next turn.
        QApplication.processEvents()
        return [on_table, master.window.stage.motion.running]

    master.open(*FIGHT)
    assert moving_after_a_reveal() == [True, True]
    _tick(master, "Reduce motion")
    master.open(*FIGHT)
    assert moving_after_a_reveal() == [False, False]
    assert all(item.isVisible() for item in master.window.stage.figures.values())


def test_z_enlarges_both_sides_on_the_masters_screen_only(master: Master) -> None:
    master.open(*FIGHT).click(master.spot("c1"))
    master.window.stage.motion.finish()
    tv = master.table.sides.preview.grab().toImage()
    preview, small = master.table.sides.preview, master.table.scene.pieces["c1"].home.height()
    master.press("Z")
    assert [type(panel.face) for panel in master.dialog.panels] == [Front, Back]
    assert master.dialog.panels[0].height() > 2 * small
    assert preview.grab().toImage() == tv
    master.press("Z")
    assert master.dialog is None


def test_an_enlarged_playing_card_has_its_event_and_its_malus(master: Master) -> None:
    master.open(*FIGHT).press("Space")
    card = master.state.draw.hand[0]
    master.right_click(master.hand_card(0))
    master.pick("Enlarge")
    assert master.dialog.panels[0].face == card
    for omen in (event_on(master.state, card), malus_on(master.state, card)):
        assert localise(omen.name) in master.texts()
        assert localise(omen.text) in master.texts()


def test_the_tour_comes_with_the_first_sample_only_and_help_brings_it_back(master: Master) -> None:
    master.start().window.open_sample("angoli")
    master.settle()
    tour, titles, before = master.find(Tour), set(), master.state
    master.press("Space")
    assert master.state != before, "it blocks nothing"
    while master.visible(Tour):
        titles.add(tour.title.text())
        assert master.table.canvas.geometry().contains(tour.geometry())
        master.click(tour.next)
    assert len(titles) == 5
    master.start().window.open_sample("newreality")
    master.settle()
    assert not master.visible(Tour)
    master.menu("Help", "A short tour")
    master.press("PgDown")
    assert "2/5" in master.texts()
    master.click(master.find(Tour).skip)
    assert not master.visible(Tour)


def _nameless(master: Master) -> list[str]:
    kinds = QAbstractButton | QAbstractItemView | QAbstractSpinBox | QComboBox | QGraphicsView
    captioned = [caption.buddy() for caption in master.visible(QLabel)]
    return [
        f"{type(widget).__name__} in {type(widget.parent()).__name__} at {widget.geometry().getRect()}"
        for widget in master.visible(QWidget)
        if isinstance(widget, kinds | QLineEdit | QPlainTextEdit)
        and not isinstance(widget, QHeaderView)
        # The inner parts of a control go by its name.
        and not isinstance(widget.parent(), kinds | QLineEdit | QTabBar)
        and not (widget.accessibleName() or widget in captioned)
        and not (isinstance(widget, QAbstractButton) and any(map(str.isalpha, widget.text())))
    ]


def test_every_control_of_angoli_oscuri_has_an_accessible_name(master: Master) -> None:
    master.open_sample().press("Space")
    assert "Ghoul 1" in master.table.canvas.accessibleDescription()
    nameless = {}
    for page in ("Table", "Party", "Prepare", "Aftermath"):
        master.tab(page)
        nameless[page] = _nameless(master)
        for bar in master.visible(QTabBar, master.page):
            for title in map(bar.tabText, range(bar.count())):
                master.tab(title)
                nameless[title] = _nameless(master)
    master.press("F6")
    nameless["options"] = _nameless(master)
    assert len(nameless) > 8
    assert not any(nameless.values()), "\n".join(f"{page}: {found}" for page, found in nameless.items())
