"""Run by `test_screens` in a process of its own, since Qt reads its screens only once."""

import sys
from pathlib import Path

from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QTransform
from PySide6.QtWidgets import QApplication, QGraphicsView

from tests.qt.tv.test_zoom import at, zoom_pan_and_drop
from tests.support.angoli_window import FIGHT
from tests.support.pixmaps import forget_pixmaps
from tests.support.window import Master
from vtt.qt.art.cards import BOX, face_pixmap
from vtt.qt.art.shelf import ART
from vtt.qt.art.theme import theme
from vtt.qt.scene.card_items import FigureItem


def _distance(one: QImage, other: QImage) -> float:
    """The mean difference of their channels, out of 255."""
    first, second = (
        bytes(image.convertedTo(QImage.Format.Format_RGB32).constBits()) for image in (one, other)
    )
    return sum(abs(a - b) for a, b in zip(first[::13], second[::13], strict=True)) * 13 / len(first)


def check_card(view: QGraphicsView, card: FigureItem, degrees: int = 0) -> None:
    """It is painted afresh for exactly the device pixels that it covers, and is the right way up."""
    scene, ratio = view.scene(), view.devicePixelRatio()
    scene.motion.finish()
    covered = (view.viewportTransform() * QTransform.fromScale(ratio, ratio)).mapRect(card.place)
    size = (covered.size().transposed() if degrees % 180 else covered.size()).toSize()
    assert abs(size.width() / size.height() - BOX.width() / BOX.height()) < 0.01
    forget_pixmaps()
    card._likenesses.clear()
    screen = view.viewport().grab().toImage()
    assert screen.rect().contains(covered.toRect())
    assert (card.face, size.width(), size.height(), theme().frame) in ART._kept, size
    seen = screen.copy(covered.toRect()).transformed(QTransform().rotate(-degrees)).scaled(size)
    wanted = face_pixmap(card.face, scene.pictures, size).toImage()
    assert _distance(seen, wanted) < _distance(seen, wanted.transformed(QTransform().rotate(180))) * 0.7


def main(folder: Path) -> None:
    application, master = QApplication([]), Master(folder)
    laptop, tv = application.screens()
    window = master.open(*FIGHT).window
    master.press("F5", "B")
    assert (window.screen(), window.devicePixelRatio()) == (laptop, 2)
    assert (window.players.screen(), window.players.geometry()) == (tv, tv.geometry())
    for turn, degrees in (
        ("A quarter turn right", 90),
        ("Upside", 180),
        ("A quarter turn left", 270),
        ("Upr", 0),
    ):
        master.press("F6")
        master.choose("Rotation", turn)
        master.click("Close")
        filled = window.players.viewportTransform().mapRect(window.stage.sceneRect()).toRect()
        assert QRect(-1, -1, tv.size().width() + 2, tv.size().height() + 2).contains(filled)
        assert filled.width() * filled.height() > tv.size().width() * tv.size().height() * 0.99
        check_card(window.players, window.stage.figures["shown2"], degrees)
    check_card(master.table.canvas, master.table.scene.pieces["c2"])
    master.drag(at(master, "deck"), at(master, "c2"))
    assert master.state.draw.target == "c2"
    master.press("Ctrl+Z")
    zoom_pan_and_drop(master)
    check_card(master.table.canvas, master.table.scene.pieces["c1"])
    master.quit()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
