"""A step is painted in one pass, and only where it shows."""

from collections import defaultdict

import pytest
from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QRegion
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tests.qt.scene.test_kept_pictures import come_to_rest
from tests.support.window import Master
from vtt.qt.art.lettering import LEFT, TOP_LEFT, body_font, title_font, write
from vtt.qt.art.shelf import Shelf
from vtt.qt.scene.sprite import Caption


class Paintings(QObject):
    def __init__(self, *widgets: QWidget) -> None:
        super().__init__()
        self.regions: dict[QObject, list[QRegion]] = defaultdict(list)
        for widget in widgets:
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            self.regions[watched].append(QRegion(event.region()))
        return False


def step(master: Master, *widgets: QWidget) -> list[list[QRegion]]:
    """What each has painted by the time that any timer could fire."""
    for view in (master.table.canvas, master.window.players):
        come_to_rest(master, view)
    seen = Paintings(*widgets)
    QTest.keyClick(master.window.focusWidget(), Qt.Key.Key_Space)
    for _round in range(4):
        QApplication.sendPostedEvents()
    return [seen.regions[widget] for widget in widgets]


@pytest.mark.parametrize("game", ["angoli", "newreality"])
def test_the_table_the_tv_and_its_preview_are_each_painted_once_and_at_once(master: Master, game) -> None:
    master.open_sample(game).press("F5", "B", "Space")
    views = master.table.canvas, master.window.players, master.table.sides.preview
    for _step in range(4):
        assert list(map(len, step(master, *(view.viewport() for view in views)))) == [1, 1, 1]


@pytest.mark.parametrize("game", ["angoli", "newreality"])
def test_a_new_card_or_die_does_not_repaint_the_whole_table(master: Master, game) -> None:
    master.open_sample(game).press("F5", "B", "Space")
    viewports = master.table.canvas.viewport(), master.window.players.viewport()
    for viewport, [region] in zip(viewports, step(master, *viewports), strict=True):
        assert region != QRegion(viewport.rect())


@pytest.mark.parametrize("align", [LEFT, TOP_LEFT, Qt.AlignmentFlag.AlignCenter])
@pytest.mark.parametrize("text", ["Quj", "fÈ Àf 9♣ " * 9, "A\nf"])
def test_a_caption_covers_all_of_its_letters_and_little_else(qapp, align, text: str) -> None:
    for font in (title_font(60), body_font(60, italic=True)):
        caption, box = Caption(align, wrap=True), QRectF(0, 0, 800, 300)
        caption.say(text, box, font, "white")
        ink = QPixmap(1000, 500)
        ink.fill(Qt.GlobalColor.transparent)
        with QPainter(ink) as painter:
            write(painter, box.translated(100, 100), text, font, "white", align, wrap=True)
        letters = QRectF(QRegion(ink.mask()).boundingRect().translated(-100, -100))
        assert caption.rect().contains(letters.adjusted(0, 0, 2.5, 2.5))
        assert caption.rect().width() < letters.width() + 120


def test_a_full_shelf_lets_go_of_what_was_used_longest_ago(qapp) -> None:
    shelf, made = Shelf(megabytes=2), []
    for key in "abacab":
        shelf.get(key, lambda key=key: made.append(key) or QPixmap(512, 512))
    assert "".join(made) == "abcb"
